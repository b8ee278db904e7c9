// A hinge's whole turns are counted as it moves. A jump leaves no path to count along, so these choose the count.
#pragma once

#include "core/dynamics/joints/joint.h"

// Limits less than a turn apart allow one count for each pose, which it takes. Other hinges went the short way round.
void joint_follow_jump(const World *world, const Joint *hinge);
// The same for each hinge of a body that was teleported.
void joints_follow_teleport(const World *world, int32_t body);
// For a body that starts afresh with all that is jointed to it: its hinges on scenery forget how far they were wound.
void joints_unwind_from_scenery(World *world, int32_t body);
