// Keys, sequences and Blitz3D's timing.
#include "tests/unit/scene/stage.h"
#include "tumble/physics.h"

// Its sequence 0 takes it from x = 0 to 10 in 10 frames.
static int32_t slider(int32_t parent) {
    int32_t entity = CreatePivot(parent);
    SetAnimKey(entity, 0, 1, 1, 1);
    SetAnimKey(placed(entity, 10, 0, 0), 10, 1, 1, 1);
    ASSERT(AddAnimSeq(entity, 10) == 0);
    return entity;
}

TEST_EACH(each_mode_keeps_its_time, 7) {
    static const struct {
        int32_t mode;
        float speed, times[6];
        int32_t goes_on;
    } plays[] = {{1, 4, {0, 4, 8, 2, 6, 0}, 1},
                 {1, -4, {10, 6, 2, 8, 4, 0}, 1},
                 {2, 6, {0, 6, 8, 2, 4, 10}, 1},
                 {3, 4, {0, 4, 8, 10, 10, 10}, 0},
                 {3, -4, {10, 6, 2, 0, 0, 0}, 0},
                 {0, 1, {0}, 0},
                 {1, 0, {0}, 0}};
    stage_begin();
    int32_t entity = slider(0);
    Animate(entity, plays[_i].mode, plays[_i].speed, 0, 0);
    for (int32_t i = 0; i < 6; i++) {
        ASSERT_NEAR(AnimTime(entity), plays[_i].times[i], 1e-5);
        ASSERT_NEAR(EntityX(entity, 0), plays[_i].times[i], 1e-5);
        UpdateWorld(1);
    }
    ASSERT(Animating(entity) == plays[_i].goes_on && AnimLength(entity) == 10 && AnimSeq(entity) == 0);
}

TEST(a_transition_blends_to_the_first_pose_and_then_plays) {
    stage_begin();
    int32_t entity = slider(0), later = ExtractAnimSeq(entity, 2, 6, 0);
    Animate(entity, 1, 1, later, 4);
    static const float places[] = {10, 8, 6, 4, 3, 4, 5, 2};
    for (int32_t i = 0; i < 8; i++) {
        ASSERT_NEAR(EntityX(entity, 0), places[i], 1e-5);
        UpdateWorld(1);
    }
    Animate(entity, 0, 0, 0, 0);
    UpdateWorld(1);
    ASSERT(!Animating(entity) && AnimSeq(entity) == later && AnimLength(entity) == 4 && EntityX(entity, 0) == 3);
}

TEST(rotations_go_steadily_the_short_way_and_only_keyed_parts_move) {
    stage_begin();
    int32_t top = CreatePivot(0), child = CreatePivot(top);
    RotateEntity(child, 0, 100, 0, 0);
    SetAnimKey(child, 0, 0, 1, 0);
    SetAnimKey(child, 8, 0, 1, 0);
    RotateEntity(child, 0, -100, 0, 0);
    SetAnimKey(child, 8, 0, 1, 0);
    AddAnimSeq(top, 8);
    SetAnimTime(top, 10, 0);
    ASSERT_NEAR(EntityYaw(placed(child, 1, 2, 3), 0), 140, 1e-3);
    SetAnimTime(top, -2, 0);
    ASSERT_NEAR(EntityYaw(child, 0), -140, 1e-3);
    ASSERT(EntityY(child, 0) == 2 && !Animating(top) && AnimTime(top) == 6);
}

TEST(copies_play_by_themselves_and_hidden_ones_wait) {
    stage_begin();
    int32_t top = CreatePivot(0), child = CreatePivot(top);
    SetAnimKey(child, 0, 1, 0, 0);
    SetAnimKey(placed(child, 10, 0, 0), 10, 1, 0, 0);
    Animate(top, 1, 1, AddAnimSeq(top, 10), 0);
    int32_t copy = CopyEntity(top, 0);
    ASSERT(!Animating(copy));
    Animate(copy, 1, 2, 0, 0);
    UpdateWorld(1.5f);
    HideEntity(copy);
    UpdateWorld(1);
    ASSERT(EntityX(child, 0) == 2.5f && EntityX(GetChild(copy, 1), 0) == 3);
    FreeEntity(child);
    UpdateWorld(1);
    ASSERT(AnimTime(top) == 3.5f);
}

TEST(an_entity_without_animation_says_so) {
    stage_begin_screen();
    screen_test_expect_errors();
    int32_t plain = CreatePivot(slider(0));
    ASSERT(AnimSeq(plain) == -1 && AnimTime(plain) == -1 && AnimLength(plain) == -1 && !Animating(plain));
    ASSERT(ExtractAnimSeq(plain, 0, 1, 0) == -1 && CountAnimSeqs(plain) == 0 && FindAnimSeq(plain, "") == -1);
    Animate(plain, 1, 1, 0, 0);
    ASSERT_REFUSED("entity has no animation");
    AnimSeqName(GetParent(plain), 1);
    ASSERT_REFUSED("sequence must be between 0 and 0");
}

TEST(an_animated_lift_carries_a_crate_and_its_replay_verifies) {
    stage_begin();
    int32_t world = CreatePhysicsWorld(0, -10, 0), entity = slider(0);
    Animate(entity, 2, 0.01f, 0, 0);
    PhysicsBodyBox(CreatePhysicsBody(world, entity, PHYSICS_KINEMATIC), 4, 1, 4, 1);
    int32_t crate = CreatePhysicsBody(world, placed(CreatePivot(0), 0, 1, 0), PHYSICS_DYNAMIC);
    PhysicsBodyBox(crate, 1, 1, 1, 1);
    StartPhysicsRecording(world, scratch_path("log"));
    for (int32_t i = 0; i < 200; i++) {
        UpdateWorld(1);
        StepPhysics(world, 1.0f / 60, 4);
    }
    ASSERT_NEAR(PhysicsBodyX(crate), 2, 0.05);
    FreePhysicsWorld(world);
    int32_t replay = OpenPhysicsReplay(scratch_path("log"));
    SeekPhysicsReplay(replay, 200);
    ASSERT(PhysicsReplayDivergence(replay) == 0);
    ASSERT_NEAR(PhysicsBodyX(GetPhysicsBody(PhysicsReplayWorld(replay, 1), 2)), 2, 0.05);
}
