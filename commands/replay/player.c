#include "commands/replay/player.h"

#include "commands/replay/player_states.h"
#include "commands/replay/player_steps.h"
#include "core/base/float_mode.h"

static const float USUAL_STEP_SECONDS = 1.0f / 60;

// Any trouble here is met again when the log is played.
static float first_step_seconds(const Log *log) {
    LogCursor cursor = {.log = log};
    LogRecord record;
    Trouble trouble = {0};
    float seconds = 0;
    while (seconds == 0 && log_cursor_next(&cursor, &record, &trouble))
        if (record.type == RECORD_STEPS)
            seconds = log_take_steps(&record.content).seconds;
    log_cursor_free(&cursor);
    return seconds > 0 ? seconds : USUAL_STEP_SECONDS;
}

Replay *player_open(const char *path, const ByteReader *bytes, Trouble *trouble) {
    Replay *replay = memory_allocate(sizeof *replay);
    char *own_path = memory_duplicate_string(path);
    bool is_open = replay && own_path &&
                   (bytes ? log_open_bytes(&replay->log, bytes->next, bytes_left(bytes), trouble)
                          : log_open(&replay->log, path, trouble));
    if (!is_open) {
        trouble_memory(trouble);
        memory_free(own_path);
        memory_free(replay);
        return NULL;
    }
    replay->path = own_path;
    replay->cursor.log = &replay->log;
    replay->follows_track = !log_is_simulable(&replay->log);
    replay->step_seconds = first_step_seconds(&replay->log);
    replay->is_adrift = true;
    return replay;
}

void player_free(Replay *replay) {
    for (int32_t i = 0; i < replay->worlds.count; i++)
        replay_world_free(replay->worlds.items[i]);
    ARRAY_FREE(&replay->worlds);
    key_map_free(&replay->world_places);
    log_cursor_free(&replay->cursor);
    log_close(&replay->log);
    memory_free(replay->path);
    memory_free(replay);
}

void player_follow_track(Replay *replay, bool follows_track) {
    follows_track |= !log_is_simulable(&replay->log);
    replay->is_adrift |= follows_track != replay->follows_track;
    replay->follows_track = follows_track;
}

ReplayWorld *player_world(Replay *replay, int32_t number) {
    int32_t place = key_map_get(&replay->world_places, (uint64_t)number);
    if (place)
        return replay->worlds.items[place - 1];
    ReplayWorld *played = memory_allocate(sizeof *played);
    if (!played || !ARRAY_RESERVE(&replay->worlds, replay->worlds.count + 1) ||
        !key_map_set(&replay->world_places, (uint64_t)number, replay->worlds.count + 1)) {
        memory_free(played);
        return NULL;
    }
    played->number = number;
    ARRAY_PUSH_RESERVED(&replay->worlds, played);
    return played;
}

// Tells whether the world is 2D, and its scale. NULL after trouble.
static World *read_first_state(Replay *replay, int32_t number) {
    LogCursor cursor = {.log = &replay->log};
    log_cursor_move(&cursor, log_find_beginning(&replay->log, number));
    LogRecord record;
    bool is_found = false;
    while (!is_found && log_cursor_next(&cursor, &record, &replay->trouble))
        is_found = record.type == RECORD_BEGIN && record.world == number;
    World *state = NULL;
    if (is_found)
        state = state_read(log_take_state(&record.content).bytes, &replay->log.geometry, false, &replay->trouble);
    else
        trouble_invalid(&replay->trouble, "record", "world");
    log_cursor_free(&cursor);
    return state;
}

ReplayWorld *player_keep_world(Replay *replay, int32_t number) {
    replay->trouble = (Trouble){0};
    ReplayWorld *played = player_world(replay, number);
    if (played && !played->world) {
        World *first = read_first_state(replay, number);
        if (!first || !replay_world_make(played, replay) || !replay_world_empty(played, first)) {
            replay_world_retire(played);
            played = NULL;
        }
        world_destroy(first);
    }
    if (played)
        played->is_wanted = true;
    else
        trouble_memory(&replay->trouble);
    return played;
}

ReplayWorld *player_live_world(const Replay *replay, int32_t number) {
    int32_t place = key_map_get(&replay->world_places, (uint64_t)number);
    return place && replay->worlds.items[place - 1]->is_live ? replay->worlds.items[place - 1] : NULL;
}

static const LogRecord *peek_record(Replay *replay) {
    if (!replay->has_next_record)
        replay->has_next_record = log_cursor_next(&replay->cursor, &replay->next_record, &replay->trouble);
    return replay->has_next_record ? &replay->next_record : NULL;
}

bool player_read_record(Replay *replay, LogRecord *record) {
    if (!peek_record(replay))
        return replay->frame < replay->log.length && trouble_invalid(&replay->trouble, "record", "step count");
    *record = replay->next_record;
    replay->has_next_record = false;
    return true;
}

