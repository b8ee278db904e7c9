// Distance joints and sliders against the physics of rods, springs, ropes and slopes.
#include "tests/unit/joints/rig.h"

TEST(a_rod_carries_the_weight_and_takes_a_new_length) {
    int32_t world = rig_world(RIG_GRAVITY), weight = rig_sphere(world, vec3(0, -2, 0), 0.5f, 7);
    int32_t rod = CreatePhysicsDistanceJoint(0, weight, 0, 0, 0, 0, -2, 0);
    ASSERT(GetPhysicsDistanceJointLength(rod) == 2);
    PhysicsDistanceJointLength(rod, 1.5f);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsDistanceJointDistance(rod), 1.5, 0.001);
    ASSERT_VEC3_NEAR(rig_force(rod), vec3(0, 70, 0), 0.001);
    PhysicsDistanceJointLimit(rod, true, 3, 4);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyY(weight), -3, 0.001);
}

TEST_EACH(a_spring_between_any_two_masses_has_its_hertz, 6) {
    static const float masses[] = {0.01f, 2, 5000}, hertz[] = {1, 4};
    int32_t world = rig_world(0);
    int32_t a = rig_sphere(world, VEC3_ZERO, 0.5f, 2), b = rig_sphere(world, vec3(2, 0, 0), 0.5f, masses[_i / 2]);
    int32_t spring = CreatePhysicsDistanceJoint(a, b, 0, 0, 0, 2, 0, 0);
    PhysicsDistanceJointSpring(spring, true, hertz[_i % 2], 0);
    PhysicsDistanceJointLength(spring, 1.8f);
    ASSERT_NEAR(1 / rig_period(world, PhysicsDistanceJointDistance, spring, 1.8f, 4), hertz[_i % 2],
                0.005f * hertz[_i % 2]);
    ASSERT_NEAR(2 * PhysicsBodyVelocityX(a) + masses[_i / 2] * PhysicsBodyVelocityX(b), 0, 0.001);
}

TEST(a_damped_spring_dies_away_by_its_ratio_and_sags_by_its_stiffness) {
    int32_t world = rig_world(RIG_GRAVITY), weight = rig_sphere(world, vec3(0, -2, 0), 0.5f, 9);
    int32_t spring = CreatePhysicsDistanceJoint(0, weight, 0, 0, 0, 0, -2, 0);
    PhysicsDistanceJointSpring(spring, true, 1, 0.1f);
    double sag = 10 / (4 * PI_DOUBLE * PI_DOUBLE);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsDistanceJointDistance(spring), 2 + sag * (1 - exp(-0.1 * 2 * PI_DOUBLE)), 0.003);
    run_for(world, 15);
    ASSERT_NEAR(PhysicsDistanceJointDistance(spring), 2 + sag, 0.0005);
}

TEST(the_stiffest_springs_stay_calm) {
    int32_t world = rig_world(RIG_GRAVITY), last = 0;
    for (int32_t i = 1; i <= 10; i++) {
        int32_t body = rig_sphere(world, vec3((float)i, 0, 0), 0.3f, 1);
        PhysicsDistanceJointSpring(CreatePhysicsDistanceJoint(last, body, (float)i - 1, 0, 0, (float)i, 0, 0), true,
                                   10000, 0);
        last = body;
    }
    for (int32_t step = 0; step < 300; step++) {
        rig_step(world);
        ASSERT(vec3_length(position_of(last)) < 10.1f && PhysicsBodyY(last) < 1);
    }
}

TEST(a_rope_lets_a_weight_fall_freely_until_it_is_taut) {
    int32_t world = rig_world(RIG_GRAVITY), weight = rig_sphere(world, vec3(0, -1, 0), 0.5f, 4);
    int32_t rope = CreatePhysicsDistanceJoint(0, weight, 0, 0, 0, 0, -1, 0);
    PhysicsDistanceJointSpring(rope, true, 0, 0);
    PhysicsDistanceJointLimit(rope, true, 0, 3);
    run_for(world, 0.5f);
    ASSERT_NEAR(PhysicsBodyVelocityY(weight), -5, 0.001);
    ASSERT(vec3_equal(rig_force(rope), VEC3_ZERO));
    for (int32_t step = 0; step < 60; step++) {
        rig_step(world);
        ASSERT(PhysicsBodyY(weight) > -3.001f);
    }
    ASSERT_NEAR(PhysicsBodyY(weight), -3, 0.001);
    ASSERT_NEAR(PhysicsJointForceY(rope), 40, 0.001);
}

