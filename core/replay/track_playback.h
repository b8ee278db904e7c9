// Making a world look as the pose track says, in place of a step.
#pragma once

#include "core/base/trouble.h"
#include "core/replay/track.h"

// Takes one step from `in`. Bodies get their poses, and the velocities that those imply; the step's events join the
// world's list, which `starts_events` empties first; and joints that broke are freed.
bool track_play_step(Track *track, ByteReader *in, World *world, float seconds, bool starts_events, Trouble *trouble);
