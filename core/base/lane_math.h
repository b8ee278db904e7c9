// Vectors, quaternions and matrices with one value in each lane. Where vector.h or rotation.h has a function of the
// same name, both work in the same order and give the same bits.
#pragma once

#include "core/base/lanes.h"
#include "core/base/rotation.h"

typedef struct {
    Lanes x, y, z;
} WideVec3;

typedef LaneQuad WideQuat;

// The columns.
typedef struct {
    WideVec3 x, y, z;
} WideMat3;

// A symmetric matrix, such as an inertia.
typedef struct {
    Lanes xx, xy, xz, yy, yz, zz;
} WideSymmetric;

#define WIDE_ZERO ((WideVec3){LANES_ZERO, LANES_ZERO, LANES_ZERO})

LANES_INLINE WideVec3 wide_splat(Vec3 v) {
    return (WideVec3){lanes_splat(v.x), lanes_splat(v.y), lanes_splat(v.z)};
}

LANES_INLINE Vec3 wide_lane(const WideVec3 *v, int32_t lane) {
    return (Vec3){LANE(v->x, lane), LANE(v->y, lane), LANE(v->z, lane)};
}

LANES_INLINE void wide_set_lane(WideVec3 *v, int32_t lane, Vec3 value) {
    LANE(v->x, lane) = value.x;
    LANE(v->y, lane) = value.y;
    LANE(v->z, lane) = value.z;
}

LANES_INLINE WideVec3 wide_from_quad(LaneQuad quad) {
    return (WideVec3){quad.x, quad.y, quad.z};
}

LANES_INLINE LaneQuad wide_to_quad(WideVec3 v, Lanes w) {
    return (LaneQuad){v.x, v.y, v.z, w};
}

