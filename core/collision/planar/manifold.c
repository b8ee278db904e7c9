// Manifolds between planar shapes: the contacts of their pieces, gathered by normal. The work is done in A's space,
// where coordinates are small.
#include "core/collision/planar/contact.h"
#include "core/collision/planar/escape.h"
#include "core/collision/planar/planar.h"

// Contacts share a manifold if the sine between their normals is below this.
#define SAME_NORMAL 2e-3f
// A point between two others is kept only if it is deeper than the line between them by this much.
#define LEAST_DENT (0.1f * COLLISION_SLOP)
// Pieces that overlap by more than this are not merely resting on each other.
#define TANGLE_DEPTH (2 * COLLISION_SLOP)
// Between two normals that work against each other, and between a normal and a way out that it helps along.
#define OPPOSED_COSINE (-0.2f)
#define HELPING_COSINE 0.5f

enum { HINT_LIMIT = 8 };

static float place_along(const Manifold *manifold, int32_t i) {
    return vec2_cross(vec2_from_vec3(manifold->normal),
                      vec2_from_vec3(vec3_sub(manifold->points[i].point, manifold->points[0].point)));
}

// Keeps the two outermost points and the one that dents the line between them most.
static void reduce(Manifold *manifold) {
    const ManifoldPoint *points = manifold->points;
    int32_t low = 0, high = 0, deepest = 0, dent = -1;
    for (int32_t i = 1; i < manifold->count; i++) {
        low = place_along(manifold, i) < place_along(manifold, low) ? i : low;
        high = place_along(manifold, i) > place_along(manifold, high) ? i : high;
        deepest = points[i].separation < points[deepest].separation ? i : deepest;
    }
    float start = place_along(manifold, low), width = place_along(manifold, high) - start, greatest = LEAST_DENT;
    if (width < LEAST_DENT) {
        *manifold = (Manifold){manifold->normal, 1, {points[deepest]}};
        return;
    }
    for (int32_t i = 0; i < manifold->count; i++) {
        float share = (place_along(manifold, i) - start) / width;
        float depth = (1 - share) * points[low].separation + share * points[high].separation - points[i].separation;
        if (depth > greatest) {
            greatest = depth;
            dent = i;
        }
    }
    *manifold = (Manifold){manifold->normal, dent < 0 ? 2 : 3, {points[low], points[high], points[max_int(dent, 0)]}};
}

static bool add_contact(ManifoldScratch *scratch, const PlanarContact *contact, Pose2 frame, uint32_t pieces_id) {
    Vec2 normal = pose2_rotate(frame, contact->normal);
    Manifold *manifold = NULL;
    for (int32_t i = 0; i < scratch->manifolds.count && !manifold; i++) {
        Vec2 other = vec2_from_vec3(scratch->manifolds.items[i].normal);
        if (vec2_dot(normal, other) > 0 && fabsf(vec2_cross(normal, other)) < SAME_NORMAL)
            manifold = &scratch->manifolds.items[i];
    }
    bool is_shared = manifold;
    if (!is_shared) {
        if (!ARRAY_PUSH(&scratch->manifolds, (Manifold){.normal = vec2_to_vec3(normal)}))
            return false;
        manifold = &scratch->manifolds.items[scratch->manifolds.count - 1];
    }
    for (int32_t i = 0; i < contact->count; i++) {
        manifold->points[manifold->count++] =
            (ManifoldPoint){vec2_to_vec3(pose2_apply(frame, contact->points[i].point)), contact->points[i].separation,
                            pieces_id << PIECE_FEATURE_BITS | contact->points[i].id};
        if (is_shared)
            reduce(manifold);
    }
    return true;
}

// The pairs of pieces that overlap deeply.
typedef struct {
    int32_t count;
    Vec2 center_sum;
    Vec2 normals[HINT_LIMIT]; // of the first ones that have contacts
    int32_t normal_count;
    bool is_stuck; // one has no contact, or two push against each other
} Tangle;

static void note_deep_pair(Tangle *tangle, const PiecePairWalk *walk, const PlanarContact *contact) {
    Bounds a = piece_bounds(&walk->a, vec2(0, 0), 0), b = piece_bounds(&walk->b, vec2(0, 0), 0);
    Vec3 center = bounds_center(bounds_shared(a, b));
    tangle->center_sum = vec2_add(tangle->center_sum, vec2_from_vec3(center));
    tangle->count++;
    tangle->is_stuck |= !contact->count;
    for (int32_t i = 0; i < tangle->normal_count; i++)
        tangle->is_stuck |= vec2_dot(tangle->normals[i], contact->normal) < OPPOSED_COSINE;
    if (contact->count && tangle->normal_count < HINT_LIMIT)
        tangle->normals[tangle->normal_count++] = contact->normal;
}

// Adds a contact that pushes the shapes the shortest way apart, and drops those that would resist it.
static bool untangle(ManifoldScratch *scratch, const PiecePairWalk *walk, Pose2 frame, const Tangle *tangle) {
    Escape escape =
        planar_find_escape(walk->shape_a, walk->shape_b, walk->b_in_a, tangle->normals, tangle->normal_count);
    Vec3 direction = vec2_to_vec3(pose2_rotate(frame, escape.direction));
    for (int32_t i = scratch->manifolds.count - 1; i >= 0; i--)
        if (vec3_dot(scratch->manifolds.items[i].normal, direction) < HELPING_COSINE)
            ARRAY_REMOVE_SWAP(&scratch->manifolds, i);
    Vec2 center = vec2_scale(tangle->center_sum, 1 / (float)tangle->count);
    return add_contact(scratch, &(PlanarContact){escape.direction, 1, {{center, -escape.distance, 0}}}, frame,
                       UINT32_MAX);
}

bool planar_collide(const ShapePair *pair, ManifoldScratch *scratch) {
    Pose2 frame = pose2_from_pose(pair->pose_a);
    Vec2 motion = pose2_unrotate(frame, vec2_from_vec3(pair->motion));
    bool can_tangle = pair->a->kind != SHAPE_CHAIN && pair->b->kind != SHAPE_CHAIN &&
                      planar_piece_count(pair->a) + planar_piece_count(pair->b) > 2;
    Tangle tangle = {0};
    PiecePairWalk walk;
    piece_pairs_begin(&walk, pair->a, pair->b, pose2_relative(frame, pose2_from_pose(pair->pose_b)), pair->margin);
    while (piece_pairs_next(&walk)) {
        if (piece_ignores(&walk.a, &walk.b) || piece_ignores(&walk.b, &walk.a))
            continue;
        float gap;
        PlanarContact contact = pieces_collide(&walk.a, &walk.b, pair->margin, motion, &gap);
        if (can_tangle && gap < -TANGLE_DEPTH)
            note_deep_pair(&tangle, &walk, &contact);
        uint32_t pieces_id = (uint32_t)walk.index_a * (POLYGON_MAX_POINTS + 1) + (uint32_t)walk.index_b;
        if (contact.count && !add_contact(scratch, &contact, frame, pieces_id))
            return false;
    }
    return !tangle.is_stuck || untangle(scratch, &walk, frame, &tangle);
}
