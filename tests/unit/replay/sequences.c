// Random sequences over the whole command set record, verify, seek, roll back, copy and load to the same hashes. Each
// holds a tour, and so every recorded command.
#include "commands/graphics/session.h"
#include "commands/replay/command_codec.h"
#include "core/base/simd.h"
#include "core/replay/log_reader.h"
#include "core/replay/version.h"
#include "tests/unit/replay/logs.h"
#include "tests/unit/replay/tour.h"

#include <stdlib.h>

enum { CALLS_A_ROUND = 3, FRAME_LIMIT = 1000, SEEDS = 8 };

// TUMBLE_TEST_SEED moves every sequence to other seeds.
static Tour begin(int number, bool uses_entities) {
    const char *first = getenv("TUMBLE_TEST_SEED");
    uint64_t seed = (uint64_t)number + (first ? (uint64_t)strtol(first, NULL, 10) * 100 : 0);
    return tour_begin(script_begin(seed, number % 2, uses_entities));
}

typedef struct {
    int length;
    uint64_t hashes[FRAME_LIMIT];
    bool is_known[FRAME_LIMIT]; // a program cannot see between the steps of an update
    const char *calls[FRAME_LIMIT][CALLS_A_ROUND];
} History;

// A file could not hold such a world.
static void assert_finite(const Script *script) {
    for (int i = 1; i <= CountPhysicsJoints(script->world); i++) {
        int joint = GetPhysicsJoint(script->world, i);
        ASSERT_THAT(isfinite(PhysicsJointForceX(joint)), "a joint of type %d has no finite force",
                    PhysicsJointType(joint));
    }
}

static void play_round(Tour *tour, History *history) {
    Script *script = &tour->script;
    const char *calls[CALLS_A_ROUND];
    for (int i = 0; i < CALLS_A_ROUND; i++) {
        if (i == 0)
            tour_call(tour);
        else
            script_call(script);
        calls[i] = script->last_command->name;
    }
    int steps = script_step(script);
    assert_finite(script);
    if (!history || steps == 0)
        return;
    history->length += steps;
    ASSERT(history->length < FRAME_LIMIT);
    history->hashes[history->length] = hash_of(script->world);
    history->is_known[history->length] = true;
    memcpy(history->calls[history->length], calls, sizeof calls);
}

static void assert_frame(int replay, const History *history, const char *how) {
    int frame = PhysicsReplayFrame(replay);
    const char *const *calls = history->calls[frame];
    ASSERT_NO_ERROR();
    ASSERT_THAT(!history->is_known[frame] || hash_of(PhysicsReplayWorld(replay, 1)) == history->hashes[frame],
                "frame %d differs when %s, after %s, %s and %s", frame, how, calls[0], calls[1], calls[2]);
}

// So a command that changes the hash and is not recorded fails here.
TEST_EACH(logs_verify_and_seek, 6) {
    static History history;
    Tour tour = begin(_i, true);
    int world = tour.script.world;
    for (int round = 0; round < _i / 2 * 15; round++)
        play_round(&tour, NULL);
    tour.called = 0;
    int snapshot = CreatePhysicsSnapshot(world);
    StartPhysicsRecording(world, scratch_path("log"));
    history.hashes[0] = hash_of(world);
    history.is_known[0] = true;
    for (int round = 0; !tour_is_over(&tour) || history.length < 320; round++) {
        if (round % 90 == 40)
            RestorePhysicsSnapshot(world, snapshot);
        if (round % 90 == 20 + _i % 3 * 20) {
            FreePhysicsSnapshot(snapshot);
            snapshot = CreatePhysicsSnapshot(world);
        }
        play_round(&tour, &history);
    }
    FreePhysicsSnapshot(snapshot);
    FreePhysicsWorld(world);
    int replay = OpenPhysicsReplay(scratch_path("log"));
    ck_assert_int_eq(PhysicsReplayLength(replay), history.length);
    do
        assert_frame(replay, &history, "played");
    while (StepPhysicsReplay(replay));
    for (int seek = 0; seek < 4; seek++) {
        SeekPhysicsReplay(replay, seek ? test_random_int(&tour.script.random, 0, history.length) : history.length - 5);
        assert_frame(replay, &history, "sought");
    }
    ck_assert_int_eq(PhysicsReplayDivergence(replay), 0);
    FreePhysicsReplay(replay);
    session_end();
}

