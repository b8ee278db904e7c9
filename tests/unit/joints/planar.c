// Every family in a 2D world, where half of each joint's rows are dead. Lengths are pixels, and +Y is down.
#include "tests/unit/joints/rig.h"

#define METRE RIG_PIXELS

TEST_EACH(a_pendulum_has_its_period_on_any_joint, 3) {
    int32_t world = rig_world_2d(RIG_GRAVITY);
    float x = METRE * sinf(radians_from_degrees(5)), y = METRE * cosf(radians_from_degrees(5));
    int32_t bob = rig_disc(world, x, y, 0.1f * METRE, 1);
    if (_i == 0)
        CreatePhysicsHingeJoint2D(0, bob, 0, 0);
    else if (_i == 1)
        CreatePhysicsBallJoint(0, bob, 0, 0, 0, 1, 0, 0);
    else
        CreatePhysicsDistanceJoint(0, bob, 0, 0, 0, x, y, 0);
    ASSERT_NEAR(rig_period(world, PhysicsBodyX, bob, 0, 8), 1.989, 0.004);
    ASSERT(PhysicsBodyZ(bob) == 0);
}

TEST(a_hinge_turns_clockwise_to_a_wide_limit) {
    int32_t world = rig_world_2d(RIG_GRAVITY), arm = rig_disc(world, 300 + METRE, 200, 10, 1);
    int32_t hinge = CreatePhysicsHingeJoint2D(0, arm, 300, 200);
    PhysicsHingeJointLimit(hinge, true, 0, PhysicsRadians(270));
    PhysicsHingeJointMotor(hinge, true, PhysicsRadians(90), 1000);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(position_of(arm), vec3(300, 200 + METRE, 0), 0.001);
    run_for(world, 3);
    ASSERT_NEAR(PhysicsDegrees(PhysicsHingeJointAngle(hinge)), 270, 0.002);
}

TEST_EACH(a_slider_runs_in_pixels_in_any_direction, 4) {
    static const Vec3 axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, -1, 0}, {-0.6f, 0.8f, 0}};
    int32_t world = rig_world_2d(RIG_GRAVITY), block = rig_disc(world, 5, 7, 20, 2);
    int32_t slider = CreatePhysicsSliderJoint(0, block, 0, 0, 0, axes[_i].x, axes[_i].y, 0);
    PhysicsSliderJointMotor(slider, true, 50, 100);
    PhysicsSliderJointLimit(slider, true, 0, 80);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsSliderJointSpeed(slider), 50, 0.001);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(position_of(block), vec3_add_scaled(vec3(5, 7, 0), axes[_i], 80), 0.001);
    ASSERT_NEAR(GetPhysicsSliderJointLimit(slider, 3), 80, 1e-4);
    ASSERT_HARMLESS_REFUSAL(world, PhysicsSliderJointLimit(slider, true, 80, 40),
                            "lower (80) must not be above upper (40)");
    ASSERT(PhysicsExists(CopyPhysicsWorld(world)));
}

TEST(a_weld_and_a_cone_report_newtons_and_newton_metres) {
    int32_t world = rig_world_2d(RIG_GRAVITY);
    int32_t weld = CreatePhysicsWeldJoint(0, rig_disc(world, 2 * METRE, 0, 20, 3), 0, 0, 0);
    int32_t ball = CreatePhysicsBallJoint(0, rig_disc(world, 2 * METRE, 300, 20, 3), 0, 300, 0, 1, 0, 0);
    PhysicsBallJointConeLimit(ball, true, 0.5f);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(rig_force(weld), vec3(0, -30, 0), 0.001);
    ASSERT_VEC3_NEAR(rig_torque(weld), vec3(0, 0, -60), 0.001);
    ASSERT_VEC3_NEAR(rig_torque(ball), vec3(0, 0, -60 * cosf(0.5f)), 0.001);
}

TEST(motor_and_mouse_joints_reach_their_targets) {
    int32_t world = rig_world_2d(0), driven = rig_disc(world, 0, 0, 20, 1), dragged = rig_disc(world, 0, 300, 20, 1);
    PhysicsMotorJointOffset(CreatePhysicsMotorJoint(0, driven), 50, 50, 0, 0, 0, 90);
    PhysicsMouseJointTarget(CreatePhysicsMouseJoint(dragged, 0, 300, 0), 120, 340, 0);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(position_of(driven), vec3(50, 50, 0), 0.001);
    ASSERT_NEAR(GetPhysicsBodyAngle(driven), PI_DOUBLE / 2, 0.001);
    ASSERT_VEC3_NEAR(position_of(dragged), vec3(120, 340, 0), 0.001);
}

