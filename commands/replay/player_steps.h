// The player's work with commands and steps: running them again, or taking the steps from the pose track.
#pragma once

#include "commands/replay/player.h"

bool player_apply_command(Replay *replay, ReplayWorld *played, ByteReader content);
// Puts a record's steps under way. Each is then made by itself, since a frame may lie between them.
bool player_begin_steps(Replay *replay, ReplayWorld *played, ByteReader content);
bool player_make_step(Replay *replay);
