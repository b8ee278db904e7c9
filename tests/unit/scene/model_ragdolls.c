// Ragdolls that are fitted to the examples' hero, and to trees of rigid parts.
#include "tests/unit/scene/stage.h"
#include "tumble/physics.h"

typedef struct {
    int32_t world, model, doll, head;
} Show;

static void play(Show show, int32_t steps) {
    for (int32_t i = 0; i < steps; i++) {
        StepPhysics(show.world, 1.0f / 60, 4);
        UpdateWorld(1);
    }
}

static int32_t floored_world(void) {
    stage_begin_screen();
    int32_t world = CreatePhysicsWorld(0, -10, 0);
    PhysicsBodyPlane(CreatePhysicsBody(world, 0, PHYSICS_STATIC));
    return world;
}

static Show walking_hero(Vec3 scale) {
    Show show = {floored_world(), LoadAnimMesh("examples/parts/hero.b3d", 0), 0, 0};
    ScaleEntity(show.model, scale.x, scale.y, scale.z, 0);
    Animate(show.model, 1, 1, ExtractAnimSeq(show.model, 130, 170, 0), 0);
    show.doll = CreatePhysicsRagdollFromEntity(show.world, show.model, 70);
    show.head = FindChild(show.model, "head");
    return show;
}

static Vec3 body_position(int32_t body) {
    return vec3(PhysicsBodyX(body), PhysicsBodyY(body), PhysicsBodyZ(body));
}

static const Vec3 builds[] = {{1, 1, 1}, {0.2f, 0.2f, 0.2f}, {4, 4, 4}, {-1, 1, 1}};

TEST_EACH(it_follows_staggers_falls_and_gets_up, 4) {
    Show show = walking_hero(builds[_i]);
    float tall = builds[_i].y, mass = 0;
    ASSERT(CountPhysicsRagdollBodies(show.doll) == 13 && GetPhysicsRagdollDrive(show.doll) == 1);
    for (int32_t i = 1; i <= 13; i++)
        mass += GetPhysicsBodyMass(GetPhysicsRagdollBody(show.doll, i));
    ASSERT_NEAR(mass, 70, 0.01);
    int32_t foot = PhysicsRagdollBody(show.doll, "LEFT_foot"), head = PhysicsRagdollBody(show.doll, "head");
    ASSERT_NEAR(PhysicsBodyMaxY(head), 1.76f * tall, 0.04f * tall);
    play(show, 25);
    StepPhysics(show.world, 1.0f / 60, 4);
    ASSERT_VEC3_NEAR(body_position(foot), world_position(FindChild(show.model, "left_foot")), 1e-4);

    PhysicsRagdollDrive(show.doll, 0.5f);
    play(show, 60);
    ASSERT_VEC3_NEAR(world_position(show.head), vec3(0, 1.48f * tall, 0), 0.15f * tall);
    PhysicsRagdollVelocity(show.doll, 4 * sqrtf(tall), 0, 0);
    play(show, (int32_t)(8 * sqrtf(tall)));
    ASSERT(EntityX(show.head, 1) > 0.15f * tall);
    play(show, 120);
    ASSERT_VEC3_NEAR(world_position(show.head), vec3(0, 1.48f * tall, 0), 0.15f * tall);

    PhysicsRagdollDrive(show.doll, 0);
    play(show, 600);
    ASSERT(EntityY(show.head, 1) < 0.6f * tall && PhysicsBodySpeed(head) < 0.01f);
    ASSERT_VEC3_NEAR(world_position(show.head), body_position(head), 1e-4);

    PhysicsRagdollDrive(show.doll, 1);
    for (int32_t i = 0; i < 35; i++) {
        Vec3 before = world_position(show.head);
        play(show, 1);
        ASSERT(vec3_distance(before, world_position(show.head)) < 0.15f * tall);
    }
    ASSERT_VEC3_NEAR(world_position(show.head), vec3(0, 1.48f * tall, 0.04f * tall), 0.05f * tall);
}

TEST(knees_become_hinges_that_fold_one_way) {
    Show show = walking_hero(builds[0]);
    int32_t knee = PhysicsRagdollJoint(show.doll, "right_shin"), hip = PhysicsRagdollJoint(show.doll, "right_thigh");
    ASSERT(GetPhysicsBallJointConeLimit(knee, 2) < 0.2f && GetPhysicsBallJointConeLimit(hip, 2) > 1);
    ASSERT_NEAR(GetPhysicsBallJointTwistLimit(knee, 3) - GetPhysicsBallJointTwistLimit(knee, 2), 2.15, 0.1);
}

