#include "commands/tools/history/history.h"

#include "commands/tools/terminal/progress.h"
#include "core/dynamics/soft/soft.h"

// A repeat is looked for among this many of a body's latest entries.
enum { REPEAT_REACH = 16 };

typedef struct {
    History *history;
    int32_t number;
    PhysicsWorld *world;
    int32_t frame; // that its commands lead to
} Scope;

static int32_t meet(Scope scope, HandleKind kind, int32_t id) {
    return subjects_meet(&scope.history->subjects, scope.number, scope.world->core, kind, id);
}

static bool is_kept(const History *history, int32_t owner) {
    if (!owner || history->keeps == KEEP_NOTHING || history->full_frame)
        return false;
    const Subject *subject = subject_at(&history->subjects, owner);
    return history->keeps == KEEP_ALL || subject->is_wanted || subject->kind == KIND_WORLD;
}

static bool is_same_call(const Entry *a, const Entry *b) {
    if (a->kind == ENTRY_EVENT && b->kind == ENTRY_EVENT)
        return a->event.soft && a->event.soft == b->event.soft;
    if (a->kind != b->kind || a->kind != ENTRY_COMMAND)
        return a->kind == b->kind && a->kind == ENTRY_RESTORE;
    return a->command.info == b->command.info && a->command.target == b->command.target &&
           a->command.place.file == b->command.place.file && a->command.place.line == b->command.place.line;
}

// Counts the entry in with its like from this step or the one before, if it has one.
static bool note_repeat(History *history, int32_t owner, const Entry *entry, const int32_t *arguments) {
    const IntArray *own = &subject_at(&history->subjects, owner)->entries;
    for (int32_t i = own->count - 1; i >= max_int(own->count - REPEAT_REACH, 0); i--) {
        Entry *earlier = &history->entries.items[own->items[i]];
        if (!is_same_call(earlier, entry))
            continue;
        if (earlier->last_step + 1 < entry->last_step || earlier->count == INT32_MAX)
            return false;
        if (arguments && (earlier->command.made != entry->command.made ||
                          memcmp(arguments, history->arguments.items + earlier->command.first_argument,
                                 (size_t)entry->command.info->parameter_count * sizeof *arguments) != 0))
            return false;
        earlier->count++;
        earlier->last_frame = entry->frame;
        earlier->last_step = entry->last_step;
        return true;
    }
    return false;
}

// Adds the entry, unless it is the latest already, and lists it with its owner. Returns its place.
static int32_t give_entry(History *history, int32_t owner, const Entry *entry, const int32_t *arguments,
                          int32_t place) {
    bool *has_failed = &history->subjects.has_failed;
    if (place == NO_ID) {
        if (!ARRAY_PUSH(&history->entries, *entry)) {
            *has_failed = true;
            return NO_ID;
        }
        place = history->entries.count - 1;
        if (arguments)
            history->entries.items[place].command.first_argument = history->arguments.count;
        for (int32_t i = 0; arguments && i < entry->command.info->parameter_count; i++)
            *has_failed |= !ARRAY_PUSH(&history->arguments, arguments[i]);
    }
    IntArray *own = &subject_at(&history->subjects, owner)->entries;
    if (!*has_failed && (own->count == 0 || own->items[own->count - 1] != place))
        *has_failed |= !ARRAY_PUSH(own, place);
    return place;
}

static void keep(Scope scope, const int32_t *owners, int32_t owner_count, Entry entry, const int32_t *arguments) {
    History *history = scope.history;
    int32_t world = meet(scope, KIND_WORLD, 0), place = NO_ID;
    entry.frame = entry.last_frame = scope.frame;
    entry.world = scope.number;
    entry.count = 1;
    entry.last_step = world ? subject_at(&history->subjects, world)->step_count : 0;
    for (int32_t i = 0; i < owner_count && scope.frame >= history->first_kept_frame; i++) {
        if (!is_kept(history, owners[i]))
            continue;
        // What a command does to many bodies may reach others the next time.
        if (place == NO_ID && owner_count <= 2 && note_repeat(history, owners[i], &entry, arguments))
            return;
        place = give_entry(history, owners[i], &entry, arguments, place);
    }
    if (history->entries.count >= HISTORY_ENTRY_LIMIT && !history->full_frame)
        history->full_frame = max_int(scope.frame, 1);
    if (entry.kind == ENTRY_EVENT && history->watch_event)
        history->watch_event(history->context, &entry);
}

