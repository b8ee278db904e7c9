// What the commands that make shapes share.
#pragma once

#include "commands/physics/world.h"

// Adds a shape at the body's origin and returns its handle, or 0 after command_fail. The caller keeps its own
// reference to the geometry.
int32_t physics_add_shape(Ref body, const Shape *geometry, float density);
