// Blitz3D's axes, angles and spaces.
#include "tests/unit/scene/stage.h"

#define CLOSE 1e-5f

static int32_t turned(float pitch, float yaw, float roll) {
    stage_begin();
    int32_t entity = CreatePivot(0);
    RotateEntity(entity, pitch, yaw, roll, false);
    return entity;
}

static Vec3 angles(int32_t entity, bool global) {
    return vec3(EntityPitch(entity, global), EntityYaw(entity, global), EntityRoll(entity, global));
}

TEST(roll_lifts_the_right_pitch_lowers_the_nose_and_yaw_turns_left) {
    ASSERT_VEC3_NEAR(world_vector(turned(0, 0, 90), 1, 0, 0), vec3(0, 1, 0), CLOSE);
    ASSERT_VEC3_NEAR(world_vector(turned(90, 0, 0), 0, 0, 1), vec3(0, -1, 0), CLOSE);
    ASSERT_VEC3_NEAR(world_vector(turned(0, 90, 0), 0, 0, 1), vec3(-1, 0, 0), CLOSE);
}

TEST(roll_acts_first_then_pitch_then_yaw) {
    int32_t entity = turned(30, 90, 0);
    ASSERT_VEC3_NEAR(world_vector(entity, 0, 0, 1), vec3(-0.866025f, -0.5f, 0), CLOSE);
    ASSERT_VEC3_NEAR(world_vector(entity, 0, 1, 0), vec3(-0.5f, 0.866025f, 0), CLOSE);
    ASSERT_VEC3_NEAR(world_vector(entity, 1, 0, 0), vec3(0, 0, 1), CLOSE);
    ASSERT_VEC3_NEAR(world_vector(turned(90, 0, 90), 1, 0, 0), vec3(0, 0, 1), CLOSE);
}

TEST(angles_read_back_are_worked_out_afresh) {
    ASSERT_VEC3_NEAR(angles(turned(20, -130, 75), false), vec3(20, -130, 75), 1e-3f);
    ASSERT_VEC3_NEAR(angles(turned(120, 10, 20), false), vec3(60, -170, -160), 1e-3f);
    ASSERT_NEAR(EntityYaw(turned(0, 270, 0), false), -90, 1e-3f);
    ASSERT(!signbit(EntityYaw(turned(0, 0, 0), false)) && !signbit(EntityPitch(turned(0, 0, 0), false)));
}

TEST(a_child_is_placed_in_its_parents_turned_and_scaled_space) {
    int32_t parent = placed(turned(0, 90, 0), 10, 0, 0);
    ScaleEntity(parent, 2, 3, 4, false);
    int32_t child = CreatePivot(parent);
    ASSERT_VEC3_NEAR(world_position(child), vec3(10, 0, 0), 0);
    placed(child, 1, 1, 1);
    ASSERT_VEC3_NEAR(world_position(child), vec3(6, 3, 2), CLOSE);
    ASSERT(EntityX(child, false) == 1 && EntityYaw(child, false) == 0);
    ASSERT_NEAR(EntityYaw(child, true), 90, 1e-3f);
    PositionEntity(child, 10, 6, 0, true);
    ASSERT_NEAR(EntityY(child, false), 2, CLOSE);
    RotateEntity(child, 0, 0, 0, true);
    ASSERT_NEAR(EntityYaw(child, false), -90, 1e-3f);
    RotateEntity(child, 0, 0, 0, false);
    ScaleEntity(child, 1, 1, 1, true);
    ASSERT_VEC3_NEAR(world_vector(child, 0, 1, 0), vec3(0, 1, 0), CLOSE);
    ASSERT_NEAR(GetMatElement(parent, 2, 0), -4, CLOSE);
    ASSERT(GetMatElement(parent, 3, 0) == 10 && GetMatElement(parent, 3, 3) == 1);
}

TEST(move_follows_its_own_axes_without_its_scale_and_translate_does_not) {
    int32_t entity = turned(0, 90, 0);
    ScaleEntity(entity, 5, 5, 5, false);
    MoveEntity(entity, 0, 0, 2);
    ASSERT_VEC3_NEAR(world_position(entity), vec3(-2, 0, 0), CLOSE);
    TranslateEntity(entity, 0, 0, 2, false);
    ASSERT_VEC3_NEAR(world_position(entity), vec3(-2, 0, 2), CLOSE);
    int32_t child = CreatePivot(entity);
    TranslateEntity(child, 0, 0, 1, false);
    ASSERT_VEC3_NEAR(world_position(child), vec3(-7, 0, 2), CLOSE);
    TranslateEntity(child, 0, 0, 1, true);
    ASSERT_VEC3_NEAR(world_position(child), vec3(-7, 0, 3), CLOSE);
}