static int32_t meet_in_event(Scope scope, HandleKind kind, EventObject object) {
    if (object.id == NO_ID)
        return 0;
    int32_t known = subjects_find(&scope.history->subjects, scope.number, kind, object.serial);
    return known ? known : meet(scope, kind, object.id);
}

static void note_event(Scope scope, const Event *event, uint32_t stepped_serial) {
    PastEvent past = {.type = event->type, .joint = meet_in_event(scope, KIND_JOINT, event->joint)};
    for (int32_t side = 0; side < 2; side++) {
        // The track holds ids. Where freeing a body ended a touch, its id is now nobody's, or a newer body's.
        bool is_end = event->type == EVENT_CONTACT_END || event->type == EVENT_SENSOR_END;
        if (is_end && (event->bodies[side].id == NO_ID || event->bodies[side].serial > stepped_serial))
            return;
        past.bodies[side] = meet_in_event(scope, KIND_BODY, event->bodies[side]);
        past.shapes[side] = meet_in_event(scope, KIND_SHAPE, event->shapes[side]);
    }
    if (!event_is_of_a_joint(&past)) {
        int32_t a = event->bodies[0].id;
        past.is_a_static = a != NO_ID && world_body(scope.world->core, a)->type == BODY_STATIC;
        past.speed = event->speed;
        past.impulse = event->impulse;
    } else {
        past.force = event->force;
        past.torque = event->torque;
        past.force_limit = past.joint ? subject_at(&scope.history->subjects, past.joint)->force_limit : 0;
        past.torque_limit = past.joint ? subject_at(&scope.history->subjects, past.joint)->torque_limit : 0;
    }
    if (event->type == EVENT_SHATTER && past.bodies[0])
        subject_at(&scope.history->subjects, past.bodies[0])->last_frame = scope.frame - 1;
    keep(scope, past.bodies, 2, (Entry){ENTRY_EVENT, .event = past}, NULL);
}

static void add_owners(const History *history, int32_t subject, IntArray *owners, bool *has_failed) {
    for (int32_t side = 0; subject && side < 2; side++) {
        int32_t body = subject_at(&history->subjects, subject)->bodies[side];
        if (body && (owners->count == 0 || owners->items[owners->count - 1] != body))
            *has_failed |= !ARRAY_PUSH(owners, body);
    }
}

// What happens to a soft belongs to the bodies that it is pinned to.
static void add_pinned_owners(Scope scope, const Soft *soft, IntArray *owners) {
    const Particle *particles = soft_particles(scope.world->core, soft);
    for (int32_t i = 0; soft->has_body_pins && i < soft->particles.count; i++)
        if (particles[i].pin_body != NO_ID)
            add_owners(scope.history, meet(scope, KIND_BODY, particles[i].pin_body), owners,
                       &scope.history->subjects.has_failed);
}

// Returns its subject if it has lost links since it was last met, else 0.
static int32_t meet_if_cut(Scope scope, int32_t id) {
    const Soft *soft = world_soft(scope.world->core, id);
    int32_t known =
        soft->cut_count ? subjects_find(&scope.history->subjects, scope.number, KIND_SOFT, soft->serial) : 0;
    return known && soft->cut_count > subject_at(&scope.history->subjects, known)->cut_count
               ? meet(scope, KIND_SOFT, id)
               : 0;
}

