// Turning the numbers that Blitz3D programs pass into the scene's own. A look is harmless to get wrong, so those
// commands take any number, as Blitz3D does, where a place must be finite.
#pragma once

#include "core/scene/transform.h"

static inline float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

// Not clamped: a colour above 255 outshines dim light, and a negative light darkens.
static inline Vec3 color_from_bytes(float red, float green, float blue) {
    return vec3(finite_or_zero(red) / 255, finite_or_zero(green) / 255, finite_or_zero(blue) / 255);
}

static inline Vec3 clamped_color_from_bytes(float red, float green, float blue) {
    return vec3_min(vec3_max(color_from_bytes(red, green, blue), VEC3_ZERO), vec3(1, 1, 1));
}

static inline Space space_from_flag(int32_t global) {
    return global ? SPACE_WORLD : SPACE_PARENT;
}

static inline Bounds box_from_corner(float x, float y, float z, float width, float height, float depth) {
    return bounds_include((Bounds){{x, y, z}, {x, y, z}}, vec3(x + width, y + height, z + depth));
}
