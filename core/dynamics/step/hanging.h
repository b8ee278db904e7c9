// Bodies that hang by their contacts, as the links of a chain and a bucket on a hook do. Only one with a hollow can, or
// a jointed one that is wrapped round another.
//
// A pull at the end of an arm is a spring that swings the body toward it. A patch's arms are fixed for the step, so that
// spring would lag, and feed the swing until the links parted. Such a patch is therefore made for the middle of the step,
// which is the midpoint rule. Where the swing is too fast even for that, the body is steadied as one in a net is.
#pragma once

#include "core/dynamics/step/ahead.h"

// By the patches of the last step. If either body hangs by them, this sets the poses for the next manifolds.
bool hanging_find_meeting(const World *world, const Contact *contact, Meeting *meeting);
// Sets BodyNode.hanging_inertia and is_in_container.
void hanging_mark_bodies(const World *world, const Islands *islands);
// The direction of the hardest pull on a body.
Vec3 hanging_axis(const World *world, int32_t body);
