#include "commands/tools/history/history.h"

#include "commands/tools/history/noting.h"
#include "commands/tools/terminal/progress.h"

// The commands that built a world are run on one of their own, whose serials come out the same.
static void note_origin(History *history, LogRecord record) {
    Replay *replay = history->replay;
    HistoryScope scope = {history, record.world, codec_take_origin(&record.content, &replay->trouble), replay->frame};
    if (!scope.world)
        return;
    while (bytes_left(&record.content) > 0 && player_is_well(replay) && !history->subjects.has_failed)
        note_command(scope, take_block(&record.content));
    physics_world_free(scope.world);
}

static void note_sources(History *history, ByteReader names) {
    history->files.count = 0;
    while (bytes_left(&names) > 0) {
        int32_t name = subjects_keep_text(&history->subjects, take_string(&names));
        history->subjects.has_failed |= !ARRAY_PUSH(&history->files, name);
    }
}

static void note_button(History *history, ByteReader content) {
    Press press = {.kind = take_count(&content, INT32_MAX), .first_frame = history->replay->frame + 1};
    press.code = take_count(&content, INT32_MAX);
    press.last_frame = history->replay->log.length;
    bool is_down = take_varint(&content) != 0;
    uint64_t key = (uint64_t)press.kind << 32 | (uint64_t)press.code;
    int32_t held = key_map_get(&history->held, key);
    if (held && !is_down) {
        // A tap between two steps counts for the second.
        Press *ended = &history->presses.items[held - 1];
        ended->last_frame = max_int(ended->first_frame, history->replay->frame);
        key_map_remove(&history->held, key);
    } else if (!held && is_down) {
        history->subjects.has_failed |=
            !ARRAY_PUSH(&history->presses, press) || !key_map_set(&history->held, key, history->presses.count);
    }
}

static void note_record(History *history, LogRecord record) {
    Replay *replay = history->replay;
    const ReplayWorld *played = player_live_world(replay, record.world);
    HistoryScope scope = {history, record.world, played ? played->world : NULL,
                          min_int(replay->frame + 1, replay->log.length)};
    if (record.type == RECORD_SOURCES) {
        note_sources(history, record.content);
    } else if (record.type == RECORD_BUTTON) {
        note_button(history, record.content);
    } else if (record.type == RECORD_ORIGIN) {
        note_origin(history, record);
    } else if (record.type == RECORD_COMMAND && played) {
        note_command(scope, record.content);
    } else if (player_apply_record(replay, record) && (record.type == RECORD_BEGIN || record.type == RECORD_RESTORE)) {
        scope.world = player_live_world(replay, record.world)->world;
        subjects_meet_new(&history->subjects, record.world, scope.world->core, true);
        int32_t world = scope_meet(scope, KIND_WORLD, 0);
        if (world)
            subject_at(&history->subjects, world)->stepped_serial = scope.world->core->last_serial;
        if (record.type == RECORD_RESTORE)
            entries_keep(scope, &world, 1, (Entry){.kind = ENTRY_RESTORE}, NULL);
    }
}

void history_begin(History *history, Replay *replay) {
    for (int32_t i = 0; i < history->subjects.list.count; i++) {
        Subject *subject = &history->subjects.list.items[i];
        ARRAY_FREE(&subject->entries);
        subject->known_serial = subject->stepped_serial = 0;
    }
    if (history->is_complete)
        history->subjects.settled_count = history->subjects.list.count;
    history->entries.count = history->arguments.count = history->presses.count = history->full_frame = 0;
    key_map_clear(&history->held);
    history->replay = replay;
    history->is_complete = false;
    player_follow_track(replay, true);
    player_rewind(replay);
    replay->cursor.reads_notes = true;
    replay->watch_step = note_step;
    replay->watch_context = history;
}

bool history_read_on(History *history) {
    Replay *replay = history->replay;
    LogRecord record;
    if (history->is_complete)
        return false;
    bool has_record = player_is_well(replay) && player_read_record(replay, &record);
    if (has_record)
        note_record(history, record);
    if (history->subjects.has_failed)
        trouble_memory(&replay->trouble);
    // A logged command may have been refused, in a world that only follows the track.
    command_clear_error();
    if (has_record && player_is_well(replay))
        return true;
    history->is_complete = true;
    replay->cursor.reads_notes = false;
    replay->watch_step = NULL;
    return false;
}

bool history_read(History *history, Replay *replay) {
    Progress progress = progress_begin("Reading", replay->log.length);
    history_begin(history, replay);
    while (history_read_on(history))
        progress_show(&progress, replay->frame);
    progress_end(&progress);
    return player_is_well(replay);
}

void history_free(History *history) {
    subjects_free(&history->subjects);
    ARRAY_FREE(&history->files);
    ARRAY_FREE(&history->presses);
    ARRAY_FREE(&history->entries);
    ARRAY_FREE(&history->arguments);
    key_map_free(&history->held);
}
