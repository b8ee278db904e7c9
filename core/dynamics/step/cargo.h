// What floating bodies bear: whatever pressed them down in the last step, through contacts and joints, taken as masses that
// ride on them. Without it a light raft would be expected to leap up from under its load.
#pragma once

#include "core/base/rotation.h"
#include "core/dynamics/id_set.h"

typedef struct World World;

typedef struct {
    float mass;
    Vec3 moment;  // the masses times their places, from the body's centre
    float spread; // their mean moment of inertia about level axes through that centre
} Cargo;

// Fills the workspace's cargoes for these bodies. False without memory.
bool cargo_weigh(World *world, const IdSet *bodies);
