#include "core/replay/log_reader.h"

#include "core/replay/version.h"

static const float SHORTEST_STEP = 1e-7f, LONGEST_STEP = 10;
static const double LATEST_CLOCK = 1e15;

static int32_t frame_of(const Chunk *chunk) {
    return (int32_t)(chunk->key & INT32_MAX);
}

static bool measure(Log *log, Trouble *trouble) {
    for (int32_t i = 0; i < log->container.chunks.count; i++) {
        const Chunk *chunk = &log->container.chunks.items[i];
        if (chunk->type != CHUNK_RECORDS && chunk->type != CHUNK_KEYFRAME)
            continue;
        int64_t frame = (int64_t)(chunk->key & UINT32_MAX), worlds = (int64_t)(chunk->key >> 32);
        bool is_in_order = chunk->type == CHUNK_KEYFRAME ? chunk->key == log_key(log->length, log->world_count)
                                                         : frame >= log->length && worlds >= log->world_count;
        if (!is_in_order || frame > LOG_FRAME_LIMIT || worlds > LOG_WORLD_LIMIT)
            return trouble_invalid(trouble, "chunk", "order");
        log->length = (int32_t)frame;
        log->world_count = (int32_t)worlds;
    }
    return true;
}

static bool finish_opening(Log *log, Trouble *trouble) {
    if (geometry_reader_open(&log->geometry, &log->container, trouble) && measure(log, trouble))
        return true;
    log_close(log);
    return false;
}

bool log_open(Log *log, const char *path, Trouble *trouble) {
    *log = (Log){0};
    return container_open(&log->container, path, CONTAINER_LOG, trouble) && finish_opening(log, trouble);
}

bool log_open_bytes(Log *log, const void *bytes, size_t size, Trouble *trouble) {
    *log = (Log){0};
    return container_open_bytes(&log->container, bytes, size, CONTAINER_LOG, trouble) && finish_opening(log, trouble);
}

void log_close(Log *log) {
    geometry_reader_free(&log->geometry);
    container_free(&log->container);
    *log = (Log){0};
}

bool log_is_simulable(const Log *log) {
    return log->container.simulation_version == SIMULATION_VERSION;
}

bool log_has_tape(const Log *log) {
    return log->container.chunks.count > 0 && log->container.chunks.items[0].type == CHUNK_TAPE;
}

int32_t log_find_keyframe(const Log *log, int32_t frame, int32_t *keyframe) {
    for (int32_t i = log->container.chunks.count - 1; i >= 0; i--) {
        const Chunk *chunk = &log->container.chunks.items[i];
        if (chunk->type == CHUNK_KEYFRAME && frame_of(chunk) <= frame) {
            *keyframe = frame_of(chunk);
            return i;
        }
    }
    *keyframe = 0;
    return 0;
}

int32_t log_find_beginning(const Log *log, int32_t world) {
    const Chunk *chunks = log->container.chunks.items;
    int32_t i = 0;
    while (i < log->container.chunks.count &&
           (chunks[i].type != CHUNK_RECORDS || chunks[i].key >> 32 < (uint64_t)world))
        i++;
    return i;
}

void log_cursor_move(LogCursor *cursor, int32_t chunk) {
    cursor->next_chunk = chunk;
    cursor->track_chunk = NULL;
    cursor->records = cursor->track = byte_reader(NULL, 0);
}

static bool take_record(LogCursor *cursor, LogRecord *record, Trouble *trouble) {
    ByteReader *records = &cursor->records;
    record->type = (RecordType)take_count(records, INT32_MAX);
    record->world = take_count(records, cursor->log->world_count);
    size_t size = (size_t)take_count(records, INT32_MAX);
    const uint8_t *content = take_bytes(records, size);
    if (!content || record->type == 0)
        return trouble_invalid(trouble, "record", "header");
    record->content = byte_reader(content, size);
    return true;
}

