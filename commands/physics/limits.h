// Refusing what a world has no room for.
#pragma once

#include "commands/command.h"
#include "core/dynamics/limits.h"

// Whether a world that has `count` of something may have one more. If not, it refuses the command.
static inline bool physics_check_room(int32_t count, int32_t limit, const char *things) {
    return count < limit || command_fail("a world holds at most %d %s; free some, or use another world", limit, things);
}
