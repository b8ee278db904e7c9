// All that recording remembers outside of a world.
#pragma once

#include <stdatomic.h>

#include "commands/replay/recording.h"

// From recorder_begin_run to recorder_end_run.
typedef struct {
    bool is_on;
    Recording *recording;
    void (*watch_step)(void *context, uint64_t hash);
    void *watch_context;
    ARRAY(struct PhysicsWorld *) worlds;
} RunRecorder;

// A BASIC program that is running. Zeroed for any other host.
typedef struct {
    ByteReader file_names;                       // the content of a RECORD_SOURCES
    CommandPlace (*locate)(const void *context); // the call that is in progress
    const void *context;
} RecordedProgram;

typedef struct {
    RecordedProgram program;
    RunRecorder run;
    Recording *open_recordings; // of every thread, so used under the lock
    atomic_flag lock;
} RecordingState;

extern RecordingState recording_state;
// Its address tells one thread from another.
extern _Thread_local char recording_thread_mark;
