// Affine maps: a linear part, which may scale and shear, and then a translation.
#pragma once

#include "core/base/bounds.h"

typedef struct {
    Mat3 linear;
    Vec3 translation;
} Affine;

#define AFFINE_IDENTITY ((Affine){MAT3_IDENTITY, {0, 0, 0}})

// Scales, then turns, then moves.
static inline Affine affine_from_pose(Pose pose, Vec3 scale) {
    Mat3 turn = quat_to_matrix(pose.rotation);
    return (Affine){{vec3_scale(turn.x, scale.x), vec3_scale(turn.y, scale.y), vec3_scale(turn.z, scale.z)},
                    pose.position};
}

static inline Vec3 affine_apply(Affine map, Vec3 point) {
    return vec3_add(mat3_apply(map.linear, point), map.translation);
}

static inline Affine affine_mul(Affine parent, Affine child) {
    return (Affine){mat3_mul(parent.linear, child.linear), affine_apply(parent, child.translation)};
}

// A map that flattens space has no inverse, and gives one that takes everything to the origin.
static inline Affine affine_inverse(Affine map) {
    Mat3 inverse = mat3_inverse(map.linear);
    return (Affine){inverse, vec3_negate(mat3_apply(inverse, map.translation))};
}

static inline Bounds affine_bounds(Affine map, Bounds bounds) {
    return bounds_map(bounds, map.linear, map.translation);
}