static uint64_t hash_after(Tour tour, int world, int rounds) {
    tour.script.world = world;
    for (int round = 0; round < rounds; round++)
        play_round(&tour, NULL);
    return hash_of(world);
}

TEST_EACH(snapshots_copies_and_saved_worlds_carry_on_alike, 4) {
    enum { SPAN = 12 };
    Tour tour = begin(_i + SEEDS, false);
    int world = tour.script.world;
    for (int pass = 0; !tour_is_over(&tour); pass++) {
        script_call(&tour.script);
        uint64_t before = hash_of(world);
        int snapshot = CreatePhysicsSnapshot(world), copy = CopyPhysicsWorld(world);
        SavePhysicsWorld(world, scratch_path("world"));
        int loaded = LoadPhysicsWorld(scratch_path("world"));
        ASSERT_NO_ERROR();
        ASSERT(hash_of(copy) == before && hash_of(loaded) == before);
        uint64_t after = hash_after(tour, world, SPAN);
        ASSERT(after != before);
        ASSERT_THAT(hash_after(tour, copy, SPAN) == after, "the copy differs in pass %d", pass);
        ASSERT_THAT(hash_after(tour, loaded, SPAN) == after, "the loaded world differs in pass %d", pass);
        RestorePhysicsSnapshot(world, snapshot);
        ASSERT(hash_of(world) == before);
        for (int round = 0; round < SPAN; round++)
            play_round(&tour, NULL);
        ASSERT_THAT(hash_of(world) == after, "the restored world differs in pass %d", pass);
        FreePhysicsSnapshot(snapshot);
        FreePhysicsWorld(copy);
        FreePhysicsWorld(loaded);
    }
    FreePhysicsWorld(world);
}

TEST_EACH(only_commands_that_are_declared_to_change_a_world_change_its_hash, 4) {
    Tour tour = begin(_i + 3 * SEEDS, true);
    Script *script = &tour.script;
    for (int call = 1; !tour_is_over(&tour); call++) {
        if (call % 8 == 0)
            tour_call(&tour);
        if (call % 20 == 0)
            script_step(script);
        uint64_t hash = hash_of(script->world);
        int body_count = CountPhysicsBodies(script->world);
        script_call(script);
        const CommandInfo *command = script->last_command;
        bool may_change = script->was_done && (command->changes_world || command->library == LIBRARY_SCENE);
        bool made_ragdoll = strstr(command->name, "Ragdoll") && CountPhysicsBodies(script->world) != body_count;
        ASSERT_THAT(may_change || made_ragdoll || hash_of(script->world) == hash, "%s changed the hash%s",
                    command->name, script->was_done ? "" : ", though it was refused");
    }
    FreePhysicsWorld(script->world);
    session_end();
}

