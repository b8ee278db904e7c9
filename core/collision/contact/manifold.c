// Sends each pair of shapes to the routine for its kinds. Work is done in the space of the shape that ranks first.
#include "core/collision/contact/composite_contact.h"
#include "core/collision/planar/planar.h"
#include "core/collision/shapes/pieces.h"

// Composite kinds first, then the order of ConvexKind.
static int32_t rank_of(const Shape *shape) {
    static const int8_t ranks[] = {
        [SHAPE_MESH] = 0,        [SHAPE_HEIGHTFIELD] = 0, [SHAPE_PLANE] = 1,    [SHAPE_PARTS] = 2,
        [SHAPE_BOX] = 3,         [SHAPE_HULL] = 4,        [SHAPE_CYLINDER] = 5, [SHAPE_CONE] = 6,
        [SHAPE_SPHERE_HULL] = 7, [SHAPE_CAPSULE] = 8,     [SHAPE_SPHERE] = 9};
    return ranks[shape->kind == SHAPE_CAPSULE && shape->half_height == 0 ? SHAPE_SPHERE : shape->kind];
}

static bool collide_quickly(const ShapePair *pair, Manifold *manifold) {
    ShapeKind a = pair->a->kind, b = pair->b->kind;
    if (a == SHAPE_BOX && b == SHAPE_BOX)
        return boxes_collide(pair, manifold);
    if (b != SHAPE_SPHERE && b != SHAPE_CAPSULE)
        return false;
    if (a == SHAPE_BOX)
        return box_and_round_collide(pair, manifold);
    return (a == SHAPE_SPHERE || a == SHAPE_CAPSULE) && rounds_collide(pair, manifold);
}

// Kept out of line, so that the quick pairs do not pay for its stack.
__attribute__((noinline)) static bool collide_generally(const ShapePair *pair, PairCache *cache,
                                                        ManifoldScratch *scratch) {
    MatrixPose place = matrix_pose_between(pair->pose_a, pair->pose_b);
    Vec3 motion = quat_unrotate(pair->pose_a.rotation, pair->motion);
    if (shape_is_composite(pair->a->kind) || shape_is_composite(pair->b->kind)) {
        if (!composite_collide(pair->a, pair->b, place, pair->margin, motion, scratch))
            return false;
    } else {
        Convex a = convex_of_shape(pair->a, MATRIX_POSE_IDENTITY), b = convex_of_shape(pair->b, place);
        scratch->manifolds.count =
            convex_collide(&(ConvexPair){&a, &b, pair->margin, motion}, cache, scratch->manifolds.items);
        scratch->clearance = scratch->manifolds.items[0].points[0].separation;
    }
    place = matrix_pose_of(pair->pose_a);
    for (int32_t i = 0; i < scratch->manifolds.count; i++)
        manifold_place(&scratch->manifolds.items[i], &place);
    return true;
}

static bool collide_in_order(const ShapePair *pair, PairCache *cache, ManifoldScratch *scratch) {
    manifold_leave_empty(scratch->manifolds.items, 0);
    if (!collide_quickly(pair, scratch->manifolds.items))
        return shape_is_static_only(pair->b->kind) || collide_generally(pair, cache, scratch);
    scratch->manifolds.count = scratch->manifolds.items[0].count > 0;
    scratch->clearance = scratch->manifolds.items[0].points[0].separation;
    return true;
}

bool shapes_collide(const ShapePair *pair, PairCache *cache, ManifoldScratch *scratch) {
    scratch->manifolds.count = 0;
    scratch->clearance = 0;
    if (shape_is_planar(pair->a->kind))
        return (shape_is_static_only(pair->a->kind) && shape_is_static_only(pair->b->kind)) ||
               planar_collide(pair, scratch);
    if (!ARRAY_RESERVE(&scratch->manifolds, 1))
        return false;
    if (rank_of(pair->a) <= rank_of(pair->b))
        return collide_in_order(pair, cache, scratch);
    ShapePair swapped = {pair->b, pair->a, pair->pose_b, pair->pose_a, pair->margin, vec3_negate(pair->motion)};
    bool worked = collide_in_order(&swapped, cache, scratch);
    for (int32_t i = 0; i < scratch->manifolds.count; i++)
        scratch->manifolds.items[i].normal = vec3_negate(scratch->manifolds.items[i].normal);
    return worked;
}

void manifold_scratch_free(ManifoldScratch *scratch) {
    ARRAY_FREE(&scratch->manifolds);
    ARRAY_FREE(&scratch->triangles);
    ARRAY_FREE(&scratch->near_triangles);
    ARRAY_FREE(&scratch->contacts);
    ARRAY_FREE(&scratch->loose);
    ARRAY_FREE(&scratch->slots);
    ARRAY_FREE(&scratch->points);
}