static bool begin_or_end_world(Replay *replay, ReplayWorld *played, LogRecord record) {
    LoggedState state = log_take_state(&record.content);
    if (record.content.has_failed)
        return trouble_invalid(&replay->trouble, "record", "state");
    if (record.type == RECORD_BEGIN) {
        played->clock = replay->clock;
        return player_load_state(replay, played, state);
    }
    return (replay->follows_track || player_check_state(replay, played, state)) &&
           (replay_world_retire(played) || trouble_memory(&replay->trouble));
}

static bool apply_colors(Replay *replay, const World *world, ByteReader content) {
    while (bytes_left(&content) > 0) {
        int32_t id = take_count(&content, INT32_MAX);
        uint32_t color = take_u32(&content);
        if (id_set_has(&world->body_ids, id))
            world_body(world, id)->color = color;
    }
    return !content.has_failed || trouble_invalid(&replay->trouble, "record", "colour");
}

// Leaves steps under way.
static bool begin_record(Replay *replay, LogRecord record) {
    if (record.type == RECORD_KEYFRAME)
        return player_apply_keyframe(replay, record.content);
    if (record.type == RECORD_ORIGIN)
        return true;
    ReplayWorld *played = player_world(replay, record.world);
    if (!played)
        return trouble_memory(&replay->trouble);
    if (played->is_live == (record.type == RECORD_BEGIN))
        return trouble_invalid(&replay->trouble, "record", "world");
    switch (record.type) {
    case RECORD_COMMAND: return player_apply_command(replay, played, record.content);
    case RECORD_STEPS: return player_begin_steps(replay, played, record.content);
    case RECORD_COLORS: return apply_colors(replay, played->world->core, record.content);
    case RECORD_SNAPSHOT: return player_apply_snapshot(replay, played, record.content);
    case RECORD_RESTORE: return player_apply_restore(replay, played, record.content);
    default: return begin_or_end_world(replay, played, record);
    }
}

bool player_apply_record(Replay *replay, LogRecord record) {
    bool is_applied = begin_record(replay, record);
    while (is_applied && replay->under_way.steps.count > 0)
        is_applied = player_make_step(replay);
    return is_applied;
}

static bool apply_next_record(Replay *replay) {
    LogRecord record;
    return player_read_record(replay, &record) ? begin_record(replay, record)
                                               : trouble_invalid(&replay->trouble, "record", "step count");
}

static bool is_next(Replay *replay, RecordType type) {
    return peek_record(replay) && replay->next_record.type == type;
}

static bool advance(Replay *replay) {
    while (replay->under_way.steps.count == 0)
        if (!apply_next_record(replay))
            return false;
    if (!player_make_step(replay))
        return false;
    // A keyframe belongs to the frame that it follows.
    if (replay->under_way.steps.count == 0 && is_next(replay, RECORD_KEYFRAME))
        apply_next_record(replay);
    return player_is_well(replay);
}

static void move_to(Replay *replay, int32_t chunk, int32_t frame) {
    log_cursor_move(&replay->cursor, chunk);
    replay->has_next_record = false;
    replay->under_way.steps.count = 0;
    replay->frame = frame;
    replay->clock = 0;
    for (int32_t i = 0; i < replay->worlds.count; i++) {
        replay->worlds.items[i]->is_live = false;
        replay_world_forget_snapshots(replay->worlds.items[i]);
    }
}

void player_rewind(Replay *replay) {
    move_to(replay, 0, 0);
    replay->is_adrift = true;
}

static bool jump(Replay *replay, int32_t chunk, int32_t frame) {
    move_to(replay, chunk, frame);
    if (frame > 0)
        apply_next_record(replay);
    while (frame == 0 && player_is_well(replay) && (is_next(replay, RECORD_ORIGIN) || is_next(replay, RECORD_BEGIN)))
        apply_next_record(replay);
    for (int32_t i = 0; i < replay->worlds.count; i++) {
        ReplayWorld *played = replay->worlds.items[i];
        if (!played->is_live && played->world && !replay_world_retire(played))
            trouble_memory(&replay->trouble);
    }
    return player_is_well(replay);
}

static bool seek(Replay *replay, int32_t frame) {
    if (replay->is_adrift || frame != replay->frame + 1) {
        int32_t keyframe, chunk = log_find_keyframe(&replay->log, frame, &keyframe);
        if ((replay->is_adrift || frame < replay->frame || keyframe > replay->frame) && !jump(replay, chunk, keyframe))
            return false;
    }
    while (replay->frame < frame)
        if (!advance(replay))
            return false;
    for (int32_t i = 0; i < replay->worlds.count; i++)
        if (replay->worlds.items[i]->is_live && !replay_world_settle_handles(replay->worlds.items[i]))
            return trouble_memory(&replay->trouble);
    return true;
}

bool player_seek(Replay *replay, int32_t frame) {
    FloatMode host_mode = float_mode_enter();
    replay->trouble = (Trouble){0};
    replay->is_adrift = !seek(replay, frame);
    float_mode_leave(host_mode);
    return !replay->is_adrift;
}
