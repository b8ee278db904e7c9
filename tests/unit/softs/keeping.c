// Softs and pieces in snapshots, saved worlds, logs and dumps, and the entities that show them.
#include "core/base/handle.h"
#include "core/scene/scene.h"
#include "tests/unit/replay/logs.h"
#include "tests/unit/softs/samples.h"
#include "tumble/scene.h"

// replay/snapshots.c rolls these scenes back from many frames, and compares the bits.
TEST_EACH(a_snapshot_brings_back_a_freed_soft_and_a_shattered_body, 2) {
    PhysicsErrorMode(0);
    int world = golden_scenes[_i ? GOLDEN_CRATERS : GOLDEN_SOFTS].build();
    golden_play(world, 0, 20);
    int snapshot = CreatePhysicsSnapshot(world), soft = GetPhysicsSoft(world, 1);
    for (int pass = 0; pass < 2; pass++) {
        int shatters = 0;
        for (int frame = 20; frame < 80; frame++) {
            golden_play(world, frame, frame + 1);
            shatters += count_events(world, PHYSICS_SHATTER);
        }
        ck_assert_int_eq(shatters, 1);
        FreePhysicsSoft(soft);
        RestorePhysicsSnapshot(world, snapshot);
        ASSERT(GetPhysicsSoft(world, 1) == soft);
    }
    FreePhysicsSnapshot(snapshot);
}

// The rope wakes it in mid-step. A loaded world has no contacts of wheels left from earlier steps to fall back on.
TEST(a_vehicle_that_a_soft_wakes_finds_its_ground) {
    int world = CreatePhysicsWorld(0, -10, 0);
    PhysicsBodyPlane(CreatePhysicsBody(world, 0, PHYSICS_STATIC));
    int chassis = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);
    PhysicsBodyBox(chassis, 2, 0.5f, 4, 50);
    PhysicsBodyPosition(chassis, 0, 0.8f, 0);
    int vehicle = CreatePhysicsVehicle(chassis, PHYSICS_CAR);
    for (int i = 0; i < 4; i++)
        AddPhysicsWheel(vehicle, 0, i % 2 ? 1 : -1, -0.5f, i < 2 ? 1.5f : -1.5f, 0.6f, 0.2f, PHYSICS_DRIVEN);
    for (int step = 0; step < 180; step++)
        StepPhysics(world, 1.0f / 60, 4);
    ASSERT(!GetPhysicsBodyAwake(chassis));
    CreatePhysicsRope(world, -0.5f, 2, 0, 0.5f, 2, 0, 0, 0.05f, 20);
    SavePhysicsWorld(world, scratch_path("world"));
    int loaded = LoadPhysicsWorld(scratch_path("world"));
    for (int step = 0; step < 60 && !GetPhysicsBodyAwake(chassis); step++) {
        StepPhysics(world, 1.0f / 60, 4);
        StepPhysics(loaded, 1.0f / 60, 4);
    }
    ASSERT(GetPhysicsBodyAwake(chassis));
    ASSERT(hash_of(loaded) == hash_of(world));
    FreePhysicsWorld(loaded);
    FreePhysicsWorld(world);
}

TEST_EACH(a_log_verifies_dumps_and_plays_from_its_pose_track, 2) {
    const char *log = record_scene(_i ? GOLDEN_CRATERS : GOLDEN_SOFTS, 80, NULL);
    int replay = OpenPhysicsReplay(log), tracked = OpenPhysicsReplay(rewrite_file(log, CONTAINER_LOG, 1, NULL, NULL));
    SeekPhysicsReplay(replay, 80);
    SeekPhysicsReplay(tracked, 80);
    ASSERT(PhysicsReplayDivergence(replay) == 0 && PhysicsReplayDivergence(tracked) != 0);
    int world = PhysicsReplayWorld(replay, 1), rough = PhysicsReplayWorld(tracked, 1);
    ck_assert_int_eq(CountPhysicsBodies(rough), CountPhysicsBodies(world));
    ck_assert_int_eq(CountPhysicsLines(rough, PHYSICS_DRAW_SHAPES), CountPhysicsLines(world, PHYSICS_DRAW_SHAPES));
    for (int i = 1; i <= CountPhysicsSofts(world); i++)
        ASSERT_VEC3_NEAR(particle_at(GetPhysicsSoft(rough, i), 5), particle_at(GetPhysicsSoft(world, i), 5),
                         _i ? 0.05 : 0.001);
    ProgramRun dump = run_shell("$TUMBLE replay %s --dump > %s && $TUMBLE run %s --headless", log,
                                scratch_path("dump.bb"), scratch_path("dump.bb"));
    ASSERT_CONTAINS(dump.out, PhysicsWorldHash(world));
}

