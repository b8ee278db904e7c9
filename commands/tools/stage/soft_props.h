// The entities that show a 3D world's softs on a stage.
#pragma once

#include "core/dynamics/world.h"

// `entities` has a handle, or 0, for each soft id. False without memory.
bool soft_props_place(IntArray *entities, const World *world);
