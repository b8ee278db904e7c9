// Without a motor, energy never grows; and where nothing dissipates it, most of it stays.
#include <math.h>

#include "tests/unit/laws/measures.h"

static float greatest_gain(Trial *trial, int steps) {
    float start = energy_of(trial), gain = 0;
    for (int i = 0; i < steps; i++) {
        StepPhysics(trial->world, STEP, 4);
        gain = fmaxf(gain, energy_of(trial) - start);
    }
    return gain;
}

TEST_SEEDS(bouncy_bodies_dropped_on_each_other_gain_no_energy, 120) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.1f, 2);
    for (int i = 0; i < 4; i++) {
        Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 1, 100));
        specimen.restitution = trial_between(&trial, 0.5f, 1);
        Vec3 position = vec3(0, 1 + 1.8f * size * (float)(i + 1), 0);
        trial_add(&trial, specimen, PHYSICS_DYNAMIC, position, trial_rotation(&trial));
    }
    float start = energy_of(&trial);
    ASSERT_LAW(greatest_gain(&trial, 180) / start, 0, 0.001);
}

TEST_SEEDS(a_hit_in_free_space_adds_no_energy, 60) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.05f, 2), speed = trial_magnitude(&trial, 5, 100) * size;
    for (int side = -1; side <= 1; side += 2) {
        Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 1, 1000));
        specimen.restitution = 1;
        int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3((float)side * size, 0, 0), trial_rotation(&trial));
        // Equal and opposite momenta, so that all the energy is at stake.
        float share = GetPhysicsBodyMass(trial.bodies[0]) / specimen.mass;
        PhysicsBodyVelocity(body, -(float)side * speed * share, 0, 0);
    }
    float slowing = speed / greatest_speed(&trial);
    for (int i = 0; i < 2; i++)
        PhysicsBodyVelocity(trial.bodies[i], slowing * PhysicsBodyVelocityX(trial.bodies[i]), 0, 0);
    float start = energy_of(&trial);
    ASSERT_LAW(greatest_gain(&trial, 30) / start, 0, 1e-5);
}

// A level chain from the origin, whose links pass through each other. Gives the energy that it would lose by hanging.
static float add_chain(Trial *trial, int type, int count, float size, float greatest_mass) {
    float fall = 0;
    for (int i = 0; i < count; i++) {
        Specimen specimen = trial_specimen(trial, size, trial_magnitude(trial, 1, greatest_mass));
        float x = size * ((float)i + 0.5f);
        int link = trial_add(trial, specimen, PHYSICS_DYNAMIC, vec3(x, 0, 0), quat_from_euler(0, 0, 90));
        PhysicsBodyFilter(link, 1, 0, 0);
        trial_join(trial, type, i ? trial->bodies[i - 1] : 0, link, vec3(size * (float)i, 0, 0));
        fall += 10 * specimen.mass * x;
    }
    return fall;
}

TEST_SEEDS(a_swinging_chain_gains_no_energy, 20) {
    Trial trial = trial_open(seed, 10);
    int count = test_random_int(&trial.random, 2, 12);
    float size = trial_magnitude(&trial, 0.05f, 2);
    float fall = add_chain(&trial, seed / 2 % 2 ? PHYSICS_HINGE_JOINT : PHYSICS_BALL_JOINT, count, size, 300);
    ASSERT_LAW(greatest_gain(&trial, 240) / fall, 0, 0.02);
}

TEST_SEEDS(a_single_or_double_pendulum_keeps_its_energy, 12) {
    Trial trial = trial_open(seed, 10);
    float fall = add_chain(&trial, PHYSICS_BALL_JOINT, 1 + seed / 2 % 2, trial_magnitude(&trial, 0.3f, 2), 3);
    float start = energy_of(&trial);
    run_for(trial.world, 10);
    ASSERT_LAW((energy_of(&trial) - start) / fall, 0, 0.012);
}

TEST_SEEDS(an_undamped_spring_keeps_its_amplitude, 12) {
    Trial trial = trial_open(seed, 0);
    float hertz = trial_magnitude(&trial, 0.5f, 8), pull = trial_magnitude(&trial, 0.02f, 1);
    Specimen specimen = trial_specimen(&trial, 0.5f, trial_magnitude(&trial, 0.01f, 1000));
    int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(0, 0, 0), QUAT_IDENTITY);
    PhysicsSliderJointSpring(CreatePhysicsSliderJoint(0, body, 0, 0, 0, 1, 0, 0), true, hertz, 0, 0);
    PhysicsBodyPosition(body, pull, 0, 0);
    run_for(trial.world, 5);
    ASSERT_LAW(hypotf(PhysicsBodyX(body), PhysicsBodyVelocityX(body) / (6.2832f * hertz)) / pull, 1, 0.05);
}

