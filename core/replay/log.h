// What a log's writer and reader agree on. docs/file-format.md is the specification.
#pragma once

#include <stdint.h>

// The numbers are stored in files.
typedef enum {
    RECORD_COMMAND = 1,
    RECORD_STEPS = 2,    // a command that steps, and a hash for each step
    RECORD_BEGIN = 3,    // a world joins the log, with its state
    RECORD_END = 4,      // it leaves, with its state
    RECORD_SNAPSHOT = 5, // the program made one
    RECORD_RESTORE = 6,  // it went back to one; with the state that resulted, unless the snapshot is recent
    RECORD_ORIGIN = 7,   // the commands that built the next world to begin
    RECORD_COLORS = 8,   // of bodies, as their entities showed them
    // Notes, which belong to no world and change none.
    RECORD_SOURCES = 9, // the names of the program's files
    RECORD_BUTTON = 10, // a key or a button went down or up

    RECORD_KEYFRAME = -1, // not stored as a record: how a reader presents a keyframe's chunk
} RecordType;

// Where the program called a command. Both count from 1, or are 0 if that is not known.
typedef struct {
    int32_t file, line;
} CommandPlace;

enum { LOG_WORLD_LIMIT = 1 << 24, LOG_FRAME_LIMIT = INT32_MAX - (1 << 20) };

// A snapshot is recent from its record until the next keyframe or stored restore, or until another takes its place:
// its number modulo this. A player keeps those, so that a game that rolls back in every frame does not log a state each time.
enum { RECENT_SNAPSHOT_COUNT = 16 };

// A chunk of records has both of these in its key, as they are after it, so that a log is measured without unpacking.
static inline uint64_t log_key(int32_t frames, int32_t worlds) {
    return (uint64_t)worlds << 32 | (uint64_t)frames;
}
