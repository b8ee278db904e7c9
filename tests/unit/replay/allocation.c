// Each allocation of a scripted scene fails in turn. The command must then do its work all the same, or be refused,
// change nothing and work when it is tried again, or leave a world that refuses further use. Nothing may leak.
#include <stdio.h>

#include "commands/command.h"
#include "tests/unit/replay/logs.h"
#include "tests/unit/support/heap.h"
#include "tumble/scene.h"

enum { COMMAND_LIMIT = 400 };

typedef struct {
    uint64_t hash;
    int32_t handle_count;
} Fingerprint;

typedef enum { UNTROUBLED, ABSORBED, UNCHANGED, BROKEN, LOG_ENDED, OUTCOME_COUNT } Outcome;

typedef struct {
    int world, loaded, copy, replay, snapshot, geometry, material, ragdoll, entity;
    int64_t requests_to_failure; // counting those inside TRY alone; 0 for none
    int64_t requests_before;
    int32_t command;
    Outcome outcome;
    int32_t older_handles[KIND_COUNT]; // all of this trial's are above these
} Trial;

static Trial trial;
// Before each command, in a trial without a failure.
static Fingerprint expected[COMMAND_LIMIT];
static bool is_learning;
static const char *log_path, *save_path;

static int32_t count_handles(void) {
    int32_t count = 0;
    for (int32_t kind = 1; kind < KIND_COUNT; kind++)
        for (int32_t handle = trial.older_handles[kind]; (handle = handle_next(kind, handle)) != 0;)
            count++;
    return count;
}

static Fingerprint fingerprint(void) {
    return (Fingerprint){trial.world ? hash_of(trial.world) : 0, count_handles()};
}

static void assert_as_before(int32_t command, const char *text) {
    Fingerprint found = fingerprint();
    ASSERT_THAT(found.hash == expected[command].hash, "a failure in %s left the wrong world", text);
    ASSERT_THAT(found.handle_count == expected[command].handle_count, "a failure in %s left the wrong handles", text);
}

static void begin_command(void) {
    trial.requests_before = memory_request_count();
    memory_fail_request(trial.requests_to_failure);
}

static bool is_broken(int world) {
    CountPhysicsBodies(world);
    return strstr(PhysicsError(), "its world ran out of memory; free it") != NULL;
}

static Outcome judge_failure(const char *text) {
    char message[256];
    snprintf(message, sizeof message, "%s", PhysicsError());
    if (!message[0])
        return ABSORBED;
    ASSERT_THAT(strstr(message, "memory"), "a failure in %s says: %s", text, message);
    if (is_broken(trial.world))
        return BROKEN;
    bool has_log_ended = strstr(message, "the log ends here");
    // A replay that fails on its way is at some frame between, so its handles are another matter.
    if (!trial.replay)
        assert_as_before(trial.command + has_log_ended, text);
    return has_log_ended ? LOG_ENDED : UNCHANGED;
}

// Returns whether to try the command again.
static bool end_command(const char *text) {
    memory_fail_request(0);
    int64_t requests = memory_request_count() - trial.requests_before;
    if (trial.requests_to_failure > 0 && requests >= trial.requests_to_failure) {
        trial.requests_to_failure = 0;
        trial.outcome = judge_failure(text);
        if (trial.outcome == UNCHANGED)
            return true;
    } else {
        trial.requests_to_failure -= trial.requests_to_failure > 0 ? requests : 0;
        const char *message = PhysicsError();
        ASSERT_THAT(!message[0], "%s says: %s", text, message);
    }
    ASSERT(++trial.command < COMMAND_LIMIT);
    if (is_learning)
        expected[trial.command] = fingerprint();
    else if (trial.outcome == UNCHANGED || trial.outcome == ABSORBED)
        assert_as_before(trial.command, text);
    return false;
}

static bool is_over(void) {
    return trial.outcome != UNTROUBLED;
}