TEST_SEEDS(a_fast_ball_keeps_its_speed_and_time_between_walls, 12) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.05f, 1), speed = trial_magnitude(&trial, 10, 240);
    for (int side = -1; side <= 1; side += 2)
        trial_add(&trial, box_specimen(vec3(0.1f, 9, 9), 0), PHYSICS_STATIC,
                  vec3((float)side * (5.05f + size / 2), 0, 0), QUAT_IDENTITY);
    Specimen specimen = {OUTLINE_BALL, {size, size, size}, trial_magnitude(&trial, 0.01f, 100), 0, 1};
    int ball = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(0, 0, 0), QUAT_IDENTITY);
    PhysicsBodyVelocity(ball, speed, 0, 0);
    run_for(trial.world, 2);
    ASSERT_LAW(PhysicsBodySpeed(ball) / speed, 1, 2e-5);
    float folded = fabsf(fmodf(2 * speed + 15, 20) - 10) - 5;
    ASSERT_LAW((PhysicsBodyX(ball) - folded) / (2 * speed), 0, 0.001);
}

// The gyroscopic effect turns its spin within the plane that the lock leaves, and does no work.
TEST_SEEDS(a_body_with_one_locked_axis_tumbles_and_keeps_its_energy, 10) {
    Trial trial = trial_open(2 * seed, 0);
    int body = trial_add(&trial, box_specimen(vec3(0.3f, 1, 2), 5), PHYSICS_DYNAMIC, VEC3_ZERO, trial_rotation(&trial));
    PhysicsBodyLockRotation(body, 0, 1, 0);
    Vec3 spin = {trial_between(&trial, 2, 8), 0, trial_between(&trial, 2, 8)};
    trial_set_motion(&trial, body, VEC3_ZERO, spin);
    float start = energy_of(&trial), change = 0;
    for (int i = 0; i < 120; i++) {
        run_for(trial.world, STEP);
        change = fmaxf(vec3_distance(spin_of(body), spin), change);
        ASSERT_LAW(energy_of(&trial) / start, 1, 0.002);
    }
    ASSERT_LAW(spin_of(body).y, 0, 0);
    ASSERT_THAT(change > 0.2f, "seed %d: its spin changed by only %g", seed, (double)change);
}

// Its echoes use up the island's work, and the iterations stop the rest.
TEST_SEEDS(a_hit_on_a_wall_of_bouncy_bricks_adds_no_energy, 6) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    Specimen brick = box_specimen(vec3(1, 0.5f, 0.5f), 25);
    brick.restitution = trial_between(&trial, 0.1f, 1);
    for (int row = 0; row < 6; row++)
        for (int i = 0; i < 7; i++)
            trial_add(&trial, brick, PHYSICS_DYNAMIC,
                      vec3((float)i + 0.5f * (float)(row % 2), 0.25f + 0.5f * (float)row, 0), QUAT_IDENTITY);
    int ball = trial_add(&trial, (Specimen){OUTLINE_BALL, {1, 1, 1}, 100, 0.6f, 0}, PHYSICS_DYNAMIC, vec3(-3, 1.5f, 0),
                         QUAT_IDENTITY);
    trial_set_motion(&trial, ball, vec3(25, 0, 0), VEC3_ZERO);
    float start = energy_of(&trial);
    for (int step = 0; step < 30; step++) {
        run_for(trial.world, STEP);
        ASSERT_LAW(max_float(energy_of(&trial) / start, 1), 1, 1e-4);
    }
}

// It leans by 8 degrees, and turns by up to 8 radians in a step.
TEST_SEEDS(a_fast_top_keeps_its_spin, 10) {
    Trial trial = trial_open(2 * seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.25f, 1), spin = trial_between(&trial, 80, 130) / sqrtf(size);
    float step = seed % 2 ? STEP : 2 * STEP;
    int top = body_at(trial.world, PHYSICS_DYNAMIC, vec3(0, 0.155f * size, 0));
    PhysicsBodyCylinder(top, 0.4f * size, 0.04f * size, 1000);
    PhysicsShapeOffset(PhysicsBodyCapsule(top, 0.03f * size, 0.15f * size, 1000), 0, -0.075f * size, 0, 0, 0, 0);
    Quat lean = quat_from_euler(0, 0, 8);
    trial_set_rotation(&trial, top, lean);
    trial_set_motion(&trial, top, VEC3_ZERO, quat_rotate(lean, vec3(0, spin, 0)));
    for (int i = 0; i < 120; i++)
        StepPhysics(trial.world, step, 4);
    ASSERT_LAW(PhysicsBodyAngularVelocityY(top) / spin, 1, 0.02);
}
