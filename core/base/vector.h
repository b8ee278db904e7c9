// Three-component vectors and 3x3 matrices.
#pragma once

#include <stdbool.h>

#include "core/base/scalar.h"

typedef struct {
    float x, y, z;
} Vec3;

// The columns: where the matrix takes each axis.
typedef struct {
    Vec3 x, y, z;
} Mat3;

#define VEC3_ZERO ((Vec3){0, 0, 0})
#define MAT3_IDENTITY ((Mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

static inline Vec3 vec3(float x, float y, float z) {
    return (Vec3){x, y, z};
}

static inline float vec3_component(Vec3 v, int32_t axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_negate(Vec3 v) {
    return (Vec3){-v.x, -v.y, -v.z};
}

static inline Vec3 vec3_scale(Vec3 v, float factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

// Component by component.
static inline Vec3 vec3_mul(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, float factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline Vec3 vec3_lerp(Vec3 from, Vec3 to, float fraction) {
    return vec3_add_scaled(from, vec3_sub(to, from), fraction);
}

static inline Vec3 vec3_min(Vec3 a, Vec3 b) {
    return (Vec3){min_float(a.x, b.x), min_float(a.y, b.y), min_float(a.z, b.z)};
}

static inline Vec3 vec3_max(Vec3 a, Vec3 b) {
    return (Vec3){max_float(a.x, b.x), max_float(a.y, b.y), max_float(a.z, b.z)};
}

static inline Vec3 vec3_abs(Vec3 v) {
    return (Vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline float vec3_least(Vec3 v) {
    return min_float(v.x, min_float(v.y, v.z));
}

static inline float vec3_greatest(Vec3 v) {
    return max_float(v.x, max_float(v.y, v.z));
}

// The first of them, in a tie.
static inline int32_t vec3_greatest_axis(Vec3 v) {
    return v.x >= v.y && v.x >= v.z ? 0 : v.y >= v.z ? 1 : 2;
}

static inline float vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length_squared(Vec3 v) {
    return vec3_dot(v, v);
}

static inline float vec3_length(Vec3 v) {
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

static inline bool vec3_equal(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool vec3_is_finite(Vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

// The zero vector for one too short to have a direction.
static inline Vec3 vec3_normalize(Vec3 v) {
    float length = vec3_length(v);
    return length > 1e-18f ? vec3_scale(v, 1 / length) : VEC3_ZERO;
}

// Some unit vector at right angles to a unit vector.
static inline Vec3 vec3_perpendicular(Vec3 unit) {
    return vec3_normalize(fabsf(unit.x) > 0.5f ? vec3(unit.y, -unit.x, 0) : vec3(0, unit.z, -unit.y));
}

static inline Mat3 mat3_diagonal(Vec3 d) {
    return (Mat3){{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}};
}

static inline Vec3 mat3_apply(Mat3 m, Vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(m.x, v.x), m.y, v.y), m.z, v.z);
}

static inline Vec3 mat3_apply_transposed(Mat3 m, Vec3 v) {
    return (Vec3){vec3_dot(m.x, v), vec3_dot(m.y, v), vec3_dot(m.z, v)};
}

static inline Mat3 mat3_mul(Mat3 a, Mat3 b) {
    return (Mat3){mat3_apply(a, b.x), mat3_apply(a, b.y), mat3_apply(a, b.z)};
}

static inline Mat3 mat3_add(Mat3 a, Mat3 b) {
    return (Mat3){vec3_add(a.x, b.x), vec3_add(a.y, b.y), vec3_add(a.z, b.z)};
}

static inline Mat3 mat3_scale(Mat3 m, float factor) {
    return (Mat3){vec3_scale(m.x, factor), vec3_scale(m.y, factor), vec3_scale(m.z, factor)};
}

static inline Mat3 mat3_transpose(Mat3 m) {
    return (Mat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

static inline float mat3_determinant(Mat3 m) {
    return vec3_dot(m.x, vec3_cross(m.y, m.z));
}

// The matrix that carries normals when `m` carries points.
static inline Mat3 mat3_cofactor(Mat3 m) {
    return (Mat3){vec3_cross(m.y, m.z), vec3_cross(m.z, m.x), vec3_cross(m.x, m.y)};
}

// The zero matrix for one that has no inverse.
static inline Mat3 mat3_inverse(Mat3 m) {
    float determinant = mat3_determinant(m);
    return mat3_scale(mat3_transpose(mat3_cofactor(m)), fabsf(determinant) > 1e-37f ? 1 / determinant : 0);
}
