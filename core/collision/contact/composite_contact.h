// Manifolds for pairs in which a shape is a mesh, a heightfield or parts.
#pragma once

#include <string.h>

#include "core/collision/contact/convex_contact.h"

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
    // A long list is also a hash table of its triangles' corners, numbered 3 to a triangle. Chains end with -1.
    int32_t first_in_bucket, next_in_bucket[3];
} PieceContact;

// Appends to scratch->manifolds, in A's space. B is not static-only. False without memory.
bool composite_collide(const Shape *a, const Shape *b, MatrixPose place, float margin, Vec3 motion,
                       ManifoldScratch *scratch);

// Appends to scratch->pieces a contact for each triangle near the piece. Some may have no points. False without memory.
bool mesh_collide(const Shape *shape, const Convex *piece, float margin, Vec3 motion, ManifoldScratch *scratch);

// False if a later triangle shows that the ground under a piece is not simple.
bool ground_may_be_simple(const Convex *piece, const PieceContact *first, const Vec3 corners[3]);
// Given all the triangles that meet `bounds`, which have passed that test, gives them manifolds if the ground is simple.
bool ground_collide(const Convex *piece, Bounds bounds, float margin, PieceContact *contacts, int32_t count);

// Equal corners hash alike.
static inline uint64_t corner_hash(Vec3 point) {
    uint32_t bits[3];
    point = vec3_add(point, VEC3_ZERO); // -0 becomes +0
    memcpy(bits, &point, sizeof bits);
    uint64_t hash = (bits[0] | (uint64_t)bits[1] << 32) * 0x9e3779b97f4a7c15u + bits[2];
    return (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9u;
}

static inline float manifold_least_separation(const Manifold *manifold) {
    float least = FLT_MAX;
    for (int32_t i = 0; i < manifold->count; i++)
        least = min_float(least, manifold->points[i].separation);
    return least;
}
