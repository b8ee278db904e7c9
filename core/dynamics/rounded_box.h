// Boxes, balls and capsules are all a box with a radius round it, so one kernel takes any mix of them.
#pragma once

#include "core/dynamics/body_gather.h"

static inline bool shape_is_rounded_box(ShapeKind kind) {
    return (1U << SHAPE_BOX | 1U << SHAPE_SPHERE | 1U << SHAPE_CAPSULE | 1U << SHAPE_RECT | 1U << SHAPE_CIRCLE |
            1U << SHAPE_CAPSULE_2D) >>
               kind &
           1;
}

// Each lane's half size, and its radius. Both are 0 for a shape of another kind.
LANES_INLINE LaneQuad rounded_boxes_gather(const void *const shapes[LANE_COUNT]) {
    int32_t of_lanes[LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        of_lanes[lane] = (int32_t)((const BodyShape *)shapes[lane])->geometry.kind;
    LaneMask kinds;
    memcpy(&kinds, of_lanes, sizeof kinds);
    LaneMask is_box = LANES_COMPARE(kinds == SHAPE_BOX) | LANES_COMPARE(kinds == SHAPE_RECT);
    LaneMask is_capsule = LANES_COMPARE(kinds == SHAPE_CAPSULE) | LANES_COMPARE(kinds == SHAPE_CAPSULE_2D);
    LaneMask is_round = is_capsule | LANES_COMPARE(kinds == SHAPE_SPHERE) | LANES_COMPARE(kinds == SHAPE_CIRCLE);
    // A round shape's radius and half height lie where a box's x and y do.
    LaneQuad sizes = lanes_gather(shapes, offsetof(BodyShape, geometry.half_size));
    return (LaneQuad){lanes_keep(is_box, sizes.x), lanes_keep(is_box | is_capsule, sizes.y),
                      lanes_keep(is_box, sizes.z), lanes_keep(is_round, sizes.x)};
}
