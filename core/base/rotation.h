// Unit quaternions and rigid poses. A positive angle about +X takes +Y to +Z, about +Y takes +Z to +X, and about +Z
// takes +X to +Y.
#pragma once

#include "core/base/vector.h"

typedef struct {
    float x, y, z, w;
} Quat;

typedef struct {
    Vec3 position;
    Quat rotation;
} Pose;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})
#define POSE_IDENTITY ((Pose){{0, 0, 0}, {0, 0, 0, 1}})

Quat quat_from_axis_angle(Vec3 unit_axis, float radians);
Quat quat_from_matrix(Mat3 orthonormal);
// The shortest turn from one unit vector to another.
Quat quat_between(Vec3 from, Vec3 to);
// The axis times the angle, the short way round.
Vec3 quat_to_rotation_vector(Quat q);
// Blitz's angles, in degrees: roll acts first, then pitch (nose down), then yaw (to the left).
Quat quat_from_euler(float pitch, float yaw, float roll);
// Pitch, yaw and roll as x, y and z. Pitch stays within 90 degrees.
Vec3 quat_to_euler(Quat q);

static inline Vec3 quat_vector(Quat q) {
    return (Vec3){q.x, q.y, q.z};
}

static inline Quat quat_conjugate(Quat q) {
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

static inline float quat_dot(Quat a, Quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline bool quat_equal(Quat a, Quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

// The identity for a quaternion too short to have a direction.
static inline Quat quat_normalize(Quat q) {
    float length = sqrtf(quat_dot(q, q));
    return length > 1e-18f ? (Quat){q.x / length, q.y / length, q.z / length, q.w / length} : QUAT_IDENTITY;
}

// Turns by `b` first, then by `a`.
static inline Quat quat_mul(Quat a, Quat b) {
    return (Quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                  a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline Vec3 quat_rotate(Quat q, Vec3 v) {
    Vec3 doubled = vec3_scale(vec3_cross(quat_vector(q), v), 2);
    return vec3_add(vec3_add_scaled(v, doubled, q.w), vec3_cross(quat_vector(q), doubled));
}

static inline Vec3 quat_unrotate(Quat q, Vec3 v) {
    return quat_rotate(quat_conjugate(q), v);
}

// Blends the short way round and normalises.
static inline Quat quat_nlerp(Quat from, Quat to, float fraction) {
    float a = 1 - fraction, b = quat_dot(from, to) < 0 ? -fraction : fraction;
    return quat_normalize(
        (Quat){a * from.x + b * to.x, a * from.y + b * to.y, a * from.z + b * to.z, a * from.w + b * to.w});
}

static inline Mat3 quat_to_matrix(Quat q) {
    float xx = q.x * q.x, yy = q.y * q.y, zz = q.z * q.z;
    float xy = q.x * q.y, xz = q.x * q.z, yz = q.y * q.z;
    float wx = q.w * q.x, wy = q.w * q.y, wz = q.w * q.z;
    return (Mat3){{1 - 2 * (yy + zz), 2 * (xy + wz), 2 * (xz - wy)},
                  {2 * (xy - wz), 1 - 2 * (xx + zz), 2 * (yz + wx)},
                  {2 * (xz + wy), 2 * (yz - wx), 1 - 2 * (xx + yy)}};
}

// From the pose's own space to the space that it stands in.
static inline Vec3 pose_apply(Pose pose, Vec3 point) {
    return vec3_add(pose.position, quat_rotate(pose.rotation, point));
}

static inline Vec3 pose_unapply(Pose pose, Vec3 point) {
    return quat_unrotate(pose.rotation, vec3_sub(point, pose.position));
}

static inline Pose pose_mul(Pose parent, Pose child) {
    return (Pose){pose_apply(parent, child.position), quat_mul(parent.rotation, child.rotation)};
}

// `pose` as seen from `frame`.
static inline Pose pose_relative(Pose frame, Pose pose) {
    return (Pose){pose_unapply(frame, pose.position), quat_mul(quat_conjugate(frame.rotation), pose.rotation)};
}

static inline Pose pose_lerp(Pose from, Pose to, float fraction) {
    return (Pose){vec3_lerp(from.position, to.position, fraction), quat_nlerp(from.rotation, to.rotation, fraction)};
}
