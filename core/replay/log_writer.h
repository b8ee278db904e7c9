// Writes a log. Commands come already encoded, because the engine does not know them. After the first trouble nothing
// more is written, so the file holds a whole beginning of what happened.
#pragma once

#include <stdio.h>

#include "core/os/save.h"
#include "core/replay/log.h"
#include "core/replay/state.h"
#include "core/replay/track.h"

typedef struct {
    const World *world;
    int32_t number; // from 1
    double clock;   // seconds into the log at which its last step ended
    Track track;
    ARRAY(uint64_t) colors;                          // by body id: the serial and colour last written
    int32_t events_written;                          // of the update under way
    int32_t steps;                                   // since the last keyframe
    int32_t recent_snapshots[RECENT_SNAPSHOT_COUNT]; // their numbers, or 0
} LoggedWorld;

typedef struct {
    Save file;
    Trouble trouble;
    ARRAY(LoggedWorld *) worlds; // those that have not ended
    int32_t world_count, frame;
    double clock; // the latest of the worlds'
    int32_t flushed_frame, keyframe;
    double flushed_clock;
    bool has_new_world;              // since the last keyframe
    ByteWriter records, poses, tape; // waiting for the next flush
    ByteWriter hashes;               // of the steps that the running command has made
    ByteWriter scratch, chunks;
    GeometryWriter geometry;
} LogWriter;

// The writer must stay where it is, and is to be closed even if this fails.
bool log_writer_open(LogWriter *log, const char *path);
// Ends the file. It does not look at the worlds, so end them first if they are still there.
void log_writer_close(LogWriter *log);

// `origin` is the content of a RECORD_ORIGIN, or empty. NULL after trouble.
LoggedWorld *log_begin_world(LogWriter *log, const World *world, ByteReader origin);
// Frees `logged`.
void log_end_world(LogWriter *log, LoggedWorld *logged);

void log_command(LogWriter *log, const LoggedWorld *logged, ByteReader command);
// After each step; log_steps follows once the command that made them is done, even if it made none.
void log_step(LogWriter *log, LoggedWorld *logged, uint64_t hash);
void log_steps(LogWriter *log, LoggedWorld *logged, float seconds_each, ByteReader command);
void log_snapshot(LogWriter *log, LoggedWorld *logged, int32_t snapshot);
void log_restore(LogWriter *log, LoggedWorld *logged, int32_t snapshot);
void log_note(LogWriter *log, RecordType type, ByteReader content);
// Marks the log as that of a whole run, which has a tape even if nothing is ever added to it.
void log_begin_tape(LogWriter *log);
// Adds to what the program learned from outside.
void log_tape(LogWriter *log, ByteReader bytes);
