// Makes the bodies and joints of a ragdoll to fit a model.
#pragma once

#include "commands/physics/ragdoll/skeleton.h"

// Uses public commands, as figure_build does. `ragdoll` has its handle, mass and model.
void fitting_build(int32_t world, const Skeleton *skeleton, Ragdoll *ragdoll);
