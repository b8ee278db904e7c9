// Recording and playing through the commands.
#include <stdlib.h>

#include "core/replay/version.h"
#include "tests/unit/replay/logs.h"
#include "tumble/scene.h"

static int add_ball(int world, int entity, float x, const char *name) {
    int body = CreatePhysicsBody(world, entity, PHYSICS_DYNAMIC);
    PhysicsBodySphere(body, 1, 20);
    PhysicsBodyPosition(body, x, 0, 0);
    PhysicsBodyName(body, name);
    return body;
}

// "first" falls from frame 0 and is freed after frame 400. "second" is made after frame 100, and "third" takes the id of
// "first" after frame 450.
static int open_story(void) {
    int world = CreatePhysicsWorld(0, -1, 0), first = add_ball(world, 0, 1, "first");
    StartPhysicsRecording(world, scratch_path("log"));
    for (int frame = 0; frame < 700; frame++) {
        if (frame == 100 || frame == 450)
            add_ball(world, 0, (float)frame, frame == 100 ? "second" : "third");
        if (frame == 400)
            FreePhysicsBody(first);
        StepPhysics(world, 1.0f / 60, 4);
    }
    StopPhysicsRecording(world);
    FreePhysicsWorld(world);
    return OpenPhysicsReplay(scratch_path("log"));
}

TEST(handles_and_attached_entities_survive_seeking) {
    int replay = open_story(), world = PhysicsReplayWorld(replay, 1), ghost = CreatePivot(0);
    int first = FindPhysicsBody(world, "first");
    AttachPhysicsEntity(first, ghost);
    SeekPhysicsReplay(replay, 120);
    int second = FindPhysicsBody(world, "second"), shape = GetPhysicsShape(second, 1);
    ASSERT_NEAR(EntityY(ghost, true), -2, 0.02);
    SeekPhysicsReplay(replay, 700);
    int third = FindPhysicsBody(world, "third");
    ASSERT(!PhysicsExists(first) && third && third != first && FindPhysicsBody(world, "second") == second);
    ASSERT(PhysicsBodyEntity(third) == 0 && EntityPhysicsBody(ghost) == 0);
    SeekPhysicsReplay(replay, 60);
    ASSERT(PhysicsExists(first) && !PhysicsExists(second) && !PhysicsExists(third) && !PhysicsExists(shape));
    ASSERT_NEAR(EntityY(ghost, true), -0.5, 0.01);
    while (PhysicsReplayFrame(replay) < 101)
        StepPhysicsReplay(replay);
    ASSERT(FindPhysicsBody(world, "second") == second && GetPhysicsShape(second, 1) == shape);
    ASSERT(EntityY(ghost, true) == PhysicsBodyY(first));

    PositionEntity(ghost, 9, 9, 9, false);
    FreeEntity(ghost);
    SeekPhysicsReplay(replay, 310);
    ASSERT(PhysicsExists(first) && PhysicsBodyEntity(first) == 0 && PhysicsReplayDivergence(replay) == 0);
    FreePhysicsReplay(replay);
    ASSERT(!PhysicsExists(world) && !PhysicsExists(first) && !PhysicsExists(replay));
    ASSERT_NO_ERROR();
}

TEST(a_replay_keeps_time_and_stops_at_its_end) {
    int replay = open_story(), ghost = CreatePivot(0), steps = 0;
    int first = FindPhysicsBody(PhysicsReplayWorld(replay, 1), "first");
    AttachPhysicsEntity(first, ghost);
    for (int call = 0; call < 120; call++)
        ck_assert_int_eq(UpdatePhysicsReplay(replay, 1.0f / 60), 1);
    for (int call = 0; call < 145; call++) {
        float before = EntityY(ghost, true);
        steps += UpdatePhysicsReplay(replay, 1.0f / 144);
        ASSERT_NEAR(before - EntityY(ghost, true), 2.5 / 144, 0.6 / 144);
    }
    ck_assert_int_eq(steps, 60);
    ck_assert_int_eq(UpdatePhysicsReplay(replay, 100), 700 - 180);
    ASSERT(StepPhysicsReplay(replay) == 0 && PhysicsReplayFrame(replay) == 700);
    FreePhysicsReplay(replay);
}

