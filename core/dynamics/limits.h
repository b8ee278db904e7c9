// How much one world may hold. docs/limits.md states each of these.
#pragma once

enum {
    WORLD_BODY_LIMIT = 1000000,
    WORLD_SHAPE_LIMIT = 1000000,
    WORLD_JOINT_LIMIT = 1000000,
    WORLD_IGNORED_PAIR_LIMIT = 100000,
    MOVING_BODY_SHAPE_LIMIT = 4096,
};
