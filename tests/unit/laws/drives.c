// Motors and torques give the motion that they ask for, and a limit wins over a motor.
#include <math.h>

#include "tests/unit/laws/measures.h"

TEST_SEEDS(a_motor_with_torque_to_spare_stops_at_its_limit, 20) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.1f, 3), limit = trial_between(&trial, 0.3f, 2);
    Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 0.1f, 100));
    int arm = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(size / 2, 0, 0), QUAT_IDENTITY);
    int hinge = trial_join(&trial, PHYSICS_HINGE_JOINT, 0, arm, vec3(0, 0, 0));
    PhysicsHingeJointLimit(hinge, true, -limit, limit);
    PhysicsHingeJointMotor(hinge, true, 3, trial_magnitude(&trial, 1e5f, 1e15f));
    run_for(trial.world, 1.5f);
    ASSERT_LAW(PhysicsHingeJointAngle(hinge) - limit, 0, 1e-5);
}

TEST_SEEDS(a_platform_on_a_motor_joint_carries_its_crate, 10) {
    Trial trial = trial_open(seed, 10);
    float size = trial_magnitude(&trial, 0.3f, 2), top_speed = trial_between(&trial, 0.5f, 2), x = 0, spot = 0;
    Specimen deck = box_specimen(vec3(6 * size, size, 6 * size), trial_magnitude(&trial, 10, 500));
    int platform = trial_add(&trial, deck, PHYSICS_DYNAMIC, vec3(0, 0, 0), QUAT_IDENTITY);
    Specimen load = box_specimen(vec3(size, size, size), trial_magnitude(&trial, 1, 100));
    int crate = trial_add(&trial, load, PHYSICS_DYNAMIC, vec3(0, size, 0), QUAT_IDENTITY);
    int joint = CreatePhysicsMotorJoint(0, platform);
    PhysicsMotorJointStrength(joint, 1e5f, 1e5f, 0.3f);
    for (int i = 0; i < 360; i++) {
        x += fminf((float)i * STEP, top_speed) * STEP;
        PhysicsMotorJointOffset(joint, x, 0, 0, 0, 0, 0);
        StepPhysics(trial.world, STEP, 4);
        if (i == 180)
            spot = PhysicsBodyX(crate) - PhysicsBodyX(platform);
    }
    ASSERT_LAW(PhysicsBodyVelocityX(platform) / top_speed, 1, 5e-5);
    ASSERT_LAW(PhysicsBodyX(crate) - PhysicsBodyX(platform) - spot, 0, 1e-5);
}

TEST_SEEDS(a_bead_on_a_long_arm_twists_by_its_own_inertia, 12) {
    Trial trial = trial_open(2 * seed, 10);
    float size = trial_magnitude(&trial, 0.03f, 0.3f), arm = trial_between(&trial, 1, 4);
    Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 0.01f, 10));
    int bead = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(0, -arm, 0), QUAT_IDENTITY);
    float inertia = PhysicsBodyInertiaY(bead);
    trial_join(&trial, PHYSICS_BALL_JOINT, 0, bead, vec3(0, 0, 0));
    run_for(trial.world, 0.1f);
    ApplyPhysicsAngularImpulse(bead, 0, 10 * inertia, 0, 0);
    for (int i = 0; i < 60; i++) {
        ApplyPhysicsTorque(bead, 0, 5 * inertia, 0, 0);
        StepPhysics(trial.world, STEP, 4);
    }
    ASSERT_LAW(PhysicsBodyAngularVelocityY(bead), 15, 0.001);
}