TEST(mistakes_are_explained) {
    int replay = open_story(), world = PhysicsReplayWorld(replay, 1), live = CreatePhysicsWorld(0, 0, 0);
    expect_errors();
    PhysicsBodyVelocity(GetPhysicsBody(world, 1), 1, 0, 0);
    ASSERT_CONTAINS(PhysicsError(), "CopyPhysicsWorld");
    FreePhysicsWorld(world);
    ASSERT_CONTAINS(PhysicsError(), "FreePhysicsReplay");
    SeekPhysicsReplay(replay, 701);
    ASSERT_CONTAINS(PhysicsError(), "frame must be between 0 and 700");
    ASSERT(!PhysicsReplayWorld(replay, 2));
    ASSERT_CONTAINS(PhysicsError(), "index must be between 1 and 1");
    StartPhysicsRecording(live, scratch_path("no/such/folder"));
    ASSERT_CONTAINS(PhysicsError(), "cannot be written: No such file");
    StartPhysicsRecording(live, "");
    ASSERT_CONTAINS(PhysicsError(), "file is empty");
    // Recording over a log that is being played, as a game does with its best lap, leaves the replay whole.
    StartPhysicsRecording(live, scratch_path("log"));
    SeekPhysicsReplay(replay, 700);
    ASSERT_NO_ERROR();
    StartPhysicsRecording(live, scratch_path("other"));
    ASSERT_CONTAINS(PhysicsError(), "call StopPhysicsRecording first");
    int second = CreatePhysicsWorld(0, 0, 0);
    StartPhysicsRecording(second, scratch_path("./log"));
    ASSERT_CONTAINS(PhysicsError(), "already holds a log that is being recorded");
    FreePhysicsWorld(second);
    FreePhysicsWorld(live);
    FreePhysicsReplay(replay);
}

TEST_EACH(a_log_is_taken_over_at_any_frame, GOLDEN_CROWD) {
    uint64_t hashes[101];
    int replay = OpenPhysicsReplay(record_scene(_i, 100, hashes));
    SeekPhysicsReplay(replay, 47);
    int world = CopyPhysicsWorld(PhysicsReplayWorld(replay, 1));
    FreePhysicsReplay(replay);
    golden_play(world, 47, 100);
    ASSERT(hash_of(world) == hashes[100]);
    FreePhysicsWorld(world);
}

static void assert_looks_alike(int seen, int exact, bool is_planar) {
    double millimetre = is_planar ? 0.05 : 0.001;
    ck_assert_int_eq(CountPhysicsBodies(seen), CountPhysicsBodies(exact));
    ck_assert_int_eq(CountPhysicsJoints(seen), CountPhysicsJoints(exact));
    ck_assert_int_eq(CountPhysicsEvents(seen), CountPhysicsEvents(exact));
    for (int i = 1; i <= CountPhysicsEvents(exact); i++)
        ASSERT(PhysicsEventType(seen, i) == PhysicsEventType(exact, i) &&
               PhysicsExists(PhysicsEventBodyB(seen, i)) >= PhysicsExists(PhysicsEventBodyB(exact, i)));
    for (int i = 1; i <= CountPhysicsBodies(exact); i++) {
        int ours = GetPhysicsBody(seen, i), theirs = GetPhysicsBody(exact, i);
        ASSERT_NEAR(PhysicsBodyX(ours), PhysicsBodyX(theirs), millimetre);
        ASSERT_NEAR(PhysicsBodyY(ours), PhysicsBodyY(theirs), millimetre);
        ASSERT_NEAR(PhysicsBodyZ(ours), PhysicsBodyZ(theirs), millimetre);
        // A tenth of a degree, 100 units out.
        ASSERT_NEAR(PhysicsBodyPointY(ours, 100, 0, 0), PhysicsBodyPointY(theirs, 100, 0, 0), 0.175 + millimetre);
        ASSERT_NEAR(PhysicsBodyPointX(ours, 0, 100, 0), PhysicsBodyPointX(theirs, 0, 100, 0), 0.175 + millimetre);
    }
}

TEST_EACH(another_simulation_version_plays_the_pose_track, GOLDEN_CROWD) {
    enum { STEPS = 330, KEYFRAME = 301 };
    const char *log = record_scene(_i, STEPS, NULL);
    expect_errors();
    int seen = OpenPhysicsReplay(rewrite_file(log, CONTAINER_LOG, SIMULATION_VERSION + 1, NULL, NULL));
    ASSERT_CONTAINS(PhysicsError(), "plays from its pose track");
    ck_assert_int_eq(PhysicsReplayDivergence(seen), -1);
    int exact = OpenPhysicsReplay(log), seen_world = PhysicsReplayWorld(seen, 1);
    while (StepPhysicsReplay(exact)) {
        ASSERT(StepPhysicsReplay(seen));
        assert_looks_alike(seen_world, PhysicsReplayWorld(exact, 1), golden_is_planar(_i));
    }
    int taken_over = CopyPhysicsWorld(seen_world);
    SeekPhysicsReplay(exact, KEYFRAME);
    for (int i = 1; i <= CountPhysicsBodies(taken_over); i++)
        ASSERT(PhysicsBodyY(GetPhysicsBody(taken_over, i)) ==
               PhysicsBodyY(GetPhysicsBody(PhysicsReplayWorld(exact, 1), i)));
    SeekPhysicsReplay(seen, 30);
    SeekPhysicsReplay(exact, 30);
    assert_looks_alike(seen_world, PhysicsReplayWorld(exact, 1), golden_is_planar(_i));
    golden_play(taken_over, KEYFRAME, STEPS);
    ASSERT_NO_ERROR();
    FreePhysicsWorld(taken_over);
    FreePhysicsReplay(seen);
    FreePhysicsReplay(exact);
}

