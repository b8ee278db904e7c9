// A wall that has just been built starts with no force in its contacts. Iterating would find them only by letting it sink
// and spring back, so they are guessed: from the top down, each body shares its weight, and all that it bears, among the
// points that it stands on. It is only where the solver starts from.
#pragma once

#include "core/dynamics/solver/islands.h"

// Finds which islands are newly built, and guesses for those. False without memory.
bool first_load_guess(World *world, Islands *islands);
