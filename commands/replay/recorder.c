#include "commands/replay/recorder.h"

#include "commands/replay/command_codec.h"
#include "core/replay/packed_list.h"

// A world that takes more than this to build is dumped as data instead of as commands.
enum { ORIGIN_SIZE_LIMIT = 1 << 20 };
// Only geometry takes more, and the room for that is given back.
enum { KEPT_COMMAND_SIZE = 4096 };

typedef struct {
    Recording *recording; // or NULL
    LoggedWorld *logged;  // NULL if it could not begin
} Membership;

// How a world was built. It is kept until the world's first step, in case a log begins by then.
typedef struct {
    bool is_known;
    Vec3 gravity;
    PackedList commands;
} Origin;

enum { OWN_LOG, RUN_LOG, LOG_COUNT };

// A world has one only while there is something to do, so that otherwise commands cost nothing more.
typedef struct Recorder {
    Membership logs[LOG_COUNT];
    bool is_in_run;
    Origin origin;
    ByteWriter command;
} Recorder;

static RunRecorder *const run = &recording_state.run;

void recorder_set_program(RecordedProgram program) {
    recording_state.program = program;
}

static Recorder *recorder_for(PhysicsWorld *world) {
    if (!world->recorder)
        world->recorder = memory_allocate(sizeof(Recorder));
    return world->recorder;
}

static bool is_recorded(const Recorder *recorder) {
    return recorder->is_in_run || recorder->logs[OWN_LOG].recording;
}

static void drop_if_idle(PhysicsWorld *world) {
    Recorder *recorder = world->recorder;
    if (!recorder || is_recorded(recorder) || recorder->origin.is_known)
        return;
    byte_writer_free(&recorder->command);
    memory_free(recorder);
    world->recorder = NULL;
}

static void forget_origin(Recorder *recorder) {
    packed_list_free(&recorder->origin.commands);
    recorder->origin.is_known = false;
}

static void join(PhysicsWorld *world, int32_t which, Recording *recording) {
    Recorder *recorder = world->recorder;
    ByteWriter origin = {0};
    if (recorder->origin.is_known) {
        put_float(&origin, world->pixels_per_metre);
        put_bytes(&origin, &recorder->origin.gravity, sizeof(Vec3));
        packed_list_unpack(&recorder->origin.commands, &origin);
    }
    if (recording->log.world_count == 0 && recording_state.program.locate)
        log_note(&recording->log, RECORD_SOURCES, recording_state.program.file_names);
    recorder->logs[which] =
        (Membership){recording, log_begin_world(&recording->log, world->core, written_bytes(&origin))};
    byte_writer_free(&origin);
}

static void check_logs(const Recorder *recorder) {
    for (int32_t i = 0; i < LOG_COUNT; i++)
        if (recorder->logs[i].recording)
            recording_check(recorder->logs[i].recording);
}

// The log to write to, or NULL. One that was ended at exit has no file, and its `logged` is gone.
static LogWriter *open_log(Membership membership) {
    return membership.logged && membership.recording->log.file.stream ? &membership.recording->log : NULL;
}

void recorder_note_update_step(PhysicsWorld *world) {
    const Recorder *recorder = world->recorder;
    if (!is_recorded(recorder))
        return;
    uint64_t hash = state_motion_hash(world->core);
    for (int32_t i = 0; i < LOG_COUNT; i++)
        if (open_log(recorder->logs[i]))
            log_step(open_log(recorder->logs[i]), recorder->logs[i].logged, hash);
    if (recorder->is_in_run && run->watch_step)
        run->watch_step(run->watch_context, hash);
}

// Large geometry is not even encoded, which would double its memory for a moment.
static bool fits_origin(const Origin *origin, const CommandInfo *command, const CheckedValue *checked) {
    return origin->commands.size + codec_geometry_size(command, checked) < ORIGIN_SIZE_LIMIT;
}

static void write_to_logs(PhysicsWorld *world, const CommandInfo *command, const Value *arguments) {
    const Recorder *recorder = world->recorder;
    bool is_step = command->log_number == LOG_NUMBER_STEP;
    if (is_step)
        recorder_note_update_step(world);
    for (int32_t i = 0; i < LOG_COUNT; i++) {
        LogWriter *log = open_log(recorder->logs[i]);
        if (log && codec_makes_steps(command))
            log_steps(log, recorder->logs[i].logged, is_step ? arguments[1].f : world->core->update_step,
                      written_bytes(&recorder->command));
        else if (log)
            log_command(log, recorder->logs[i].logged, written_bytes(&recorder->command));
    }
    check_logs(recorder);
}

void recorder_note_command(PhysicsWorld *world, const CommandInfo *command, const Value *arguments,
                           const CheckedValue *checked, Value result) {
    Recorder *recorder = world->recorder;
    Origin *origin = &recorder->origin;
    if (origin->is_known && (codec_makes_steps(command) || !fits_origin(origin, command, checked)))
        forget_origin(recorder);
    byte_writer_clear(&recorder->command);
    if (origin->is_known || is_recorded(recorder)) {
        const RecordedProgram *program = &recording_state.program;
        codec_put_command(&recorder->command, command, arguments, checked, result,
                          program->locate ? program->locate(program->context) : (CommandPlace){0});
    }
    if (is_recorded(recorder))
        write_to_logs(world, command, arguments);
    if (origin->is_known &&
        (recorder->command.has_failed || !packed_list_add(&origin->commands, written_bytes(&recorder->command))))
        forget_origin(recorder);
    if (recorder->command.bytes.capacity > KEPT_COMMAND_SIZE)
        byte_writer_free(&recorder->command);
    drop_if_idle(world);
}

