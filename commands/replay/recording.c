#include "commands/replay/recording.h"

#include "commands/command.h"
#include "commands/replay/file_messages.h"
#include "commands/replay/state.h"
#include "core/os/process.h"

static void lock_list(void) {
    while (atomic_flag_test_and_set(&recording_state.lock)) {
    }
}

Recording *recording_open(const char *path, Trouble *trouble) {
    Recording *recording = memory_allocate(sizeof *recording);
    char *own_path = memory_duplicate_string(path);
    if (recording && own_path && log_writer_open(&recording->log, path)) {
        recording->path = own_path;
        recording->thread = &recording_thread_mark;
        recording->process = process_id();
        lock_list();
        recording->next = recording_state.open_recordings;
        recording_state.open_recordings = recording;
        atomic_flag_clear(&recording_state.lock);
        return recording;
    }
    if (recording) {
        log_writer_close(&recording->log);
        *trouble = recording->log.trouble;
    }
    trouble_memory(trouble);
    memory_free(own_path);
    memory_free(recording);
    return NULL;
}

void recording_check(Recording *recording) {
    atomic_store_explicit(&recording->thread, &recording_thread_mark, memory_order_relaxed);
    if (recording->log.trouble.kind == TROUBLE_NONE || recording->has_warned)
        return;
    recording->has_warned = true;
    command_warn("%s; the log ends here%s, and the program goes on",
                 file_message(recording->path, CONTAINER_LOG, FILE_WRITING, recording->log.trouble).text,
                 recording->log.file.replaces_something ? " and is dropped, the older file stays" : "");
}

static void end_log(Recording *recording) {
    while (recording->log.worlds.count > 0)
        log_end_world(&recording->log, recording->log.worlds.items[0]);
    log_writer_close(&recording->log);
    recording_check(recording);
}

bool recording_close(Recording *recording) {
    lock_list();
    Recording **link = &recording_state.open_recordings;
    while (*link != recording)
        link = &(*link)->next;
    *link = recording->next;
    atomic_flag_clear(&recording_state.lock);

    end_log(recording);
    bool is_whole = !recording->has_warned;
    memory_free(recording->path);
    memory_free(recording);
    return is_whole;
}

// A log that another thread used last may still be in use, and one that a fork inherited is its parent's.
__attribute__((destructor)) static void end_logs_at_exit(void) {
    if (atomic_flag_test_and_set(&recording_state.lock))
        return;
    for (Recording *recording = recording_state.open_recordings; recording; recording = recording->next)
        if (recording->thread == &recording_thread_mark && recording->process == process_id())
            end_log(recording);
    atomic_flag_clear(&recording_state.lock);
}
