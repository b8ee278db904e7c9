#include "core/replay/log_writer.h"

#include "core/replay/version.h"

enum {
    KEYFRAME_INTERVAL = 300, // steps of one world: the most that a seek simulates
    NEW_WORLD_KEYFRAME_INTERVAL = 60,
    WORLDS_KEPT_PER_STEP = 2,
    FLUSH_STEPS = 240, // for steps so short that a second is long in coming
    FLUSH_SIZE = 4 << 20,
    TAPE_FLUSH_SIZE = 16 << 10,
};

// Just under a second, so that rounding never makes it one step more.
static const double FLUSH_SECONDS = 0.9999;

static bool is_well(const LogWriter *log) {
    return log->trouble.kind == TROUBLE_NONE;
}

static void note_trouble_of_file(LogWriter *log) {
    trouble_set(&log->trouble, log->file.trouble.kind, log->file.trouble.number);
}

static void write_chunks(LogWriter *log) {
    size_t size = (size_t)log->chunks.bytes.count;
    if (log->chunks.has_failed)
        trouble_memory(&log->trouble);
    if (is_well(log) && !(save_write(&log->file, log->chunks.bytes.items, size) && save_flush(&log->file)))
        note_trouble_of_file(log);
    byte_writer_clear(&log->chunks);
}

static void put_chunk(LogWriter *log, ChunkType type, uint64_t key, ByteWriter *content) {
    if (is_well(log) && (content->bytes.count > 0 || content->has_failed))
        container_put_chunk(&log->chunks, type, key, content, &log->trouble);
    byte_writer_clear(content);
}

static void write_empty_chunk(LogWriter *log, ChunkType type) {
    if (is_well(log))
        container_put_chunk(&log->chunks, type, 0, &(ByteWriter){0}, &log->trouble);
    write_chunks(log);
}

// The records come last, so that all that they need is in the file before them.
static void flush(LogWriter *log) {
    uint64_t key = log_key(log->frame, log->world_count);
    put_chunk(log, CHUNK_TAPE, 0, &log->tape);
    put_chunk(log, CHUNK_TRACK, key, &log->poses);
    put_chunk(log, CHUNK_RECORDS, key, &log->records);
    write_chunks(log);
    // With no older file to lose, it takes its name once it has something to play, and so outlives a crash.
    if (is_well(log) && log->frame > 0 && !log->file.replaces_something && !save_publish(&log->file))
        note_trouble_of_file(log);
    log->flushed_frame = log->frame;
    log->flushed_clock = log->clock;
}

bool log_writer_open(LogWriter *log, const char *path) {
    *log = (LogWriter){.geometry = {.chunks = &log->chunks}};
    if (!save_begin(&log->file, path, SAVE_LOG)) {
        note_trouble_of_file(log);
        return false;
    }
    container_put_header(&log->chunks, CONTAINER_LOG, SIMULATION_VERSION);
    write_chunks(log);
    return is_well(log);
}

static void free_world(LoggedWorld *logged) {
    track_free(&logged->track);
    ARRAY_FREE(&logged->colors);
    memory_free(logged);
}

void log_writer_close(LogWriter *log) {
    if (log->file.stream) {
        flush(log);
        write_empty_chunk(log, CHUNK_END);
        // A log that is not whole replaces nothing.
        trouble_set(&log->file.trouble, log->trouble.kind, log->trouble.number);
        save_end(&log->file);
        note_trouble_of_file(log);
    }
    for (int32_t i = 0; i < log->worlds.count; i++)
        free_world(log->worlds.items[i]);
    ARRAY_FREE(&log->worlds);
    ByteWriter *buffers[] = {&log->records, &log->poses, &log->tape, &log->hashes, &log->scratch, &log->chunks};
    for (int32_t i = 0; i < COUNT_OF(buffers); i++)
        byte_writer_free(buffers[i]);
    geometry_writer_free(&log->geometry);
    *log = (LogWriter){.file = log->file, .trouble = log->trouble};
}

