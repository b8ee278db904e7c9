// What a sequence starts from, so that its commands have something to act on.
#pragma once

#include "tests/fuzz/commands/input.h"

// Makes a 2D or 3D world, with a few touching bodies of the shapes that the input picks. Returns the world.
int32_t make_scene(Input *input);
// A grid in 3D and an outline in 2D, as large and as flat as the input says.
int32_t make_geometry(Input *input, float pixels_per_metre);
