// Hinges against the physics of pendulums, doors and motors.
#include "tests/unit/joints/rig.h"

#define DOOR_MASS 12.0f
// About the hinge at its edge: m (w² + t²) / 12 + m (w/2)².
#define DOOR_INERTIA (DOOR_MASS * (1 + 0.01f) / 12 + DOOR_MASS / 4)

static int32_t hang_door(int32_t world) {
    return CreatePhysicsHingeJoint(0, rig_box(world, vec3(0.5f, 0, 0), vec3(1, 2, 0.1f), DOOR_MASS), 0, 0, 0, 0, 1, 0);
}

TEST_EACH(a_pendulum_of_any_mass_has_the_same_period_on_any_joint, 12) {
    static const float masses[] = {0.001f, 1, 1000, 1e6f};
    int32_t world = rig_world(RIG_GRAVITY);
    Vec3 at = {sinf(radians_from_degrees(5)), -cosf(radians_from_degrees(5)), 0};
    int32_t bob = rig_sphere(world, at, 0.1f, masses[_i / 3]);
    if (_i % 3 == 0)
        CreatePhysicsHingeJoint(0, bob, 0, 0, 0, 0, 0, 1);
    else if (_i % 3 == 1)
        CreatePhysicsBallJoint(0, bob, 0, 0, 0, 1, 0, 0);
    else
        CreatePhysicsDistanceJoint(0, bob, 0, 0, 0, at.x, at.y, at.z);
    ASSERT_NEAR(rig_period(world, PhysicsBodyX, bob, 0, 10), 1.989, 0.004);
}

TEST_EACH(a_tiny_bob_on_a_long_arm_swings_true, 2) {
    int32_t world = rig_world(RIG_GRAVITY);
    int32_t bob = rig_sphere(world, vec3(6, -8, 0), 0.01f, 1);
    int32_t joint =
        _i ? CreatePhysicsHingeJoint(0, bob, 0, 0, 0, 0, 0, 1) : CreatePhysicsBallJoint(0, bob, 0, 0, 0, 1, 0, 0);
    // 2 pi sqrt(L / g), lengthened by 2.65% for a swing of 36.9 degrees.
    ASSERT_NEAR(rig_period(world, PhysicsBodyX, bob, 0, 20), 6.450, 0.001);
    ASSERT_NEAR(rig_gap(joint), 0, 0.002);
}

TEST(a_wide_swing_keeps_its_energy) {
    int32_t world = rig_world(RIG_GRAVITY);
    int32_t bob = rig_sphere(world, vec3(2, 0, 0), 0.2f, 1);
    CreatePhysicsHingeJoint(0, bob, 0, 0, 0, 0, 0, 1);
    run_for(world, 10);
    float energy = vec3_length_squared(velocity_of(bob)) / 2 + RIG_GRAVITY * (PhysicsBodyY(bob) + 2);
    ASSERT_NEAR(energy, 2 * RIG_GRAVITY, 0.001 * 2 * RIG_GRAVITY);
}

TEST(a_limit_past_half_a_turn_stops_the_motor_on_time) {
    int32_t world = rig_world(RIG_GRAVITY), hinge = hang_door(world);
    PhysicsHingeJointLimit(hinge, true, 0, PhysicsRadians(270));
    PhysicsHingeJointMotor(hinge, true, PhysicsRadians(90), 1000);
    run_for(world, 2.95f);
    ASSERT_NEAR(PhysicsHingeJointSpeed(hinge), PI_DOUBLE / 2, 0.001);
    run_for(world, 0.1f);
    ASSERT_NEAR(PhysicsHingeJointSpeed(hinge), 0, 0.001);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsDegrees(PhysicsHingeJointAngle(hinge)), 270, 0.002);
    ASSERT_NEAR(PhysicsHingeJointMotorTorque(hinge), 1000, 0.001);
}

