// Pairs of closest points, for the closed forms.
#pragma once

#include "core/collision/contact/gap.h"

typedef struct {
    Vec3 on_a, on_b;
} Closest;

static inline void keep_nearer(Closest *best, float *best_squared, Closest candidate) {
    float squared = vec3_length_squared(vec3_sub(candidate.on_b, candidate.on_a));
    if (squared < *best_squared) {
        *best = candidate;
        *best_squared = squared;
    }
}

// Worked in the half plane through the axis and the point.
static inline Closest closest_to_cylinder_or_cone(const Convex *a, Vec3 point) {
    float across = sqrtf(point.x * point.x + point.z * point.z), radius = a->radius, half = a->half_height;
    Vec3 flat = {across, point.y, 0}, nearest = clamp_to_box(flat, vec3(radius, half, 0));
    Vec3 rim = {radius, -half, 0}, side = {-radius, 2 * half, 0};
    float along = vec3_dot(vec3_sub(flat, rim), side) / vec3_dot(side, side);
    if (a->kind == CONVEX_CONE && along > 0 && vec3_cross(vec3_sub(flat, rim), side).z > 0)
        nearest = vec3_add_scaled(rim, side, min_float(along, 1));
    else if (a->kind == CONVEX_CONE && point.y > -half)
        nearest = along > 0 || across < radius ? flat : rim;
    float scale = across > 1e-12f ? nearest.x / across : 0;
    return (Closest){{point.x * scale, nearest.y, point.z * scale}, point};
}
