// The triangles of a mesh that lie near a convex piece, and the quick ways to meet them where they are simple ground.
#pragma once

#include "core/collision/contact/composite_contact.h"
#include "core/collision/shapes/sieve.h"

// In the mesh's space. scratch->triangles has all that get through the sieve, with the planes that each corner is outside,
// and scratch->near_triangles has those of them that the piece may be within the margin of.
typedef struct {
    const Convex *piece;
    Vec3 center;   // of the piece
    Bounds bounds; // of the piece and its margin
    float margin;
    bool is_one_sided;
    bool failed; // for want of memory
    ManifoldScratch *scratch;
    QuadVector front_sums; // of the near triangles' normals, by their winding
    uint32_t sides;        // of the near triangles, those that the centre is on: GROUND_FRONT, GROUND_BACK or both
    Sieve sieve;
} Ground;

enum { GROUND_FRONT = 1, GROUND_BACK = 2 };

void ground_find(Ground *ground, const Shape *shape, const Convex *piece, float margin, ManifoldScratch *scratch);
// Whether every side near the piece has a triangle on either hand, wound the same way.
bool ground_has_no_border(const Ground *ground);

// Appends to scratch->loose. False, with nothing added, unless the ground is simple.
bool ground_collide(Ground *ground);

// Equal corners hash alike.
static inline uint64_t corner_hash(Vec3 point) {
    uint32_t bits[3];
    point = vec3_add(point, VEC3_ZERO); // -0 becomes +0
    memcpy(bits, &point, sizeof bits);
    uint64_t hash = (bits[0] | (uint64_t)bits[1] << 32) * 0x9e3779b97f4a7c15u + bits[2];
    return (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9u;
}
