// How much one world may hold. docs/limits.md states each of these.
#pragma once

#include "commands/command.h"

enum {
    WORLD_BODY_LIMIT = 1000000,
    WORLD_SHAPE_LIMIT = 1000000,
    WORLD_JOINT_LIMIT = 1000000,
    // Each change of these two costs time in proportion to their number.
    WORLD_IGNORED_PAIR_LIMIT = 100000,
    MOVING_BODY_SHAPE_LIMIT = 4096,
};

// Whether a world that has `count` of something may have one more. If not, it refuses the command.
static inline bool physics_check_room(int32_t count, int32_t limit, const char *things) {
    return count < limit || command_fail("a world holds at most %d %s; free some, or use another world", limit, things);
}