bool log_cursor_next(LogCursor *cursor, LogRecord *record, Trouble *trouble) {
    const Container *container = &cursor->log->container;
    for (;;) {
        while (cursor->records.next != cursor->records.end) {
            if (!take_record(cursor, record, trouble))
                return false;
            if (record->type >= RECORD_COMMAND && record->type <= RECORD_COLORS)
                return record->world > 0 || trouble_invalid(trouble, "record", "world");
            if (cursor->reads_notes && (record->type == RECORD_SOURCES || record->type == RECORD_BUTTON))
                return true;
        }
        if (cursor->next_chunk == container->chunks.count)
            return false;
        const Chunk *chunk = &container->chunks.items[cursor->next_chunk++];
        if (chunk->type == CHUNK_TRACK)
            cursor->track_chunk = chunk;
        if (chunk->type != CHUNK_RECORDS && chunk->type != CHUNK_KEYFRAME)
            continue;
        if (!container_unpack(container, chunk, &cursor->record_bytes, trouble))
            return false;
        if (chunk->type == CHUNK_KEYFRAME) {
            *record = (LogRecord){RECORD_KEYFRAME, 0, written_bytes(&cursor->record_bytes)};
            return true;
        }
        cursor->records = written_bytes(&cursor->record_bytes);
    }
}

ByteReader *log_cursor_track(LogCursor *cursor, Trouble *trouble) {
    if (cursor->track_chunk) {
        if (!container_unpack(&cursor->log->container, cursor->track_chunk, &cursor->track_bytes, trouble))
            return NULL;
        cursor->track = written_bytes(&cursor->track_bytes);
        cursor->track_chunk = NULL;
    }
    return &cursor->track;
}

void log_cursor_free(LogCursor *cursor) {
    byte_writer_free(&cursor->record_bytes);
    byte_writer_free(&cursor->track_bytes);
}

LoggedSteps log_take_steps(ByteReader *content) {
    LoggedSteps steps = {.seconds = take_float(content)};
    steps.count = take_count(content, INT32_MAX);
    uint64_t size = (uint64_t)steps.count * sizeof(uint64_t);
    const uint8_t *hashes = take_bytes(content, size);
    if (!hashes || !(steps.seconds >= SHORTEST_STEP && steps.seconds <= LONGEST_STEP)) {
        content->has_failed = true;
        return (LoggedSteps){0};
    }
    steps.hashes = byte_reader(hashes, (size_t)size);
    return steps;
}

LoggedState log_take_state(ByteReader *content) {
    uint64_t hash = take_u64(content);
    return (LoggedState){hash, take_block(content)};
}

double log_take_clock(ByteReader *content) {
    double clock = take_double(content);
    if (clock >= 0 && clock <= LATEST_CLOCK)
        return clock;
    content->has_failed = true;
    return 0;
}

static bool visit_chunk(ByteReader track, int32_t *frame, int32_t length, LogEventVisitor *visit, void *context) {
    while (bytes_left(&track) > 0 && *frame < length) {
        ++*frame;
        for (ByteReader events = track_skip_poses(&track); bytes_left(&events) > 0;) {
            Event event = track_take_event(&events);
            if (events.has_failed)
                return false;
            visit(context, *frame, &event);
        }
    }
    return !track.has_failed;
}

bool log_visit_events(const Log *log, LogEventVisitor *visit, void *context, Trouble *trouble) {
    ByteWriter track = {0};
    int32_t frame = 0;
    bool is_well = true;
    for (int32_t i = 0; is_well && i < log->container.chunks.count; i++) {
        const Chunk *chunk = &log->container.chunks.items[i];
        if (chunk->type == CHUNK_TRACK)
            is_well = container_unpack(&log->container, chunk, &track, trouble) &&
                      (visit_chunk(written_bytes(&track), &frame, log->length, visit, context) ||
                       trouble_invalid(trouble, "pose track", "events"));
    }
    byte_writer_free(&track);
    return is_well;
}
