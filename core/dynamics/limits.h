// How much one world may hold. docs/limits.md states each of these.
#pragma once

#include "core/base/vector.h"

enum {
    WORLD_BODY_LIMIT = 1000000,
    WORLD_SHAPE_LIMIT = 1000000,
    WORLD_JOINT_LIMIT = 1000000,
    WORLD_IGNORED_PAIR_LIMIT = 100000,
    MOVING_BODY_SHAPE_LIMIT = 4096,
};

// In metres, for each coordinate: what a file may hold. All lie far past what commands give, and each leaves room for
// whatever is worked out from those before it, so that a world which loads also saves to a file that loads.
#define GREATEST_SHAPE_OFFSET 1e9f
#define GREATEST_LOCAL_CENTER 2e9f
#define GREATEST_PLACE 1e11f  // of a body's origin
#define GREATEST_CENTER 2e11f // of its mass
#define GREATEST_SPAN 1e12f   // from one place to another, along any axes

// For what is worked out from an earlier value of its own kind, and so could creep past its limit.
static inline Vec3 limit_coordinates(Vec3 v, float limit) {
    return vec3_min(vec3_max(v, vec3(-limit, -limit, -limit)), vec3(limit, limit, limit));
}