TEST(angles_limits_and_targets_count_whole_turns) {
    int32_t world = rig_world(0);
    int32_t hinge = CreatePhysicsHingeJoint(0, rig_sphere(world, VEC3_ZERO, 1, 1), 0, 0, 0, 1, 2, 3);
    PhysicsHingeJointLimit(hinge, true, -100, 1000);
    PhysicsHingeJointMotor(hinge, true, -40, 1000);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsHingeJointAngle(hinge), -80, 0.001);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsHingeJointAngle(hinge), -100, 0.001);
    PhysicsHingeJointMotor(hinge, false, 0, 0);
    PhysicsHingeJointSpring(hinge, true, 1, 1, -60);
    run_for(world, 4);
    ASSERT_NEAR(PhysicsHingeJointAngle(hinge), -60, 0.001);
}

TEST(a_positive_angle_about_y_takes_z_to_x) {
    int32_t world = rig_world(0), hinge = hang_door(world);
    PhysicsHingeJointMotor(hinge, true, PI_FLOAT / 2, 1e6f);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(rig_direction(PhysicsJointBodyB(hinge), vec3(0, 0, 1)), vec3(1, 0, 0), 0.001);
}

TEST(a_motor_accelerates_a_door_by_its_inertia_about_the_hinge) {
    int32_t world = rig_world(RIG_GRAVITY), hinge = hang_door(world);
    PhysicsHingeJointMotor(hinge, true, 100, 2);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsHingeJointSpeed(hinge), 2 * 2 / DOOR_INERTIA, 0.005);
}

TEST(a_door_swings_on_its_spring_at_the_hertz_asked_for) {
    int32_t world = rig_world(RIG_GRAVITY), hinge = hang_door(world);
    PhysicsHingeJointSpring(hinge, true, 0.5f, 0, 0.3f);
    ASSERT_NEAR(rig_period(world, PhysicsHingeJointAngle, hinge, 0.3f, 8), 2, 0.005);
    ASSERT_NEAR(PhysicsHingeJointAngle(hinge), 0, 0.001); // after four whole swings, hardly any is lost
}

TEST(a_door_s_weight_is_a_force_and_a_torque_at_the_hinge) {
    int32_t world = rig_world(RIG_GRAVITY), hinge = hang_door(world);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(rig_force(hinge), vec3(0, 120, 0), 0.001);
    ASSERT_VEC3_NEAR(rig_torque(hinge), vec3(0, 0, 60), 0.001);
    ASSERT_NEAR(PhysicsBodyY(PhysicsJointBodyB(hinge)), 0, 0.001);
}

TEST_EACH(a_brake_holds_an_arm_only_if_it_is_strong_enough, 2) {
    int32_t world = rig_world(RIG_GRAVITY);
    int32_t hinge = CreatePhysicsHingeJoint(0, rig_sphere(world, vec3(2, 0, 0), 0.1f, 3), 0, 0, 0, 0, 0, 1);
    PhysicsHingeJointMotor(hinge, true, 0, _i ? 61 : 58);
    run_for(world, 0.5f);
    // The spare 2 N m turn 12 kg m² through a t² / 2.
    ASSERT_NEAR(PhysicsHingeJointAngle(hinge), _i ? 0 : -2.0 / 12 * 0.125, 0.001);
}

TEST(a_motor_between_free_bodies_keeps_their_momentum) {
    int32_t world = rig_world(0);
    int32_t light = rig_sphere(world, VEC3_ZERO, 1, 1), heavy = rig_sphere(world, vec3(0, 2, 0), 1, 3);
    PhysicsHingeJointMotor(CreatePhysicsHingeJoint(heavy, light, 0, 1, 0, 0, 1, 0), true, 8, 10);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(spin_of(light), vec3(0, 6, 0), 0.001);
    ASSERT_VEC3_NEAR(spin_of(heavy), vec3(0, -2, 0), 0.001);
}

TEST(a_slow_motor_never_sleeps_but_a_stalled_one_does) {
    int32_t world = rig_world(0), hinge = hang_door(world);
    PhysicsWorldSleep(world, true);
    PhysicsHingeJointLimit(hinge, true, 0, 0.03f);
    PhysicsHingeJointMotor(hinge, true, 0.01f, 50);
    run_for(world, 2.5f);
    ASSERT_NEAR(PhysicsHingeJointAngle(hinge), 0.025, 0.0005);
    run_for(world, 2);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
}

