// Bodies that spin and swing on joints keep the energy that they have.
#include "tests/unit/joints/rig.h"

// Its centre is on the axis or off it, and its principal axes are square to the hinge or askew.
TEST_EACH(a_rotor_keeps_its_speed_however_it_is_balanced, 8) {
    float offset = _i & 1 ? 0.5f : 0, tilt = _i & 2 ? 25 : 0, speed = _i & 4 ? 50 : 10;
    int32_t world = rig_world(0), rotor = rig_box(world, vec3(offset, 0, 0), vec3(1, 0.6f, 0.2f), 1);
    PhysicsBodyRotation(rotor, tilt, tilt, 0);
    int32_t hinge = CreatePhysicsHingeJoint(0, rotor, 0, 0, 0, 0, 0, 1);
    PhysicsBodyAngularVelocity(rotor, 0, 0, speed);
    PhysicsBodyVelocity(rotor, 0, speed * offset, 0);
    run_for(world, 10);
    ASSERT_NEAR(PhysicsHingeJointSpeed(hinge) / speed, 1, _i & 4 ? 0.04 : 0.005);
    ASSERT_NEAR(rig_gap(hinge), 0, 0.002);
}

TEST_EACH(a_small_pendulum_keeps_its_swing_on_any_joint, 6) {
    float length = _i % 2 ? 0.1f : 0.02f;
    int32_t world = rig_world(RIG_GRAVITY), bob = rig_sphere(world, vec3(length, 0, 0), length / 3, 1);
    if (_i / 2 == 0)
        CreatePhysicsBallJoint(0, bob, 0, 0, 0, 1, 0, 0);
    else if (_i / 2 == 1)
        CreatePhysicsHingeJoint(0, bob, 0, 0, 0, 0, 0, 1);
    else
        CreatePhysicsDistanceJoint(0, bob, 0, 0, 0, length, 0, 0);
    run_for(world, 20);
    ASSERT_NEAR(rig_energy(bob, RIG_GRAVITY) / (RIG_GRAVITY * length), 0, 0.08);
}

// A fast top goes round at its weight's moment over its angular momentum.
TEST(a_top_precesses_without_falling) {
    int32_t world = rig_world(RIG_GRAVITY), top = body_at(world, PHYSICS_DYNAMIC, vec3(0, 0, 0.1f));
    PhysicsBodyCylinder(top, 0.3f, 0.03f, 1000);
    PhysicsBodyRotation(top, 90, 0, 0);
    CreatePhysicsBallJoint(0, top, 0, 0, 0, 1, 0, 0);
    PhysicsBodyAngularVelocity(top, 0, 0, 100);
    run_for(world, 10);
    float turn = 10 * RIG_GRAVITY * 0.1f / (0.15f * 0.15f / 2 * 100);
    ASSERT_VEC3_NEAR(position_of(top), vec3(0.1f * sinf(turn), 0, 0.1f * cosf(turn)), 0.01);
    ASSERT_NEAR(vec3_length(spin_of(top)), 100, 0.01);
}

// The joint only puts it among jointed bodies.
TEST(a_box_on_a_ball_joint_at_its_centre_tumbles_as_a_free_one) {
    int32_t world = rig_world(0), boxes[2];
    for (int32_t i = 0; i < 2; i++) {
        boxes[i] = rig_box(world, vec3(5 * (float)i, 0, 0), vec3(1, 0.6f, 0.2f), 1);
        PhysicsBodyAngularVelocity(boxes[i], 1, 5, 2);
    }
    CreatePhysicsBallJoint(0, boxes[0], 0, 0, 0, 1, 0, 0);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(spin_of(boxes[0]), spin_of(boxes[1]), 0.1);
    run_for(world, 30);
    ASSERT_NEAR(rig_energy(boxes[0], 0) / rig_energy(boxes[1], 0), 1, 0.001);
}
