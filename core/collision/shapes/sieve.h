// Planes that enclose a convex piece, to pass over a mesh's triangles before any dearer test. On a fine mesh most of the
// triangles within a piece's bounds lie wholly outside one of them.
#pragma once

#include "core/collision/shapes/triangle_quad.h"

enum { SIEVE_MAX_PLANES = 32 };

typedef struct {
    QuadVector normal; // the same in every lane
    Quad offset;       // likewise
    float start, rate; // the offset before the piece moves, and how far the whole way adds to it
} SievePlane;

typedef struct Sieve {
    int32_t count; // 0 lets everything through
    float width;   // of the piece, or 0 with no planes
    SievePlane planes[SIEVE_MAX_PLANES];
} Sieve;

// Around all that is within `margin` of a piece in these bounds, whose points move by `travel` give or take `swing`.
void sieve_around(Sieve *sieve, const Convex *piece, Bounds bounds, float margin, Vec3 travel, float swing);

// At first a sieve holds the piece only where it starts. This makes it hold that fraction of its way.
void sieve_stretch(Sieve *sieve, float fraction);

// Gives each corner a bit for every plane that it is outside, and returns the lanes of the triangles that get through.
static inline uint32_t sieve_triangles(const Sieve *sieve, const TriangleQuad *quad, QuadMask outside[3]) {
    QuadMask first = {0}, second = {0}, third = {0};
    for (const SievePlane *plane = sieve->planes; plane < sieve->planes + sieve->count; plane++) {
        first = quad_push_bit(first, quad_vector_dot(plane->normal, quad->corners[0]) > plane->offset);
        second = quad_push_bit(second, quad_vector_dot(plane->normal, quad->corners[1]) > plane->offset);
        third = quad_push_bit(third, quad_vector_dot(plane->normal, quad->corners[2]) > plane->offset);
    }
    outside[0] = first;
    outside[1] = second;
    outside[2] = third;
    return quad_bits((first & second & third) == 0) & quad->lanes;
}

// The lanes of the boxes that are stopped.
static inline QuadMask sieve_stops_boxes(const Sieve *sieve, QuadVector min, QuadVector max) {
    QuadMask is_outside = {0};
    for (const SievePlane *plane = sieve->planes; plane < sieve->planes + sieve->count; plane++) {
        const QuadVector *normal = &plane->normal;
        is_outside |= quad_min(normal->x * min.x, normal->x * max.x) + quad_min(normal->y * min.y, normal->y * max.y) +
                          quad_min(normal->z * min.z, normal->z * max.z) >
                      plane->offset;
    }
    return is_outside;
}