TEST(a_pulley_of_two_and_a_half_moves_a_that_much_farther) {
    int32_t world = rig_world_2d(RIG_GRAVITY), a = rig_disc(world, 0, 0, 20, 1), b = rig_disc(world, 100, 0, 20, 1);
    CreatePhysicsPulleyJoint(a, b, 0, 0, 0, 100, 0, 0, 0, -200, 0, 100, -200, 0, 2.5f);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyVelocityY(b), -METRE * RIG_GRAVITY * 1.5f / 7.25f, 0.001);
    ASSERT_NEAR(PhysicsBodyY(a), -2.5f * PhysicsBodyY(b), 0.05);
}

TEST(a_train_from_rack_to_rack_uses_metres_and_radians) {
    int32_t world = rig_world_2d(0), joints[4];
    for (int32_t i = 0; i < 4; i++) {
        float x = 100 * (float)i;
        int32_t body = rig_disc(world, x, 0, METRE, 1);
        joints[i] =
            i % 3 ? CreatePhysicsHingeJoint2D(0, body, x, 0) : CreatePhysicsSliderJoint(0, body, x, 0, 0, 0, 1, 0);
    }
    CreatePhysicsGearJoint(joints[0], joints[1], 0.5f);
    CreatePhysicsGearJoint(joints[1], joints[2], 2);
    CreatePhysicsGearJoint(joints[2], joints[3], -4);
    PhysicsSliderJointMotor(joints[0], true, METRE, 100);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsHingeJointSpeed(joints[1]), -2, 0.005);
    ASSERT_NEAR(PhysicsSliderJointSpeed(joints[3]), METRE / 4, 0.001);
}

TEST(a_car_with_fast_wheels_drives_to_the_right) {
    int32_t world = rig_world_2d(RIG_GRAVITY), ground = CreatePhysicsBody2D(world, 0, METRE, PHYSICS_STATIC);
    int32_t chassis = CreatePhysicsBody2D(world, 0, -0.8f * METRE, PHYSICS_DYNAMIC), joint = 0;
    PhysicsBodyRect(ground, 2000 * METRE, 2 * METRE, 10);
    PhysicsBodyRect(chassis, 4 * METRE, 0.5f * METRE, 400);
    for (int32_t side = -1; side <= 1; side += 2) {
        float x = 1.5f * METRE * (float)side, y = -0.4f * METRE;
        joint = CreatePhysicsWheelJoint2D(chassis, rig_disc(world, x, y, 0.8f * METRE, 40), x, y, 0, -1);
        PhysicsWheelJointSuspension(joint, true, 6, 0.7f);
        PhysicsWheelJointSpinMotor(joint, true, 100, 700);
    }
    run_for(world, 15);
    ASSERT_NEAR(PhysicsBodyVelocityX(chassis), 40 * METRE, 0.8f * METRE);
    float stiffness = 40.0f * 800 / 840 * 144 * PI_FLOAT * PI_FLOAT;
    ASSERT_NEAR(PhysicsWheelJointTravel(joint), METRE * 4000 / stiffness, 0.1);
    ASSERT_HARMLESS_REFUSAL(world, PhysicsWheelJointSteering(joint, true, 1, 1, 1), "only for 3D worlds");
}

TEST(axes_off_the_plane_name_the_2d_command) {
    int32_t world = rig_world_2d(0), a = rig_disc(world, 0, 0, 20, 1), b = rig_disc(world, 50, 0, 20, 1);
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsHingeJoint(a, b, 0, 0, 0, 0, 1, 0), "use CreatePhysicsHingeJoint2D");
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsWheelJoint(a, b, 0, 0, 0, 0, 1, 0, 1, 0, 0),
                            "use CreatePhysicsWheelJoint2D");
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsWheelJoint2D(a, b, 0, 0, 0, 0), "axis_x and axis_y are both 0");
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsSliderJoint(a, b, 0, 0, 0, 0, 0, 1), "axis_z must be 0 in a 2D world");
    ASSERT(CreatePhysicsHingeJoint(a, b, 0, 0, 0, 0, 0, 1));
}
