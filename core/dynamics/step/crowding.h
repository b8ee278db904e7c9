// Shapes that lie in one place make a pair with each other, which would take any amount of time and memory.
#pragma once

#include "core/dynamics/world.h"

// A step that finds more pairs than this gives up, as if it had run out of memory.
enum { WORLD_PAIR_LIMIT = 8000000 };

// After a step that gave up: whether it had far more pairs than its shapes would have if they lay side by side.
bool world_is_crowded(const World *world);