TEST_SEEDS(a_car_corners_at_v_squared_times_its_steering_over_its_wheelbase, 6) {
    Trial trial = trial_open(2 * seed, 10);
    PhysicsBodyPlane(body_at(trial.world, PHYSICS_STATIC, vec3(0, 0, 0)));
    float speed = trial_between(&trial, 20, 40), base = trial_between(&trial, 2.4f, 3.2f),
          radius = trial_between(&trial, 0.28f, 0.4f);
    Specimen hull = box_specimen(vec3(1.76f, 0.6f, base + 1.6f), trial_between(&trial, 800, 1500));
    int car = trial_add(&trial, hull, PHYSICS_DYNAMIC, vec3(0, radius + 0.2f, 0), QUAT_IDENTITY), axles[4];
    PhysicsBodyVelocity(car, 0, 0, speed);
    Specimen tyre = {seed % 3 ? OUTLINE_CYLINDER : OUTLINE_BALL, {2 * radius, 0.22f, 2 * radius}, 20, 1.8f, 0};
    for (int i = 0; i < 4; i++) {
        Vec3 hub = vec3(i % 2 ? -0.8f : 0.8f, radius, i < 2 ? base / 2 : -base / 2);
        int wheel = trial_add(&trial, tyre, PHYSICS_DYNAMIC, hub, quat_from_euler(0, 0, 90));
        axles[i] = CreatePhysicsWheelJoint(car, wheel, hub.x, hub.y, hub.z, 0, 1, 0, 1, 0, 0);
        PhysicsWheelJointSuspension(axles[i], true, 5.9f, 2);
        PhysicsWheelJointSteering(axles[i], i < 2, 30, 1, 5000);
        trial_set_motion(&trial, wheel, vec3(0, 0, speed), vec3(speed / radius, 0, 0));
    }
    run_for(trial.world, 1);
    for (int i = 0; i < 2; i++)
        PhysicsWheelJointSteeringTarget(axles[i], 0.01f);
    run_for(trial.world, 2);
    ASSERT_LAW(-PhysicsBodyAngularVelocityY(car) / (PhysicsBodySpeed(car) * 0.01f / base), 1, 0.08);
}

TEST_SEEDS(a_push_on_a_light_part_moves_all_that_it_is_welded_to, 24) {
    Trial trial = trial_open(seed, 0);
    float mass = trial_magnitude(&trial, 100, 5000), light = trial_magnitude(&trial, 0.1f, 5),
          speed = trial_between(&trial, 1, 10);
    int hull = trial_add(&trial, box_specimen(vec3(4, 1, 2), mass), PHYSICS_DYNAMIC, VEC3_ZERO, QUAT_IDENTITY);
    int bumper =
        trial_add(&trial, box_specimen(vec3(0.2f, 0.2f, 0.2f), light), PHYSICS_DYNAMIC, vec3(-2, 0, 0), QUAT_IDENTITY);
    trial_join(&trial, PHYSICS_WELD_JOINT, hull, bumper, vec3(-2, 0, 0));
    ApplyPhysicsImpulse(bumper, (mass + light) * speed, 0, 0, 0);
    run_for(trial.world, 0.5f);
    ASSERT_LAW(PhysicsBodyVelocityX(hull) / speed, 1, 1e-4);
}

TEST_SEEDS(a_jointed_body_keeps_to_its_speed_limit, 4) {
    Trial trial = trial_open(seed, 10);
    float limit = trial_between(&trial, 1, 5);
    int lift = trial_add(&trial, box_specimen(vec3(1, 1, 1), 10), PHYSICS_DYNAMIC, VEC3_ZERO, QUAT_IDENTITY);
    CreatePhysicsSliderJoint(0, lift, 0, 0, 0, 0, 1, 0);
    PhysicsBodyMaxSpeed(lift, limit, 400);
    run_for(trial.world, 1);
    float start = PhysicsBodyY(lift);
    run_for(trial.world, 1);
    ASSERT_LAW(start - PhysicsBodyY(lift), limit, 1e-4);
    ASSERT_LAW(PhysicsBodySpeed(lift), limit, 1e-5);
}

TEST_SEEDS(a_ball_whose_spin_is_capped_rolls_at_the_cap_under_any_torque, 8) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 1);
    float cap = trial_between(&trial, 2, 8), torque = trial_magnitude(&trial, 100, 10000);
    int ball = trial_add(&trial, (Specimen){OUTLINE_BALL, {1, 1, 1}, 10, 1, 0}, PHYSICS_DYNAMIC, vec3(0, 0.5f, 0),
                         QUAT_IDENTITY);
    PhysicsBodyMaxSpeed(ball, 400, cap);
    for (int step = 0; step < 120; step++) {
        ApplyPhysicsTorque(ball, 0, 0, -torque, 0);
        run_for(trial.world, STEP);
    }
    ASSERT_LAW(PhysicsBodyVelocityX(ball), cap / 2, 0.001);
}
