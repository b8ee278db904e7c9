// Long runs, in which memory must not grow.
#include "commands/replay/recorder.h"
#include "tests/unit/replay/logs.h"
#include "tests/unit/support/heap.h"

#include <stdio.h>
#include <stdlib.h>

enum { LIVE_COUNT = 20 };

static int add_shape(int body, int n) {
    if (n % 16 > 0)
        return n % 2 ? PhysicsBodyBox(body, 0.5f, 0.5f, 0.5f, 200) : PhysicsBodySphere(body, 0.5f, 200);
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < 4; i++)
        AddPhysicsVertex(geometry, i == 1, i == 2, i == 3 ? 0.5f + (float)(n % 100003) * 1e-6f : 0, 0);
    int shape = PhysicsBodyHull(body, geometry, 200);
    FreePhysicsGeometry(geometry);
    return shape;
}

typedef struct {
    int body, shape, joint;
} Thing;

// Replaces the oldest of the things with the nth, and returns the new one.
static Thing replace_thing(int world, Thing things[LIVE_COUNT], int n) {
    Thing *thing = &things[n % LIVE_COUNT];
    if (thing->body)
        FreePhysicsBody(thing->body);
    float x = (float)(n % 7) * 0.6f, y = 1 + (float)(n % 5) * 0.6f, z = (float)(n % 3) * 0.6f;
    *thing = (Thing){.body = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC)};
    PhysicsBodyPosition(thing->body, x, y, z);
    PhysicsBodyName(thing->body, "thing");
    thing->shape = add_shape(thing->body, n);
    if (n % 4 == 1)
        thing->joint = CreatePhysicsBallJoint(things[(n - 1) % LIVE_COUNT].body, thing->body, x, y, z, 1, 0, 0);
    return *thing;
}

static int world_with_floor(void) {
    int world = CreatePhysicsWorld(0, -10, 0);
    PhysicsBodyPlane(CreatePhysicsBody(world, 0, PHYSICS_STATIC));
    return world;
}

// The second runs without ever stepping, as an editor might.
TEST_EACH(ten_million_creates_and_frees_leave_memory_flat_and_no_stale_handle, 2) {
    enum { COUNT = 10 * 1000 * 1000, WARM_UP = COUNT / 20 };
    Thing things[LIVE_COUNT] = {{0}}, *all = calloc(COUNT, sizeof *all);
    int world = world_with_floor();
    int64_t warm = 0;
    ASSERT(all);
    for (int n = 0; n < COUNT; n++) {
        all[n] = replace_thing(world, things, n);
        if (_i == 0 && n % 1000 == 0)
            StepPhysics(world, 1.0f / 60, 1);
        if (n == WARM_UP)
            warm = heap_bytes();
    }
    ASSERT_NO_ERROR();
    int64_t growth = heap_bytes() - warm;
    printf("%d bodies, with shapes and joints: memory grew by %lld bytes\n", COUNT, (long long)growth);
    // So that a stale handle can be named, a byte stays for each 128 that were issued.
    ASSERT(growth < 3 * COUNT / 128);
    for (int n = 0; n < COUNT; n++) {
        bool is_live = n >= COUNT - LIVE_COUNT;
        ASSERT(PhysicsExists(all[n].body) == is_live && PhysicsExists(all[n].shape) == is_live);
        ASSERT(is_live || !PhysicsExists(all[n].joint));
    }
    FreePhysicsWorld(world);
    free(all);
}

TEST(an_hour_of_recorded_play_does_not_grow) {
    enum { MINUTE = 3600, HOUR = 60 * MINUTE };
    Thing things[LIVE_COUNT] = {{0}};
    const char *log = scratch_path("log");
    ASSERT(recorder_begin_run(scratch_path("run"), NULL, NULL, &(Trouble){0}));
    int world = world_with_floor(), snapshot = 0;
    StartPhysicsRecording(world, log);
    PhysicsWorldStepRate(world, 60, 2);
    int64_t start = heap_bytes(), early_peak = 0;
    for (int frame = 0; frame < HOUR; frame++) {
        if (frame % 4 == 0)
            replace_thing(world, things, frame / 4);
        if (frame % 600 == 0)
            snapshot = CreatePhysicsSnapshot(world);
        PhysicsRayCast(world, 1, 9, 1, 0, -10, 0, -1, 0, 0);
        frame % 2 ? StepPhysics(world, 1.0f / 60, 2) : (void)UpdatePhysics(world, 1.0f / 60);
        if (frame % 600 == 2) {
            RestorePhysicsSnapshot(world, snapshot);
            FreePhysicsSnapshot(snapshot);
        }
        if (frame == 10 * MINUTE)
            early_peak = heap_take_peak() - start;
    }
    int64_t late_peak = heap_take_peak() - start;
    printf("Recorded play: memory peaked at %lld bytes in the first ten minutes, and %lld in the other fifty\n",
           (long long)early_peak, (long long)late_peak);
    ASSERT(late_peak < early_peak + early_peak / 20);
    uint64_t hash = hash_of(world);
    FreePhysicsWorld(world);
    ASSERT(recorder_end_run());
    int replay = OpenPhysicsReplay(log);
    SeekPhysicsReplay(replay, HOUR);
    ASSERT_NO_ERROR();
    ASSERT(hash_of(PhysicsReplayWorld(replay, 1)) == hash);
    FreePhysicsReplay(replay);
}
