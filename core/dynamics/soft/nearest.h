// Nearest points on links and faces, as weights of their corners.
#pragma once

#include "core/collision/contact/gap.h"

// From 0 at `from` to 1 at `to`.
static inline float nearest_along(Vec3 point, Vec3 from, Vec3 to) {
    Vec3 along = vec3_sub(to, from);
    float squared = vec3_length_squared(along);
    return squared > 1e-20f ? clamp_float(vec3_dot(vec3_sub(point, from), along) / squared, 0, 1) : 0;
}

static inline Vec3 weighted_point(const Vec3 corners[3], Vec3 weights) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(corners[0], weights.x), corners[1], weights.y), corners[2],
                           weights.z);
}

// Of the point's shadow on the triangle's plane: all are positive inside it. Not finite if the triangle has no area.
static inline Vec3 shadow_weights(Vec3 point, const Vec3 corners[3]) {
    Vec3 u = vec3_sub(corners[1], corners[0]), v = vec3_sub(corners[2], corners[0]), p = vec3_sub(point, corners[0]);
    float uu = vec3_dot(u, u), uv = vec3_dot(u, v), vv = vec3_dot(v, v), pu = vec3_dot(p, u), pv = vec3_dot(p, v);
    float inverse = 1 / (uu * vv - uv * uv), s = (vv * pu - uv * pv) * inverse, t = (uu * pv - uv * pu) * inverse;
    return vec3(1 - s - t, s, t);
}

static inline bool weights_are_inside(Vec3 weights) {
    return weights.x >= 0 && weights.y >= 0 && weights.z >= 0;
}

static inline Vec3 nearest_weights(Vec3 point, const Vec3 corners[3]) {
    Vec3 shadow = shadow_weights(point, corners), best = {1, 0, 0};
    if (weights_are_inside(shadow))
        return shadow;
    float least = FLT_MAX;
    for (int32_t i = 0; i < 3; i++) {
        if (vec3_component(shadow, (i + 2) % 3) >= 0)
            continue;
        float t = nearest_along(point, corners[i], corners[(i + 1) % 3]);
        float squared = vec3_length_squared(vec3_sub(point, vec3_lerp(corners[i], corners[(i + 1) % 3], t)));
        if (squared < least) {
            least = squared;
            best = i == 0 ? vec3(1 - t, t, 0) : i == 1 ? vec3(0, 1 - t, t) : vec3(t, 0, 1 - t);
        }
    }
    return best;
}

// Where a segment passes through a triangle, as a fraction of the segment. False if it does not.
static inline bool segment_pierces(Vec3 from, Vec3 along, const Vec3 corners[3], float *fraction) {
    Vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    *fraction = vec3_dot(vec3_sub(corners[0], from), normal) / vec3_dot(along, normal);
    if (!(*fraction >= 0 && *fraction <= 1))
        return false;
    // Rounding must not open a crack between two faces.
    Vec3 weights = shadow_weights(vec3_add_scaled(from, along, *fraction), corners);
    return weights_are_inside(vec3_add(weights, vec3(1e-4f, 1e-4f, 1e-4f)));
}
