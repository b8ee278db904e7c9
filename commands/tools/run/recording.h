// The --record and --replay options of `tumble run`.
#pragma once

#include "commands/replay/player.h"

// Zeroed at first.
typedef struct {
    bool is_on;
    Replay *source; // of --replay, or NULL; only its log is used
    int32_t next_tape_chunk;
    ByteWriter tape_bytes;
    ByteReader tape;
    LogCursor cursor;
    ByteReader hashes;
    int64_t steps;
    int32_t divergence;
} LoggedRun;

// Call it before the program starts. Either path may be NULL. False after printing why the program cannot run.
bool cli_recording_begin(LoggedRun *run, const char *record_path, const char *replay_path);
// Call it after session_end. `was_stopped` is for a program that --frames or its window ended. Returns the status to exit with.
int cli_recording_end(LoggedRun *run, int status, bool was_stopped);
