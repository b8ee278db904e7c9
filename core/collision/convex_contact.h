// Manifolds between convex pieces, in their working space. A's kind must not come after B's.
#pragma once

#include "core/collision/gap.h"

typedef struct {
    const Convex *a, *b;
    float margin;
    Vec3 motion; // see ShapePair
} ConvexPair;

// Each returns false if there are no points.
bool convex_collide(const ConvexPair *pair, PairCache *cache, Manifold *manifold);
// The same for two boxes, with A in its own space.
bool boxes_collide(const ConvexPair *pair, Manifold *manifold);

// The two halves of convex_collide, for a caller that judges the normal in between.
typedef struct {
    Gap gap;
    bool is_sure; // the gap's point is a contact point, even should clipping miss it
} Approach;

bool convex_approach(const ConvexPair *pair, PairCache *cache, Approach *approach);
bool convex_manifold(const ConvexPair *pair, Approach approach, Manifold *manifold);
// If the motion only skims a face, makes that face's normal the approach.
void convex_heed_skimming(const ConvexPair *pair, Approach *approach);
