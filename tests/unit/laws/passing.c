// Nothing passes through anything, whatever the bodies' types, and with no bullet flag.
#include <math.h>

#include "tests/unit/laws/measures.h"

// Throws a body at a thin panel, or the panel at it. The panel does not turn, so its plane always lies between the two.
static void assert_panel_stops(int seed, int type) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.05f, 1), speed = trial_magnitude(&trial, 5, 200);
    Specimen board = box_specimen(vec3(trial_magnitude(&trial, 0.01f, 0.1f), 60, 60), trial_magnitude(&trial, 1, 1000));
    int panel = trial_add(&trial, board, type, vec3(0, 0, 0), QUAT_IDENTITY);
    Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 0.1f, 100));
    specimen.restitution = seed / 2 % 2 ? 0.5f : 0;
    Vec3 start = vec3(-size - 0.1f - speed * STEP * trial_between(&trial, 0, 2), 0, 0);
    int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, start, trial_rotation(&trial));
    if (type == PHYSICS_KINEMATIC)
        PhysicsBodyVelocity(panel, -speed, 0, 0);
    else
        PhysicsBodyVelocity(body, speed, 0, 0);
    float beyond = 0;
    for (int i = 0; i < 10; i++) {
        StepPhysics(trial.world, STEP, 4);
        beyond = fmaxf(beyond, PhysicsBodyLocalX(panel, PhysicsBodyX(body), PhysicsBodyY(body), PhysicsBodyZ(body)));
    }
    ASSERT_LAW(beyond, 0, 0);
}

TEST_SEEDS(a_static_panel_stops_a_thrown_body, 60) {
    assert_panel_stops(seed, PHYSICS_STATIC);
}

TEST_SEEDS(a_loose_panel_stops_a_thrown_body, 500) {
    assert_panel_stops(seed, PHYSICS_DYNAMIC);
}

TEST_SEEDS(a_kinematic_panel_sweeps_a_body_along, 480) {
    assert_panel_stops(seed, PHYSICS_KINEMATIC);
}

TEST_SEEDS(two_bodies_that_fly_at_each_other_meet, 60) {
    Trial trial = trial_open(seed, 0);
    float speed = trial_magnitude(&trial, 5, 200);
    for (int side = -1; side <= 1; side += 2) {
        float size = trial_magnitude(&trial, 0.05f, 1);
        Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 1, 10));
        Vec3 start = vec3((float)side * (1 + speed * STEP * trial_between(&trial, 0, 2)), 0, 0);
        int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, start, trial_rotation(&trial));
        PhysicsBodyVelocity(body, -(float)side * speed, 0, 0);
    }
    Vec3 before = velocity_of(trial.bodies[0]);
    run_for(trial.world, 0.4f);
    ASSERT_THAT(vec3_distance(velocity_of(trial.bodies[0]), before) > 0.001f * speed, "seed %d", trial_seed);
}

TEST_SEEDS(a_swung_bat_does_not_pass_through_a_body, 200) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.04f, 0.3f), spin = trial_between(&trial, 5, 40);
    Quat raised = quat_from_axis_angle(vec3(0, 0, 1), -trial_between(&trial, 0.6f, 1.3f));
    int bat = trial_add(&trial, box_specimen(vec3(2.4f, 0.06f, 0.06f), 0), PHYSICS_KINEMATIC, vec3(0, 0, 0), raised);
    trial_set_motion(&trial, bat, vec3(0, 0, 0), vec3(0, 0, spin));
    Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 0.01f, 10));
    specimen.restitution = 0.5f;
    int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(0.8f, 0, 0), trial_rotation(&trial));
    bool is_through = false;
    for (int i = 0; (float)i * STEP * spin < 2; i++) {
        StepPhysics(trial.world, STEP, 4);
        Vec3 place = position_of(body);
        bool is_in_reach = vec3_length(place) < 1.1f && fabsf(place.z) < 0.03f;
        is_through |= is_in_reach && PhysicsBodyLocalY(bat, place.x, place.y, place.z) < 0;
    }
    ASSERT_THAT(!is_through, "seed %d", trial_seed);
}

