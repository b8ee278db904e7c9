// Manifolds between convex pieces, in their working space. A's kind must not come after B's.
#pragma once

#include "core/collision/contact/gap.h"

typedef struct {
    const Convex *a, *b;
    float margin;
    Vec3 motion; // see ShapePair
} ConvexPair;

// False if there are no points.
bool convex_collide(const ConvexPair *pair, PairCache *cache, Manifold *manifold);

// Quicker ways for the commonest shapes, in the world: two boxes; a box, then a sphere or capsule; and spheres and
// capsules, a capsule first. Each gives a manifold that may be empty, or false to leave the pair to convex_collide.
bool boxes_collide(const ShapePair *pair, Manifold *manifold);
bool box_and_round_collide(const ShapePair *pair, Manifold *manifold);
bool rounds_collide(const ShapePair *pair, Manifold *manifold);

static inline void manifold_place(Manifold *manifold, const MatrixPose *place) {
    manifold->normal = mat3_apply(place->axes, manifold->normal);
    for (int32_t i = 0; i < manifold->count; i++)
        manifold->points[i].point = matrix_pose_apply(place, manifold->points[i].point);
}

// The two halves of convex_collide, for a caller that judges the normal in between.
typedef struct {
    Gap gap;
    bool is_sure; // the gap's point is a contact point, even should clipping miss it
} Approach;

bool convex_approach(const ConvexPair *pair, PairCache *cache, Approach *approach);
bool convex_manifold(const ConvexPair *pair, Approach approach, Manifold *manifold);
// If the motion only skims a face, makes that face's normal the approach.
void convex_heed_skimming(const ConvexPair *pair, Approach *approach);