TEST(a_body_that_cannot_travel_still_turns_on_its_hinge) {
    int32_t world = rig_world(RIG_GRAVITY), wheel = rig_sphere(world, vec3(70.1f, 30.3f, 0.7f), 1, 5);
    PhysicsBodyRotation(wheel, 10, 20, 30);
    PhysicsBodyLockPosition(wheel, true, true, true);
    int32_t hinge = CreatePhysicsHingeJoint(0, wheel, 70.1f, 30.3f, 0.70001f, 1, 1, 0);
    PhysicsHingeJointMotor(hinge, true, 2, 100);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(spin_of(wheel), vec3(sqrtf(2), sqrtf(2), 0), 0.001);
}

TEST_EACH(a_taut_bridge_keeps_its_load_and_a_moderate_one_settles, 3) {
    static const float masses[] = {20, 100, 1000};
    int32_t world = rig_world(RIG_GRAVITY), previous = 0;
    for (int32_t i = 0; i < 20; i++) {
        int32_t plank = rig_box(world, vec3((float)i + 0.5f, 0, 0), vec3(0.95f, 0.1f, 2), 3.8f);
        CreatePhysicsHingeJoint(previous, plank, (float)i, 0, 0, 0, 0, 1);
        previous = plank;
    }
    CreatePhysicsHingeJoint(0, previous, 20, 0, 0, 0, 0, 1);
    int32_t crate = rig_box(world, vec3(10, 0.6f, 0), vec3(1.5f, 1, 1), masses[_i]);
    for (int32_t step = 0; step < 300; step++) {
        rig_step(world);
        ASSERT_NEAR(PhysicsBodyY(crate), 0, 0.7);
    }
    run_for(world, 3);
    if (masses[_i] <= 100)
        ASSERT_NEAR(vec3_length(velocity_of(crate)), 0, 0.2);
}

TEST_EACH(a_wide_gate_that_is_put_back_stays_shut, 6) {
    int32_t world = rig_world(0), joint = hang_door(world), door = PhysicsJointBodyB(joint);
    float way = _i % 2 ? -1 : 1, widest = _i < 4 ? 4 : 10;
    PhysicsHingeJointLimit(joint, true, min_float(way * widest, 0), max_float(way * widest, 0));
    PhysicsHingeJointMotor(joint, true, 6 * way, 1000);
    run_for(world, 2);
    PhysicsHingeJointMotor(joint, false, 0, 0);
    ASSERT_NEAR(PhysicsHingeJointAngle(joint), way * widest, 0.005);
    if (_i < 2) {
        PhysicsBodyRotation(door, 0, 0, 0);
        PhysicsBodyPosition(door, 0.5f, 0, 0);
    } else {
        ResetPhysicsBody(door, 0.5f, 0, 0, 0, 0, 0);
    }
    ASSERT_NEAR(PhysicsHingeJointAngle(joint), 0, 1e-5);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyYaw(door), 0, 0.005);
}

TEST(a_wound_spring_is_slack_after_a_reset) {
    int32_t world = rig_world(0), joint = hang_door(world), door = PhysicsJointBodyB(joint);
    PhysicsHingeJointMotor(joint, true, 5, 1000);
    run_for(world, 3);
    PhysicsHingeJointMotor(joint, false, 0, 0);
    PhysicsHingeJointSpring(joint, true, 1, 0.5f, 0);
    ResetPhysicsBody(door, 0.5f, 0, 0, 0, 0, 0);
    run_for(world, 0.2f);
    ASSERT_NEAR(PhysicsHingeJointAngle(joint), 0, 0.002);
}

TEST(a_reset_keeps_the_turns_between_bodies_that_move_together) {
    int32_t world = rig_world(0), frame = rig_box(world, VEC3_ZERO, vec3(1, 1, 1), 100);
    int32_t joint = CreatePhysicsHingeJoint(frame, rig_sphere(world, vec3(0, 1, 0), 0.5f, 1), 0, 1, 0, 0, 1, 0);
    PhysicsHingeJointMotor(joint, true, 5, 1000);
    run_for(world, 3);
    float angle = PhysicsHingeJointAngle(joint);
    ASSERT_NEAR(angle, 15, 0.001);
    ResetPhysicsBody(frame, 3, 4, 5, 0, 170, 0);
    ASSERT_NEAR(PhysicsHingeJointAngle(joint), angle, 1e-4);
}
