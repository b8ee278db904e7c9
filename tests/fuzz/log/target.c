// Plays, seeks and takes over a log as a program would, or hands it to one of the jobs of `tumble replay`.
#include "commands/tools/replay/jobs.h"
#include "tests/fuzz/files/exercise.h"
#include "tumble/physics.h"

// A longer log only takes longer.
enum { FRAME_LIMIT = 24 };

static void take_over(int replay, uint64_t script_seed) {
    int count = CountPhysicsReplayWorlds(replay), world = count > 0 ? PhysicsReplayWorld(replay, count) : 0;
    int copy = world ? CopyPhysicsWorld(world) : 0;
    if (!copy)
        return;
    inspect_world(world);
    exercise_world(copy, script_seed);
    FreePhysicsWorld(copy);
}

static void play(const char *path, uint64_t script_seed) {
    int replay = OpenPhysicsReplay(path);
    if (!replay)
        return;
    int world = PhysicsReplayWorld(replay, 1);
    while (PhysicsReplayFrame(replay) < FRAME_LIMIT && StepPhysicsReplay(replay)) {
    }
    if (world)
        inspect_world(world);
    SeekPhysicsReplay(replay, (int)(script_seed % 3));
    UpdatePhysicsReplay(replay, 0.02f);
    if (script_seed % 2)
        take_over(replay, script_seed);
    FreePhysicsReplay(replay);
}

static int list_events(Replay *replay) {
    return replay_explain(replay, (Extract){.first_frame = -1, .last_frame = -1, .lists_events = true});
}

static int describe_body(Replay *replay) {
    return replay_explain(replay, (Extract){.first_frame = -1, .last_frame = -1, .body = "2"});
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static int (*const jobs[])(Replay *) = {replay_dump, replay_print_info, replay_verify, list_events, describe_body};
    PhysicsErrorMode(2);
    const char *path = input_as_file(bytes, size);
    uint64_t script_seed = script_seed_of(bytes, size), job = script_seed / 6 % 8;
    if (job < 3) {
        play(path, script_seed);
        return 0;
    }
    Replay *replay = replay_open_for_cli(path);
    if (!replay)
        return 0;
    if (replay->log.length <= FRAME_LIMIT)
        jobs[job - 3](replay);
    player_free(replay);
    return 0;
}
