// The general way to a manifold: find the normal, take the feature of each piece that faces along it, and clip.
#include "core/collision/contact/convex_contact.h"

#include "core/collision/contact/clip.h"

// Pairs that need GJK cache their last normal, as three signed 16-bit fractions.
#define NORMAL_UNIT 32767.0f

static float unpack_fraction(uint32_t bits) {
    return (float)((int32_t)((bits & 0xffff) ^ 0x8000) - 0x8000);
}

static uint32_t pack_fraction(float value) {
    return (uint32_t)(int32_t)(clamp_float(value, -1, 1) * NORMAL_UNIT) & 0xffff;
}

bool convex_approach(const ConvexPair *pair, PairCache *cache, Approach *approach) {
    const Convex *a = pair->a, *b = pair->b;
    Gap *gap = &approach->gap;
    approach->is_sure = true;
    if (convex_is_polyhedron(a) && convex_is_polyhedron(b)) {
        approach->is_sure = sat_gap(a, b, pair->margin, cache, gap);
    } else if (a->kind != CONVEX_HULL && !convex_core_is_curved(a) && !convex_core_is_curved(b)) {
        *gap = gap_between(a, b, VEC3_ZERO, pair->margin);
    } else {
        Vec3 guess = vec3_normalize(vec3(unpack_fraction(cache->words[0]), unpack_fraction(cache->words[0] >> 16),
                                         unpack_fraction(cache->words[1])));
        *gap = gap_between(a, b, guess, pair->margin);
        *cache = (PairCache){
            {pack_fraction(gap->normal.x) | pack_fraction(gap->normal.y) << 16, pack_fraction(gap->normal.z)}};
    }
    return gap->separation <= pair->margin;
}

// A body that slides from one floor onto the next meets that floor's edge, whose normal leans back and would trip it.
// If it is no more than a graze below some face and is not moving into it, that face is what it is really meeting.
static bool find_skimmed_face(const ConvexPair *pair, const Convex *owner, const Convex *other, Approach *approach) {
    float graze = graze_depth(convex_pair_size(owner, other)), sign = owner == pair->a ? 1.0f : -1.0f;
    float closing = vec3_dot(pair->motion, approach->gap.normal);
    Vec3 center = matrix_pose_unapply(&owner->place, convex_center(other));
    Vec3 motion = vec3_scale(mat3_apply_transposed(owner->place.axes, pair->motion), sign);
    // The ball within the other must clear the face too.
    float least_height = (other->kind == CONVEX_BOX || other->kind == CONVEX_HULL ? other->inner_radius : 0) - graze;
    for (int32_t i = 0, count = convex_face_count(owner); i < count; i++) {
        HalfSpace face = owner->kind == CONVEX_HULL ? owner->hull->planes[i] : convex_local_face(owner, i);
        float rise = vec3_dot(motion, face.normal);
        if ((rise < 0.25f * closing) | (half_space_height(face, center) < least_height))
            continue;
        face = convex_face(owner, i);
        float separation = -convex_reach(other, vec3_negate(face.normal)) - face.offset;
        if (separation + min_float(rise, 0) > -graze) {
            *approach = (Approach){{vec3_scale(face.normal, sign), separation, approach->gap.point}, false};
            return true;
        }
    }
    return false;
}

void convex_heed_skimming(const ConvexPair *pair, Approach *approach) {
    // Only a body that is about to reach the other, at more than a crawl, can trip.
    float graze = graze_depth(convex_pair_size(pair->a, pair->b)),
          closing = vec3_dot(pair->motion, approach->gap.normal);
    if (closing < -0.02f * graze && approach->gap.separation > -graze &&
        !find_skimmed_face(pair, pair->a, pair->b, approach) && pair->a->kind != CONVEX_PLANE)
        find_skimmed_face(pair, pair->b, pair->a, approach);
}

bool convex_manifold(const ConvexPair *pair, Approach approach, Manifold *manifold) {
    Gap gap = approach.gap;
    manifold->normal = gap.normal;
    if (approach.is_sure && pair->b->kind == CONVEX_POINT) {
        manifold->count = 1;
        manifold->points[0] = gap_point(gap);
        return true;
    }
    float tie = tie_depth(convex_pair_size(pair->a, pair->b));
    Feature a, b;
    convex_feature(pair->a, gap.normal, &a);
    convex_feature(pair->b, vec3_negate(gap.normal), &b);
    ClippedPoints clipped;
    clipped_points_begin(&clipped, gap.normal, pair->margin, tie);
    if (pair->a->kind == CONVEX_PLANE)
        clip_to_plane(&clipped, &b, 0);
    else
        clip_features(&clipped, &a, &b);

    float least = FLT_MAX;
    for (int32_t i = 0; i < clipped.count; i++) {
        clipped.points[i].separation = max_float(clipped.points[i].separation, gap.separation);
        least = min_float(least, clipped.points[i].separation);
    }
    if (approach.is_sure && least > gap.separation + tie)
        clipped.points[clipped.count++] = gap_point(gap);
    manifold_fill(manifold, clipped.points, clipped.count, tie);
    return clipped.count > 0;
}

bool convex_collide(const ConvexPair *pair, PairCache *cache, Manifold *manifold) {
    Approach approach;
    bool is_near = convex_approach(pair, cache, &approach);
    manifold_leave_empty(manifold, is_near ? 0 : approach.gap.separation);
    if (!is_near)
        return false;
    convex_heed_skimming(pair, &approach);
    return convex_manifold(pair, approach, manifold);
}
