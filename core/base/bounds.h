// Axis-aligned bounding boxes.
#pragma once

#include <float.h>

#include "core/base/rotation.h"

typedef struct {
    Vec3 min, max;
} Bounds;

// Holds nothing, and vanishes in a union.
#define BOUNDS_EMPTY ((Bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline Bounds bounds_around(Vec3 center, Vec3 half_size) {
    return (Bounds){vec3_sub(center, half_size), vec3_add(center, half_size)};
}

static inline Vec3 bounds_center(Bounds b) {
    return vec3_scale(vec3_add(b.min, b.max), 0.5f);
}

static inline Vec3 bounds_size(Bounds b) {
    return vec3_sub(b.max, b.min);
}

static inline Bounds bounds_union(Bounds a, Bounds b) {
    return (Bounds){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}

static inline Bounds bounds_shared(Bounds a, Bounds b) {
    return (Bounds){vec3_max(a.min, b.min), vec3_min(a.max, b.max)};
}

static inline Bounds bounds_include(Bounds b, Vec3 point) {
    return (Bounds){vec3_min(b.min, point), vec3_max(b.max, point)};
}

static inline Bounds bounds_inflate(Bounds b, float margin) {
    Vec3 all = {margin, margin, margin};
    return (Bounds){vec3_sub(b.min, all), vec3_add(b.max, all)};
}

static inline bool bounds_overlap(Bounds a, Bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}

static inline bool bounds_contain(Bounds outer, Bounds inner) {
    return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.y <= inner.min.y &&
           inner.max.y <= outer.max.y && outer.min.z <= inner.min.z && inner.max.z <= outer.max.z;
}

// The box around `b` after a linear map and then a translation.
static inline Bounds bounds_map(Bounds b, Mat3 linear, Vec3 translation) {
    Mat3 reach = {vec3_abs(linear.x), vec3_abs(linear.y), vec3_abs(linear.z)};
    return bounds_around(vec3_add(mat3_apply(linear, bounds_center(b)), translation),
                         mat3_apply(reach, vec3_scale(bounds_size(b), 0.5f)));
}

static inline Bounds bounds_at_pose(Bounds b, Pose pose) {
    return bounds_map(b, quat_to_matrix(pose.rotation), pose.position);
}
