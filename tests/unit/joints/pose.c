// Weld, motor and mouse joints.
#include "tests/unit/joints/rig.h"

TEST(a_welded_beam_carries_its_weight_and_moment) {
    int32_t world = rig_world(RIG_GRAVITY), beam = rig_box(world, vec3(2, 0, 0), vec3(4, 0.1f, 0.1f), 6);
    int32_t weld = CreatePhysicsWeldJoint(0, beam, 0, 0, 0);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(position_of(beam), vec3(2, 0, 0), 0.001);
    ASSERT_VEC3_NEAR(rig_force(weld), vec3(0, 60, 0), 0.001);
    ASSERT_VEC3_NEAR(rig_torque(weld), vec3(0, 0, 120), 0.001);
}

TEST(welded_bodies_move_as_one_body) {
    int32_t world = rig_world(0);
    int32_t a = rig_sphere(world, vec3(-1, 0, 0), 1, 1), b = rig_sphere(world, vec3(1, 0, 0), 1, 1);
    CreatePhysicsWeldJoint(a, b, 0.3f, 0, 0);
    ApplyPhysicsImpulse(b, 0, 1, 0, 0);
    run_for(world, 2);
    // 1 N m s about the middle, on 2 (0.1 + 1) kg m².
    ASSERT_VEC3_NEAR(spin_of(a), vec3(0, 0, 1 / 2.2f), 0.002);
    ASSERT_VEC3_NEAR(spin_of(b), spin_of(a), 1e-4);
    ASSERT_VEC3_NEAR(vec3_add(velocity_of(a), velocity_of(b)), vec3(0, 1, 0), 1e-4);
}

TEST(a_springy_weld_shakes_at_its_hertz_in_position_and_rotation) {
    int32_t world = rig_world(0), block = rig_box(world, VEC3_ZERO, vec3(1, 2, 3), 40);
    PhysicsWeldJointSpring(CreatePhysicsWeldJoint(0, block, 0, 0, 0), 2, 0);
    PhysicsBodyVelocity(block, 1, 0, 0);
    PhysicsBodyAngularVelocity(block, 0, 1, 0);
    ASSERT_NEAR(rig_period(world, PhysicsBodyX, block, 0, 2), 0.5, 0.002);
    ASSERT_NEAR(rig_period(world, PhysicsBodyYaw, block, 0, 2), 0.5, 0.002);
}

TEST(a_motor_joint_reaches_its_offset_in_a_s_axes_and_follows_a) {
    int32_t world = rig_world(RIG_GRAVITY), base = CreatePhysicsBody(world, 0, PHYSICS_KINEMATIC);
    int32_t block = rig_box(world, vec3(0, 5, 0), vec3(1, 1, 1), 2);
    PhysicsBodyRotation(base, 0, 90, 0);
    int32_t motor = CreatePhysicsMotorJoint(base, block);
    PhysicsMotorJointOffset(motor, 0, 1, 2, 0, 40, 0);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(position_of(block), vec3(-2, 6, 0), 0.001);
    ASSERT_NEAR(PhysicsBodyYaw(block), 40, 0.001);
    ASSERT_VEC3_NEAR(rig_force(motor), vec3(0, 20, 0), 0.001);
    PhysicsBodyVelocity(base, 1, 0, 0);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(position_of(block), vec3(0, 6, 0), 0.001);
}

TEST(a_motor_joint_keeps_to_its_strength) {
    int32_t world = rig_world(0), globe = rig_sphere(world, VEC3_ZERO, 2, 5); // 2 kg m²
    int32_t motor = CreatePhysicsMotorJoint(0, globe);
    PhysicsMotorJointOffset(motor, 30, 40, 0, 0, 0, 170);
    PhysicsMotorJointStrength(motor, 10, 1, 0.3f);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(velocity_of(globe), vec3(1.2f, 1.6f, 0), 0.001);
    ASSERT_VEC3_NEAR(spin_of(globe), vec3(0, 0, 0.5f), 0.001);
}

TEST(correction_is_about_the_share_of_the_way_gone_each_step) {
    int32_t world = rig_world(0), block = rig_sphere(world, VEC3_ZERO, 1, 1);
    int32_t motor = CreatePhysicsMotorJoint(0, block);
    PhysicsMotorJointOffset(motor, 1, 0, 0, 0, 0, 0);
    PhysicsMotorJointStrength(motor, 1e6f, 1e6f, 0.05f);
    run_for(world, 20 * STEP);
    ASSERT_NEAR(PhysicsBodyX(block), 1 - pow(0.95, 20), 0.001);
}

TEST(a_mouse_joint_hangs_a_body_under_its_target) {
    int32_t world = rig_world(RIG_GRAVITY), block = rig_box(world, VEC3_ZERO, vec3(1, 1, 1), 30);
    int32_t mouse = CreatePhysicsMouseJoint(block, 0, 0.5f, 0);
    PhysicsBodyDamping(block, 0, 10);
    PhysicsMouseJointTarget(mouse, 3, 4, 5);
    run_for(world, 15);
    float sag = RIG_GRAVITY / (100 * PI_FLOAT * PI_FLOAT);
    ASSERT_VEC3_NEAR(position_of(block), vec3(3, 3.5f - sag, 5), 0.002);
    ASSERT(PhysicsJointBodyA(mouse) == 0 && PhysicsJointBodyB(mouse) == block);
}

TEST(a_mouse_joint_has_its_hertz_and_keeps_to_its_force) {
    int32_t world = rig_world(0), block = rig_sphere(world, VEC3_ZERO, 1, 4);
    int32_t mouse = CreatePhysicsMouseJoint(block, 0, 0, 0);
    PhysicsMouseJointSpring(mouse, 2, 0, 8);
    PhysicsMouseJointTarget(mouse, 0, 0, 100);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(velocity_of(block), vec3(0, 0, 2), 0.001);
    PhysicsMouseJointSpring(mouse, 2, 0, 1e6f);
    PhysicsMouseJointTarget(mouse, 0, 0, 0);
    ASSERT_NEAR(rig_period(world, PhysicsBodyZ, block, 0, 3), 0.5, 0.002);
}

TEST(a_beam_of_nine_welded_blocks_stays_level) {
    int32_t world = rig_world(RIG_GRAVITY), tip = 0;
    for (int32_t i = 1; i <= 9; i++) {
        int32_t block = rig_box(world, vec3((float)i, 0, 0), vec3(1, 1, 1), 20);
        CreatePhysicsWeldJoint(tip, block, (float)i - 0.5f, 0, 0);
        tip = block;
    }
    for (int32_t step = 0; step < 240; step++) {
        rig_step(world);
        ASSERT_NEAR(PhysicsBodyY(tip), 0, 5e-5);
    }
    ASSERT_NEAR(vec3_length(velocity_of(tip)), 0, 1e-3);
}
