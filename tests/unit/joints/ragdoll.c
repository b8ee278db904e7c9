// Ragdolls: their build, how they come to rest, and what becomes of their handles.
#include "commands/physics/ragdoll/figure.h"
#include "tests/unit/joints/rig.h"
#include "tests/unit/support/program.h"
#include "tumble/scene.h"

TEST(it_has_the_height_mass_and_facing_asked_for) {
    int32_t world = rig_world(0), ragdoll = CreatePhysicsRagdoll(world, 3, 2, 1, 90, 1.2f, 30);
    float mass = 0;
    for (int32_t part = 0; part < FIGURE_PART_COUNT; part++) {
        int32_t body = PhysicsRagdollBody(ragdoll, figure_part_name(part));
        int32_t joint = PhysicsRagdollJoint(ragdoll, figure_part_name(part));
        mass += GetPhysicsBodyMass(body);
        ASSERT(MeshHeight(PhysicsBodyEntity(body)) > 0.05f);
        ASSERT(part == 0 ? !joint : PhysicsJointBodyB(joint) == body && rig_gap(joint) < 1e-5f);
    }
    ASSERT_NEAR(mass, 30, 0.001);
    ASSERT_NEAR(PhysicsBodyMaxY(PhysicsRagdollBody(ragdoll, "Head")), 3.2, 0.001);
    int32_t foot = PhysicsRagdollBody(ragdoll, "left_foot");
    ASSERT_NEAR(PhysicsBodyMinY(foot), 2, 0.001);
    ASSERT(PhysicsBodyX(foot) < 3 && PhysicsBodyZ(foot) < 1); // facing -X, its left is -Z
    Vec3 before = position_of(foot);
    run_for(world, 1); // nothing overlaps, and no limit is passed
    ASSERT_VEC3_NEAR(position_of(foot), before, 1e-3);
    ASSERT_HARMLESS_REFUSAL(world, PhysicsRagdollBody(ragdoll, "tail"), "part must be one of pelvis, chest, head,");
}

TEST_EACH(thrown_any_way_at_any_size_it_settles_whole_and_sleeps, 12) {
    static const float heights[] = {1.8f, 1.8f, 1.8f, 1.8f, 0.6f, 5}, masses[] = {70, 70, 70, 70, 3, 1500};
    TestRandom random = {(uint64_t)_i + 1};
    int32_t world = rig_world(9.81f);
    rig_ground(world, 0.6f);
    PhysicsWorldSleep(world, true);
    int32_t ragdoll =
        CreatePhysicsRagdoll(world, 0, (float)(_i % 4), 0, 40 * (float)_i, heights[_i % 6], masses[_i % 6]);
    Vec3 velocity = test_random_vec3(&random, 6);
    PhysicsRagdollVelocity(ragdoll, velocity.x, velocity.y, velocity.z);
    ASSERT_NEAR(PhysicsRagdollVelocityZ(ragdoll), velocity.z, 1e-5);
    run_for(world, 8);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
    ASSERT(PhysicsBodyY(PhysicsRagdollBody(ragdoll, "head")) < 0.5f * heights[_i % 6]);
    for (int32_t i = 1; i <= CountPhysicsJoints(world); i++)
        ASSERT_NEAR(rig_gap(GetPhysicsJoint(world, i)), 0, 0.003);
    ASSERT(PhysicsHingeJointAngle(PhysicsRagdollJoint(ragdoll, "left_shin")) > -0.02f);
}

TEST(one_that_is_left_standing_falls_down) {
    int32_t world = rig_world(9.81f);
    rig_ground(world, 0.6f);
    PhysicsWorldSleep(world, true);
    int32_t ragdoll = CreatePhysicsRagdoll(world, 0, 0, 0, 0, 1.8f, 70);
    run_for(world, 6);
    ASSERT(PhysicsBodyY(PhysicsRagdollBody(ragdoll, "head")) < 0.9f && CountAwakePhysicsBodies(world) == 0);
}

