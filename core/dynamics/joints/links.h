// For the files of this folder: what a joint's derived state is built with.
#pragma once

#include "core/dynamics/joints/joint.h"

// Puts a joint at the end of the ring of each of its bodies, once even if it names a body twice.
void joint_link(World *world, int32_t id);
void joint_unlink(World *world, int32_t id);
JointKernel joint_choose_kernel(const Joint *joint);
