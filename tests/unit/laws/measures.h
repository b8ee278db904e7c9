// What the laws speak of, summed over a trial's dynamic bodies and read through the public commands.
#pragma once

#include "tests/unit/laws/trial.h"

typedef struct {
    float mass, kinetic_energy, potential_energy;
    Vec3 momentum;
    Vec3 angular_momentum; // about the origin
} Totals;

Totals totals_of(const Trial *trial);
float energy_of(const Trial *trial);
float greatest_speed(const Trial *trial);
// The distance between a joint's two anchors.
float joint_gap(int joint);