TEST(a_level_is_stored_once_however_many_keyframes_there_are) {
    size_t sizes[2];
    for (int pass = 0; pass < 2; pass++) {
        int world = CreatePhysicsWorld(0, 0, 0), geometry = CreatePhysicsGeometry();
        TestRandom random = {1};
        for (int i = 0; i < 100 * 100; i++) {
            int row = i / 100;
            AddPhysicsVertex(geometry, (float)(i % 100), test_random_float(&random, 0, 1), (float)row, 0);
        }
        PhysicsBodyHeightfield(CreatePhysicsBody(world, 0, PHYSICS_STATIC), geometry, 100);
        FreePhysicsGeometry(geometry);
        StepPhysics(world, 1.0f / 60, 4);
        StartPhysicsRecording(world, scratch_path("log"));
        for (int step = 0; step < 2000 * pass; step++)
            StepPhysics(world, 1.0f / 60, 4);
        FreePhysicsWorld(world);
        read_whole_file(scratch_path("log"), &sizes[pass]);
    }
    ASSERT_THAT(sizes[0] > 30000 && sizes[1] < sizes[0] + 20000, "%zu and %zu bytes", sizes[0], sizes[1]);
}

// In each frame it goes back five, as a network game does, and one of the two futures has a body more.
static size_t record_rollback(int world, bool rolls_back, uint64_t *last_hash) {
    enum { DEPTH = 5, FRAMES = 70 };
    int snapshots[FRAMES];
    StartPhysicsRecording(world, scratch_path("log"));
    for (int frame = 0; frame < FRAMES; frame++) {
        int from = frame >= DEPTH ? frame - DEPTH : frame;
        if (from < frame && rolls_back)
            RestorePhysicsSnapshot(world, snapshots[from]);
        for (int again = from; again <= frame; again++) {
            if (again < frame)
                FreePhysicsSnapshot(snapshots[again]);
            snapshots[again] = CreatePhysicsSnapshot(world);
            if (frame % 20 == 9 && again == frame)
                PhysicsBodyName(CreatePhysicsBody(world, 0, PHYSICS_STATIC), "undone");
            StepPhysics(world, 1.0f / 60, 4);
        }
    }
    *last_hash = hash_of(world);
    FreePhysicsWorld(world);
    for (int frame = 0; frame < FRAMES; frame++)
        FreePhysicsSnapshot(snapshots[frame]);
    size_t size;
    read_whole_file(scratch_path("log"), &size);
    return size;
}

TEST(rolling_back_in_every_frame_keeps_a_log_small_and_exact) {
    uint64_t hash;
    size_t plain = record_rollback(golden_scenes[GOLDEN_PLANAR].build(), false, &hash);
    size_t rolled = record_rollback(golden_scenes[GOLDEN_PLANAR].build(), true, &hash);
    ASSERT_THAT(rolled < 2 * plain, "%zu bytes against %zu", rolled, plain);
    expect_errors();
    int exact = OpenPhysicsReplay(scratch_path("log"));
    int seen = OpenPhysicsReplay(rewrite_file(scratch_path("log"), CONTAINER_LOG, SIMULATION_VERSION + 1, NULL, NULL));
    PhysicsError();
    int world = PhysicsReplayWorld(exact, 1), floor = FindPhysicsBody(world, "floor");
    while (StepPhysicsReplay(exact)) {
        ASSERT(StepPhysicsReplay(seen));
        assert_looks_alike(PhysicsReplayWorld(seen, 1), world, true);
    }
    SeekPhysicsReplay(exact, 100);
    SeekPhysicsReplay(exact, PhysicsReplayLength(exact));
    ASSERT(hash_of(world) == hash && PhysicsReplayDivergence(exact) == 0 && PhysicsExists(floor));
    FreePhysicsReplay(exact);
    FreePhysicsReplay(seen);
    ASSERT_NO_ERROR();
    ProgramRun dump = run_shell("$TUMBLE replay %s --dump", scratch_path("log"));
    ck_assert_uint_eq(strtoull(run_basic(dump.out, "").out, NULL, 16), hash);
}