TEST_SEEDS(a_heavy_body_cannot_drive_a_light_one_through_a_thin_floor, 30) {
    Trial trial = trial_open(seed, 10);
    float size = trial_magnitude(&trial, 0.1f, 1);
    trial_add(&trial, box_specimen(vec3(100, 0.02f, 100), 0), PHYSICS_STATIC, vec3(0, -0.01f, 0), QUAT_IDENTITY);
    int light =
        trial_add(&trial, trial_specimen(&trial, size, 1), PHYSICS_DYNAMIC, vec3(0, size / 2, 0), QUAT_IDENTITY);
    Specimen weight = box_specimen(vec3(2 * size, size, 2 * size), trial_magnitude(&trial, 1, 1000));
    int heavy = trial_add(&trial, weight, PHYSICS_DYNAMIC, vec3(0, 2 * size, 0), QUAT_IDENTITY);
    PhysicsBodyVelocity(heavy, 0, -trial_magnitude(&trial, 2, 30), 0);
    float depth = 0;
    for (int i = 0; i < 30; i++) {
        StepPhysics(trial.world, STEP, 4);
        depth = fmaxf(depth, -fminf(PhysicsBodyY(light), PhysicsBodyY(heavy)));
    }
    ASSERT_LAW(depth, 0, 0);
}

// The flail hangs loose from a long rod, so that it is on a joint, and has no speed to look ahead by until it is hit.
TEST_SEEDS(a_jointed_body_that_is_flung_does_not_pass_through_a_loose_panel, 60) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.05f, 0.3f), speed = trial_magnitude(&trial, 60, 200);
    Specimen ball = {OUTLINE_BALL, {size, size, size}, 1, 0.6f, 1};
    int flail = trial_add(&trial, ball, PHYSICS_DYNAMIC, VEC3_ZERO, QUAT_IDENTITY);
    trial_join(&trial, PHYSICS_BALL_JOINT, 0, flail, vec3(0, 10, 0));
    int shot = trial_add(&trial, ball, PHYSICS_DYNAMIC, vec3(-1.2f * size, 0, 0), QUAT_IDENTITY);
    PhysicsBodyVelocity(shot, speed, 0, 0);
    int panel = trial_add(&trial, box_specimen(vec3(0.02f, 4, 4), 500), PHYSICS_DYNAMIC,
                          vec3(trial_between(&trial, 0.4f, 0.7f), 0, 0), QUAT_IDENTITY);
    for (int i = 0; i < 5; i++) {
        StepPhysics(trial.world, STEP, 4);
        ASSERT_THAT(PhysicsBodyX(flail) < PhysicsBodyX(panel), "seed %d", seed);
    }
}

TEST_SEEDS(a_ball_that_hits_a_light_chain_does_not_tear_it, 30) {
    Trial trial = trial_open(seed, 10);
    int joints[10], link = 0;
    for (int i = 0; i < 10; i++) {
        int last = link;
        link = trial_add(&trial, box_specimen(vec3(0.2f, 0.5f, 0.2f), i < 9 ? 1 : 50), PHYSICS_DYNAMIC,
                         vec3(0, -0.25f - 0.5f * (float)i, 0), QUAT_IDENTITY);
        joints[i] = trial_join(&trial, PHYSICS_BALL_JOINT, last, link, vec3(0, -0.5f * (float)i, 0));
    }
    int ball = trial_add(&trial, (Specimen){OUTLINE_BALL, {1, 1, 1}, 200, 0.6f, 0}, PHYSICS_DYNAMIC, vec3(-2, -2.5f, 0),
                         QUAT_IDENTITY);
    PhysicsBodyVelocity(ball, trial_between(&trial, 10, 25), 0, 0);
    for (int step = 0; step < 60; step++) {
        StepPhysics(trial.world, STEP, 4);
        for (int i = 0; i < 10; i++)
            ASSERT_LAW(joint_gap(joints[i]), 0, 0.02);
    }
}

