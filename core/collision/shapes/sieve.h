// Planes that enclose a convex piece, to pass over a mesh's triangles before any dearer test. On a fine mesh most of the
// triangles within a piece's bounds lie wholly outside one of them.
#pragma once

#include "core/collision/shapes/convex.h"

enum { SIEVE_MAX_QUADS = 8 };

typedef struct Sieve {
    int32_t quad_count; // 0 lets everything through
    float width;        // of the piece, or 0 with no planes
    Vec3Quad normals[SIEVE_MAX_QUADS];
    Quad offsets[SIEVE_MAX_QUADS];
    Quad rates[SIEVE_MAX_QUADS]; // how fast each plane moves outward
} Sieve;

// Around all that is within `margin` of a piece in these bounds, whose points move by `travel` give or take `swing`.
void sieve_around(Sieve *sieve, const Convex *piece, Bounds bounds, float margin, Vec3 travel, float swing);

// Whether a triangle stays outside while the piece goes this fraction of its way.
static inline bool sieve_stops(const Sieve *sieve, const Vec3 corners[3], float fraction) {
    QuadMask is_outside = {0};
    for (int32_t i = 0; i < sieve->quad_count; i++) {
        const Vec3Quad *normals = &sieve->normals[i];
        Quad lowest = quad_min(quad_min(quad_dot(normals, corners[0]), quad_dot(normals, corners[1])),
                               quad_dot(normals, corners[2]));
        is_outside |= lowest > sieve->offsets[i] + sieve->rates[i] * fraction;
    }
    return quad_bits(is_outside) != 0;
}

static inline bool sieve_stops_box(const Sieve *sieve, Vec3 center, Vec3 half, float fraction) {
    QuadMask is_outside = {0};
    for (int32_t i = 0; i < sieve->quad_count; i++) {
        const Vec3Quad *normals = &sieve->normals[i];
        Quad reach = quad_abs(quad_load(normals->x)) * half.x + quad_abs(quad_load(normals->y)) * half.y +
                     quad_abs(quad_load(normals->z)) * half.z;
        is_outside |= quad_dot(normals, center) - reach > sieve->offsets[i] + sieve->rates[i] * fraction;
    }
    return quad_bits(is_outside) != 0;
}
