// `tumble replay --dump`: the log as a BASIC program. A state that no commands in the log lead to, such as the start of
// a log that began in mid-game, becomes Data that the program loads as a saved world.
#include <inttypes.h>
#include <stdio.h>

#include "commands/tools/replay/dump_commands.h"
#include "commands/tools/replay/jobs.h"
#include "commands/tools/terminal/progress.h"
#include "core/replay/version.h"

typedef struct {
    Dump dump;
    Replay *replay;
    KeyMap restores_left; // by snapshot_key, plus 1
    KeyMap snapshots;     // those that the program has made, to the count of states loaded before, plus 1
    KeyMap last_load;     // by world: the count of states once its own was loaded
    int32_t built_world;  // the one whose origin has just been written
    int32_t state_count;
} Dumping;

static uint64_t snapshot_key(LogRecord record) {
    return (uint64_t)record.world << 32 | (uint64_t)take_count(&record.content, INT32_MAX);
}

// So that only snapshots that are used get made, and each is freed after its last use.
static bool count_restores(Dumping *dumping) {
    LogCursor cursor = {.log = &dumping->replay->log};
    LogRecord record;
    Trouble *trouble = dumping->dump.trouble;
    while (trouble->kind == TROUBLE_NONE && log_cursor_next(&cursor, &record, trouble)) {
        if (record.type != RECORD_RESTORE)
            continue;
        uint64_t key = snapshot_key(record);
        if (!key_map_set(&dumping->restores_left, key, max_int(key_map_get(&dumping->restores_left, key), 1) + 1))
            trouble_memory(trouble);
    }
    log_cursor_free(&cursor);
    return trouble->kind == TROUBLE_NONE;
}

static void write_creation(BasicWriter *out, int32_t number, float pixels_per_metre, Vec3 gravity) {
    const float solid[] = {gravity.x, gravity.y, gravity.z}, planar[] = {pixels_per_metre, gravity.x, gravity.y};
    basic_write(out, "world%d = CreatePhysicsWorld%s(", number, pixels_per_metre != 0 ? "2D" : "");
    for (int32_t i = 0; i < 3; i++) {
        basic_write_value(out, VALUE_FLOAT, (Value){.f = pixels_per_metre != 0 ? planar[i] : solid[i]});
        basic_write(out, "%s", i < 2 ? ", " : ")\n");
    }
}

static bool write_origin(Dumping *dumping, LogRecord record) {
    Trouble *trouble = dumping->dump.trouble;
    float numbers[4];
    for (int32_t i = 0; i < COUNT_OF(numbers); i++) {
        numbers[i] = take_float(&record.content);
        if (!(fabsf(numbers[i]) <= (float)PHYSICS_NUMBER_LIMIT) || numbers[0] < 0)
            return trouble_invalid(trouble, "origin", NULL);
    }
    Vec3 gravity = vec3(numbers[1], numbers[2], numbers[3]);
    write_creation(&dumping->dump.out, record.world, numbers[0], gravity);
    PhysicsWorld *world = physics_world_adopt(world_create(gravity, numbers[0] != 0), numbers[0]);
    if (!world)
        return trouble_memory(trouble);
    while (bytes_left(&record.content) > 0 &&
           dump_command(&dumping->dump, record.world, world, take_block(&record.content))) {
    }
    physics_world_free(world);
    dumping->built_world = record.world;
    return trouble->kind == TROUBLE_NONE;
}

static bool write_state(Dumping *dumping, int32_t number) {
    BasicWriter *out = &dumping->dump.out;
    ByteWriter file = {0};
    if (saved_world_put(&file, player_live_world(dumping->replay, number)->world->core, dumping->dump.trouble)) {
        int32_t state = ++dumping->state_count;
        basic_write(out, "Restore state%d\nworld%d = LoadState(\"tumble-%016" PRIx64 ".tmp\")\n.state%d\n", state,
                    number, bytes_hash(file.bytes.items, (size_t)file.bytes.count), state);
        basic_write_data(out, written_bytes(&file));
        out->has_failed |= !key_map_set(&dumping->last_load, (uint64_t)number, state);
    }
    byte_writer_free(&file);
    return dump_forget_variables(&dumping->dump, number) && dumping->dump.trouble->kind == TROUBLE_NONE;
}

static void write_snapshot(Dumping *dumping, LogRecord record) {
    uint64_t key = snapshot_key(record);
    if (!key_map_get(&dumping->restores_left, key))
        return;
    basic_write(&dumping->dump.out, "snapshot%u_%d = CreatePhysicsSnapshot(world%d)\n", (unsigned)key, record.world,
                record.world);
    dumping->dump.out.has_failed |= !key_map_set(&dumping->snapshots, key, dumping->state_count + 1);
}