// It turns about one end, or about its middle, where no motion of its centre gives the swing away.
TEST_SEEDS(a_paddle_that_a_motor_starts_does_not_pass_through_a_ball, 160) {
    Trial trial = trial_open(2 * seed, 0);
    float length = trial_magnitude(&trial, 0.2f, 3), spin = trial_between(&trial, 10, 40);
    bool is_centred = seed % 2;
    int paddle = trial_add(&trial, box_specimen(vec3_scale(vec3(is_centred ? 2 : 1, 0.1f, 0.2f), length), 1),
                           PHYSICS_DYNAMIC, vec3(is_centred ? 0 : length / 2, 0, 0), QUAT_IDENTITY);
    int hinge = CreatePhysicsHingeJoint(0, paddle, 0, 0, 0, 0, 0, 1);
    Vec3 place = vec3_scale(vec3(trial_between(&trial, 0.4f, 0.8f), trial_between(&trial, 0.16f, 0.45f), 0), length);
    int ball = trial_add(&trial, (Specimen){OUTLINE_BALL, vec3_scale(vec3(0.2f, 0.2f, 0.2f), length), 0.1f, 0.6f, 0},
                         PHYSICS_DYNAMIC, place, QUAT_IDENTITY);
    PhysicsHingeJointLimit(hinge, 1, 0, 2);
    run_for(trial.world, STEP);
    PhysicsHingeJointMotor(hinge, 1, spin, 5000 * length * length);
    run_for(trial.world, 0.2f);
    ASSERT_THAT(vec3_length(velocity_of(ball)) > 0.7f * spin * place.x, "seed %d", seed);
}

// The wall is kinematic, loose, or welded to the world. Six links with limits are a limp figure.
TEST_SEEDS(a_chain_that_is_flung_within_a_step_stays_before_a_thin_wall, 180) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.08f, 0.5f), speed = trial_magnitude(&trial, 15, 80);
    float thickness = trial_magnitude(&trial, 0.02f, 0.1f),
          x = size / 2 + trial_between(&trial, 0.05f, 0.5f) + thickness / 2;
    int mounting = seed / 2 % 3, count = seed / 6 % 2 ? 2 : 6, links[6];
    int wall = trial_add(&trial, box_specimen(vec3(thickness, 40, 40), 2000),
                         mounting ? PHYSICS_DYNAMIC : PHYSICS_KINEMATIC, vec3(x, 0, 0), QUAT_IDENTITY);
    if (mounting == 2)
        trial_join(&trial, PHYSICS_WELD_JOINT, 0, wall, vec3(x, 0, 0));
    for (int i = 0; i < count; i++) {
        float y = 1.2f * size * (float)i;
        links[i] =
            trial_add(&trial, box_specimen(vec3(size, size, size), 1), PHYSICS_DYNAMIC, vec3(0, y, 0), QUAT_IDENTITY);
        if (i > 0)
            PhysicsHingeJointLimit(
                trial_join(&trial, PHYSICS_HINGE_JOINT, links[i - 1], links[i], vec3(0, y - 0.6f * size, 0)), true, -1,
                1);
    }
    Specimen ball = {OUTLINE_BALL, {size, size, size}, 1, 0.5f, 0.8f};
    Vec3 start = vec3(-size - speed * STEP * trial_between(&trial, 0.1f, 1), 0, 0);
    trial_set_motion(&trial, trial_add(&trial, ball, PHYSICS_DYNAMIC, start, QUAT_IDENTITY), vec3(speed, 0, 0),
                     VEC3_ZERO);
    run_for(trial.world, 0.2f);
    for (int i = 0; i < count; i++)
        ASSERT_LAW(max_float(PhysicsBodyX(links[i]) - PhysicsBodyX(wall), 0), 0, 0);
}

TEST_SEEDS(a_sliding_crate_stops_at_a_low_kerb, 80) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0);
    float size = trial_magnitude(&trial, 0.5f, 2), height = trial_magnitude(&trial, 0.04f, 0.3f);
    float depth = seed / 2 % 2 ? height : 2, x = size + trial_between(&trial, 0.1f, 0.6f);
    trial_add(&trial, box_specimen(vec3(40, depth, 10), 1), PHYSICS_STATIC, vec3(x + 20, height - depth / 2, 0),
              QUAT_IDENTITY);
    Specimen crate = {OUTLINE_BOX, {size, size, size}, 10, 0, 0};
    int body = trial_add(&trial, crate, PHYSICS_DYNAMIC, vec3(0, size / 2, 0), QUAT_IDENTITY);
    PhysicsBodyLockRotation(body, true, true, true);
    trial_set_motion(&trial, body, vec3(trial_magnitude(&trial, 3, 30), 0, 0), VEC3_ZERO);
    run_for(trial.world, 1.5f);
    ASSERT_LAW(PhysicsBodyX(body) + size / 2, x, 0.003);
    ASSERT_LAW(PhysicsBodyY(body), size / 2, 0.001);
}