TEST_EACH(a_dump_runs_to_the_same_hash, 4) {
    Tour tour = begin(_i + 2 * SEEDS, true);
    int world = tour.script.world;
    // The first two begin before the first step, and the others in mid-game.
    for (int call = 0; call < 20; call++)
        script_call(&tour.script);
    for (int round = 0; round < _i / 2 * 30; round++)
        play_round(&tour, NULL);
    tour.called = 0;
    int snapshots[] = {CreatePhysicsSnapshot(world), 0};
    StartPhysicsRecording(world, scratch_path("log"));
    for (int round = 0; !tour_is_over(&tour); round++) {
        if (round == 50)
            snapshots[1] = CreatePhysicsSnapshot(world);
        if (round == 80 || round == 110 || (round == 20 && _i == 3))
            RestorePhysicsSnapshot(world, snapshots[round > 50]);
        play_round(&tour, NULL);
    }
    const char *hash = test_format("%s\n", PhysicsWorldHash(world));
    FreePhysicsSnapshot(snapshots[0]);
    FreePhysicsSnapshot(snapshots[1]);
    FreePhysicsWorld(world);
    session_end();

    ProgramRun dump = run_shell("$TUMBLE replay %s --dump", scratch_path("log"));
    ASSERT_THAT(dump.status == 0, "%s", dump.err);
    ck_assert_int_eq(strstr(dump.out, "UnpackPhysicsWorld") != NULL, _i >= 2);
    ProgramRun run = run_basic(dump.out, "");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ck_assert_str_eq(run.out, hash);
}

// Any seed may come to need them.
TEST_EACH(every_recorded_command_takes_plain_arguments, 2) {
    Tour tour = begin(_i, false);
    for (int i = 0; i < tour.count; i++)
        tour_call_plainly(&tour.script, tour.commands[i]);
    ASSERT_NO_ERROR();
    FreePhysicsWorld(tour.script.world);
}

static void mark_logged_commands(const char *path, bool *is_logged) {
    Log log;
    Trouble trouble = {0};
    ASSERT(log_open(&log, path, &trouble));
    LogCursor cursor = {.log = &log};
    for (LogRecord record; log_cursor_next(&cursor, &record, &trouble);) {
        if (record.type == RECORD_STEPS)
            log_take_steps(&record.content);
        else if (record.type != RECORD_COMMAND)
            continue;
        LoggedCommand command;
        ASSERT(codec_take_command(record.content, &command, &trouble));
        for (int32_t i = 0; i < logged_command_count; i++)
            is_logged[i] |= logged_commands[i] == command.info;
    }
    log_cursor_free(&cursor);
    log_close(&log);
}

// Returns the hash of its last frame. `divergence` is -1 for one that is played from its pose track.
static uint64_t play_through(const char *log, int threads, int divergence) {
    int replay = OpenPhysicsReplay(log), world = PhysicsReplayWorld(replay, 1);
    PhysicsError();
    PhysicsWorldThreads(world, threads);
    while (StepPhysicsReplay(replay)) {
    }
    ASSERT_NO_ERROR();
    ck_assert_int_eq(PhysicsReplayFrame(replay), PhysicsReplayLength(replay));
    ck_assert_int_eq(PhysicsReplayDivergence(replay), divergence);
    uint64_t hash = hash_of(world);
    FreePhysicsReplay(replay);
    return hash;
}

// golden.c keeps such logs, for other compilers and systems to play.
TEST(two_tours_log_every_recorded_command_and_play_alike_on_each_path) {
    bool is_logged[TOUR_COMMAND_LIMIT] = {false};
    for (int is_planar = 0; is_planar < 2; is_planar++) {
        const char *log = scratch_path("log");
        Script script = begin(4 * SEEDS + is_planar, false).script;
        tour_record(script, log, 60);
        uint64_t hash = hash_of(script.world);
        FreePhysicsWorld(script.world);
        mark_logged_commands(log, is_logged);
        for (SimdPath path = 0; path < SIMD_PATH_COUNT; path++) {
            setenv("TUMBLE_SIMD", simd_path_name(path), 1);
            ASSERT(!simd_is_supported(path) || play_through(log, 1 + (int)path, 0) == hash);
        }
        unsetenv("TUMBLE_SIMD");
        play_through(rewrite_file(log, CONTAINER_LOG, SIMULATION_VERSION + 1, NULL, NULL), 1, -1);
    }
    for (int32_t i = 0; i < logged_command_count; i++)
        ASSERT_THAT(is_logged[i], "no tour logged %s", logged_commands[i]->name);
}
