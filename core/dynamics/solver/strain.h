// Extra work for the islands that need it. A soft constraint gives way by its force, times its bodies' inverse masses,
// over its angular frequency squared. Its strain is that distance, at the usual stiffness, over the distance that would
// go unnoticed. Taking n times the substeps makes everything n times the frequency, which divides the distance by n².
// So a tall stack, a heavy body on a light one, or a weight on a chain calls for its own effort.
#pragma once

#include "core/dynamics/solver/islands.h"

enum { MAX_EFFORT = 16 };

// How far, in metres, a contact or a joint may give way unnoticed. Less for a contact between small shapes.
#define UNNOTICED_GIVE 0.006f
#define UNNOTICED_JOINT_GIVE 0.002f

// How many times the usual substeps an island takes.
int32_t strain_effort(const Island *island);
// Sets the new strain of a group's islands, from the forces that the solver has just stored.
void strain_measure(const World *world, const Islands *islands, const SolverGroup *group, float give_per_load);
// What its bodies remember for the next step.
float strain_to_keep(const Island *island);