TEST(it_rides_on_a_character_without_hindering_it_and_falls_with_its_speed) {
    Show show = walking_hero(builds[0]);
    int32_t pivot = placed(CreatePivot(0), 0, 0.9f, 0), body = CreatePhysicsCharacter(show.world, pivot, 0.6f, 1.8f);
    EntityParent(show.model, pivot, 1);
    MovePhysicsCharacter(body, 0, 3);
    play(show, 60);
    ASSERT_VEC3_NEAR(body_position(body), vec3(0, 0.9f, 3), 0.01);
    PhysicsRagdollDrive(show.doll, 0.6f);
    play(show, 60);
    ASSERT_NEAR(EntityZ(show.head, 1), 6, 0.2);
    PhysicsRagdollDrive(show.doll, 1);
    play(show, 60);
    PhysicsRagdollDrive(show.doll, 0);
    ASSERT_NEAR(PhysicsRagdollVelocityZ(show.doll), 3, 0.3);
}

TEST(a_replay_verifies_and_a_restore_poses_the_skin) {
    Show show = walking_hero(builds[0]);
    StartPhysicsRecording(show.world, scratch_path("log"));
    static const float drives[] = {1, 0.4f, 0};
    for (int32_t i = 0; i < 3; i++) {
        PhysicsRagdollDrive(show.doll, drives[i]);
        play(show, 60);
    }
    Vec3 lying = world_position(show.head);
    int32_t snapshot = CreatePhysicsSnapshot(show.world);
    FreePhysicsRagdoll(show.doll);
    ASSERT(EntityY(show.head, 1) > 1.4f && CountPhysicsBodies(show.world) == 1);
    RestorePhysicsSnapshot(show.world, snapshot);
    UpdateWorld(1);
    ASSERT_VEC3_NEAR(world_position(show.head), lying, 1e-4);
    FreeEntity(show.model);
    play(show, 1);
    ASSERT(!PhysicsExists(show.doll) && CountPhysicsBodies(show.world) == 1);
    FreePhysicsWorld(show.world);
    int32_t replay = OpenPhysicsReplay(scratch_path("log"));
    SeekPhysicsReplay(replay, PhysicsReplayLength(replay));
    ASSERT(PhysicsReplayLength(replay) == 181 && PhysicsReplayDivergence(replay) == 0);
}

TEST(a_restored_figure_is_seen_again_and_only_once) {
    int32_t world = floored_world(), doll = CreatePhysicsRagdoll(world, 3, 0, 0, 0, 1.8f, 70);
    int32_t snapshot = CreatePhysicsSnapshot(world);
    FreePhysicsRagdoll(doll);
    RestorePhysicsSnapshot(world, snapshot);
    int32_t head = PhysicsBodyEntity(PhysicsRagdollBody(doll, "head"));
    ASSERT_VEC3_NEAR(world_position(head), vec3(3, 1.665f, 0), 1e-4);
    RestorePhysicsSnapshot(world, snapshot);
    ASSERT(PhysicsBodyEntity(PhysicsRagdollBody(doll, "head")) == head);
    FreePhysicsWorld(world);
    ASSERT(!PhysicsExists(head));
}

TEST(a_tree_of_meshes_keeps_its_small_pieces_with_it) {
    Show show = {floored_world(), placed(CreatePivot(0), 0, 10, 0), 0, 0};
    int32_t buttons[40];
    for (int32_t i = 0; i < 3; i++)
        placed(CreateCube(show.model), 2.1f * (float)i, 0, 0);
    for (int32_t i = 0; i < 40; i++)
        ScaleEntity(buttons[i] = placed(CreateCube(show.model), 0.1f * (float)i, 0, 1), 0.02f, 0.02f, 0.02f, 0);
    show.doll = CreatePhysicsRagdollFromEntity(show.world, show.model, 70);
    ASSERT(CountPhysicsRagdollBodies(show.doll) == 3 && CountPhysicsJoints(show.world) == 2);
    PhysicsRagdollLayer(show.doll, 4);
    ASSERT(GetPhysicsBodyLayer(GetPhysicsRagdollBody(show.doll, 3)) == 4);
    PhysicsRagdollDrive(show.doll, 0);
    play(show, 200);
    for (int32_t i = 0; i < 40; i++)
        ASSERT_NEAR(EntityY(buttons[i], 1), 1, 0.1);
}

TEST(what_cannot_be_fitted_is_refused) {
    Show show = walking_hero(builds[0]);
    screen_test_expect_errors();
    CreatePhysicsRagdollFromEntity(show.world, show.model, 70);
    ASSERT_REFUSED("already has a ragdoll");
    CreatePhysicsRagdollFromEntity(show.world, LoadMesh("examples/parts/hero.b3d", 0), 70);
    ASSERT_REFUSED("load it with LoadAnimMesh");
    CreatePhysicsRagdollFromEntity(show.world, CreatePivot(0), 70);
    ASSERT_REFUSED("has no triangles");
    CreatePhysicsRagdollFromEntity(show.world, placed(CopyEntity(show.model, 0), 2e5f, 0, 0), 70);
    ASSERT_REFUSED("within 100000 m of the origin");
    PhysicsRagdollBody(show.doll, "tail");
    ASSERT_REFUSED("part must be one of hips, chest, head");
    ASSERT(CountPhysicsBodies(show.world) == 14 &&
           CreatePhysicsRagdollFromEntity(show.world, CopyEntity(show.model, 0), 70));
}