TEST(a_slider_on_a_slope_accelerates_by_its_sine_and_stops_at_its_limit) {
    int32_t world = rig_world(RIG_GRAVITY), block = rig_box(world, vec3(0, 1, 2), vec3(1, 0.2f, 0.5f), 5);
    int32_t slider = CreatePhysicsSliderJoint(0, block, 0, 0, 0, 4, -3, 0);
    PhysicsSliderJointLimit(slider, true, -1, 5);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsSliderJointSpeed(slider), 6, 0.001);
    ASSERT_NEAR(PhysicsSliderJointPosition(slider), 3, 0.02);
    ASSERT_VEC3_NEAR(rig_force(slider), vec3(24, 32, 0), 0.001);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(position_of(block), vec3(4, -2, 2), 0.003);
    ASSERT_VEC3_NEAR(rig_direction(block, vec3(1, 0, 0)), vec3(1, 0, 0), 0.003);
}

TEST_EACH(a_lift_rises_only_if_its_motor_is_strong_enough, 2) {
    int32_t world = rig_world(RIG_GRAVITY), car = rig_box(world, VEC3_ZERO, vec3(1, 1, 1), 100);
    int32_t slider = CreatePhysicsSliderJoint(0, car, 0, 0, 0, 0, 1, 0);
    PhysicsSliderJointMotor(slider, true, 2, _i ? 5000 : 900);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsSliderJointSpeed(slider), _i ? 2 : -1, 0.001);
    ASSERT_NEAR(PhysicsSliderJointMotorForce(slider), _i ? 1000 : 900, 0.005);
}

TEST(a_slider_s_spring_swings_about_its_target) {
    int32_t world = rig_world(0);
    int32_t a = rig_box(world, VEC3_ZERO, vec3(1, 1, 1), 3), b = rig_box(world, vec3(0, 0, 2), vec3(1, 1, 1), 8);
    int32_t slider = CreatePhysicsSliderJoint(a, b, 0, 0, 1, 0, 0, 1);
    PhysicsSliderJointSpring(slider, true, 2, 0, 0.5f);
    ASSERT_NEAR(rig_period(world, PhysicsSliderJointPosition, slider, 0.5f, 3), 0.5, 0.002);
}

TEST_EACH(a_slider_twists_only_when_allowed, 2) {
    int32_t world = rig_world(0), ring = rig_sphere(world, VEC3_ZERO, 1, 1);
    PhysicsSliderJointTwist(CreatePhysicsSliderJoint(0, ring, 0, 0, 0, 0, 1, 0), _i);
    PhysicsBodyAngularVelocity(ring, 3, 20, 5);
    PhysicsBodyVelocity(ring, 1, 2, 3);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(spin_of(ring), vec3(0, _i ? 20 : 0, 0), 0.001);
    ASSERT_VEC3_NEAR(position_of(ring), vec3(0, 2, 0), 0.001);
}

TEST(a_bead_on_a_turning_rod_flies_out_as_a_hyperbolic_cosine) {
    int32_t world = rig_world(0), rod = CreatePhysicsBody(world, 0, PHYSICS_KINEMATIC);
    int32_t bead = rig_sphere(world, vec3(1, 0, 0), 0.2f, 1);
    int32_t slider = CreatePhysicsSliderJoint(rod, bead, 1, 0, 0, 1, 0, 0);
    PhysicsBodyAngularVelocity(rod, 0, 1, 0);
    run_for(world, 2);
    ASSERT_NEAR(1 + PhysicsSliderJointPosition(slider), cosh(2), 0.001);
}
