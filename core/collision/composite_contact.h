// Manifolds for pairs in which a shape is a mesh, a heightfield or parts.
#pragma once

#include "core/collision/convex_contact.h"

// What one pair of pieces gave.
typedef struct PieceContact {
    Approach approach;
    Manifold manifold; // with no points once it is merged or dropped
    float separation;  // its least
    uint32_t key;      // tells its points from those of other pieces
    Vec3 corners[3];   // of a triangle
    Vec3 front;        // its normal, by its winding
    Vec3 face_normal;  // and on B's side
    bool is_hidden;    // its normal leads into a neighbouring triangle
} PieceContact;

// Appends to scratch->manifolds, in A's space. B is not static-only. False without memory.
bool composite_collide(const Shape *a, const Shape *b, Placement place, float margin, Vec3 motion,
                       ManifoldScratch *scratch);

// Appends a PieceContact for each triangle that the piece touches. Some may have no points.
bool mesh_collide(const Shape *mesh, const Convex *piece, float margin, Vec3 motion, ManifoldScratch *scratch);

// Given all the triangles that meet `bounds`, gives them manifolds if the ground there is simple enough.
bool ground_collide(const Convex *piece, Bounds bounds, float margin, PieceContact *contacts, int32_t count);

static inline float manifold_least_separation(const Manifold *manifold) {
    float least = FLT_MAX;
    for (int32_t i = 0; i < manifold->count; i++)
        least = min_float(least, manifold->points[i].separation);
    return least;
}