TEST(a_mesh_follows_its_soft_and_its_copies_do_not) {
    int world = world_with_ground(), mesh = CreateSphere(6, 0), copy = CopyEntity(mesh, 0);
    ScaleEntity(mesh, 0.5f, 0.5f, 0.5f, false);
    PositionEntity(mesh, 3, 2, 0, false);
    int jelly = CreatePhysicsSoftBody(world, mesh, 1);
    ASSERT(PhysicsSoftEntity(jelly) == mesh);
    ASSERT_REFUSED(CreatePhysicsCloth(world, mesh, 1), "already shows a soft");
    ASSERT(falls_asleep(world, jelly, 40));
    ASSERT_NEAR(EntityY(mesh, true), 0.43, 0.06);
    ASSERT_NEAR(MeshHeight(mesh) / 2, highest_particle(jelly) - lowest_particle(jelly), 1e-4);
    ASSERT_NEAR(MeshHeight(copy), 2, 1e-4);
    FreeEntity(mesh);
    StepPhysics(world, STEP, 4);
    ASSERT(!PhysicsExists(jelly));
}

TEST(a_ropes_entity_is_made_once_and_goes_with_it) {
    int world = world_without_ground(), rope = rope_between(world, VEC3_ZERO, vec3(2, 0, 0), 0, 0.1f);
    int entity = PhysicsSoftEntity(rope);
    ASSERT(PhysicsSoftEntity(rope) == entity);
    ASSERT_VEC3_NEAR(vec3(MeshWidth(entity), MeshHeight(entity), MeshDepth(entity)), vec3(2, 0.1f, 0.1f), 1e-4);
    run_for(world, 0.5f);
    ASSERT_NEAR(EntityY(entity, true), PhysicsParticleY(rope, 1), 0.01);
    FreePhysicsSoft(rope);
    ASSERT(!PhysicsExists(entity));
}

TEST(the_entities_made_for_a_world_show_its_ropes) {
    int world = CreatePhysicsWorld(0, 0, 0), rope = CreatePhysicsRope(world, 0, 0, 0, 2, 0, 0, 0, 0.1f, 1);
    int painted = PhysicsSoftEntity(CreatePhysicsRope(world, 0, 1, 0, 2, 1, 0, 0, 0.1f, 1));
    EntityColor(painted, 255, 0, 0);
    PhysicsSoftColor(rope, 0, 0, 255);
    CreatePhysicsEntities(world);
    const Entity *made = handle_find(PhysicsSoftEntity(rope)).object, *kept = handle_find(painted).object;
    ASSERT_VEC3_NEAR(made->brush.color, vec3(0, 0, 1), 1e-6);
    ASSERT_VEC3_NEAR(kept->brush.color, vec3(1, 0, 0), 1e-6);
}

TEST(a_bodys_history_tells_of_its_rope_and_of_its_shattering) {
    const char *log = scratch_path("lamp.tumble");
    int world = world_with_ground(), lamp = ball_at(world, vec3(0, 2, 0), 0.4f),
        vase = cube_at(world, vec3(9, 0.5f, 0));
    int anvil = ball_at(world, vec3(-9, 8, 0), 0.4f),
        rope = rope_between(world, vec3(0, 4, 0), vec3(0, 2, 0), 0, 0.05f);
    int thread = rope_between(world, vec3(-9, 10, 0), vec3(-9, 8, 0), 0, 0.05f);
    StartPhysicsRecording(world, log);
    PhysicsBodyName(lamp, "lamp");
    PhysicsBodyName(vase, "vase");
    PhysicsBodyName(anvil, "anvil");
    PhysicsBodyFragile(lamp, 3, 5);
    PhysicsBodyFragile(vase, 3, 5);
    PhysicsBodyMass(anvil, 500);
    PhysicsSoftTear(thread, 0.2f);
    PinPhysicsSoft(rope, 1, 0);
    PinPhysicsSoft(thread, 1, 0);
    PinPhysicsSoft(rope, CountPhysicsParticles(rope), lamp);
    PinPhysicsSoft(thread, CountPhysicsParticles(thread), anvil);
    run_for(world, 0.5f);
    CutPhysicsSofts(world, -1, 3, 0, 1, 3, 0, 0);
    PhysicsExplosion(world, 9, 0, 0, 4, 9, -1);
    run_for(world, 1);
    StopPhysicsRecording(world);
    const char *events = run_shell("$TUMBLE replay %s --events", log).out;
    ASSERT_CONTAINS(events, "rope 2 tears");
    ASSERT_CONTAINS(events, "frame 31: vase shatters in a blast");
    ASSERT_CONTAINS(events, "lamp shatters against body 1 at ");
    const char *report = run_shell("$TUMBLE replay %s --body lamp", log).out;
    ASSERT_CONTAINS(report, "shatters at 3 m/s");
    ASSERT_CONTAINS(report, "rope 1: pinned to it, cut or torn at 1 of its 20 links");
    ASSERT_CONTAINS(report, "CutPhysicsSofts world");
    ASSERT_CONTAINS(run_shell("$TUMBLE replay %s --body anvil", log).out, "rope 2 tears");
    ASSERT_CONTAINS(run_shell("$TUMBLE replay %s --body vase", log).out, "PhysicsExplosion world");
}
