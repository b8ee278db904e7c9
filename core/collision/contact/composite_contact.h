// Manifolds for pairs in which a shape is a mesh, a heightfield or parts.
#pragma once

#include "core/collision/contact/convex_contact.h"

// A point that one pair of pieces gave, before it is put in a manifold with others of like normal.
typedef struct LoosePoint {
    ManifoldPoint point;
    Vec3 normal;
    // Only on gentle ground
    uint64_t place; // the same for each triangle that finds it on its border; 0 inside one
    float slope;    // how fast the gap widens from there into the triangle
} LoosePoint;

// Appends to scratch->manifolds, in A's space. B is not static-only. False without memory.
bool composite_collide(const Shape *a, const Shape *b, MatrixPose place, float margin, Vec3 motion,
                       ManifoldScratch *scratch);

// Appends a manifold's points to scratch->loose. The key tells them from those of other pieces. False without memory.
bool composite_add_points(ManifoldScratch *scratch, const Manifold *manifold, uint32_t key);

// Appends to scratch->loose. False without memory.
bool mesh_collide(const Shape *shape, const Convex *piece, float margin, Vec3 motion, ManifoldScratch *scratch);
