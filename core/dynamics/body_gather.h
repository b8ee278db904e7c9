// Moves the world's bodies into lanes and back, with the lane forms of what internal.h does to one body.
#pragma once

#include <stddef.h>

#include "core/dynamics/internal.h"
#include "core/dynamics/solver_gather.h"

_Static_assert(offsetof(Body, turn_radius) == offsetof(Body, center) + sizeof(Vec3) &&
                   offsetof(Body, sleep_time) == offsetof(Body, angular_velocity) + sizeof(Vec3) &&
                   offsetof(Body, max_angular_speed) == offsetof(Body, gravity_scale) + 2 * sizeof(float) &&
                   offsetof(Body, outer_extent) == offsetof(Body, inner_extent) + sizeof(float) &&
                   offsetof(Body, inverse_mass) == offsetof(Body, inertia) + sizeof(Vec3),
               "these are gathered together");

typedef union {
    const void *of[LANE_COUNT];
    void *writable[LANE_COUNT];
} BodyLanes;

// A field of each lane's body, and the floats that follow it.
#define BODIES_GATHER(bodies, field) lanes_gather((bodies)->of, offsetof(Body, field))

LANES_INLINE WideVelocity bodies_gather_velocity(const BodyLanes *bodies) {
    return (WideVelocity){wide_from_quad(BODIES_GATHER(bodies, linear_velocity)),
                          wide_from_quad(BODIES_GATHER(bodies, angular_velocity))};
}

LANES_INLINE WidePose lanes_gather_pose(const void *const records[LANE_COUNT], size_t offset) {
    return (WidePose){wide_from_quad(lanes_gather(records, offset)),
                      lanes_gather(records, offset + offsetof(Pose, rotation))};
}

LANES_INLINE void lanes_scatter_pose(void *const records[LANE_COUNT], size_t offset, WidePose pose) {
    lanes_scatter(records, offset, wide_to_quad(pose.position, pose.rotation.x));
    lanes_scatter(records, offset + offsetof(Pose, rotation), pose.rotation);
}

LANES_INLINE WideVec3 wide_without_axes(WideVec3 v, LaneMask axes) {
    return (WideVec3){lanes_keep(LANES_COMPARE((axes & AXIS_X) == 0), v.x),
                      lanes_keep(LANES_COMPARE((axes & AXIS_Y) == 0), v.y),
                      lanes_keep(LANES_COMPARE((axes & AXIS_Z) == 0), v.z)};
}

LANES_INLINE WideVec3 wide_limit_length(WideVec3 v, Lanes limit) {
    for (uint32_t over = mask_to_bits(~lanes_less(wide_dot(v, v), limit * limit)); over; over &= over - 1) {
        int32_t lane = __builtin_ctz(over);
        wide_set_lane(&v, lane, limit_length_with_care(wide_lane(&v, lane), LANE(limit, lane)));
    }
    return v;
}
