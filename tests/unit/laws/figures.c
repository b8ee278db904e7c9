// Limp figures are left to the iterations, and must still hold together and come to rest.

#include "tests/unit/laws/measures.h"

static float widest_gap(int world) {
    float widest = 0;
    for (int i = 1; i <= CountPhysicsJoints(world); i++)
        widest = max_float(joint_gap(GetPhysicsJoint(world, i)), widest);
    return widest;
}

static int add_figure(Trial *trial, float y, float height) {
    return CreatePhysicsRagdoll(trial->world, trial_between(trial, -0.2f, 0.2f) * height, y,
                                trial_between(trial, -0.2f, 0.2f) * height, trial_between(trial, 0, 360), height,
                                12 * height * height * height);
}

TEST_SEEDS(figures_dropped_in_a_heap_hold_together_and_sleep, 36) {
    Trial trial = trial_open(2 * seed, 9.81f);
    PhysicsWorldSleep(trial.world, 1);
    trial_add_floor(&trial, 0.6f);
    float height = trial_magnitude(&trial, 0.9f, 3.6f), drop = trial_between(&trial, 0, 3) * height, widest = 0;
    for (int i = 0; i <= seed % 4; i++)
        add_figure(&trial, drop + 1.2f * height * (float)i, height);
    int step = 0;
    for (; step < 1200 && CountAwakePhysicsBodies(trial.world) > 0; step++) {
        run_for(trial.world, STEP);
        widest = max_float(widest_gap(trial.world), widest);
    }
    ASSERT_LAW(widest / height, 0, 0.035);
    ASSERT_LAW(widest_gap(trial.world) / height, 0, 0.005);
    ASSERT_THAT(step < 600, "seed %d: it slept after %d steps", seed, step);
}

// On both sides of the load at which it starts to take extra substeps.
TEST_SEEDS(a_figure_that_is_pulled_from_both_ends_stays_whole, 11) {
    Trial trial = trial_open(2 * seed, 0);
    int figure = add_figure(&trial, 0, 1.8f);
    float force = 100 * (float)(1 << seed);
    for (int step = 0; step < 120; step++) {
        ApplyPhysicsForce(PhysicsRagdollBody(figure, "head"), 0, force, 0, 0);
        ApplyPhysicsForce(PhysicsRagdollBody(figure, "left_shin"), 0, -force, 0, 0);
        run_for(trial.world, STEP);
    }
    ASSERT_LAW(widest_gap(trial.world), 0, min_float(4e-6f * force, 0.045f));
}
