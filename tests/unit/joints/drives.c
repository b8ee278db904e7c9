// Winches, ball joints' springs, and the peaks that thresholds are held against.
#include "tests/unit/joints/rig.h"

// 10 kg, hung 5 m below the origin.
static int32_t hang_load(int32_t world, bool is_rope) {
    int32_t joint = CreatePhysicsDistanceJoint(0, rig_sphere(world, vec3(0, -5, 0), 0.4f, 10), 0, 0, 0, 0, -5, 0);
    PhysicsDistanceJointSpring(joint, is_rope, 0, 0);
    PhysicsDistanceJointLimit(joint, true, 1, 6);
    return joint;
}

TEST_EACH(a_winch_gives_its_load_real_speed_and_stops_at_a_limit, 2) {
    int32_t world = rig_world(RIG_GRAVITY), joint = hang_load(world, _i), load = PhysicsJointBodyB(joint);
    PhysicsDistanceJointMotor(joint, true, -1, 2000);
    run_for(world, 2);
    ASSERT_NEAR(velocity_of(load).y, 1, 0.002);
    ASSERT_NEAR(PhysicsDistanceJointDistance(joint), 3, 0.005);
    ASSERT_NEAR(rig_force(joint).y, 100, 0.005);
    PhysicsDistanceJointMotor(joint, true, 2, 2000);
    run_for(world, 3);
    ASSERT_NEAR(PhysicsDistanceJointDistance(joint), 6, 0.002);
}

TEST(a_weak_winch_is_pulled_out_and_a_stopped_one_leaves_a_rod) {
    int32_t world = rig_world(RIG_GRAVITY), joint = hang_load(world, false), load = PhysicsJointBodyB(joint);
    PhysicsDistanceJointMotor(joint, true, -1, 80);
    run_for(world, 0.5f);
    ASSERT_NEAR(velocity_of(load).y, -1, 0.002);
    PhysicsDistanceJointMotor(joint, false, 0, 0);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsDistanceJointDistance(joint), 5.25, 0.005);
}

TEST(a_braked_winch_holds_a_swinging_load) {
    int32_t world = rig_world(RIG_GRAVITY), joint = hang_load(world, false);
    PhysicsDistanceJointMotor(joint, true, 0, 2000);
    PhysicsBodyVelocity(PhysicsJointBodyB(joint), 7, 0, 0);
    run_for(world, 20);
    ASSERT_NEAR(PhysicsDistanceJointDistance(joint), 5, 0.002);
}

TEST(a_winch_does_not_push_on_a_rope) {
    int32_t world = rig_world(0), joint = hang_load(world, true);
    PhysicsDistanceJointMotor(joint, true, 1, 2000);
    run_for(world, 0.5f);
    ASSERT(PhysicsBodySpeed(PhysicsJointBodyB(joint)) == 0);
}

// The twist axis is askew, and must make no difference.
TEST(a_ball_joints_spring_turns_b_to_its_target_in_a_s_axes) {
    int32_t world = rig_world(0), post = body_at(world, PHYSICS_STATIC, VEC3_ZERO);
    int32_t arm = rig_box(world, vec3(0, 0, 1), vec3(0.2f, 0.2f, 2), 3);
    PhysicsBodyRotation(post, 0, 40, 0);
    PhysicsBodyRotation(arm, 0, 40, 0);
    int32_t joint = CreatePhysicsBallJoint(post, arm, 0, 0, 0, 1, 2, 3);
    PhysicsBallJointSpring(joint, true, 2, 1, 0);
    PhysicsBallJointTarget(joint, 20, 30, -50);
    run_for(world, 3);
    ASSERT_VEC3_NEAR(vec3(PhysicsBodyPitch(arm), PhysicsBodyYaw(arm), PhysicsBodyRoll(arm)), vec3(20, 70, -50), 0.001);
}

TEST(a_ball_joints_spring_has_its_hertz_and_keeps_to_its_torque) {
    int32_t world = rig_world(0), ball = rig_sphere(world, VEC3_ZERO, 1, 10);
    int32_t joint = CreatePhysicsBallJoint(0, ball, 0, 0, 0, 1, 0, 0);
    PhysicsBallJointSpring(joint, true, 5, 1, 0.5f);
    PhysicsBallJointTarget(joint, 0, 0, 90);
    run_for(world, 1);
    ASSERT_NEAR(vec3_length(spin_of(ball)), 0.5, 0.001);
    PhysicsBallJointSpring(joint, true, 1.25f, 0, 0);
    PhysicsBallJointTarget(joint, 0, 0, 0);
    ASSERT_NEAR(rig_period(world, PhysicsBodyRoll, ball, 0, 5), 0.8, 0.002);
}

// 10 kg at 1 m from a weld, of which only the second has thresholds.
TEST(peaks_and_events_give_what_the_thresholds_were_held_against) {
    int32_t world = rig_world(RIG_GRAVITY), welds[2];
    for (int i = 0; i < 2; i++)
        welds[i] = CreatePhysicsWeldJoint(0, rig_box(world, vec3(1, 0, 3 * (float)i), vec3(2, 0.2f, 0.2f), 10), 0, 0,
                                          3 * (float)i);
    PhysicsJointOverload(welds[1], 1000, 0, false);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsJointPeakForce(welds[1]), 100, 0.001);
    ASSERT_NEAR(PhysicsJointPeakTorque(welds[1]), 100, 0.001);
    ASSERT(PhysicsJointPeakForce(welds[0]) == 0 && CountPhysicsEvents(world) == 0);
    PhysicsJointOverload(welds[1], 90, 0, false);
    rig_step(world);
    ASSERT(PhysicsEventForce(world, 1) == PhysicsJointPeakForce(welds[1]));
    ASSERT(PhysicsEventTorque(world, 1) == PhysicsJointPeakTorque(welds[1]));
    PhysicsJointOverload(welds[1], 0, 60, true);
    rig_step(world);
    ASSERT(PhysicsEventType(world, 1) == PHYSICS_JOINT_BREAK);
    ASSERT_NEAR(PhysicsEventTorque(world, 1), 60, 0.001);
}
