// What a character's contacts tell it, and what it does to them for the length of a solve.
#pragma once

#include "core/dynamics/character/walker.h"

// Whether a dynamic body touches it other than underfoot. With a direction that is not zero, only one in that way counts.
bool touches_press(const Walker *walker, Vec3 direction);
// Gives the contacts under its feet the friction and the tread of its stance. `weight` is in m/s².
void touches_grip(World *world, const Walker *walker, float weight);
// Lets kinematic bodies that have it pinned go through it in this step. Returns whether there are any.
bool touches_yield(World *world, const Walker *walker, float seconds);
// Undoes those two.
void touches_restore(World *world, const Character *character);
// Has scenery that its head rises into stop it squarely, as far from level as its feet could stand. Its round head would
// otherwise glance off a corner, and nothing in the air would take that speed away again.
void touches_bump_head(World *world, const Walker *walker);
// After a solve: whether its head was pushed by still scenery that it did not bounce from.
bool touches_glance(const Walker *walker);
