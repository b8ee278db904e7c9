// Softs for tests, and measures of them.
#pragma once

#include <stdbool.h>

#include "tests/unit/support/physics.h"

int rope_between(int world, Vec3 from, Vec3 to, float length, float diameter);
// A square of so many particles each way, pinned at its corners.
int hammock_at(int world, Vec3 center, float size, int side);
// A soft body of 1 kg, from a globe of so many rings. Every other triangle is wound backwards.
int soft_ball_at(int world, Vec3 center, float diameter, int rings);
float soft_ball_volume(int soft, int rings);

Vec3 particle_at(int soft, int particle);
float rope_length(int rope);
float lowest_particle(int soft);
float highest_particle(int soft);
// Steps until it sleeps, or for so long. Returns whether it did.
bool falls_asleep(int world, int soft, float seconds);
