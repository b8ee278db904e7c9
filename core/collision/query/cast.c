// Shape casts, by conservative advancement (Mirtich): the mover goes as far as the plane between the closest points
// allows, until no gap is left.
#include "core/collision/query/cast.h"

#include "core/collision/contact/gap.h"
#include "core/collision/planar/planar.h"
#include "core/collision/shapes/pieces.h"

enum { MAX_ADVANCES = 32 };

// A slope below which the mover is going along a surface, not into it.
#define LEVEL_SLOPE 1e-4f

// Whether the mover stays all but clear of one of A's faces, as when it slides over the joins in a floor.
static bool skims_a_face(const Convex *a, const Convex *b, Vec3 displacement, float depth) {
    float level = LEVEL_SLOPE * vec3_length(displacement);
    for (int32_t i = 0; i < convex_face_count(a); i++) {
        Vec3 normal = convex_face(a, i).normal;
        if (vec3_dot(displacement, normal) >= -level && convex_gap_along(a, b, normal) > -depth)
            return true;
    }
    return false;
}

bool convex_cast(const Convex *a, Convex b, Vec3 displacement, CastManner manner, CastHit *hit) {
    Vec3 start = b.place.origin, guess = VEC3_ZERO;
    float fraction = 0, length = vec3_length(displacement);
    for (int32_t i = 0; i < MAX_ADVANCES; i++) {
        b.place.origin = vec3_add_scaled(start, displacement, fraction);
        float near = 0.02f * graze_depth(convex_pair_size(a, &b)) + 3e-7f * (vec3_length(start) + fraction * length);
        Gap gap = gap_between(a, &b, guess, (hit->fraction - fraction) * length + near);
        float closing = -vec3_dot(displacement, gap.normal);
        if (gap.separation <= near) {
            float depth = manner == CAST_SLIDING ? 0.2f * graze_depth(convex_pair_size(a, &b)) : near;
            if (closing <= LEVEL_SLOPE * length || skims_a_face(a, &b, displacement, depth))
                return false;
            *hit = (CastHit){fraction, gap.point, gap.normal, 0};
            return true;
        }
        if (gap.separation - 0.25f * near > closing * (hit->fraction - fraction))
            return false;
        fraction = min_float(fraction + (gap.separation - 0.25f * near) / closing, hit->fraction);
        guess = gap.normal;
    }
    return false;
}

typedef struct {
    const Convex *mover;
    Vec3 displacement;
    CastManner manner;
    bool is_one_sided, is_found;
    CastHit hit;
} PieceCast;

static bool cast_at_piece(void *context, const Convex *piece, int32_t index) {
    PieceCast *cast = context;
    if (cast->is_one_sided && vec3_dot(cast->displacement, piece->normal) > 0)
        return true;
    if (convex_cast(piece, *cast->mover, cast->displacement, cast->manner, &cast->hit)) {
        cast->hit.part = index;
        cast->is_found = true;
    }
    return !cast->is_found || cast->hit.fraction > 0;
}

static bool cast_solid(const Shape *target, Pose target_pose, const Shape *mover, Pose mover_pose, Vec3 displacement,
                       float max_fraction, CastManner manner, CastHit *hit) {
    MatrixPose place = matrix_pose_between(target_pose, mover_pose);
    PieceCast cast = {NULL,   quat_unrotate(target_pose.rotation, displacement),
                      manner, target->kind == SHAPE_HEIGHTFIELD,
                      false,  {.fraction = max_fraction}};
    for (int32_t i = 0; i < solid_piece_count(mover); i++) {
        Convex piece = solid_piece(mover, i, place);
        cast.mover = &piece;
        pieces_visit_path(target, bounds_inflate(convex_bounds(&piece), COLLISION_SLOP), cast.displacement,
                          &cast.hit.fraction, cast_at_piece, &cast);
    }
    if (cast.is_found)
        *hit = (CastHit){cast.hit.fraction, pose_apply(target_pose, cast.hit.point),
                         quat_rotate(target_pose.rotation, cast.hit.normal), cast.hit.part};
    return cast.is_found;
}

bool shape_cast(const Shape *target, Pose target_pose, const Shape *mover, Pose mover_pose, Vec3 displacement,
                float max_fraction, CastManner manner, CastHit *hit) {
    if (shape_is_static_only(target->kind) && shape_is_static_only(mover->kind))
        return false;
    if (shape_is_planar(target->kind))
        return planar_cast(target, target_pose, mover, mover_pose, displacement, max_fraction, manner, hit);
    if (!shape_is_static_only(mover->kind))
        return cast_solid(target, target_pose, mover, mover_pose, displacement, max_fraction, manner, hit);
    // The target is cast back at the mover.
    if (!cast_solid(mover, mover_pose, target, target_pose, vec3_negate(displacement), max_fraction, manner, hit))
        return false;
    *hit =
        (CastHit){hit->fraction, vec3_add_scaled(hit->point, displacement, hit->fraction), vec3_negate(hit->normal), 0};
    return true;
}
