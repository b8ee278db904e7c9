// The player's work with stored states: loading them, and comparing the simulation with them.
#pragma once

#include "commands/replay/player.h"

// Keeps the earliest frame.
void player_note_divergence(Replay *replay, int32_t frame);
bool player_load_state(Replay *replay, ReplayWorld *played, LoggedState state);
// A world that differs is put right, so that playing on shows what a seek would.
bool player_check_state(Replay *replay, ReplayWorld *played, LoggedState state);
bool player_apply_snapshot(Replay *replay, ReplayWorld *played, ByteReader content);
bool player_apply_restore(Replay *replay, ReplayWorld *played, ByteReader content);
// Loads each of its worlds that is not live, and checks the others.
bool player_apply_keyframe(Replay *replay, ByteReader content);
