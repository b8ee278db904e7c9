// Friction opposes the slip, whichever way a body faces, and one budget serves both sliding and twisting.
#include <math.h>

#include "tests/unit/laws/measures.h"

// A flat box or disc at rest on the floor, facing any way.
static int add_slab(Trial *trial, Outline outline, float size, float friction) {
    trial_add_floor(trial, friction);
    float depth = size * trial_between(trial, 0.5f, 1);
    Specimen specimen = {outline, {size, size / 8, depth}, trial_magnitude(trial, 0.01f, 1000), friction, 0};
    Quat facing = quat_from_axis_angle(vec3(0, 1, 0), trial->is_planar ? 0 : trial_between(trial, 0, 6.28f));
    int body = trial_add(trial, specimen, PHYSICS_DYNAMIC, vec3(0, size / 16, 0), facing);
    run_for(trial->world, 0.2f);
    return body;
}

TEST_SEEDS(a_slab_slides_straight_for_v_squared_over_2_mu_g, 30) {
    Trial trial = trial_open(seed, 10);
    float friction = trial_between(&trial, 0.3f, 1), speed = trial_between(&trial, 2, 12);
    int body =
        add_slab(&trial, seed / 2 % 2 ? OUTLINE_BOX : OUTLINE_CYLINDER, trial_magnitude(&trial, 0.1f, 3), friction);
    PhysicsBodyVelocity(body, speed, 0, 0);
    run_for(trial.world, speed / (10 * friction) + 0.2f);
    float distance = speed * speed / (20 * friction);
    ASSERT_LAW(PhysicsBodyX(body) / distance, 1, 0.01);
    ASSERT_LAW(PhysicsBodyZ(body) / distance, 0, 1e-5);
}

TEST_SEEDS(a_slab_goes_straight_down_a_slope_that_is_too_steep_to_hold_it, 30) {
    Trial trial = trial_open(seed, 10);
    float friction = trial_between(&trial, 0.2f, 1), steepness = seed / 2 % 2 ? 1.3f : 0.9f;
    int body = add_slab(&trial, OUTLINE_BOX, trial_magnitude(&trial, 0.1f, 3), friction);
    PhysicsWorldGravity(trial.world, 10 * friction * steepness, -10, 0);
    run_for(trial.world, 2);
    ASSERT_LAW(PhysicsBodyX(body) / (20 * friction), fmaxf(steepness - 1, 0), 0.001);
    ASSERT_LAW(PhysicsBodyZ(body) / (20 * friction), 0, 1e-5);
}

TEST_SEEDS(a_spinning_disc_stops_sliding_and_spinning_together, 8) {
    Trial trial = trial_open(2 * seed, 10);
    float size = trial_magnitude(&trial, 0.3f, 2), speed = trial_between(&trial, 1, 3);
    int disc = add_slab(&trial, OUTLINE_CYLINDER, size, 0.6f);
    trial_set_motion(&trial, disc, vec3(speed, 0, 0), vec3(0, 10 * speed / size, 0));
    float sliding = 0, spinning = 0;
    for (int i = 0; i < 180; i++) {
        StepPhysics(trial.world, STEP, 4);
        sliding += PhysicsBodySpeed(disc) > 0.01f;
        spinning += fabsf(PhysicsBodyAngularVelocityY(disc)) * size / 2 > 0.015f;
    }
    ASSERT_LAW(sliding / spinning, 1, 0.03);
}

TEST_SEEDS(tracks_that_run_opposite_ways_turn_a_tank, 6) {
    Trial trial = trial_open(2 * seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.1f, 1.5f);
    int tank = body_at(trial.world, PHYSICS_DYNAMIC, vec3(0, 0.4f * size, 0));
    for (int side = -1; side <= 1; side += 2) {
        int track = PhysicsBodyBox(tank, 0.5f * size, 0.8f * size, 6 * size, 1000);
        PhysicsShapeOffset(track, 1.5f * size * (float)side, 0, 0, 0, 0, 0);
        PhysicsShapeSurfaceVelocity(track, 0, 0, 2 * size * (float)side);
    }
    PhysicsBodyMass(tank, trial_magnitude(&trial, 1, 30000));
    run_for(trial.world, 3);
    // Pressure at the corners gives 0.27 rad/s at any size.
    ASSERT_LAW(fabsf(PhysicsBodyAngularVelocityY(tank)), 0.27, 0.01);
}

// It needs up to half of its friction to go round. The table is kinematic, or is turned by a motor.
TEST_SEEDS(a_crate_keeps_its_spot_on_a_turntable, 24) {
    Trial trial = trial_open(2 * seed, 10);
    float size = trial_magnitude(&trial, 0.2f, 1.5f), radius = trial_magnitude(&trial, 1, 6);
    float spin = sqrtf(trial_between(&trial, 0.5f, 3) / radius);
    int table = trial_add(&trial, box_specimen(vec3(20, 0.5f, 20), 5000),
                          seed % 2 ? PHYSICS_DYNAMIC : PHYSICS_KINEMATIC, vec3(0, -0.25f, 0), QUAT_IDENTITY);
    int crate = trial_add(&trial, box_specimen(vec3(size, size / 2, size), 20), PHYSICS_DYNAMIC,
                          vec3(radius, size / 4, 0), QUAT_IDENTITY);
    if (seed % 2)
        PhysicsHingeJointMotor(CreatePhysicsHingeJoint(0, table, 0, 0, 0, 0, 1, 0), 1, spin, 1e7f);
    trial_set_motion(&trial, table, VEC3_ZERO, vec3(0, spin, 0));
    trial_set_motion(&trial, crate, vec3(0, 0, -spin * radius), vec3(0, spin, 0));
    run_for(trial.world, 10);
    ASSERT_LAW(hypotf(PhysicsBodyX(crate), PhysicsBodyZ(crate)), radius, 0.002);
}
