// Assemblies: sets of bodies that joints hold together. Most are mechanisms, which the direct solver keeps exact. Two kinds
// are left to the iterations, which run in lanes:
//
//   a net, which has too many loops to solve directly;
//   a limp figure such as a ragdoll: a loose tree of like masses, whose joints turn between stops and have no motor. Its
//   stops take its energy anyway, and it has no load to carry but its own.
#pragma once

#include "core/dynamics/solver/islands.h"

// Sets each joint's and body's AssemblyKind. The joints have been linked, and nothing else yet. False without memory.
bool assemblies_classify(const World *world, Islands *islands);

// How often an island's push is iterated. A hit stops one limb, and the rest fly on until the iterations have reached them.
int32_t assemblies_iterations(const Island *island, float substep);