static bool write_restore(Dumping *dumping, LogRecord record) {
    BasicWriter *out = &dumping->dump.out;
    uint64_t key = snapshot_key(record);
    // A snapshot is no use once the program's world has been replaced.
    if (key_map_get(&dumping->snapshots, key) <= key_map_get(&dumping->last_load, (uint64_t)record.world)) {
        basic_write(out, "FreePhysicsWorld world%d\n", record.world);
        return write_state(dumping, record.world);
    }
    basic_write(out, "RestorePhysicsSnapshot world%d, snapshot%u_%d\n", record.world, (unsigned)key, record.world);
    int32_t left = key_map_get(&dumping->restores_left, key) - 1;
    out->has_failed |= !key_map_set(&dumping->restores_left, key, left);
    if (left == 1)
        basic_write(out, "FreePhysicsSnapshot snapshot%u_%d\n", (unsigned)key, record.world);
    return true;
}

static bool write_record(Dumping *dumping, LogRecord record) {
    Replay *replay = dumping->replay;
    BasicWriter *out = &dumping->dump.out;
    const ReplayWorld *played = player_live_world(replay, record.world);
    if (record.type == RECORD_COMMAND && played)
        return dump_command(&dumping->dump, record.world, played->world, record.content);
    int32_t next_frame = replay->frame + 1;
    if (record.type == RECORD_STEPS && played) {
        ByteReader command = record.content;
        log_take_steps(&command);
        if (!dump_command(&dumping->dump, record.world, played->world, command))
            return false;
        basic_end_passage(out, next_frame);
    }
    if (!player_apply_record(replay, record))
        return false;
    switch (record.type) {
    case RECORD_ORIGIN: return write_origin(dumping, record);
    case RECORD_BEGIN: return dumping->built_world == record.world || write_state(dumping, record.world);
    case RECORD_RESTORE: return write_restore(dumping, record);
    case RECORD_SNAPSHOT: write_snapshot(dumping, record); break;
    case RECORD_END:
        basic_write(out, "Print PhysicsWorldHash$(world%d) ; the log has %016" PRIx64 "\nFreePhysicsWorld world%d\n",
                    record.world, log_take_state(&record.content).hash, record.world);
        break;
    default: break;
    }
    return true;
}

static void write_ending(Dumping *dumping) {
    BasicWriter *out = &dumping->dump.out;
    for (int32_t i = 0; i < dumping->replay->worlds.count; i++)
        if (dumping->replay->worlds.items[i]->is_live)
            basic_write(out, "Print PhysicsWorldHash$(world%d)\n", dumping->replay->worlds.items[i]->number);
    basic_write(out, "End\n");
    if (dumping->state_count == 0)
        return;
    basic_write(out, "\n; Loads the saved world that the next Data holds, through a temporary file.\n"
                     "Function LoadState(name$)\n"
                     "    file = WriteFile(name)\n"
                     "    Read count\n"
                     "    For i = 1 To count\n"
                     "        Read word\n"
                     "        WriteInt file, word\n"
                     "    Next\n"
                     "    CloseFile file\n"
                     "    world = LoadPhysicsWorld(name)\n"
                     "    DeleteFile name\n"
                     "    Return world\n"
                     "End Function\n");
}

int replay_dump(Replay *replay) {
    Dumping dumping = {.dump = {.trouble = &replay->trouble}, .replay = replay};
    printf("; A Tumble log of %d frames, as a program.\n", replay->log.length);
    if (!log_is_simulable(&replay->log))
        printf("; The log is from simulation version %u, so under version %d the results will differ.\n",
               (unsigned)replay->log.container.simulation_version, SIMULATION_VERSION);
    // Only which objects there are matters here, and the pose track tells that sooner than simulating would.
    player_follow_track(replay, true);
    Progress progress = progress_begin("Dumping", replay->log.length);
    LogRecord record;
    if (count_restores(&dumping))
        while (player_read_record(replay, &record) && write_record(&dumping, record))
            progress_show(&progress, replay->frame);
    progress_end(&progress);
    if (replay->trouble.kind == TROUBLE_NONE)
        write_ending(&dumping);
    if (!basic_finish(&dumping.dump.out))
        trouble_memory(&replay->trouble);
    KeyMap *maps[] = {&dumping.dump.variables, &dumping.dump.generations, &dumping.restores_left, &dumping.snapshots,
                      &dumping.last_load};
    for (int32_t i = 0; i < COUNT_OF(maps); i++)
        key_map_free(maps[i]);
    return replay->trouble.kind == TROUBLE_NONE ? REPLAY_FINE : replay_report_trouble(replay);
}
