// For the files of this folder: what a joint's derived state is built with.
#pragma once

#include "core/dynamics/joints/joint.h"

// Puts a joint at the end of the ring of each of its bodies, once even if it names a body twice.
void joint_link(World *world, int32_t id);
void joint_unlink(World *world, int32_t id);
// Gives it these bodies. It keeps its place in the rings of those that it keeps.
void joint_relink(World *world, int32_t id, const int32_t bodies[JOINT_MAX_BODIES]);
JointKernel joint_choose_kernel(const World *world, const Joint *joint);

// Walks a body's ring from its first_joint; NO_ID after the last. See JointLink for what a place is.
static inline int32_t joint_next_place(const World *world, const Body *body, int32_t place) {
    int32_t next = world_joint(world, place / JOINT_MAX_BODIES)->links[place % JOINT_MAX_BODIES].next;
    return next == body->first_joint ? NO_ID : next;
}
