// Vectors in double precision, for the few calculations that subtract nearly equal products.
#pragma once

#include "core/base/vector.h"

typedef struct {
    double x, y, z;
} Precise;

static inline Precise precise(Vec3 v) {
    return (Precise){(double)v.x, (double)v.y, (double)v.z};
}

static inline Vec3 precise_round(Precise v) {
    return (Vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline Precise precise_add(Precise a, Precise b) {
    return (Precise){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Precise precise_sub(Precise a, Precise b) {
    return (Precise){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Precise precise_scale(Precise v, double factor) {
    return (Precise){v.x * factor, v.y * factor, v.z * factor};
}

static inline Precise precise_add_scaled(Precise a, Precise b, double factor) {
    return precise_add(a, precise_scale(b, factor));
}

static inline double precise_dot(Precise a, Precise b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Precise precise_cross(Precise a, Precise b) {
    return (Precise){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double precise_length(Precise v) {
    return sqrt(precise_dot(v, v));
}

// The zero vector for one that has no direction.
static inline Precise precise_normalize(Precise v) {
    double length = precise_length(v);
    return precise_scale(v, length > 1e-100 ? 1 / length : 0);
}

// Along the triangle's normal, and as long as twice its area.
static inline Precise precise_area_vector(Vec3 a, Vec3 b, Vec3 c) {
    return precise_cross(precise_sub(precise(b), precise(a)), precise_sub(precise(c), precise(a)));
}