static void note_tears(Scope scope) {
    const World *core = scope.world->core;
    for (int32_t i = 0; i < core->soft_order.count; i++) {
        PastEvent tear = {.type = EVENT_SHATTER, .soft = meet_if_cut(scope, core->soft_order.items[i])};
        IntArray owners = {0};
        if (!tear.soft)
            continue;
        add_pinned_owners(scope, world_soft(core, core->soft_order.items[i]), &owners);
        keep(scope, owners.items, owners.count, (Entry){ENTRY_EVENT, .event = tear}, NULL);
        ARRAY_FREE(&owners);
    }
}

static void note_step(void *context, const ReplayWorld *played, int32_t first_event) {
    History *history = context;
    Scope scope = {history, played->number, played->world, history->replay->frame};
    const World *core = played->world->core;
    subjects_meet_new(&history->subjects, scope.number, core, false);
    int32_t world = meet(scope, KIND_WORLD, 0);
    if (!world)
        return;
    Subject *subject = subject_at(&history->subjects, world);
    uint32_t stepped_serial = subject->stepped_serial;
    subject->stepped_serial = core->last_serial;
    subject->last_frame = scope.frame;
    subject->step_count++;
    // What a blast shattered was noted with its command.
    for (int32_t i = first_event; i < core->events.count; i++)
        if (core->events.items[i].type != EVENT_SHATTER || core->events.items[i].bodies[1].id != NO_ID)
            note_event(scope, &core->events.items[i], stepped_serial);
    note_tears(scope);
}

static int32_t meet_logged(Scope scope, const LoggedValue *logged) {
    if (logged->type == LOGGED_WORLD)
        return meet(scope, KIND_WORLD, 0);
    HandleKind kind = codec_object_kind(logged->type);
    return kind == KIND_NONE ? 0 : meet(scope, kind, logged->value.i);
}

typedef struct {
    uint32_t serial;
    Vec3 linear, angular;
} Motion;

static Motion motion_of(const World *core, int32_t id) {
    const Body *body = world_body(core, id);
    return (Motion){body->alive ? body->serial : 0, body->linear_velocity, body->angular_velocity};
}

// A command that names only its world, such as an explosion, belongs to the bodies whose motion it changes.
static void run_and_find_moved(Scope scope, const LoggedCommand *command, IntArray *owners) {
    const World *core = scope.world->core;
    bool *has_failed = &scope.history->subjects.has_failed;
    ARRAY(Motion) before = {0};
    *has_failed |= !ARRAY_RESIZE(&before, core->bodies.count);
    for (int32_t id = 0; id < before.count; id++)
        before.items[id] = motion_of(core, id);
    Value result;
    codec_run(scope.world, command, &result, &scope.history->replay->trouble);
    for (int32_t id = 0; id < min_int(before.count, core->bodies.count); id++) {
        Motion now = motion_of(core, id), was = before.items[id];
        if (now.serial == was.serial && !(vec3_equal(now.linear, was.linear) && vec3_equal(now.angular, was.angular)))
            add_owners(scope.history, meet(scope, KIND_BODY, id), owners, has_failed);
    }
    ARRAY_FREE(&before);
}

// The bodies that a command has shattered, and those that hang from what it has cut.
static void add_broken_owners(Scope scope, int32_t first_pending, IntArray *owners) {
    const World *core = scope.world->core;
    for (int32_t i = first_pending; i < core->pending_events.count; i++)
        if (core->pending_events.items[i].type == EVENT_SHATTER)
            add_owners(scope.history, meet_in_event(scope, KIND_BODY, core->pending_events.items[i].bodies[0]), owners,
                       &scope.history->subjects.has_failed);
    for (int32_t i = 0; i < core->soft_order.count; i++)
        if (meet_if_cut(scope, core->soft_order.items[i]))
            add_pinned_owners(scope, world_soft(core, core->soft_order.items[i]), owners);
}

static bool is_world_setting(const CommandInfo *command) {
    return strstr(command->name, "PhysicsWorld") == command->name ||
           strstr(command->name, "PhysicsLayer") == command->name;
}

