#include "commands/tools/history/noting.h"

#include "core/dynamics/soft/soft.h"

static int32_t meet_in_event(HistoryScope scope, HandleKind kind, EventObject object) {
    if (object.id == NO_ID)
        return 0;
    int32_t known = subjects_find(&scope.history->subjects, scope.number, kind, object.serial);
    return known ? known : scope_meet(scope, kind, object.id);
}

static void note_event(HistoryScope scope, const Event *event, uint32_t stepped_serial) {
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
    entries_keep(scope, past.bodies, 2, (Entry){ENTRY_EVENT, .event = past}, NULL);
}

static void add_owners(const History *history, int32_t subject, IntArray *owners, bool *has_failed) {
    for (int32_t side = 0; subject && side < 2; side++) {
        int32_t body = subject_at(&history->subjects, subject)->bodies[side];
        if (body && (owners->count == 0 || owners->items[owners->count - 1] != body))
            *has_failed |= !ARRAY_PUSH(owners, body);
    }
}

// What happens to a soft belongs to the bodies that it is pinned to.
static void add_pinned_owners(HistoryScope scope, const Soft *soft, IntArray *owners) {
    const Particle *particles = soft_particles(scope.world->core, soft);
    for (int32_t i = 0; soft->has_body_pins && i < soft->particles.count; i++)
        if (particles[i].pin_body != NO_ID)
            add_owners(scope.history, scope_meet(scope, KIND_BODY, particles[i].pin_body), owners,
                       &scope.history->subjects.has_failed);
}

// Returns its subject if it has lost links since it was last met, else 0.
static int32_t meet_if_cut(HistoryScope scope, int32_t id) {
    const Soft *soft = world_soft(scope.world->core, id);
    int32_t known =
        soft->cut_count ? subjects_find(&scope.history->subjects, scope.number, KIND_SOFT, soft->serial) : 0;
    return known && soft->cut_count > subject_at(&scope.history->subjects, known)->cut_count
               ? scope_meet(scope, KIND_SOFT, id)
               : 0;
}

static void note_tears(HistoryScope scope) {
    const World *core = scope.world->core;
    for (int32_t i = 0; i < core->soft_order.count; i++) {
        PastEvent tear = {.type = EVENT_SHATTER, .soft = meet_if_cut(scope, core->soft_order.items[i])};
        IntArray owners = {0};
        if (!tear.soft)
            continue;
        add_pinned_owners(scope, world_soft(core, core->soft_order.items[i]), &owners);
        entries_keep(scope, owners.items, owners.count, (Entry){ENTRY_EVENT, .event = tear}, NULL);
        ARRAY_FREE(&owners);
    }
}

void note_step(void *context, const ReplayWorld *played, int32_t first_event) {
    History *history = context;
    HistoryScope scope = {history, played->number, played->world, history->replay->frame};
    const World *core = played->world->core;
    subjects_meet_new(&history->subjects, scope.number, core, false);
    int32_t world = scope_meet(scope, KIND_WORLD, 0);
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

static int32_t meet_logged(HistoryScope scope, const LoggedValue *logged) {
    if (logged->type == LOGGED_WORLD)
        return scope_meet(scope, KIND_WORLD, 0);
    HandleKind kind = codec_object_kind(logged->type);
    return kind == KIND_NONE ? 0 : scope_meet(scope, kind, logged->value.i);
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
static void run_and_find_moved(HistoryScope scope, const LoggedCommand *command, IntArray *owners) {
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
            add_owners(scope.history, scope_meet(scope, KIND_BODY, id), owners, has_failed);
    }
    ARRAY_FREE(&before);
}

// The bodies that a command has shattered, and those that hang from what it has cut.
static void add_broken_owners(HistoryScope scope, int32_t first_pending, IntArray *owners) {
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

void note_command(HistoryScope scope, ByteReader encoded) {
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
        entries_keep(scope, owners.items, owners.count, (Entry){ENTRY_COMMAND, .command = past}, arguments);
        const EventArray *pending = &scope.world->core->pending_events;
        for (int32_t i = first_pending; i < pending->count; i++)
            if (pending->items[i].type == EVENT_SHATTER)
                note_event(scope, &pending->items[i], 0);
    }
    subjects->has_failed |= scope.world->is_broken;
    ARRAY_FREE(&owners);
}