// The record's content is what `scratch` holds, then `rest`.
static void put_record(LogWriter *log, RecordType type, int32_t world, ByteReader rest) {
    ByteWriter *out = &log->records;
    put_varint(out, (uint64_t)type);
    put_varint(out, (uint64_t)world);
    put_varint(out, (uint64_t)log->scratch.bytes.count + bytes_left(&rest));
    put_rest(out, written_bytes(&log->scratch));
    put_rest(out, rest);
    if (out->has_failed || log->scratch.has_failed)
        trouble_memory(&log->trouble);
    byte_writer_clear(&log->scratch);
    if (out->bytes.count + (int64_t)log->poses.bytes.count > FLUSH_SIZE || !is_well(log))
        flush(log);
}

static void put_state(LogWriter *log, const LoggedWorld *logged) {
    if (!is_well(log) || !state_put_hash(&log->scratch, logged->world, &log->geometry, &log->trouble))
        return;
    int32_t block = put_block_begin(&log->scratch);
    state_write(&log->scratch, logged->world, &log->geometry, &log->trouble);
    put_block_end(&log->scratch, block);
}

static void put_state_record(LogWriter *log, RecordType type, const LoggedWorld *logged) {
    put_state(log, logged);
    put_record(log, type, logged->number, byte_reader(NULL, 0));
}

LoggedWorld *log_begin_world(LogWriter *log, const World *world, ByteReader origin) {
    if (log->world_count == LOG_WORLD_LIMIT)
        trouble_set(&log->trouble, TROUBLE_TOO_BIG, 0);
    LoggedWorld *logged = is_well(log) ? memory_allocate(sizeof *logged) : NULL;
    if (!logged || !ARRAY_PUSH(&log->worlds, logged)) {
        memory_free(logged);
        trouble_memory(&log->trouble);
        return NULL;
    }
    *logged = (LoggedWorld){.world = world, .number = log->world_count + 1, .clock = log->clock};
    if (bytes_left(&origin) > 0 || origin.has_failed)
        put_record(log, RECORD_ORIGIN, logged->number, origin);
    log->world_count++;
    log->has_new_world = true;
    put_state_record(log, RECORD_BEGIN, logged);
    // However soon the program dies, the log then opens.
    if (log->world_count == 1)
        flush(log);
    return logged;
}

void log_end_world(LogWriter *log, LoggedWorld *logged) {
    if (logged->world->out_of_memory) {
        flush(log);
        trouble_memory(&log->trouble);
    }
    put_state_record(log, RECORD_END, logged);
    int32_t kept = 0;
    for (int32_t i = 0; i < log->worlds.count; i++)
        if (log->worlds.items[i] != logged)
            log->worlds.items[kept++] = log->worlds.items[i];
    log->worlds.count = kept;
    free_world(logged);
}

void log_command(LogWriter *log, const LoggedWorld *logged, ByteReader command) {
    put_record(log, RECORD_COMMAND, logged->number, command);
}

static void put_new_colors(LogWriter *log, LoggedWorld *logged) {
    const World *world = logged->world;
    while (logged->colors.count < world->bodies.count) {
        if (!ARRAY_PUSH(&logged->colors, 0)) {
            trouble_memory(&log->trouble);
            return;
        }
    }
    for (int32_t id = 0; id < world->bodies.count; id++) {
        const Body *body = world_body(world, id);
        uint32_t color = body->entity_color ? body->entity_color : body->color;
        uint64_t note = (uint64_t)body->serial << 32 | color;
        if (color == 0 || !body->alive || note == logged->colors.items[id])
            continue;
        logged->colors.items[id] = note;
        put_varint(&log->scratch, (uint64_t)id);
        put_u32(&log->scratch, color);
    }
    if (log->scratch.bytes.count > 0 || log->scratch.has_failed)
        put_record(log, RECORD_COLORS, logged->number, byte_reader(NULL, 0));
}

void log_step(LogWriter *log, LoggedWorld *logged, uint64_t hash) {
    if (!is_well(log))
        return;
    // No record, and so no flush, may come between a command's poses and the record of its steps.
    if (log->hashes.bytes.count == 0)
        put_new_colors(log, logged);
    put_u64(&log->hashes, hash);
    track_put_step(&logged->track, &log->poses, logged->world, logged->events_written);
    logged->events_written = logged->world->events.count;
}

