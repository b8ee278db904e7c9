// A world with some of everything in it, and random changes to it, for tests of what must hold whatever happens.
#pragma once

#include "core/dynamics/world.h"
#include "tests/unit/support/test.h"

// NULL if memory ran out before there was a world. If it runs out later, the world has fewer things or is marked.
World *jumble_create(TestRandom *random, int32_t body_count);
// One change of the kinds that a program can make. With `extreme`, numbers are of any size that a float holds.
void jumble_change(World *world, TestRandom *random, bool extreme);
// Whether every body's motion, and every event, is the same bit for bit.
bool jumbles_match(const World *a, const World *b);
