// A joint breaks when it is overloaded and only then, and passes on no more than its threshold.
#include <math.h>

#include "tests/unit/laws/measures.h"

static int add_breakable(Trial *trial, int seed, int body, Vec3 anchor, float threshold) {
    int types[] = {PHYSICS_WELD_JOINT, PHYSICS_HINGE_JOINT, PHYSICS_BALL_JOINT};
    int joint = trial_join(trial, types[seed / 2 % 3], 0, body, anchor);
    PhysicsJointOverload(joint, threshold, 0, true);
    return joint;
}

TEST_SEEDS(a_joint_that_breaks_takes_no_more_than_its_threshold_for_a_substep, 48) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.2f, 2), speed = trial_magnitude(&trial, 3, 40);
    Specimen board = box_specimen(vec3(size / 10, 2 * size, 2 * size), trial_magnitude(&trial, 1, 100));
    int pane = trial_add(&trial, board, PHYSICS_DYNAMIC, vec3(0, 0, 0), QUAT_IDENTITY);
    Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 10, 2000));
    float threshold = trial_magnitude(&trial, 0.01f, 0.1f) * fminf(board.mass, specimen.mass) * speed / STEP;
    int joint = add_breakable(&trial, seed, pane, vec3(0, 0, 0), threshold);
    int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(-size, 0, 0), trial_rotation(&trial));
    PhysicsBodyVelocity(body, speed, 0, 0);
    Vec3 before = totals_of(&trial).momentum;
    for (int i = 0; i < 48 && PhysicsExists(joint); i++)
        run_for(trial.world, STEP);
    ASSERT_THAT(!PhysicsExists(joint), "seed %d", trial_seed);
    ASSERT_LAW(vec3_distance(totals_of(&trial).momentum, before) / (threshold * STEP / 4), 0, 1.2);
}

TEST_SEEDS(a_hanging_weight_breaks_only_a_joint_that_is_weaker_than_it, 36) {
    Trial trial = trial_open(seed, 10);
    float size = trial_magnitude(&trial, 0.05f, 2), weight = 0;
    int count = test_random_int(&trial.random, 1, 5);
    for (int i = 0; i < count; i++) {
        Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 0.1f, 100));
        int link = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(0, -size * ((float)i + 0.5f), 0), QUAT_IDENTITY);
        if (i > 0)
            trial_join(&trial, PHYSICS_BALL_JOINT, trial.bodies[i - 1], link, vec3(0, -size * (float)i, 0));
        weight += 10 * specimen.mass;
    }
    bool is_strong = seed / 6 % 2;
    int joint = add_breakable(&trial, seed, trial.bodies[0], vec3(0, 0, 0), weight * (is_strong ? 1.05f : 0.95f));
    run_for(trial.world, 0.5f);
    ASSERT_LAW(PhysicsExists(joint), is_strong, 0);
}

TEST_SEEDS(a_knock_loads_a_door_s_hinge_by_the_impulse_that_it_passes_on, 20) {
    Trial trial = trial_open(seed, 0);
    float width = trial_magnitude(&trial, 0.3f, 3), speed = trial_between(&trial, 1, 5);
    Specimen leaf = box_specimen(vec3(width, width / 20, 2 * width), trial_magnitude(&trial, 5, 100));
    int door = trial_add(&trial, leaf, PHYSICS_DYNAMIC, vec3(width / 2, 0, 0), QUAT_IDENTITY);
    int hinge =
        trial.is_planar ? CreatePhysicsHingeJoint2D(0, door, 0, 0) : CreatePhysicsHingeJoint(0, door, 0, 0, 0, 0, 0, 1);
    Specimen ball = {OUTLINE_BALL, vec3_scale(vec3(1, 1, 1), width / 2), trial_magnitude(&trial, 1, 300), 0, 0};
    PhysicsBodyVelocity(trial_add(&trial, ball, PHYSICS_DYNAMIC, vec3(width / 2, -width / 3, 0), QUAT_IDENTITY), 0,
                        speed, 0);
    // At its middle the door has 4/3 of its mass, and the hinge takes a quarter of the blow, in one of four substeps.
    float blow = speed / (1 / ball.mass + 0.75f / leaf.mass);
    PhysicsJointOverload(hinge, 1.2f * (blow / 4) / (STEP / 4), 0, true);
    run_for(trial.world, width / 10 / speed + 2 * STEP);
    ASSERT_THAT(PhysicsExists(hinge), "seed %d", trial_seed);
    ASSERT_THAT(PhysicsHingeJointSpeed(hinge) > 0, "seed %d", trial_seed);
}

TEST_SEEDS(a_wheel_that_rolls_onto_a_flush_plank_does_not_jolt_its_hinges, 110) {
    Trial trial = trial_open(seed, 10);
    float size = trial_magnitude(&trial, 0.3f, 2), speed = trial_between(&trial, 2, 6) * size;
    trial_add(&trial, box_specimen(vec3(8 * size, size, size), 0), PHYSICS_STATIC, vec3(-4 * size, -size / 2, 0),
              QUAT_IDENTITY);
    Specimen board = box_specimen(vec3(3 * size, size / 3, size), trial_magnitude(&trial, 3, 30));
    int plank = trial_add(&trial, board, PHYSICS_DYNAMIC, vec3(1.54f * size, -size / 6, 0), QUAT_IDENTITY);
    Specimen tyre = {OUTLINE_BALL, {size, size, size}, trial_magnitude(&trial, 30, 300), 0.6f, 0};
    for (int end = 0; end < 2; end++) {
        float x = 3.08f * size * (float)end, y = -size / 6;
        int hinge = trial.is_planar ? CreatePhysicsHingeJoint2D(0, plank, x, y)
                                    : CreatePhysicsHingeJoint(0, plank, x, y, 0, 0, 0, 1);
        PhysicsJointOverload(hinge, 5 * 10 * tyre.mass, 0, true);
    }
    int wheel = trial_add(&trial, tyre, PHYSICS_DYNAMIC, vec3(-2 * size, size / 2, 0), QUAT_IDENTITY);
    trial_set_motion(&trial, wheel, vec3(speed, 0, 0), vec3(0, 0, -2 * speed / size));
    run_for(trial.world, 4 * size / speed);
    ASSERT_LAW(CountPhysicsJoints(trial.world), 2, 0);
}
