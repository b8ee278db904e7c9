// Sends each pair of shapes to the routine for its kinds. Work is done in the space of the shape that ranks first.
#include "core/collision/composite_contact.h"
#include "core/collision/pieces.h"
#include "core/collision/planar.h"

// Composite kinds first, then the order of ConvexKind.
static int32_t rank_of(const Shape *shape) {
    static const int8_t ranks[] = {
        [SHAPE_MESH] = 0,        [SHAPE_HEIGHTFIELD] = 0, [SHAPE_PLANE] = 1,    [SHAPE_PARTS] = 2,
        [SHAPE_BOX] = 3,         [SHAPE_HULL] = 4,        [SHAPE_CYLINDER] = 5, [SHAPE_CONE] = 6,
        [SHAPE_SPHERE_HULL] = 7, [SHAPE_CAPSULE] = 8,     [SHAPE_SPHERE] = 9};
    return ranks[shape->kind == SHAPE_CAPSULE && shape->half_height == 0 ? SHAPE_SPHERE : shape->kind];
}

static bool collide_in_order(const ShapePair *pair, PairCache *cache, ManifoldScratch *scratch) {
    Placement place = placement_between(pair->pose_a, pair->pose_b);
    Vec3 motion = quat_unrotate(pair->pose_a.rotation, pair->motion);
    if (shape_is_composite(pair->a->kind) || shape_is_composite(pair->b->kind))
        return composite_collide(pair->a, pair->b, place, pair->margin, motion, scratch);
    Convex a = convex_of_shape(pair->a, PLACEMENT_IDENTITY), b = convex_of_shape(pair->b, place);
    ConvexPair convex = {&a, &b, pair->margin, motion};
    Manifold *manifold = scratch->manifolds.items;
    scratch->manifolds.count = a.kind == CONVEX_BOX && b.kind == CONVEX_BOX ? boxes_collide(&convex, manifold)
                                                                            : convex_collide(&convex, cache, manifold);
    return true;
}

bool shapes_collide(const ShapePair *pair, PairCache *cache, ManifoldScratch *scratch) {
    scratch->manifolds.count = 0;
    if (shape_is_static_only(pair->a->kind) && shape_is_static_only(pair->b->kind))
        return true;
    if (shape_is_planar(pair->a->kind))
        return planar_collide(pair, cache, scratch);
    if (!ARRAY_RESERVE(&scratch->manifolds, 1))
        return false;
    bool is_swapped = rank_of(pair->b) < rank_of(pair->a);
    ShapePair ordered =
        is_swapped ? (ShapePair){pair->b, pair->a, pair->pose_b, pair->pose_a, pair->margin, vec3_negate(pair->motion)}
                   : *pair;
    if (!collide_in_order(&ordered, cache, scratch))
        return false;
    for (int32_t i = 0; i < scratch->manifolds.count; i++) {
        Manifold *manifold = &scratch->manifolds.items[i];
        Placement place = placement_of(ordered.pose_a);
        manifold->normal = mat3_apply(place.axes, is_swapped ? vec3_negate(manifold->normal) : manifold->normal);
        for (int32_t k = 0; k < manifold->count; k++)
            manifold->points[k].point = placement_apply(&place, manifold->points[k].point);
    }
    return true;
}

void manifold_scratch_free(ManifoldScratch *scratch) {
    ARRAY_FREE(&scratch->manifolds);
    ARRAY_FREE(&scratch->pieces);
    ARRAY_FREE(&scratch->points);
}
