// What the solver does about joints under load.
#pragma once

#include "core/dynamics/joints/joint.h"

// How far a joint that has just been solved gives way, over how far would go unnoticed, were it a spring of 1 radian a
// second. The true figure is this over the square of its angular frequency.
float joint_strain(const World *world, const Joint *joint);
// Whether it has anything that a mechanism would hold exactly: a lock, a limit, a motor or a gear.
bool joint_is_rigid(const World *world, const Joint *joint);
// Whether a body's spin works against its joints: its inertia is uneven, or an anchor is away from its centre.
bool joints_feel_spin(const World *world, const Body *body);

typedef struct {
    Vec3 arm;      // that needs most, in the body's axes
    float inertia; // the least across that arm with which the substeps can follow the body's swing
} JointPull;

// Adds inertia about one axis to an inverse (Sherman and Morrison), which leaves locked axes locked.
Mat3 inverse_inertia_add(Mat3 inverse, Vec3 axis, float moment);
// With a substep of 0 the joints' tension does not count.
JointPull joints_pull_on(const World *world, const Body *body, float substep);
// Raises the inertia to what a pull needs. It takes and gives the inverse, in world axes.
Mat3 joints_steady_inertia(const Body *body, Mat3 inverse, JointPull pull);