#define TRY(command)                                                                                                   \
    for (bool is_due = !is_over(); is_due; is_due = end_command(#command))                                             \
    begin_command(), (command)

static int new_body(int type, float x, float y) {
    int body = 0;
    TRY(body = CreatePhysicsBody(trial.world, 0, type));
    TRY(PhysicsBodyPosition(body, x, y, 0));
    return body;
}

static void new_geometry(const float (*points)[3], int count, float diameter) {
    if (trial.geometry)
        TRY((FreePhysicsGeometry(trial.geometry), trial.geometry = 0));
    TRY(trial.geometry = CreatePhysicsGeometry());
    for (int i = 0; i < count; i++)
        TRY(AddPhysicsVertex(trial.geometry, points[i][0], points[i][1], points[i][2], diameter));
}

static void add_solids(int bodies[4]) {
    static const float grid[][3] = {{-2, 0, -2}, {2, 0, -2}, {-2, 0.1f, 2}, {2, 0, 2}};
    static const float corners[][3] = {{0, 0, 0}, {0.5f, 0, 0}, {0, 0.5f, 0}, {0, 0, 0.5f}};
    static const int faces[][3] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
    int ground = new_body(PHYSICS_STATIC, 0, 0), shape = 0, walker = 0;
    TRY(PhysicsBodyPlane(ground));
    TRY(shape = PhysicsBodyBox(ground, 2, 2, 2, 1));
    TRY(PhysicsShapeWater(shape, 1000, 1));
    new_geometry(grid, 4, 0);
    TRY(PhysicsBodyHeightfield(ground, trial.geometry, 2));
    new_geometry(corners, 4, 0);
    for (int i = 0; i < 4; i++)
        TRY(AddPhysicsTriangle(trial.geometry, faces[i][0], faces[i][1], faces[i][2]));
    TRY(PhysicsBodyMesh(ground, trial.geometry, 1));
    TRY(PhysicsBodyHull(bodies[0], trial.geometry, 200));
    TRY(PhysicsBodyMesh(bodies[1], trial.geometry, 200));
    new_geometry(corners, 2, 0.3f);
    TRY(PhysicsBodyHull(bodies[2], trial.geometry, 200));
    TRY(AttachPhysicsEntity(bodies[3], trial.entity));
    TRY(PhysicsBodyFit(bodies[3], PHYSICS_BOX, 200));
    TRY(walker = CreatePhysicsCharacter(trial.world, 0, 0.6f, 1.8f));
    TRY(PhysicsBodyPosition(walker, -3, 0.9f, 0));
    TRY(MovePhysicsCharacter(walker, 1, 0));
    TRY(trial.ragdoll = CreatePhysicsRagdoll(trial.world, 9, 0, 0, 0, 1.8f, 70));
    TRY(FreePhysicsRagdoll(trial.ragdoll));
    TRY(CreatePhysicsWheelJoint(bodies[2], bodies[3], 1, 1, 0, 0, 1, 0, 1, 0, 0));
    TRY(PhysicsSphereCast(trial.world, 0, 5, 0, 0, -9, 0, 0.5f, -1, 0, 0));
    TRY(PhysicsBoxOverlap(trial.world, 0, 0, 0, 9, 9, 9, 0, 0, 0, -1, 0, 0));
}

static void add_planars(int bodies[4]) {
    static const float hill[][3] = {{-4, 0.5f, 0}, {0, 0.6f, 0}, {6, 0.5f, 0}};
    static const float arrow[][3] = {{-0.5f, -0.4f, 0}, {0.6f, 0, 0}, {-0.5f, 0.4f, 0}, {-0.2f, 0, 0}};
    int ground = new_body(PHYSICS_STATIC, 0, 0), sensor = 0;
    new_geometry(hill, 3, 0);
    TRY(PhysicsBodyChain(ground, trial.geometry, false, false));
    TRY(sensor = PhysicsBodyCircle(ground, 2, 1));
    TRY(PhysicsShapeSensor(sensor, true));
    new_geometry(arrow, 4, 0);
    TRY(PhysicsBodyPolygon(bodies[0], trial.geometry, 10));
    TRY(PhysicsBodyRect(bodies[1], 1, 1, 10));
    TRY(PhysicsBodyCircle(bodies[2], 1, 10));
    TRY(PhysicsBodyCapsule2D(bodies[3], 0.5f, 1, 10));
    TRY(PhysicsRayCast2D(trial.world, 0, -5, 0, 9, -1, 0, 0));
    TRY(PhysicsCircleOverlap(trial.world, 0, 0, 9, -1, 0, 0));
}

static void join_and_label(const int bodies[4], bool is_planar) {
    int hinge = 0, slider = 0, weld = 0;
    TRY(hinge = CreatePhysicsHingeJoint(0, bodies[0], 0, 0, 0, 0, 0, 1));
    TRY(slider = CreatePhysicsSliderJoint(0, bodies[1], 0, 0, 0, 1, 0, 0));
    TRY(PhysicsHingeJointMotor(hinge, true, 1, 100));
    TRY(CreatePhysicsGearJoint(hinge, slider, 2));
    TRY(weld = CreatePhysicsWeldJoint(bodies[1], bodies[2], 1, 0, 0));
    TRY(PhysicsJointOverload(weld, 0.01f, 0, true));
    TRY(PhysicsJointName(hinge, "crank"));
    TRY(PhysicsBodyName(bodies[0], "first"));
    TRY(PhysicsLayerName(trial.world, 3, "third"));
    TRY(PhysicsBodyIgnore(bodies[0], bodies[3], true));
    TRY(PhysicsBodyBullet(bodies[3], true));
    TRY(PhysicsBodyVelocity(bodies[3], 0, is_planar ? 90 : -90, 0));
    TRY(trial.material = CreatePhysicsMaterial(0.3f, 0.5f));
    TRY(PhysicsShapeMaterial(GetPhysicsShape(bodies[2], 1), trial.material));
}

static void add_softs(const int bodies[4], bool is_planar) {
    int rope = 0, freed = 0;
    TRY(freed = CreatePhysicsRope(trial.world, 0, 3, 0, 1, 3, 0, 0, 0.2f, 1));
    TRY(rope = CreatePhysicsRope(trial.world, 0.9f, 0, 0, 0.9f, 1, 0, 0, 0.2f, 1));
    TRY(PinPhysicsSoft(rope, 1, bodies[1]));
    if (!is_planar)
        TRY(PhysicsSoftEntity(rope));
    TRY(FreePhysicsSoft(freed));
    TRY(CutPhysicsSofts(trial.world, 0, 0.8f, 0, 2, 0.8f, 0, 0));
}

static void play(const int bodies[4]) {
    TRY(StepPhysics(trial.world, 1.0f / 60, 1));
    TRY(trial.snapshot = CreatePhysicsSnapshot(trial.world));
    TRY(PhysicsBodyType(bodies[2], PHYSICS_KINEMATIC));
    TRY(CountPhysicsContacts(bodies[0]));
    TRY(FreePhysicsBody(bodies[0]));
    TRY(RestorePhysicsSnapshot(trial.world, trial.snapshot));
    TRY(FreeEntity(trial.entity));
    TRY(UpdatePhysics(trial.world, 0.02f));
    TRY(CountPhysicsLines(trial.world, PHYSICS_DRAW_JOINTS));
}

// It leaves trial.world as it is.
static void use_files(void) {
    int played = 0;
    TRY(trial.replay = OpenPhysicsReplay(log_path));
    TRY(played = PhysicsReplayWorld(trial.replay, 1));
    TRY(SeekPhysicsReplay(trial.replay, 2));
    TRY(trial.copy = CopyPhysicsWorld(played));
    TRY((FreePhysicsReplay(trial.replay), trial.replay = 0));
    TRY(SavePhysicsWorld(trial.world, save_path));
    TRY(trial.loaded = LoadPhysicsWorld(save_path));
    int newest = trial.loaded ? trial.loaded : trial.copy;
    ASSERT(!newest || hash_of(newest) == expected[0].hash);
}

static void build_and_record(bool is_planar) {
    int bodies[4];
    TRY(trial.world = is_planar ? CreatePhysicsWorld2D(1, 0, 10) : CreatePhysicsWorld(0, -10, 0));
    for (int i = 0; i < 4; i++)
        bodies[i] = new_body(PHYSICS_DYNAMIC, (float)i * 0.9f, 0.05f);
    is_planar ? add_planars(bodies) : add_solids(bodies);
    TRY(StartPhysicsRecording(trial.world, log_path));
    join_and_label(bodies, is_planar);
    add_softs(bodies, is_planar);
    play(bodies);
    TRY(StopPhysicsRecording(trial.world));
}

// Those that were never made are 0, and refused.
static void free_all_but_the_world(void) {
    FreePhysicsWorld(trial.loaded);
    FreePhysicsWorld(trial.copy);
    FreePhysicsReplay(trial.replay);
    FreePhysicsSnapshot(trial.snapshot);
    FreePhysicsGeometry(trial.geometry);
    FreePhysicsMaterial(trial.material);
    FreePhysicsRagdoll(trial.ragdoll);
    FreeEntity(trial.entity);
}

// With a recorded world it uses that one's files, and otherwise it builds its own. Returns the bytes left allocated.
static int64_t run_trial(bool is_planar, int recorded_world, int64_t failing_request) {
    int64_t bytes_before = heap_bytes();
    trial = (Trial){.requests_to_failure = failing_request, .world = recorded_world};
    for (int32_t kind = 1; kind < KIND_COUNT; kind++)
        handle_free(trial.older_handles[kind] = handle_create(kind, NULL, 0));
    trial.entity = CreateCube(0);
    if (is_learning)
        expected[0] = fingerprint();
    recorded_world ? use_files() : build_and_record(is_planar);
    free_all_but_the_world();
    if (!recorded_world)
        FreePhysicsWorld(trial.world);
    PhysicsError();
    ASSERT_THAT(count_handles() == 0, "a failure of request %d left a handle", (int)failing_request);
    return heap_bytes() - bytes_before;
}

static void fail_each_request(bool is_planar, int recorded_world, int counts[OUTCOME_COUNT]) {
    is_learning = true;
    run_trial(is_planar, recorded_world, 0);
    is_learning = false;
    for (int64_t request = 1; request == 1 || trial.outcome != UNTROUBLED; request++) {
        // The table of handles takes a page now and then, but a leak happens every time.
        for (int tries = 1; run_trial(is_planar, recorded_world, request) > 0; tries++)
            ASSERT_THAT(tries < 4, "a failure of request %d leaks", (int)request);
        counts[trial.outcome]++;
    }
}

TEST_EACH(each_allocation_may_fail, 2) {
    int counts[OUTCOME_COUNT] = {0};
    log_path = scratch_path("log");
    save_path = scratch_path("world");
    expect_errors();
    heap_charge_for_handles(true);
    fail_each_request(_i, 0, counts);
    trial = (Trial){.entity = CreateCube(0)};
    build_and_record(_i);
    free_all_but_the_world();
    PhysicsError();
    fail_each_request(_i, trial.world, counts);
    FreePhysicsWorld(trial.world);
    ASSERT(counts[UNCHANGED] > 200 && counts[BROKEN] > 10 && counts[LOG_ENDED] > 10);
}
