// What the solver does about joints under load.
#pragma once

#include "core/dynamics/joints/joint.h"

// How far a joint that has just been solved gives way, over how far would go unnoticed, were it a spring of 1 radian a
// second. The true figure is this over the square of its angular frequency.
float joint_strain(const World *world, const Joint *joint);
// Whether one pass solves a joint exactly, or nearly: no other joint pulls on its bodies, or only on a far heavier one.
bool joint_works_alone(const World *world, int32_t id);
// Whether a body's spin works against its joints: its inertia is uneven, or an anchor is away from its centre.
bool joints_feel_spin(const World *world, const Body *body);
// The body as the solver should take it, for substeps of this length: itself, or else, if it has too little inertia for
// its joints to be solved, a copy in `spare` with more.
const Body *joints_steady_body(const World *world, int32_t id, float substep, Body *spare);
