// What the solver does about joints under load.
#pragma once

#include "core/dynamics/joints/joint.h"

// How far a joint that has just been solved gives way, over how far would go unnoticed, were it a spring of 1 radian a
// second. The true figure is this over the square of its angular frequency.
float joint_strain(const World *world, const Joint *joint);
// Whether it has anything that a mechanism would hold exactly: a lock or a limit, between just two bodies.
bool joint_is_rigid(const World *world, const Joint *joint);
// Whether a body's spin works against its joints: its inertia is uneven, or an anchor is away from its centre.
bool joints_feel_spin(const World *world, const Body *body);
// A jointed body's inverse inertia as the solver should take it, for substeps of this length.
Mat3 joints_steady_inertia(const World *world, const Body *body, Mat3 inverse, float substep);