LANES_INLINE WideVec3 wide_add(WideVec3 a, WideVec3 b) {
    return (WideVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANES_INLINE WideVec3 wide_sub(WideVec3 a, WideVec3 b) {
    return (WideVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE WideVec3 wide_negate(WideVec3 v) {
    return (WideVec3){-v.x, -v.y, -v.z};
}

LANES_INLINE WideVec3 wide_scale(WideVec3 v, Lanes factor) {
    return (WideVec3){v.x * factor, v.y * factor, v.z * factor};
}

// Component by component.
LANES_INLINE WideVec3 wide_mul(WideVec3 a, WideVec3 b) {
    return (WideVec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

LANES_INLINE WideVec3 wide_add_scaled(WideVec3 a, WideVec3 b, Lanes factor) {
    return wide_add(a, wide_scale(b, factor));
}

LANES_INLINE WideVec3 wide_sub_scaled(WideVec3 a, WideVec3 b, Lanes factor) {
    return wide_sub(a, wide_scale(b, factor));
}

LANES_INLINE WideVec3 wide_select(LaneMask mask, WideVec3 if_set, WideVec3 otherwise) {
    return (WideVec3){lanes_select(mask, if_set.x, otherwise.x), lanes_select(mask, if_set.y, otherwise.y),
                      lanes_select(mask, if_set.z, otherwise.z)};
}

LANES_INLINE WideVec3 wide_keep(LaneMask mask, WideVec3 v) {
    return (WideVec3){lanes_keep(mask, v.x), lanes_keep(mask, v.y), lanes_keep(mask, v.z)};
}

LANES_INLINE Lanes wide_dot(WideVec3 a, WideVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE WideVec3 wide_cross(WideVec3 a, WideVec3 b) {
    return (WideVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

LANES_INLINE Lanes wide_length(WideVec3 v) {
    return lanes_sqrt(wide_dot(v, v));
}

// The zero vector for one too short to have a direction.
LANES_INLINE WideVec3 wide_normalize(WideVec3 v) {
    Lanes length = wide_length(v);
    return wide_keep(lanes_greater(length, lanes_splat(1e-18f)), wide_scale(v, 1.0f / length));
}

// Shortened to `limit` where it is longer.
LANES_INLINE WideVec3 wide_clamp_length(WideVec3 v, Lanes limit) {
    Lanes length = wide_length(v);
    return wide_scale(v, lanes_select(lanes_greater(length, limit), limit / length, lanes_splat(1)));
}

LANES_INLINE WideVec3 wide_abs(WideVec3 v) {
    return (WideVec3){lanes_abs(v.x), lanes_abs(v.y), lanes_abs(v.z)};
}

LANES_INLINE WideQuat wide_quat_select(LaneMask mask, WideQuat if_set, WideQuat otherwise) {
    return wide_to_quad(wide_select(mask, wide_from_quad(if_set), wide_from_quad(otherwise)),
                        lanes_select(mask, if_set.w, otherwise.w));
}

LANES_INLINE WideQuat wide_quat_conjugate(WideQuat q) {
    return (WideQuat){-q.x, -q.y, -q.z, q.w};
}

LANES_INLINE Lanes wide_quat_dot(WideQuat a, WideQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// For a quaternion that is not zero. It multiplies by one reciprocal where quat_normalize divides four times.
LANES_INLINE WideQuat wide_quat_rescale(WideQuat q) {
    Lanes factor = 1.0f / lanes_sqrt(wide_quat_dot(q, q));
    return (WideQuat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

// Turns by `b` first, then by `a`.
LANES_INLINE WideQuat wide_quat_mul(WideQuat a, WideQuat b) {
    return (WideQuat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                      a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

LANES_INLINE WideVec3 wide_quat_rotate(WideQuat q, WideVec3 v) {
    WideVec3 doubled = wide_scale(wide_cross(wide_from_quad(q), v), lanes_splat(2));
    return wide_add(wide_add_scaled(v, doubled, q.w), wide_cross(wide_from_quad(q), doubled));
}

LANES_INLINE WideVec3 wide_quat_unrotate(WideQuat q, WideVec3 v) {
    return wide_quat_rotate(wide_quat_conjugate(q), v);
}

LANES_INLINE WideMat3 wide_quat_to_matrix(WideQuat q) {
    Lanes xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    Lanes xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    Lanes wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (WideMat3){{1.0f - 2.0f * (yy + zz), 2.0f * (xy + wz), 2.0f * (xz - wy)},
                      {2.0f * (xy - wz), 1.0f - 2.0f * (xx + zz), 2.0f * (yz + wx)},
                      {2.0f * (xz + wy), 2.0f * (yz - wx), 1.0f - 2.0f * (xx + yy)}};
}

LANES_INLINE WideVec3 wide_mat3_apply(WideMat3 m, WideVec3 v) {
    return wide_add_scaled(wide_add_scaled(wide_scale(m.x, v.x), m.y, v.y), m.z, v.z);
}

LANES_INLINE WideVec3 wide_mat3_apply_transposed(WideMat3 m, WideVec3 v) {
    return (WideVec3){wide_dot(m.x, v), wide_dot(m.y, v), wide_dot(m.z, v)};
}

LANES_INLINE WideVec3 wide_symmetric_apply(WideSymmetric m, WideVec3 v) {
    return (WideVec3){m.xx * v.x + m.xy * v.y + m.xz * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
                      m.xz * v.x + m.yz * v.y + m.zz * v.z};
}

LANES_INLINE WideSymmetric wide_symmetric_add(WideSymmetric a, WideSymmetric b) {
    return (WideSymmetric){a.xx + b.xx, a.xy + b.xy, a.xz + b.xz, a.yy + b.yy, a.yz + b.yz, a.zz + b.zz};
}

// Within 4e-7 of the true angle, and 0 at the origin. Angles past an eighth of a half turn are measured from the
// diagonal, which leaves a range where eight terms of the Taylor series are enough.
LANES_INLINE Lanes lanes_atan2(Lanes y, Lanes x) {
    Lanes across = lanes_abs(x), up = lanes_abs(y);
    Lanes small = lanes_min(across, up), large = lanes_max(across, up);
    LaneMask is_near_diagonal = lanes_greater(small, large * 0.41421356f);
    Lanes ratio = lanes_select(is_near_diagonal, small - large, small) /
                  lanes_max(large + lanes_keep(is_near_diagonal, small), lanes_splat(1e-37f));
    Lanes s = ratio * ratio, s2 = s * s;
    Lanes low = (-1.0f / 3 + s * (1.0f / 5)) + s2 * (-1.0f / 7 + s * (1.0f / 9));
    Lanes high = (-1.0f / 11 + s * (1.0f / 13)) + s2 * (-1.0f / 15);
    Lanes angle = ratio + ratio * s * (low + s2 * s2 * high) + lanes_keep(is_near_diagonal, lanes_splat(PI_FLOAT / 4));
    angle = lanes_select(lanes_greater(up, across), PI_FLOAT / 2 - angle, angle);
    angle = lanes_select(lanes_less(x, LANES_ZERO), PI_FLOAT - angle, angle);
    return lanes_flip_sign(angle, y);
}
