// What floating bodies bear: the dynamic bodies that pressed them down in the last step, through contacts and joints, taken as masses that
// ride on them. Without it a light raft would be expected to leap up from under its load.
#pragma once

#include "core/base/rotation.h"
#include "core/dynamics/id_set.h"

typedef struct World World;

typedef struct {
    float mass;
    Vec3 moment;  // the masses times their places, which are level with the body's centre and measured from it
    Mat3 inertia; // of those, about that centre
} Cargo;

// Of a point.
Mat3 cargo_inertia(float mass, Vec3 place);

// Fills the workspace's cargoes for these bodies. False without memory.
bool cargo_weigh(World *world, const IdSet *bodies);