void recorder_note_copied_world(PhysicsWorld *world) {
    if (!run->is_on)
        return;
    if (recorder_for(world) && ARRAY_PUSH(&run->worlds, world)) {
        world->recorder->is_in_run = true;
        if (run->recording)
            join(world, RUN_LOG, run->recording);
    } else if (run->recording) {
        trouble_memory(&run->recording->log.trouble);
    }
    if (run->recording)
        recording_check(run->recording);
}

void recorder_note_new_world(PhysicsWorld *world) {
    if (recorder_for(world))
        world->recorder->origin = (Origin){.is_known = true, .gravity = world->core->gravity};
    recorder_note_copied_world(world);
}

void recorder_note_snapshot(PhysicsWorld *world, int32_t number) {
    const Recorder *recorder = world->recorder;
    if (!recorder)
        return;
    for (int32_t i = 0; i < LOG_COUNT; i++)
        if (open_log(recorder->logs[i]))
            log_snapshot(open_log(recorder->logs[i]), recorder->logs[i].logged, number);
    check_logs(recorder);
}

void recorder_note_restore(PhysicsWorld *world, int32_t number) {
    Recorder *recorder = world->recorder;
    if (!recorder)
        return;
    for (int32_t i = 0; i < LOG_COUNT; i++)
        if (open_log(recorder->logs[i]))
            log_restore(open_log(recorder->logs[i]), recorder->logs[i].logged, number);
    check_logs(recorder);
    forget_origin(recorder);
    drop_if_idle(world);
}

bool recorder_start(PhysicsWorld *world, const char *path, Trouble *trouble) {
    Recording *recording = recorder_for(world) ? recording_open(path, trouble) : NULL;
    if (!recording) {
        drop_if_idle(world);
        return trouble_memory(trouble);
    }
    join(world, OWN_LOG, recording);
    if (recording->log.trouble.kind == TROUBLE_NONE)
        return true;
    *trouble = recording->log.trouble;
    recording->has_warned = true;
    recorder_stop(world);
    return false;
}

const char *recorder_own_path(const PhysicsWorld *world) {
    const Recording *recording = world->recorder ? world->recorder->logs[OWN_LOG].recording : NULL;
    return recording ? recording->path : NULL;
}

void recorder_stop(PhysicsWorld *world) {
    if (!recorder_own_path(world))
        return;
    recording_close(world->recorder->logs[OWN_LOG].recording);
    world->recorder->logs[OWN_LOG] = (Membership){0};
    drop_if_idle(world);
}

static void leave_run(PhysicsWorld *world) {
    Membership *membership = &world->recorder->logs[RUN_LOG];
    if (open_log(*membership)) {
        log_end_world(open_log(*membership), membership->logged);
        recording_check(membership->recording);
    }
    *membership = (Membership){0};
    world->recorder->is_in_run = false;
    int32_t kept = 0;
    for (int32_t i = 0; i < run->worlds.count; i++)
        if (run->worlds.items[i] != world)
            run->worlds.items[kept++] = run->worlds.items[i];
    run->worlds.count = kept;
}

void recorder_note_world_freed(PhysicsWorld *world) {
    recorder_stop(world);
    if (!world->recorder)
        return;
    if (world->recorder->is_in_run)
        leave_run(world);
    forget_origin(world->recorder);
    drop_if_idle(world);
}

bool recorder_begin_run(const char *path, void (*watch_step)(void *context, uint64_t hash), void *context,
                        Trouble *trouble) {
    run->recording = path ? recording_open(path, trouble) : NULL;
    if (path && !run->recording)
        return false;
    if (run->recording)
        log_begin_tape(&run->recording->log);
    run->is_on = true;
    run->watch_step = watch_step;
    run->watch_context = context;
    return true;
}

void recorder_add_to_tape(ByteReader bytes) {
    log_tape(&run->recording->log, bytes);
    recording_check(run->recording);
}

void recorder_note_button(int32_t kind, int32_t code, bool is_down) {
    uint8_t bytes[3 * VARINT_SIZE_LIMIT];
    uint8_t *end = store_varint(store_varint(store_varint(bytes, (uint32_t)kind), (uint32_t)code), is_down);
    log_note(&run->recording->log, RECORD_BUTTON, byte_reader(bytes, (size_t)(end - bytes)));
    recording_check(run->recording);
}

bool recorder_end_run(void) {
    while (run->worlds.count > 0) {
        PhysicsWorld *world = run->worlds.items[0];
        leave_run(world);
        drop_if_idle(world);
    }
    bool is_whole = !run->recording || recording_close(run->recording);
    ARRAY_FREE(&run->worlds);
    *run = (RunRecorder){0};
    return is_whole;
}
