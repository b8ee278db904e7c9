// What water does to a body at a pose. The surface is the top of the water's shape, as gravity sees it.
#pragma once

#include "core/dynamics/step/path.h"

typedef struct {
    Vec3 lift, torque;
    float dragged_mass;  // the displaced mass times the drag
    Vec3 current;        // the water's velocity, summed with the same weights
    bool breaks_surface; // as the step begins
} Buoyancy;

// With its centre of mass at a pose. The workspace's keys must list, in order, each shape with each water that it is in.
Buoyancy buoyancy_at(const World *world, const Body *body, Pose center);
