// A wall that has just been built starts with no force in its contacts. Iterating would find them only by letting it sink
// and spring back, so they are guessed: from the top down, each body shares its weight, and all that it bears, among the
// points that it stands on. It is only where the solver starts from.
#pragma once

#include "core/dynamics/solver/islands.h"

// The direct solver finds a slender island's forces at once, and a joint may bear any share of a weight.
static inline bool island_is_newly_built(const Island *island) {
    return !island->is_slender && island->joint_count == 0 && island->fresh_count > island->contact_count / 2;
}

// False without memory.
bool first_load_guess(World *world, Islands *islands);