TEST(freeing_it_frees_what_is_left_of_it) {
    int32_t world = rig_world(0), ragdoll = CreatePhysicsRagdoll(world, 0, 0, 0, 0, 1.8f, 70);
    int32_t head = PhysicsRagdollBody(ragdoll, "head"), entity = PhysicsBodyEntity(head);
    FreePhysicsBody(head);
    ASSERT(!PhysicsRagdollBody(ragdoll, "head") && !PhysicsRagdollJoint(ragdoll, "head"));
    PhysicsRagdollVelocity(ragdoll, 1, 0, 0);
    FreePhysicsRagdoll(ragdoll);
    ASSERT(!PhysicsExists(ragdoll) && !PhysicsExists(entity) && !CountPhysicsBodies(world) &&
           !CountPhysicsJoints(world));
    rig_step(world);
    ragdoll = CreatePhysicsRagdoll(world, 0, 0, 0, 0, 1.8f, 70);
    entity = PhysicsBodyEntity(PhysicsRagdollBody(ragdoll, "chest"));
    FreePhysicsWorld(world);
    ASSERT(!PhysicsExists(ragdoll) && !PhysicsExists(entity));
}

TEST(a_snapshot_brings_back_its_handle_and_ends_later_ones) {
    int32_t world = rig_world(0), early = CreatePhysicsRagdoll(world, 0, 0, 0, 0, 1.8f, 70);
    int32_t head = PhysicsRagdollBody(early, "head"), snapshot = CreatePhysicsSnapshot(world);
    FreePhysicsRagdoll(early);
    int32_t late = CreatePhysicsRagdoll(world, 5, 0, 0, 0, 1.8f, 70);
    RestorePhysicsSnapshot(world, snapshot);
    ASSERT(!PhysicsExists(late) && PhysicsRagdollBody(early, "head") == head);
    FreePhysicsRagdoll(early);
    ASSERT(CountPhysicsBodies(world) == 0);
    rig_step(world);
}

TEST(a_snapshot_frees_the_entities_of_later_ones_alone) {
    int32_t world = rig_world(0), early = CreatePhysicsRagdoll(world, 0, 0, 0, 0, 1.8f, 70);
    int32_t snapshot = CreatePhysicsSnapshot(world), late = CreatePhysicsRagdoll(world, 5, 0, 0, 0, 1.8f, 70);
    int32_t kept = PhysicsBodyEntity(PhysicsRagdollBody(early, "head"));
    int32_t lost = PhysicsBodyEntity(PhysicsRagdollBody(late, "head"));
    RestorePhysicsSnapshot(world, snapshot);
    ASSERT(PhysicsBodyEntity(PhysicsRagdollBody(early, "head")) == kept && !PhysicsExists(lost));
}

TEST(a_log_replays_it_from_plain_commands) {
    int32_t world = rig_world(9.81f);
    rig_ground(world, 0.6f);
    StartPhysicsRecording(world, scratch_path("ragdoll.log"));
    PhysicsRagdollVelocity(CreatePhysicsRagdoll(world, 0, 1, 0, 30, 1.8f, 70), 2, 0, 1);
    FreePhysicsRagdoll(CreatePhysicsRagdoll(world, 5, 1, 0, 30, 1.8f, 70));
    run_for(world, 1);
    StopPhysicsRecording(world);
    int32_t replay = OpenPhysicsReplay(scratch_path("ragdoll.log"));
    SeekPhysicsReplay(replay, 60);
    ASSERT_CONTAINS(rig_hash(PhysicsReplayWorld(replay, 1)), rig_hash(world));
}

TEST(without_memory_no_part_of_it_is_left) {
    for (int32_t nth = 1, ragdoll = 0; !ragdoll; nth++) {
        int32_t world = rig_world(0);
        PhysicsErrorMode(2);
        memory_fail_request(nth);
        ragdoll = CreatePhysicsRagdoll(world, 0, 0, 0, 0, 1.8f, 70);
        memory_fail_request(0);
        if (!ragdoll) {
            ASSERT_CONTAINS(PhysicsError(), "memory");
            ASSERT(CountPhysicsBodies(world) == 0);
        }
        FreePhysicsWorld(world);
        PhysicsError();
    }
}

TEST_EACH(a_hard_landing_neither_tears_it_nor_throws_it_back_up, 4) {
    int32_t world = rig_world(9.81f), ragdoll = CreatePhysicsRagdoll(world, 0, 4, 0, 50 * (float)_i, 1.8f, 70);
    rig_ground(world, 0.6f);
    PhysicsRagdollVelocity(ragdoll, (float)_i, 0, 1);
    for (int32_t step = 0; step < 150; step++) {
        rig_step(world);
        ASSERT(PhysicsRagdollVelocityY(ragdoll) < 2.5f);
        for (int32_t i = CountPhysicsJoints(world); i > 0; i--)
            ASSERT_NEAR(rig_gap(GetPhysicsJoint(world, i)), 0, 0.025);
    }
}
