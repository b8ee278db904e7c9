// Explosions.
#pragma once

#include "core/dynamics/world.h"

// Adds an outward velocity to each dynamic body that has a shape in `mask`: `speed` at the centre, fading to 0 where the
// body's centre of mass is `radius` away.
void world_explode(World *world, Vec3 center, float radius, float speed, uint32_t mask);
