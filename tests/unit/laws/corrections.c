// Undoing an overlap or a joint's gap moves bodies, and gives them no speed.
#include <math.h>

#include "tests/unit/laws/measures.h"

TEST_SEEDS(a_joint_closes_after_a_teleport_and_leaves_no_speed, 48) {
    Trial trial = trial_open(seed, 0);
    int types[] = {PHYSICS_BALL_JOINT, PHYSICS_HINGE_JOINT, PHYSICS_WELD_JOINT}, joints[4];
    float size = trial_magnitude(&trial, 0.1f, 2);
    int count = 1 + seed / 6 % 4, body = 0;
    for (int i = 0; i < count; i++) {
        Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 1, 100));
        int last = body;
        body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(size * ((float)i + 0.5f), 0, 0), QUAT_IDENTITY);
        PhysicsBodyFilter(body, 1, 0, 0);
        joints[i] = trial_join(&trial, types[seed / 2 % 3], last, body, vec3(size * (float)i, 0, 0));
    }
    Vec3 direction = trial_direction(&trial);
    Vec3 place = vec3_add_scaled(position_of(body), direction, size * trial_magnitude(&trial, 0.1f, 3));
    PhysicsBodyPosition(body, place.x, place.y, place.z);
    run_for(trial.world, 1);
    float gap = 0;
    for (int i = 0; i < count; i++)
        gap = fmaxf(gap, joint_gap(joints[i]));
    ASSERT_LAW(gap, 0, 1e-5);
    ASSERT_LAW(greatest_speed(&trial), 0, 0.03);
}

TEST_SEEDS(a_body_put_into_the_floor_comes_out_without_a_jump, 30) {
    Trial trial = trial_open(seed, 0);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.05f, 2);
    Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 0.01f, 1000));
    specimen.restitution = trial_between(&trial, 0, 1);
    int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(0, 0, 0), trial_rotation(&trial));
    run_for(trial.world, 1);
    ASSERT_LAW(fminf(PhysicsBodyMinY(body), 0), 0, 1e-5);
    ASSERT_LAW(greatest_speed(&trial), 0, 0.015);
}

TEST_SEEDS(bodies_made_inside_each_other_ease_apart, 16) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.1f, 2);
    for (int i = 0; i < 2 + seed / 2 % 8; i++) {
        Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 1, 100));
        Vec3 position = vec3_scale(trial_direction(&trial), 0.2f * size);
        trial_add(&trial, specimen, PHYSICS_DYNAMIC, position, trial_rotation(&trial));
    }
    run_for(trial.world, 1);
    ASSERT_LAW(greatest_speed(&trial), 0, 0.2);
}
