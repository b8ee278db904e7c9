// The camera that keeps the action in view.
#pragma once

#include "commands/tools/stage/view.h"

// Goes this fraction of the way to a view of the bodies that are moving, with those at rest and the level if that leaves
// the action large enough. Bodies that have left the level for good are let go. False without memory.
bool overview_frame(View *view, const World *world, float fraction);
