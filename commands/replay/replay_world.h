// One world of a log that is being played. Its objects keep their handles and attached entities through seeks, because
// both are remembered by serial.
#pragma once

#include "commands/replay/contents.h"
#include "core/replay/log.h"
#include "core/replay/track.h"

typedef struct {
    int32_t number;  // or 0
    World *contents; // or NULL
} RecentSnapshot;

typedef struct {
    int32_t number;      // in the log, from 1
    PhysicsWorld *world; // NULL unless it is live or wanted
    bool is_live;        // between its beginning and its end
    bool is_wanted;      // the program has its handle, so at other times it is there but empty
    double clock;
    Track track;
    World *last_state;     // kept only while it follows the pose track: what a take-over starts from
    KeyMap handles;        // by identity_key
    uint32_t known_serial; // objects up to this one have their lasting handles
    KeyMap entities;       // by body handle
    RecentSnapshot snapshots[RECENT_SNAPSHOT_COUNT];
} ReplayWorld;

// Each of these is false without memory.

// Gives it a PhysicsWorld, if it has none.
bool replay_world_make(ReplayWorld *played, struct Replay *replay);
// Replaces its contents with a state from the log.
bool replay_world_load(ReplayWorld *played, struct Replay *replay, World *state);
// Keeps its contents as a recent snapshot, or goes back to one.
bool replay_world_take_snapshot(ReplayWorld *played, int32_t number);
bool replay_world_restore(ReplayWorld *played, const RecentSnapshot *snapshot);
// Leaves it with nothing but the model's dimensions and scale.
bool replay_world_empty(ReplayWorld *played, const World *model);
// Empties it, or frees its PhysicsWorld if that is not wanted.
bool replay_world_retire(ReplayWorld *played);
// Gives objects that commands have just made the handles that they had the last time.
bool replay_world_settle_handles(ReplayWorld *played);

// Before and after it is played. `fraction` places entities between the last two steps.
bool replay_world_note_entities(ReplayWorld *played);
bool replay_world_place_entities(ReplayWorld *played, float fraction);

void replay_world_forget_snapshots(ReplayWorld *played);
void replay_world_free(ReplayWorld *played);
