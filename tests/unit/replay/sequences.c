// Random sequences over the whole command set record, verify, seek, roll back, copy and load to the same hashes.
#include "commands/graphics/session.h"
#include "tests/unit/replay/logs.h"
#include "tests/unit/replay/script.h"

#include <stdlib.h>

enum { ROUNDS = 200, CALLS_A_ROUND = 3, FRAME_LIMIT = 1000, SEEDS = 8 };

// TUMBLE_TEST_SEED moves every sequence to other seeds.
static Script begin(int number, bool uses_entities) {
    const char *first = getenv("TUMBLE_TEST_SEED");
    return script_begin((uint64_t)number + (first ? (uint64_t)strtol(first, NULL, 10) * 100 : 0), number % 2,
                        uses_entities);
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

static void play_round(Script *script, History *history) {
    const char *calls[CALLS_A_ROUND];
    for (int i = 0; i < CALLS_A_ROUND; i++) {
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
    Script script = begin(_i, true);
    for (int round = 0; round < _i / 2 * 15; round++)
        play_round(&script, NULL);
    int snapshot = CreatePhysicsSnapshot(script.world);
    StartPhysicsRecording(script.world, scratch_path("log"));
    history.hashes[0] = hash_of(script.world);
    history.is_known[0] = true;
    for (int round = 0; round < ROUNDS || history.length < 320; round++) {
        if (round % 90 == 40)
            RestorePhysicsSnapshot(script.world, snapshot);
        if (round % 90 == 20 + _i % 3 * 20) {
            FreePhysicsSnapshot(snapshot);
            snapshot = CreatePhysicsSnapshot(script.world);
        }
        play_round(&script, &history);
    }
    FreePhysicsSnapshot(snapshot);
    FreePhysicsWorld(script.world);
    int replay = OpenPhysicsReplay(scratch_path("log"));
    ck_assert_int_eq(PhysicsReplayLength(replay), history.length);
    do
        assert_frame(replay, &history, "played");
    while (StepPhysicsReplay(replay));
    for (int seek = 0; seek < 4; seek++) {
        SeekPhysicsReplay(replay, seek ? test_random_int(&script.random, 0, history.length) : history.length - 5);
        assert_frame(replay, &history, "sought");
    }
    ck_assert_int_eq(PhysicsReplayDivergence(replay), 0);
    FreePhysicsReplay(replay);
    session_end();
}

static uint64_t hash_after(Script script, int world, int rounds) {
    script.world = world;
    for (int round = 0; round < rounds; round++)
        play_round(&script, NULL);
    return hash_of(world);
}

TEST_EACH(snapshots_copies_and_saved_worlds_carry_on_alike, 4) {
    enum { SPAN = 12 };
    Script script = begin(_i + SEEDS, false);
    for (int pass = 0; pass < 12; pass++) {
        script_call(&script);
        uint64_t before = hash_of(script.world);
        int snapshot = CreatePhysicsSnapshot(script.world), copy = CopyPhysicsWorld(script.world);
        SavePhysicsWorld(script.world, scratch_path("world"));
        int loaded = LoadPhysicsWorld(scratch_path("world"));
        ASSERT_NO_ERROR();
        ASSERT(hash_of(copy) == before && hash_of(loaded) == before);
        uint64_t after = hash_after(script, script.world, SPAN);
        ASSERT(after != before);
        ASSERT_THAT(hash_after(script, copy, SPAN) == after, "the copy differs in pass %d", pass);
        ASSERT_THAT(hash_after(script, loaded, SPAN) == after, "the loaded world differs in pass %d", pass);
        RestorePhysicsSnapshot(script.world, snapshot);
        ASSERT(hash_of(script.world) == before);
        for (int round = 0; round < SPAN; round++)
            play_round(&script, NULL);
        ASSERT_THAT(hash_of(script.world) == after, "the restored world differs in pass %d", pass);
        FreePhysicsSnapshot(snapshot);
        FreePhysicsWorld(copy);
        FreePhysicsWorld(loaded);
    }
    FreePhysicsWorld(script.world);
}

static int32_t place_of(const CommandInfo *command) {
    int32_t place = 0;
    while (all_commands[place] != command)
        place++;
    return place;
}

static const CommandInfo *first_uncalled(const int *successes) {
    for (int32_t i = 0; i < all_command_count; i++)
        if (!successes[i] && all_commands[i]->log_number && script_has_command(all_commands[i]))
            return all_commands[i];
    return NULL;
}

TEST(only_commands_that_are_declared_to_change_a_world_change_its_hash) {
    int *successes = calloc((size_t)all_command_count, sizeof *successes);
    // Each new command reshuffles the scripts, so how many it takes to call them all is a matter of luck.
    for (int number = 0; number < 4 || (number < 24 && first_uncalled(successes)); number++) {
        Script script = script_begin((uint64_t)number, number % 2, true);
        uint64_t hash = hash_of(script.world);
        for (int call = 0; call < 1500; call++) {
            int body_count = CountPhysicsBodies(script.world);
            script_call(&script);
            const CommandInfo *command = script.last_command;
            successes[place_of(command)] += script.was_done;
            bool may_change = script.was_done && (command->changes_world || command->library == LIBRARY_SCENE);
            bool made_ragdoll = strstr(command->name, "Ragdoll") && CountPhysicsBodies(script.world) != body_count;
            uint64_t after = hash_of(script.world);
            ASSERT_THAT(may_change || made_ragdoll || after == hash, "%s changed the hash%s", command->name,
                        script.was_done ? "" : ", though it was refused");
            hash = call % 20 == 0 && script_step(&script) >= 0 ? hash_of(script.world) : after;
        }
        FreePhysicsWorld(script.world);
        session_end();
    }
    const CommandInfo *uncalled = first_uncalled(successes);
    ASSERT_THAT(!uncalled, "no script managed to call %s", uncalled->name);
    free(successes);
}

TEST_EACH(a_dump_runs_to_the_same_hash, 4) {
    Script script = begin(_i + 2 * SEEDS, true);
    // The first two begin before the first step, and the others in mid-game.
    for (int call = 0; call < 20; call++)
        script_call(&script);
    for (int round = 0; round < _i / 2 * 30; round++)
        play_round(&script, NULL);
    int snapshots[] = {CreatePhysicsSnapshot(script.world), 0};
    StartPhysicsRecording(script.world, scratch_path("log"));
    for (int round = 0; round < 150; round++) {
        if (round == 50)
            snapshots[1] = CreatePhysicsSnapshot(script.world);
        if (round == 80 || round == 110 || (round == 20 && _i == 3))
            RestorePhysicsSnapshot(script.world, snapshots[round > 50]);
        play_round(&script, NULL);
    }
    const char *hash = test_format("%s\n", PhysicsWorldHash(script.world));
    FreePhysicsSnapshot(snapshots[0]);
    FreePhysicsSnapshot(snapshots[1]);
    FreePhysicsWorld(script.world);
    session_end();

    ProgramRun dump = run_shell("$TUMBLE replay %s --dump", scratch_path("log"));
    ASSERT_THAT(dump.status == 0, "%s", dump.err);
    ck_assert_int_eq(strstr(dump.out, "UnpackPhysicsWorld") != NULL, _i >= 2);
    ProgramRun run = run_basic(dump.out, "");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ck_assert_str_eq(run.out, hash);
}
