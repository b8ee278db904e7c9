// Plays a log into read-only worlds: by running its commands and steps again and checking their hashes, or, for a log
// from another simulation version, by running its commands and taking each step from the pose track.
//
// Frame n is the moment just after the log's nth step, whichever world made it, and frame 0 is the log's beginning.
// A function that returns false has set `trouble`. The next seek or step then starts again from a keyframe.
#pragma once

#include "commands/replay/command_codec.h"
#include "commands/replay/replay_world.h"
#include "core/replay/log_reader.h"

// How the simulation compared with the log's first stored state from the divergence on.
typedef struct {
    bool is_known;
    int32_t frame, world;
    int32_t body; // the place in GetPhysicsBody's order of the one that differs most, or 0 if none does
    char name[NAME_SIZE];
    bool is_missing;
    float distance, angle, speed; // metres, radians, and metres a second
} Difference;

typedef struct {
    ReplayWorld *world;
    LoggedSteps steps; // `count` and `hashes` run down
    LoggedCommand command;
    bool has_begun;
    int32_t simulated_count; // of an update's steps that are still to run
} StepsUnderWay;

typedef struct Replay {
    char *path;
    int32_t handle; // 0 for one that the tumble program plays
    Log log;
    Trouble trouble;
    bool follows_track;

    int32_t frame;
    double clock, wanted_clock; // UpdatePhysicsReplay keeps the first within a step of the second
    float step_seconds;         // of the latest step, or before there is one, of the first
    ARRAY(ReplayWorld *) worlds;
    KeyMap world_places; // by number, from 1

    LogCursor cursor;
    LogRecord next_record;
    bool has_next_record, is_adrift;
    StepsUnderWay under_way;

    // Unless it is NULL, this is told of each step. The step's events are the world's from `first_event` on.
    void (*watch_step)(void *context, const ReplayWorld *played, int32_t first_event);
    void *watch_context;

    int32_t divergence; // the first frame that was found to differ, or 0
    char refusal[256];  // why a logged command was refused then, if that was the cause
    Difference difference;
} Replay;

static inline bool player_is_well(const Replay *replay) {
    return replay->trouble.kind == TROUBLE_NONE;
}

// At no frame yet: seek next, or apply records. NULL after trouble. With `bytes`, the path only names it in messages.
Replay *player_open(const char *path, const ByteReader *bytes, Trouble *trouble);
void player_free(Replay *replay);

// `frame` is from 0 to the log's length.
bool player_seek(Replay *replay, int32_t frame);
// Chooses how to play a log that could be simulated. It takes effect with the next seek.
void player_follow_track(Replay *replay, bool follows_track);

// Made if need be. NULL without memory.
ReplayWorld *player_world(Replay *replay, int32_t number);
// The same, kept there from now on. At frames that it is not live in, it is empty. NULL after trouble.
ReplayWorld *player_keep_world(Replay *replay, int32_t number);
// NULL unless that world is live.
ReplayWorld *player_live_world(const Replay *replay, int32_t number);

// For going through the log record by record, from player_open or player_rewind on. Reading is also false at the end.
void player_rewind(Replay *replay);
bool player_read_record(Replay *replay, LogRecord *record);
bool player_apply_record(Replay *replay, LogRecord record);