static void forget_snapshots(LoggedWorld *logged) {
    memset(logged->recent_snapshots, 0, sizeof logged->recent_snapshots);
}

static void put_keyframe(LogWriter *log) {
    flush(log);
    put_double(&log->scratch, log->clock);
    for (int32_t i = 0; i < log->worlds.count; i++) {
        LoggedWorld *logged = log->worlds.items[i];
        if (logged->world->out_of_memory)
            trouble_memory(&log->trouble);
        put_varint(&log->scratch, (uint64_t)logged->number);
        put_double(&log->scratch, logged->clock);
        put_state(log, logged);
        track_reset(&logged->track);
        logged->steps = 0;
        forget_snapshots(logged);
    }
    put_chunk(log, CHUNK_KEYFRAME, log_key(log->frame, log->world_count), &log->scratch);
    write_chunks(log);
    geometry_writer_prune(&log->geometry);
    log->keyframe = log->frame;
    log->has_new_world = false;
}

static bool is_keyframe_due(const LogWriter *log, const LoggedWorld *stepped) {
    int32_t steps = log->frame - log->keyframe;
    // A keyframe holds every world, so among very many it waits until the steps have paid for it.
    if (steps < log->worlds.count / WORLDS_KEPT_PER_STEP)
        return false;
    // A world often begins empty, and neither a seek nor a take-over should have to start from there.
    if (log->has_new_world && steps >= (log->keyframe == 0 ? 1 : NEW_WORLD_KEYFRAME_INTERVAL))
        return true;
    return stepped->steps >= KEYFRAME_INTERVAL || steps / log->worlds.count >= KEYFRAME_INTERVAL;
}

void log_steps(LogWriter *log, LoggedWorld *logged, float seconds_each, ByteReader command) {
    int32_t count = log->hashes.bytes.count / (int32_t)sizeof(uint64_t);
    if (count > LOG_FRAME_LIMIT - log->frame)
        trouble_set(&log->trouble, TROUBLE_TOO_BIG, 0);
    else
        log->frame += count;
    for (int32_t i = 0; i < count; i++)
        logged->clock += (double)seconds_each;
    if (logged->clock > log->clock)
        log->clock = logged->clock;
    logged->events_written = 0;
    logged->steps += count;

    put_float(&log->scratch, seconds_each);
    put_varint(&log->scratch, (uint64_t)count);
    put_rest(&log->scratch, written_bytes(&log->hashes));
    byte_writer_clear(&log->hashes);
    put_record(log, RECORD_STEPS, logged->number, command);
    if (is_keyframe_due(log, logged))
        put_keyframe(log);
    else if (log->clock - log->flushed_clock >= FLUSH_SECONDS || log->frame - log->flushed_frame >= FLUSH_STEPS)
        flush(log);
}

void log_snapshot(LogWriter *log, LoggedWorld *logged, int32_t snapshot) {
    logged->recent_snapshots[snapshot % RECENT_SNAPSHOT_COUNT] = snapshot;
    put_varint(&log->scratch, (uint64_t)snapshot);
    put_record(log, RECORD_SNAPSHOT, logged->number, byte_reader(NULL, 0));
}

void log_restore(LogWriter *log, LoggedWorld *logged, int32_t snapshot) {
    put_varint(&log->scratch, (uint64_t)snapshot);
    track_reset(&logged->track);
    logged->colors.count = 0;
    if (logged->recent_snapshots[snapshot % RECENT_SNAPSHOT_COUNT] != snapshot) {
        put_state(log, logged);
        // A dump may have to load this state as a new world, which has none of the old one's snapshots.
        forget_snapshots(logged);
    }
    put_record(log, RECORD_RESTORE, logged->number, byte_reader(NULL, 0));
}

void log_note(LogWriter *log, RecordType type, ByteReader content) {
    put_record(log, type, 0, content);
}

void log_begin_tape(LogWriter *log) {
    write_empty_chunk(log, CHUNK_TAPE);
}

void log_tape(LogWriter *log, ByteReader bytes) {
    put_rest(&log->tape, bytes);
    if (log->tape.bytes.count > TAPE_FLUSH_SIZE)
        flush(log);
}
