// A run's log has every world that the program makes, and a tape of the session's events. To replay a run is to feed
// the program that tape, and to compare each step that it makes with the log's.
#include "commands/tools/run/recording.h"

#include <stdio.h>

#include "commands/graphics/session.h"
#include "commands/replay/file_messages.h"
#include "commands/replay/recorder.h"
#include "commands/tools/replay/jobs.h"
#include "core/replay/version.h"

typedef struct {
    Replay *source; // only its log is used
    int32_t next_tape_chunk;
    ByteWriter tape_bytes;
    ByteReader tape;
    LogCursor cursor;
    ByteReader hashes;
    int64_t steps;
    int32_t divergence;
} Rerun;

static Rerun rerun;
static bool is_on;

static void write_event(void *context, SessionEvent event) {
    (void)context;
    uint8_t bytes[4 * VARINT_SIZE_LIMIT];
    uint8_t *end = store_varint(bytes, event.polls);
    end = store_varint(end, zigzag(event.kind));
    end = store_varint(end, zigzag(event.code));
    end = store_varint(end, zigzag(event.value));
    recorder_add_to_tape(byte_reader(bytes, (size_t)(end - bytes)));
}

static bool read_event(void *context, SessionEvent *event) {
    (void)context;
    const Container *container = &rerun.source->log.container;
    while (rerun.tape.next == rerun.tape.end) {
        if (rerun.next_tape_chunk == container->chunks.count)
            return false;
        const Chunk *chunk = &container->chunks.items[rerun.next_tape_chunk++];
        if (chunk->type != CHUNK_TAPE)
            continue;
        if (!container_unpack(container, chunk, &rerun.tape_bytes, &rerun.source->trouble))
            return false;
        rerun.tape = written_bytes(&rerun.tape_bytes);
    }
    event->polls = (uint32_t)take_varint(&rerun.tape);
    event->kind = (int32_t)take_signed(&rerun.tape);
    event->code = (int32_t)take_signed(&rerun.tape);
    event->value = (int32_t)take_signed(&rerun.tape);
    return !rerun.tape.has_failed || trouble_invalid(&rerun.source->trouble, "tape", NULL);
}

static bool next_hash(uint64_t *hash) {
    LogRecord record;
    while (rerun.hashes.next == rerun.hashes.end) {
        if (!log_cursor_next(&rerun.cursor, &record, &rerun.source->trouble))
            return false;
        if (record.type == RECORD_STEPS)
            rerun.hashes = log_take_steps(&record.content).hashes;
    }
    *hash = take_u64(&rerun.hashes);
    return true;
}

static void compare_step(uint64_t hash) {
    uint64_t logged;
    if (rerun.steps == rerun.source->log.length && session_playback_is_at_interruption()) {
        command_end_program();
        return;
    }
    rerun.steps++;
    if (rerun.divergence || !log_is_simulable(&rerun.source->log) || !next_hash(&logged) || logged == hash)
        return;
    rerun.divergence = (int32_t)rerun.steps;
    fprintf(stderr, "tumble: the run differs from the log from frame %d on (after %d Flips)\n", rerun.divergence,
            session_frame());
}

static void end_rerun(void) {
    if (rerun.source)
        player_free(rerun.source);
    byte_writer_free(&rerun.tape_bytes);
    log_cursor_free(&rerun.cursor);
    rerun = (Rerun){0};
}

static bool begin_rerun(const char *path) {
    rerun.source = replay_open_for_cli(path);
    if (!rerun.source)
        return false;
    if (!log_has_tape(&rerun.source->log)) {
        fprintf(stderr,
                "tumble: \"%s\" holds no keys, mouse or clock, because tumble run --record did not make it; watch it "
                "with tumble replay\n",
                path);
        return false;
    }
    rerun.cursor.log = &rerun.source->log;
    session_play_back(read_event, NULL);
    return true;
}

bool cli_recording_begin(const char *record_path, const char *replay_path) {
    if (!record_path && !replay_path)
        return true;
    Trouble trouble = {0};
    is_on = (!replay_path || begin_rerun(replay_path)) &&
            recorder_begin_run(record_path, replay_path ? compare_step : NULL, &trouble);
    if (trouble.kind != TROUBLE_NONE)
        fprintf(stderr, "tumble: %s\n", file_message(record_path, CONTAINER_LOG, FILE_WRITING, trouble).text);
    if (!is_on)
        end_rerun();
    else if (record_path)
        session_capture(write_event, NULL);
    return is_on;
}

static int judge_rerun(bool was_stopped) {
    const Log *log = &rerun.source->log;
    if (rerun.source->trouble.kind != TROUBLE_NONE)
        return replay_report_trouble(rerun.source);
    if (!log_is_simulable(log)) {
        fprintf(stderr, "tumble: the run cannot be compared: the log is from simulation version %u, and this is %d\n",
                (unsigned)log->container.simulation_version, SIMULATION_VERSION);
        return REPLAY_UNVERIFIABLE;
    }
    if (rerun.divergence)
        return REPLAY_FAILED;
    if (rerun.steps > log->length && log->container.ending.kind == TROUBLE_NONE) {
        fprintf(stderr, "tumble: the run differs from the log from frame %d on: the log ends before it\n",
                log->length + 1);
        return REPLAY_FAILED;
    }
    if (rerun.steps < log->length && !was_stopped) {
        fprintf(stderr, "tumble: the run differs from the log from frame %d on: the program ended before it\n",
                (int)rerun.steps + 1);
        return REPLAY_FAILED;
    }
    if (rerun.steps < log->length)
        fprintf(stderr, "tumble: the run matches the log up to frame %d of %d, where it was stopped\n",
                (int)rerun.steps, log->length);
    else
        fprintf(stderr, "tumble: the run matches all %d frames of the log\n", log->length);
    return REPLAY_FINE;
}

int cli_recording_end(int status, bool was_stopped) {
    if (!is_on)
        return status;
    is_on = false;
    int verdict = rerun.source ? judge_rerun(was_stopped) : REPLAY_FINE;
    if (!recorder_end_run() && verdict == REPLAY_FINE)
        verdict = REPLAY_FAILED;
    end_rerun();
    return status != 0 ? status : verdict;
}
