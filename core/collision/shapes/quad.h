// Four floats at a time, on every processor. Each operation stays within its lane and is exactly specified.
#pragma once

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/base/vector.h"

typedef float Quad __attribute__((vector_size(16)));
typedef int32_t QuadMask __attribute__((vector_size(16))); // what a comparison gives

static inline Quad quad_splat(float value) {
    return (Quad){value, value, value, value};
}

// The fourth lane is zero.
static inline Quad quad_of(Vec3 v) {
    return (Quad){v.x, v.y, v.z, 0};
}

static inline Quad quad_load(const void *floats) {
    Quad quad;
    memcpy(&quad, floats, sizeof quad);
    return quad;
}

static inline Quad quad_abs(Quad a) {
    return (Quad)((QuadMask)a & INT32_MAX);
}

static inline QuadMask quad_choose(QuadMask mask, QuadMask if_set, QuadMask otherwise) {
    return (mask & if_set) | (~mask & otherwise);
}

static inline Quad quad_select(QuadMask mask, Quad if_set, Quad otherwise) {
    return (Quad)quad_choose(mask, (QuadMask)if_set, (QuadMask)otherwise);
}

typedef uint32_t QuadWords __attribute__((vector_size(16)));

// Shifts each lane left, and sets its lowest bit where the mask holds.
static inline QuadMask quad_push_bit(QuadMask bits, QuadMask mask) {
    return (QuadMask)((QuadWords)bits + (QuadWords)bits - (QuadWords)mask);
}

#ifdef __SSE2__
// As min_float and max_float.
static inline Quad quad_min(Quad a, Quad b) {
    return _mm_min_ps(a, b);
}

static inline Quad quad_max(Quad a, Quad b) {
    return _mm_max_ps(a, b);
}

static inline Quad quad_sqrt(Quad a) {
    return _mm_sqrt_ps(a);
}

// Bit i says whether the mask holds in lane i.
static inline uint32_t quad_bits(QuadMask mask) {
    return (uint32_t)_mm_movemask_ps((Quad)mask);
}
#else
static inline Quad quad_min(Quad a, Quad b) {
    return quad_select(a < b, a, b);
}

static inline Quad quad_max(Quad a, Quad b) {
    return quad_select(a > b, a, b);
}

static inline Quad quad_sqrt(Quad a) {
    return (Quad){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

static inline uint32_t quad_bits(QuadMask mask) {
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}
#endif

static inline float quad_greatest(Quad a) {
    return max_float(max_float(a[0], a[1]), max_float(a[2], a[3]));
}

// The first lane that holds the greatest value.
static inline int32_t quad_greatest_lane(Quad a) {
    return __builtin_ctz(quad_bits(a == quad_splat(quad_greatest(a))) | 8);
}

// Four vectors.
typedef struct {
    float x[4], y[4], z[4];
} Vec3Quad;

static inline Quad quad_dot(const Vec3Quad *vectors, Vec3 v) {
    return quad_load(vectors->x) * v.x + quad_load(vectors->y) * v.y + quad_load(vectors->z) * v.z;
}

static inline void quad_set(Vec3Quad *vectors, int32_t lane, Vec3 v) {
    vectors->x[lane] = v.x;
    vectors->y[lane] = v.y;
    vectors->z[lane] = v.z;
}
