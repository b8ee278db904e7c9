// A symmetric scene stays symmetric, and a turned scene gives the turned result.
#include <math.h>

#include "tests/unit/laws/measures.h"

TEST_SEEDS(a_body_that_lands_square_stays_square, 40) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.1f, 2), speed = trial_magnitude(&trial, 1, 100);
    Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 0.1f, 1000));
    specimen.restitution = seed / 2 % 2 ? 0.4f : 0;
    Vec3 start = vec3(0, size * trial_between(&trial, 0.6f, 2), 0);
    int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, start, QUAT_IDENTITY);
    PhysicsBodyVelocity(body, 0, -speed, 0);
    run_for(trial.world, 0.7f);
    ASSERT_LAW(vec3_length(spin_of(body)) * size / speed, 0, 1e-5);
    ASSERT_LAW(hypotf(PhysicsBodyX(body), PhysicsBodyZ(body)) / size, 0, 0.004);
}

TEST_SEEDS(a_body_struck_equally_from_both_sides_stays, 200) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.1f, 2), speed = trial_magnitude(&trial, 5, 60) * size;
    Specimen block = box_specimen(vec3(size, 2 * size, 2 * size), trial_magnitude(&trial, 1, 100));
    int middle = trial_add(&trial, block, PHYSICS_DYNAMIC, vec3(0, 0, 0), QUAT_IDENTITY);
    Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 1, 100));
    specimen.restitution = seed / 2 % 2 ? 0.8f : 0;
    for (int side = -1; side <= 1; side += 2) {
        int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3((float)side * 2 * size, 0, 0), QUAT_IDENTITY);
        PhysicsBodyVelocity(body, -(float)side * speed, 0, 0);
    }
    run_for(trial.world, 0.5f);
    ASSERT_LAW(PhysicsBodyVelocityX(middle) / speed, 0, seed < 40 ? 0.006 : 0.008);
}

TEST_SEEDS(a_plank_that_lands_on_two_equal_supports_stays_level, 20) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.1f, 2);
    Specimen support = box_specimen(vec3(size, size, size), trial_magnitude(&trial, 1, 100));
    for (int side = -1; side <= 1; side += 2)
        trial_add(&trial, support, PHYSICS_DYNAMIC, vec3((float)side * 1.5f * size, size / 2, 0), QUAT_IDENTITY);
    Specimen board = box_specimen(vec3(4 * size, size / 4, size), trial_magnitude(&trial, 1, 100));
    int plank =
        trial_add(&trial, board, PHYSICS_DYNAMIC, vec3(0, 1.2f * size + trial_between(&trial, 0, 2), 0), QUAT_IDENTITY);
    run_for(trial.world, 1.5f);
    ASSERT_LAW(hypotf(PhysicsBodyX(plank), PhysicsBodyZ(plank)) / size, 0, 0.005);
}

// Throws a body at a floor, in a scene that is turned and scaled together with its gravity. Gives where it is soon after
// it lands, in the scene's own frame and units.
static Vec3 landing_place(int seed, Quat turn, float scale) {
    Trial trial = trial_open(seed, 0);
    Vec3 gravity = quat_rotate(turn, vec3(0, -10 * scale, 0));
    PhysicsWorldGravity(trial.world, gravity.x, gravity.y, gravity.z);
    trial_add(&trial, box_specimen(vec3_scale(vec3(20, 2, 20), scale), 0), PHYSICS_STATIC,
              quat_rotate(turn, vec3(0, -scale, 0)), turn);
    Specimen specimen = trial_specimen(&trial, scale, trial_magnitude(&trial, 1, 100) * scale * scale * scale);
    specimen.restitution = trial_between(&trial, 0, 0.5f);
    Quat rotation = quat_mul(turn, trial_rotation(&trial));
    int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, quat_rotate(turn, vec3(0, scale, 0)), rotation);
    trial_set_motion(&trial, body, quat_rotate(turn, vec3(3 * scale, -2 * scale, 0)), vec3(0, 0, 0));
    run_for(trial.world, 0.5f);
    return vec3_scale(quat_unrotate(turn, position_of(body)), 1 / scale);
}

TEST_SEEDS(a_turned_scene_gives_the_turned_result, 40) {
    Trial other = trial_open(seed + 1000, 0);
    Vec3 turned = landing_place(seed, trial_rotation(&other), 1);
    ASSERT_LAW(vec3_distance(turned, landing_place(seed, QUAT_IDENTITY, 1)), 0, 0.0003);
}
