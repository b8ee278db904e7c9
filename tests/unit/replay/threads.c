// Steps on many threads, and threads on worlds of their own. `make test-threads` runs these under ThreadSanitizer.
#include <pthread.h>

#include "tests/unit/replay/logs.h"
#include "tests/unit/support/physics.h"

enum { SIDE = 14, STEPS = 14 };

static int bumps(void) {
    int geometry = CreatePhysicsGeometry();
    for (int n = 0; n < SIDE * SIDE; n++) {
        int column = n % SIDE, row = n / SIDE;
        AddPhysicsVertex(geometry, (float)column, (float)(n % 3) / 16, (float)row, 0);
    }
    return geometry;
}

// One large island and many small ones, with enough bullets, sensors and joints for each to be shared out.
static int busy_solid_world(void) {
    int world = golden_scenes[GOLDEN_JOINTS].build(), ground = bumps(), last = 0;
    PhysicsBodyHeightfield(body_at(world, PHYSICS_STATIC, vec3(20, 0.1f, 0)), ground, SIDE);
    FreePhysicsGeometry(ground);
    PhysicsShapeWater(PhysicsBodyBox(body_at(world, PHYSICS_STATIC, vec3(27, 1, 7)), SIDE, 2, SIDE, 1), 100, 1);
    for (int n = 0; n < 2 * SIDE * SIDE; n++) {
        int row = n / SIDE % SIDE;
        float x = (float)(20 + n % SIDE), y = n < SIDE * SIDE ? 0.7f : 1.7f;
        int body = body_at(world, PHYSICS_DYNAMIC, vec3(x, y, (float)row));
        PhysicsShapeRestitution(n % 3 ? PhysicsBodyBox(body, 1, 1, 1, 200) : PhysicsBodyCylinder(body, 1, 1, 200),
                                0.3f);
        if (n % SIDE > 0)
            CreatePhysicsBallJoint(last, body, x - 0.5f, y, (float)row, 1, 0, 0);
        last = body;
    }
    for (int n = 0; n < 150; n++) {
        int row = n / 12, bullet = body_at(world, PHYSICS_DYNAMIC, vec3((float)(20 + n % 12), 6, (float)row));
        PhysicsBodySphere(bullet, 0.1f, 1000);
        PhysicsBodyBullet(bullet, true);
        PhysicsBodyVelocity(bullet, 0, -60, 0);
    }
    for (int n = 0; n < 12; n++)
        CreatePhysicsRagdoll(world, -20, 0, (float)n * 3, 0, 1.8f, 70);
    return world;
}

static int busy_planar_world(void) {
    int world = golden_scenes[GOLDEN_PLANAR].build();
    PhysicsBodyRect(CreatePhysicsBody2D(world, 400, 10, PHYSICS_STATIC), 800, 20, 10);
    for (int n = 0; n < 500; n++) {
        int row = n / 25,
            body = CreatePhysicsBody2D(world, (float)(100 + n % 25 * 20), (float)(-10 - row * 20), PHYSICS_DYNAMIC);
        n % 4 ? PhysicsBodyRect(body, 20, 20, 10) : PhysicsBodyCircle(body, 20, 10);
    }
    return world;
}

static uint64_t hash_after_steps(int world, int thread_count) {
    PhysicsWorldThreads(world, thread_count);
    golden_play(world, 0, STEPS);
    uint64_t hash = hash_of(world);
    FreePhysicsWorld(world);
    return hash;
}

TEST_EACH(a_step_on_many_threads_gives_the_same_bits, 2) {
    int world = _i ? busy_planar_world() : busy_solid_world(), copy = CopyPhysicsWorld(world);
    ASSERT(hash_after_steps(world, 6) == hash_after_steps(copy, 1));
    ASSERT_NO_ERROR();
}

typedef struct {
    // These share their geometry with the other thread's. Their ragdolls have entities, which must all stay with one
    // thread, so the other has copies.
    int busy_world, jointed_world;
    const char *log, *save;
    uint64_t hashes[GOLDEN_CROWD + 1];
} Job;

static uint64_t use_files(int world, const Job *job) {
    StartPhysicsRecording(world, job->log);
    int snapshot = CreatePhysicsSnapshot(world);
    golden_play(world, 60, 70);
    RestorePhysicsSnapshot(world, snapshot);
    FreePhysicsSnapshot(snapshot);
    golden_play(world, 60, 70);
    SavePhysicsWorld(world, job->save);
    FreePhysicsWorld(world);
    int replay = OpenPhysicsReplay(job->log), loaded = LoadPhysicsWorld(job->save);
    SeekPhysicsReplay(replay, PhysicsReplayLength(replay));
    ASSERT(hash_of(PhysicsReplayWorld(replay, 1)) == hash_of(loaded));
    FreePhysicsReplay(replay);
    ASSERT_NO_ERROR();
    // Each thread has a message of its own.
    StepPhysics(world, 0.01f, 1);
    ASSERT_CONTAINS(PhysicsError(), "has been freed");
    return hash_after_steps(loaded, 1);
}

static void *do_job(void *argument) {
    Job *job = argument;
    for (int scene = 0; scene < GOLDEN_CROWD; scene++)
        job->hashes[scene] = use_files(scene == GOLDEN_JOINTS ? job->jointed_world : golden_scenes[scene].build(), job);
    job->hashes[GOLDEN_CROWD] = hash_after_steps(job->busy_world, 2);
    return NULL;
}

TEST(two_threads_may_use_two_worlds) {
    expect_errors();
    int busy = busy_solid_world(), jointed = golden_scenes[GOLDEN_JOINTS].build();
    Job jobs[] = {{CopyPhysicsWorld(busy), CopyPhysicsWorld(jointed), scratch_path("log1"), scratch_path("save1"), {0}},
                  {busy, jointed, scratch_path("log2"), scratch_path("save2"), {0}}};
    pthread_t other;
    ASSERT(pthread_create(&other, NULL, do_job, &jobs[0]) == 0);
    do_job(&jobs[1]);
    ASSERT(pthread_join(other, NULL) == 0);
    ASSERT(memcmp(jobs[0].hashes, jobs[1].hashes, sizeof jobs[0].hashes) == 0);
}
