// Four vectors at a time, one in each lane.
#pragma once

#include "core/collision/shapes/quad.h"

typedef struct {
    Quad x, y, z;
} QuadVector;

// Passing these through memory would take longer than the sums.
#define IN_REGISTERS static inline __attribute__((always_inline))

IN_REGISTERS QuadVector quad_vector_splat(Vec3 v) {
    return (QuadVector){quad_splat(v.x), quad_splat(v.y), quad_splat(v.z)};
}

IN_REGISTERS Vec3 quad_vector_lane(const QuadVector *v, int32_t lane) {
    return vec3(v->x[lane], v->y[lane], v->z[lane]);
}

// From the first three floats of each quad.
IN_REGISTERS QuadVector quad_vector_transpose(Quad a, Quad b, Quad c, Quad d) {
    Quad low_ab = __builtin_shufflevector(a, b, 0, 4, 1, 5), low_cd = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    Quad high_ab = __builtin_shufflevector(a, b, 2, 6, 3, 7), high_cd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    return (QuadVector){__builtin_shufflevector(low_ab, low_cd, 0, 1, 4, 5),
                        __builtin_shufflevector(low_ab, low_cd, 2, 3, 6, 7),
                        __builtin_shufflevector(high_ab, high_cd, 0, 1, 4, 5)};
}

IN_REGISTERS QuadVector quad_vector_add(QuadVector a, QuadVector b) {
    return (QuadVector){a.x + b.x, a.y + b.y, a.z + b.z};
}

IN_REGISTERS QuadVector quad_vector_sub(QuadVector a, QuadVector b) {
    return (QuadVector){a.x - b.x, a.y - b.y, a.z - b.z};
}

IN_REGISTERS QuadVector quad_vector_scale(QuadVector v, Quad factor) {
    return (QuadVector){v.x * factor, v.y * factor, v.z * factor};
}

IN_REGISTERS Quad quad_vector_dot(QuadVector a, QuadVector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The dot product of each with one vector.
IN_REGISTERS Quad quad_vector_along(QuadVector a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

IN_REGISTERS QuadVector quad_vector_cross(QuadVector a, QuadVector b) {
    return (QuadVector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

IN_REGISTERS QuadVector quad_vector_negate_where(QuadMask mask, QuadVector v) {
    QuadMask sign = mask & INT32_MIN;
    return (QuadVector){(Quad)((QuadMask)v.x ^ sign), (Quad)((QuadMask)v.y ^ sign), (Quad)((QuadMask)v.z ^ sign)};
}

// As mat3_apply_transposed.
IN_REGISTERS QuadVector quad_vector_in_axes(const Mat3 *axes, QuadVector v) {
    return (QuadVector){quad_vector_along(v, axes->x), quad_vector_along(v, axes->y), quad_vector_along(v, axes->z)};
}

// The greatest x, y and z of the four, as the first three floats of a quad.
IN_REGISTERS Quad quad_vector_greatest(QuadVector v) {
    Quad xy = quad_max(__builtin_shufflevector(v.x, v.y, 0, 4, 1, 5), __builtin_shufflevector(v.x, v.y, 2, 6, 3, 7));
    Quad z = quad_max(v.z, __builtin_shufflevector(v.z, v.z, 2, 3, 0, 1));
    return quad_max(__builtin_shufflevector(xy, z, 0, 1, 4, 4), __builtin_shufflevector(xy, z, 2, 3, 5, 5));
}
