// A run's log has every world that the program makes, and a tape of the session's events. To replay a run is to feed
// the program that tape, and to compare each step that it makes with the log's.
#include "commands/tools/run/recording.h"

#include <stdio.h>

#include "commands/graphics/session.h"
#include "commands/replay/file_messages.h"
#include "commands/replay/recorder.h"
#include "commands/tools/replay/jobs.h"
#include "core/desktop/input.h"
#include "core/replay/version.h"

static void write_event(void *context, SessionEvent event) {
    (void)context;
    uint8_t bytes[4 * VARINT_SIZE_LIMIT];
    uint8_t *end = store_varint(bytes, event.polls);
    end = store_varint(end, zigzag(event.kind));
    end = store_varint(end, zigzag(event.code));
    end = store_varint(end, zigzag(event.value));
    recorder_add_to_tape(byte_reader(bytes, (size_t)(end - bytes)));
    if (event.kind == INPUT_KEY || event.kind == INPUT_MOUSE || event.kind == INPUT_JOY_BUTTON)
        recorder_note_button(event.kind, event.code, event.value != 0);
}

static bool read_event(void *context, SessionEvent *event) {
    LoggedRun *run = context;
    const Container *container = &run->source->log.container;
    while (run->tape.next == run->tape.end) {
        if (run->next_tape_chunk == container->chunks.count)
            return false;
        const Chunk *chunk = &container->chunks.items[run->next_tape_chunk++];
        if (chunk->type != CHUNK_TAPE)
            continue;
        if (!container_unpack(container, chunk, &run->tape_bytes, &run->source->trouble))
            return false;
        run->tape = written_bytes(&run->tape_bytes);
    }
    event->polls = (uint32_t)take_varint(&run->tape);
    event->kind = (int32_t)take_signed(&run->tape);
    event->code = (int32_t)take_signed(&run->tape);
    event->value = (int32_t)take_signed(&run->tape);
    return !run->tape.has_failed || trouble_invalid(&run->source->trouble, "tape", NULL);
}

static bool next_hash(LoggedRun *run, uint64_t *hash) {
    LogRecord record;
    while (run->hashes.next == run->hashes.end) {
        if (!log_cursor_next(&run->cursor, &record, &run->source->trouble))
            return false;
        if (record.type == RECORD_STEPS)
            run->hashes = log_take_steps(&record.content).hashes;
    }
    *hash = take_u64(&run->hashes);
    return true;
}

static void compare_step(void *context, uint64_t hash) {
    LoggedRun *run = context;
    uint64_t logged;
    if (run->steps == run->source->log.length && session_playback_is_at_interruption()) {
        command_end_program();
        return;
    }
    run->steps++;
    if (run->divergence || !log_is_simulable(&run->source->log) || !next_hash(run, &logged) || logged == hash)
        return;
    run->divergence = (int32_t)run->steps;
    fprintf(stderr, "tumble: the run differs from the log from frame %d on (after %d Flips)\n", run->divergence,
            session_frame());
}

static void end_rerun(LoggedRun *run) {
    if (run->source)
        player_free(run->source);
    byte_writer_free(&run->tape_bytes);
    log_cursor_free(&run->cursor);
    *run = (LoggedRun){0};
}

static bool begin_rerun(LoggedRun *run, const char *path) {
    run->source = replay_open_for_cli(path);
    if (!run->source)
        return false;
    if (!log_has_tape(&run->source->log)) {
        fprintf(stderr,
                "tumble: \"%s\" holds no keys, mouse or clock, because tumble run --record did not make it; watch it "
                "with tumble replay\n",
                path);
        return false;
    }
    run->cursor.log = &run->source->log;
    session_play_back(read_event, run);
    return true;
}

bool cli_recording_begin(LoggedRun *run, const char *record_path, const char *replay_path) {
    if (!record_path && !replay_path)
        return true;
    Trouble trouble = {0};
    run->is_on = (!replay_path || begin_rerun(run, replay_path)) &&
                 recorder_begin_run(record_path, replay_path ? compare_step : NULL, run, &trouble);
    if (trouble.kind != TROUBLE_NONE)
        fprintf(stderr, "tumble: %s\n", file_message(record_path, CONTAINER_LOG, FILE_WRITING, trouble).text);
    if (!run->is_on)
        end_rerun(run);
    else if (record_path)
        session_capture(write_event, NULL);
    return run->is_on;
}

static int judge_rerun(const LoggedRun *run, bool was_stopped) {
    const Log *log = &run->source->log;
    if (run->source->trouble.kind != TROUBLE_NONE)
        return replay_report_trouble(run->source);
    if (!log_is_simulable(log)) {
        fprintf(stderr, "tumble: the run cannot be compared: the log is from simulation version %u, and this is %d\n",
                (unsigned)log->container.simulation_version, SIMULATION_VERSION);
        return REPLAY_UNVERIFIABLE;
    }
    if (run->divergence)
        return REPLAY_FAILED;
    if (run->steps > log->length && log->container.ending.kind == TROUBLE_NONE) {
        fprintf(stderr, "tumble: the run differs from the log from frame %d on: the log ends before it\n",
                log->length + 1);
        return REPLAY_FAILED;
    }
    if (run->steps < log->length && !was_stopped) {
        fprintf(stderr, "tumble: the run differs from the log from frame %d on: the program ended before it\n",
                (int)run->steps + 1);
        return REPLAY_FAILED;
    }
    if (run->steps < log->length)
        fprintf(stderr, "tumble: the run matches the log up to frame %d of %d, where it was stopped\n", (int)run->steps,
                log->length);
    else
        fprintf(stderr, "tumble: the run matches all %d frames of the log\n", log->length);
    return REPLAY_FINE;
}

int cli_recording_end(LoggedRun *run, int status, bool was_stopped) {
    if (!run->is_on)
        return status;
    int verdict = run->source ? judge_rerun(run, was_stopped) : REPLAY_FINE;
    if (!recorder_end_run() && verdict == REPLAY_FINE)
        verdict = REPLAY_FAILED;
    end_rerun(run);
    return status != 0 ? status : verdict;
}
