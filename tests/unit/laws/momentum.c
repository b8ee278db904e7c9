// Bodies that push only each other keep their momentum, linear and angular.
#include <math.h>

#include "tests/unit/laws/measures.h"

// Shares of the momentum that the scene's energy could give its mass, and of that times the scene's size.
typedef struct {
    float linear, angular;
} MomentumError;

static MomentumError error_after_a_second(Trial *trial, float size) {
    Totals before = totals_of(trial);
    run_for(trial->world, 1);
    Totals after = totals_of(trial);
    float scale = sqrtf(2 * before.kinetic_energy * before.mass);
    return (MomentumError){vec3_distance(after.momentum, before.momentum) / scale,
                           vec3_distance(after.angular_momentum, before.angular_momentum) / (scale * size)};
}

TEST_SEEDS(bodies_thrown_together_keep_their_momentum, 40) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.1f, 3), speed = trial_magnitude(&trial, 2, 40) * size;
    int count = 2 + seed / 2 % 3;
    for (int i = 0; i < count; i++) {
        Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 1, 100));
        specimen.restitution = trial_between(&trial, 0, 1);
        float angle = 6.28f * (float)i / (float)count;
        Vec3 out = vec3(cosf(angle), sinf(angle), 0);
        Vec3 position = vec3_add_scaled(vec3_scale(out, 2 * size), trial_direction(&trial), 0.2f * size);
        int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, position, trial_rotation(&trial));
        trial_set_motion(&trial, body, vec3_scale(out, -speed), vec3_scale(trial_axis(&trial), 3));
    }
    MomentumError error = error_after_a_second(&trial, size);
    ASSERT_LAW(error.linear, 0, 1.5e-6);
    // Lever arms are fixed for a step, so this grows with how far the bodies slide in one.
    ASSERT_LAW(error.angular, 0, 0.25f * speed * STEP / size);
}

TEST_SEEDS(a_tumbling_chain_keeps_its_momentum, 24) {
    Trial trial = trial_open(seed, 0);
    int types[] = {PHYSICS_BALL_JOINT, PHYSICS_HINGE_JOINT, PHYSICS_WELD_JOINT};
    float size = trial_magnitude(&trial, 0.1f, 3);
    int count = test_random_int(&trial.random, 2, 6);
    for (int i = 0; i < count; i++) {
        Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 1, 100));
        float x = 1.8f * size * ((float)i - (float)(count - 1) / 2);
        int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(x, 0, 0), trial_rotation(&trial));
        Vec3 velocity = vec3_scale(trial_direction(&trial), 5 * size);
        trial_set_motion(&trial, body, velocity, vec3_scale(trial_axis(&trial), 5));
        if (i > 0)
            trial_join(&trial, types[seed / 2 % 3], trial.bodies[i - 1], body, vec3(x - 0.9f * size, 0, 0));
    }
    MomentumError error = error_after_a_second(&trial, (float)count * size);
    ASSERT_LAW(error.linear, 0, 2e-6);
    ASSERT_LAW(error.angular, 0, 0.005);
}
