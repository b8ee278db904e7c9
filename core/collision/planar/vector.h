// Vectors and poses in the plane z = 0. An outline has positive area when it turns from +X towards +Y, which on a screen
// is clockwise; the outward normal of its edges is then vec2_outward.
#pragma once

#include "core/base/bounds.h"

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    Vec2 position;
    Vec2 x_axis; // the cosine and sine of its angle
} Pose2;

#define POSE2_IDENTITY ((Pose2){{0, 0}, {1, 0}})

static inline Vec2 vec2(float x, float y) {
    return (Vec2){x, y};
}

static inline Vec2 vec2_from_vec3(Vec3 v) {
    return (Vec2){v.x, v.y};
}

static inline Vec3 vec2_to_vec3(Vec2 v) {
    return (Vec3){v.x, v.y, 0};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_negate(Vec2 v) {
    return (Vec2){-v.x, -v.y};
}

static inline Vec2 vec2_scale(Vec2 v, float factor) {
    return (Vec2){v.x * factor, v.y * factor};
}

static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, float factor) {
    return vec2_add(a, vec2_scale(b, factor));
}

static inline Vec2 vec2_lerp(Vec2 from, Vec2 to, float fraction) {
    return vec2_add_scaled(from, vec2_sub(to, from), fraction);
}

static inline float vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(Vec2 v) {
    return sqrtf(vec2_dot(v, v));
}

static inline float vec2_distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

// The zero vector for one too short to have a direction.
static inline Vec2 vec2_normalize(Vec2 v) {
    float length = vec2_length(v);
    return length > 1e-18f ? (Vec2){v.x / length, v.y / length} : (Vec2){0, 0};
}

static inline Vec2 vec2_outward(Vec2 along) {
    return (Vec2){along.y, -along.x};
}

// The direction of the edge that has this normal.
static inline Vec2 vec2_along(Vec2 outward) {
    return (Vec2){-outward.y, outward.x};
}

// Twice the signed area of a triangle, in double precision so that its sign can be trusted.
static inline double vec2_orientation(Vec2 a, Vec2 b, Vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

// The signed area within a ring of points.
static inline double vec2_ring_area(const Vec2 *ring, int32_t count) {
    double sum = 0;
    for (int32_t i = 2; i < count; i++)
        sum += vec2_orientation(ring[0], ring[i - 1], ring[i]);
    return sum / 2;
}

static inline Vec2 vec2_nearest_on_segment(Vec2 point, Vec2 from, Vec2 to) {
    Vec2 along = vec2_sub(to, from);
    float reach = vec2_dot(vec2_sub(point, from), along), length_squared = vec2_dot(along, along);
    return reach <= 0 ? from : reach >= length_squared ? to : vec2_add_scaled(from, along, reach / length_squared);
}

// The pose must turn about Z alone.
static inline Pose2 pose2_from_pose(Pose pose) {
    Quat q = pose.rotation;
    return (Pose2){vec2_from_vec3(pose.position), {q.w * q.w - q.z * q.z, 2 * q.w * q.z}};
}

static inline Vec2 pose2_rotate(Pose2 pose, Vec2 v) {
    return (Vec2){pose.x_axis.x * v.x - pose.x_axis.y * v.y, pose.x_axis.y * v.x + pose.x_axis.x * v.y};
}

static inline Vec2 pose2_unrotate(Pose2 pose, Vec2 v) {
    return (Vec2){vec2_dot(pose.x_axis, v), vec2_cross(pose.x_axis, v)};
}

static inline Vec2 pose2_apply(Pose2 pose, Vec2 point) {
    return vec2_add(pose.position, pose2_rotate(pose, point));
}

static inline Vec2 pose2_unapply(Pose2 pose, Vec2 point) {
    return pose2_unrotate(pose, vec2_sub(point, pose.position));
}

// `pose` as seen from `frame`.
static inline Pose2 pose2_relative(Pose2 frame, Pose2 pose) {
    return (Pose2){pose2_unapply(frame, pose.position), pose2_unrotate(frame, pose.x_axis)};
}
