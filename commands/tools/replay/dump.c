// `tumble replay --dump`: the log as a BASIC program. A state that no commands in the log lead to, such as the start of
// a log that began in mid-game, becomes Data that the program unpacks.
#include <inttypes.h>
#include <stdio.h>

#include "commands/tools/history/wording.h"
#include "commands/tools/replay/dump_commands.h"
#include "commands/tools/replay/dump_data.h"
#include "commands/tools/replay/dump_variables.h"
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

static void count_geometry(Dump *dump, ByteReader encoded) {
    LoggedCommand command;
    if (codec_take_command(encoded, &command, dump->trouble))
        dump_count_geometry(dump, &command);
}

// So that only snapshots that are used get made, and each snapshot and geometry is freed after its last use.
static bool count_uses(Dumping *dumping) {
    LogCursor cursor = {.log = &dumping->replay->log};
    LogRecord record;
    Trouble *trouble = dumping->dump.trouble;
    while (trouble->kind == TROUBLE_NONE && log_cursor_next(&cursor, &record, trouble)) {
        if (record.type == RECORD_COMMAND) {
            count_geometry(&dumping->dump, record.content);
        } else if (record.type == RECORD_ORIGIN) {
            take_bytes(&record.content, sizeof(float) + sizeof(Vec3));
            while (bytes_left(&record.content) > 0)
                count_geometry(&dumping->dump, take_block(&record.content));
        } else if (record.type == RECORD_RESTORE) {
            uint64_t key = snapshot_key(record);
            if (!key_map_set(&dumping->restores_left, key, max_int(key_map_get(&dumping->restores_left, key), 1) + 1))
                trouble_memory(trouble);
        }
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
    PhysicsWorld *world = codec_take_origin(&record.content, trouble);
    if (!world)
        return false;
    write_creation(&dumping->dump.out, record.world, world->pixels_per_metre, world->core->gravity);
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
        Phrase statement = {""};
        phrase_add(&statement, "world%d = UnpackPhysicsWorld(", number);
        basic_write_packed(out, statement.text, written_bytes(&file), ")");
        out->has_failed |= !key_map_set(&dumping->last_load, (uint64_t)number, state);
    }
    byte_writer_free(&file);
    dump_forget_variables(&dumping->dump, number);
    return dumping->dump.trouble->kind == TROUBLE_NONE;
}

static void write_snapshot(Dumping *dumping, LogRecord record) {
    uint64_t key = snapshot_key(record);
    if (!key_map_get(&dumping->restores_left, key))
        return;
    dump_write_batch(&dumping->dump, record.world);
    basic_write(&dumping->dump.out, "snapshot%u_%d = CreatePhysicsSnapshot(world%d)\n", (unsigned)key, record.world,
                record.world);
    dumping->dump.out.has_failed |= !key_map_set(&dumping->snapshots, key, dumping->state_count + 1);
}

static bool write_restore(Dumping *dumping, LogRecord record) {
    BasicWriter *out = &dumping->dump.out;
    uint64_t key = snapshot_key(record);
    dump_write_batch(&dumping->dump, record.world);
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
    dumping->dump.frame = replay->frame + 1;
    if (record.type == RECORD_COMMAND && played)
        return dump_command(&dumping->dump, record.world, played->world, record.content);
    if (record.type == RECORD_STEPS && played) {
        ByteReader command = record.content;
        log_take_steps(&command);
        if (!dump_command(&dumping->dump, record.world, played->world, command))
            return false;
    }
    if (!player_apply_record(replay, record))
        return false;
    switch (record.type) {
    case RECORD_ORIGIN: return write_origin(dumping, record);
    case RECORD_BEGIN: return dumping->built_world == record.world || write_state(dumping, record.world);
    case RECORD_RESTORE: return write_restore(dumping, record);
    case RECORD_SNAPSHOT: write_snapshot(dumping, record); break;
    case RECORD_END:
        dump_write_batch(&dumping->dump, record.world);
        basic_write(out, "Print PhysicsWorldHash$(world%d) ; the log has %016" PRIx64 "\nFreePhysicsWorld world%d\n",
                    record.world, log_take_state(&record.content).hash, record.world);
        break;
    default: break;
    }
    return true;
}

static void write_ending(Dumping *dumping) {
    BasicWriter *out = &dumping->dump.out;
    for (int32_t i = 0; i < dumping->replay->worlds.count; i++) {
        const ReplayWorld *played = dumping->replay->worlds.items[i];
        dump_write_batch(&dumping->dump, played->number);
        if (played->is_live)
            basic_write(out, "Print PhysicsWorldHash$(world%d)\n", played->number);
    }
    basic_write(out, "End\n");
}

static void free_dumping(Dumping *dumping) {
    Dump *dump = &dumping->dump;
    KeyMap *maps[] = {&dump->taken_names,   &dump->names,
                      &dump->assigned,      &dump->generations,
                      &dump->geometry_uses, &dump->geometry_numbers,
                      &dump->batch_places,  &dumping->restores_left,
                      &dumping->snapshots,  &dumping->last_load};
    for (int32_t i = 0; i < COUNT_OF(maps); i++)
        key_map_free(maps[i]);
    for (int32_t i = 0; i < dump->batches.count; i++)
        byte_writer_free(&dump->batches.items[i].commands);
    ARRAY_FREE(&dump->batches);
    byte_writer_free(&dump->name_texts);
    history_free(&dump->history);
}

int replay_dump(Replay *replay) {
    Dumping dumping = {.dump = {.trouble = &replay->trouble}, .replay = replay};
    printf("; A Tumble log of %d frames, as a program.\n", replay->log.length);
    if (!log_is_simulable(&replay->log))
        printf("; The log is from simulation version %u, so under version %d the results will differ.\n",
               (unsigned)replay->log.container.simulation_version, SIMULATION_VERSION);
    dump_reserve_words(&dumping.dump);
    // A body is named after it is made, so the names take a reading of their own. Like that, the dump follows the pose
    // track: only which objects there are matters here.
    bool is_ready = history_read(&dumping.dump.history, replay) && count_uses(&dumping);
    player_rewind(replay);
    Progress progress = progress_begin("Dumping", replay->log.length);
    LogRecord record;
    while (is_ready && basic_fits(&dumping.dump.out) && player_read_record(replay, &record) &&
           write_record(&dumping, record))
        progress_show(&progress, replay->frame);
    progress_end(&progress);
    if (player_is_well(replay) && basic_fits(&dumping.dump.out))
        write_ending(&dumping);
    bool fits = basic_fits(&dumping.dump.out);
    if (!basic_finish(&dumping.dump.out))
        trouble_memory(&replay->trouble);
    free_dumping(&dumping);
    if (!player_is_well(replay))
        return replay_report_trouble(replay);
    if (!fits)
        fprintf(stderr,
                "tumble: even packed, the log is more than a program can hold by frame %d; play it with "
                "OpenPhysicsReplay instead\n",
                replay->frame);
    return fits ? REPLAY_FINE : REPLAY_FAILED;
}
