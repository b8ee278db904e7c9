// Reads a log's records in order, from its start or from a keyframe.
#pragma once

#include "core/replay/log.h"
#include "core/replay/state.h"
#include "core/replay/track.h"

typedef struct {
    Container container;
    GeometryReader geometry;
    int32_t length, world_count; // up to the last whole chunk
} Log;

// The log must stay where it is. On failure there is nothing to free.
bool log_open(Log *log, const char *path, Trouble *trouble);
bool log_open_bytes(Log *log, const void *bytes, size_t size, Trouble *trouble);
void log_close(Log *log);
// Whether this build computes the same bits as the one that wrote it.
bool log_is_simulable(const Log *log);
// Whether it is the log of a whole run, with what the program learned from outside.
bool log_has_tape(const Log *log);
// The place in the list of chunks of the last keyframe at or before `frame`, and its frame. Both are 0 if there is none.
int32_t log_find_keyframe(const Log *log, int32_t frame, int32_t *keyframe);

// The same for the chunk of records in which a world begins.
int32_t log_find_beginning(const Log *log, int32_t world);

typedef struct {
    RecordType type;
    int32_t world;      // from 1; 0 for a keyframe or a note
    ByteReader content; // lasts until the next record is read
} LogRecord;

// Zeroed but for `log` at first.
typedef struct {
    const Log *log;
    bool reads_notes; // free to set
    int32_t next_chunk;
    const Chunk *track_chunk; // not yet unpacked, or NULL
    ByteWriter record_bytes, track_bytes;
    ByteReader records, track;
} LogCursor;

void log_cursor_move(LogCursor *cursor, int32_t chunk);
// False at the end, or with trouble. Records of unknown types are passed over.
bool log_cursor_next(LogCursor *cursor, LogRecord *record, Trouble *trouble);
// The pose track at the step that the records have reached, provided that every step since the move was taken from it.
ByteReader *log_cursor_track(LogCursor *cursor, Trouble *trouble);
void log_cursor_free(LogCursor *cursor);

typedef struct {
    float seconds; // of each
    int32_t count;
    ByteReader hashes;
} LoggedSteps;

typedef struct {
    uint64_t hash;
    ByteReader bytes;
} LoggedState;

// These take the parts of a record, and fail the reader if they make no sense.
LoggedSteps log_take_steps(ByteReader *content);
LoggedState log_take_state(ByteReader *content);
double log_take_clock(ByteReader *content);

// Visits every event of the pose track, with the frame that its step made.
typedef void LogEventVisitor(void *context, int32_t frame, const Event *event);
bool log_visit_events(const Log *log, LogEventVisitor *visit, void *context, Trouble *trouble);