// Runs the command itself, since its arguments must be met before it frees them, and its result after it is made.
static void note_command(Scope scope, ByteReader encoded) {
    History *history = scope.history;
    Subjects *subjects = &history->subjects;
    LoggedCommand command;
    Trouble trouble = {0};
    if (!codec_take_command(encoded, &command, &trouble) || codec_makes_steps(command.info)) {
        // The pose track shows what came of a command that only a later release has.
        if (trouble.kind != TROUBLE_NEW_COMMAND)
            trouble_invalid(&history->replay->trouble, "command", NULL);
        return;
    }
    PastCommand past = {.info = command.info, .place = command.place};
    int32_t arguments[COMMAND_PARAMETER_LIMIT] = {0};
    IntArray owners = {0};
    for (int32_t i = 0; i < command.info->parameter_count; i++) {
        const LoggedValue *argument = &command.arguments[i];
        if (command.info->parameters[i].kinds[0]) {
            int32_t subject = meet_logged(scope, argument);
            arguments[i] = argument->type == LOGGED_GEOMETRY ? -1 : subject;
            past.target = past.target ? past.target : subject;
            add_owners(history, subject, &owners, &subjects->has_failed);
            if (subject && subject_at(subjects, subject)->kind == KIND_SOFT)
                add_pinned_owners(scope, world_soft(scope.world->core, argument->value.i), &owners);
        } else if (argument->type != LOGGED_STRING) {
            arguments[i] = argument->value.i;
        } else if (history->keeps != KEEP_NOTHING && !history->full_frame) {
            arguments[i] = subjects_keep_text(subjects, argument->value.s);
        }
    }
    Value result;
    int32_t first_pending = scope.world->core->pending_events.count;
    bool names_only_world =
        owners.count == 0 && command.arguments[0].type == LOGGED_WORLD && !command.info->result_kind;
    if (names_only_world && !is_world_setting(command.info) && history->keeps != KEEP_NOTHING)
        run_and_find_moved(scope, &command, &owners);
    else
        codec_run(scope.world, &command, &result, &history->replay->trouble);
    if (!scope.world->is_broken) {
        subjects_meet_new(subjects, scope.number, scope.world->core, false);
        if (!command.info->frees)
            meet_logged(scope, &command.arguments[0]);
        else if (command.arguments[0].type == LOGGED_BODY && past.target)
            subject_at(subjects, past.target)->last_frame = history->replay->frame;
        if (names_only_world)
            add_broken_owners(scope, first_pending, &owners);
        past.made = meet_logged(scope, &command.result);
        if (owners.count == 0)
            add_owners(history, past.made, &owners, &subjects->has_failed);
        if (names_only_world && is_world_setting(command.info))
            subjects->has_failed |= !ARRAY_PUSH(&owners, past.target);
        keep(scope, owners.items, owners.count, (Entry){ENTRY_COMMAND, .command = past}, arguments);
        const EventArray *pending = &scope.world->core->pending_events;
        for (int32_t i = first_pending; i < pending->count; i++)
            if (pending->items[i].type == EVENT_SHATTER)
                note_event(scope, &pending->items[i], 0);
    }
    subjects->has_failed |= scope.world->is_broken;
    ARRAY_FREE(&owners);
}

// The commands that built a world are run on one of their own, whose serials come out the same.
static void note_origin(History *history, LogRecord record) {
    Replay *replay = history->replay;
    Scope scope = {history, record.world, codec_take_origin(&record.content, &replay->trouble), replay->frame};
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
    Scope scope = {history, record.world, played ? played->world : NULL,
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
        int32_t world = meet(scope, KIND_WORLD, 0);
        if (world)
            subject_at(&history->subjects, world)->stepped_serial = scope.world->core->last_serial;
        if (record.type == RECORD_RESTORE)
            keep(scope, &world, 1, (Entry){.kind = ENTRY_RESTORE}, NULL);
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
