// Bands: slices of an island that is too large for the caches, such that no constraint reaches past the next slice.
// Each pass can then follow one band behind the pass before it (time skewing), and finds its data still in the cache.
// The bands decide the order of the constraints, so they depend on nothing but the island.
#pragma once

#include "core/dynamics/solver/islands.h"

// Gives each group its bands, which for most is one. It renumbers a sliced group's slots, and sorts its constraints by
// band. False without memory.
bool bands_cut(const World *world, Islands *islands);