TEST(turning_is_about_its_own_axes_unless_global) {
    int32_t own = turned(0, 90, 0), global = turned(0, 90, 0);
    TurnEntity(own, 30, 0, 0, false);
    TurnEntity(global, 30, 0, 0, true);
    ASSERT_VEC3_NEAR(angles(own, false), vec3(30, 90, 0), 1e-3f);
    ASSERT_VEC3_NEAR(angles(global, false), vec3(0, 90, -30), 1e-3f);
    for (int32_t i = 0; i < 20000; i++)
        TurnEntity(own, 1.3f, 0.7f, 2.1f, false);
    ASSERT_NEAR(vec3_length(world_vector(own, 1, 0, 0)), 1, CLOSE);
}

TEST(pointing_aims_z_in_the_world_with_the_given_roll) {
    int32_t entity = CreatePivot(turned(10, 50, 70)), target = placed(CreatePivot(0), 3, -3, 0);
    ASSERT_NEAR(DeltaYaw(entity, target), -140, 1e-3f);
    ASSERT_NEAR(DeltaPitch(entity, target), 35, 1e-3f);
    ASSERT_NEAR(DeltaYaw(turned(0, 170, 0), target), 100, 1e-3f);
    PointEntity(entity, target, 15);
    ASSERT_VEC3_NEAR(angles(entity, true), vec3(45, -90, 15), 1e-3f);
    ASSERT_NEAR(EntityDistance(entity, target), sqrtf(18), CLOSE);
    ASSERT(VectorYaw(1, 0, 0) == -90 && VectorPitch(0, 1, 1) == -45 && VectorYaw(0, 1, 0) == 0);
    PointEntity(entity, entity, 0);
    ASSERT_VEC3_NEAR(angles(entity, true), VEC3_ZERO, 1e-3f);
}

TEST(aligning_turns_an_axis_a_share_of_the_shortest_arc) {
    int32_t entity = turned(0, 0, 0);
    AlignToVector(entity, 0, 0, 0, 2, 1);
    AlignToVector(entity, NAN, 0, 0, 2, 1);
    ASSERT_VEC3_NEAR(angles(entity, false), VEC3_ZERO, 0);
    AlignToVector(entity, -7, 0, 0, 2, 1.0f / 3);
    ASSERT_VEC3_NEAR(angles(entity, false), vec3(0, 0, 30), 1e-3f);
    AlignToVector(entity, 0, 0, 1, 1, 1);
    ASSERT_VEC3_NEAR(world_vector(entity, 1, 0, 0), vec3(0, 0, 1), CLOSE);
    entity = turned(0, 0, 0);
    AlignToVector(entity, 0, 0, -1, 3, 1);
    ASSERT_VEC3_NEAR(world_vector(entity, 0, 1, 1), vec3(0, -1, -1), CLOSE);
}

TEST(points_vectors_and_normals_are_each_transformed_in_their_own_way) {
    int32_t stretched = placed(turned(0, 0, 0), 1, 2, 3), other = placed(turned(0, 90, 0), 1, 0, 0);
    ScaleEntity(stretched, 2, 1, 1, false);
    TFormPoint(1, 1, 0, stretched, 0);
    ASSERT_VEC3_NEAR(transformed(), vec3(3, 3, 3), CLOSE);
    TFormPoint(1, 1, 0, stretched, other);
    ASSERT_VEC3_NEAR(transformed(), vec3(3, 3, -2), CLOSE);
    TFormVector(2, 1, 0, 0, stretched);
    ASSERT_VEC3_NEAR(transformed(), vec3(1, 1, 0), CLOSE);
    TFormNormal(1, 1, 0, stretched, 0);
    ASSERT_VEC3_NEAR(transformed(), vec3_normalize(vec3(1, 2, 0)), CLOSE);
}

TEST(a_place_must_be_finite_but_a_look_need_not_be) {
    int32_t cube = placed(CreateCube(0), 1, 2, 3);
    stage_begin();
    EntityColor(cube, NAN, INFINITY, -5);
    EntityAlpha(cube, NAN);
    screen_test_expect_errors();
    PositionEntity(cube, NAN, 0, 0, false);
    ASSERT_REFUSED("PositionEntity: x");
    ASSERT_VEC3_NEAR(world_position(cube), vec3(1, 2, 3), 0);
}
