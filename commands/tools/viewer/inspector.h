// A body's name and state, as lines of text in the units of its world.
#pragma once

#include "commands/physics/world.h"

typedef struct {
    char text[1024];
} Inspection;

// `is_exact` is false for a world that follows the pose track, which knows nothing of sleep or contacts.
Inspection inspect_body(const PhysicsWorld *world, int32_t body, bool is_exact);
