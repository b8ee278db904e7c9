// What nothing resists keeps moving, however slowly: sleep takes no momentum.
#include <math.h>

#include "tests/unit/laws/measures.h"

TEST_SEEDS(a_slow_puck_glides_on_over_ice, 12) {
    Trial trial = trial_open(seed, 10);
    PhysicsWorldSleep(trial.world, true);
    trial_add_floor(&trial, 0);
    float size = trial_magnitude(&trial, 0.1f, 2), speed = trial_magnitude(&trial, 0.005f, 0.05f);
    Specimen specimen = trial_specimen(&trial, size, trial_magnitude(&trial, 0.1f, 100));
    int puck = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(0, size / 2, 0), QUAT_IDENTITY);
    PhysicsBodyVelocity(puck, speed, 0, 0);
    run_for(trial.world, 2);
    ASSERT_LAW(PhysicsBodyX(puck) / (2 * speed), 1, 1e-5);
}

TEST_SEEDS(a_slow_turntable_keeps_turning, 12) {
    Trial trial = trial_open(seed, 10);
    PhysicsWorldSleep(trial.world, true);
    float size = trial_magnitude(&trial, 0.2f, 2), spin = trial_magnitude(&trial, 0.1f, 0.5f);
    Specimen specimen = box_specimen(vec3(size, size, size / 6), trial_magnitude(&trial, 0.1f, 100));
    int table = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(0, 0, 0), QUAT_IDENTITY);
    int hinge = trial.is_planar ? CreatePhysicsHingeJoint2D(0, table, 0, 0)
                                : CreatePhysicsHingeJoint(0, table, 0, 0, 0, 0, 0, 1);
    trial_set_motion(&trial, table, vec3(0, 0, 0), vec3(0, 0, spin));
    run_for(trial.world, 4);
    ASSERT_LAW(PhysicsHingeJointAngle(hinge) / (4 * spin), 1, 1e-5);
}

TEST_SEEDS(a_long_pendulum_keeps_a_small_swing, 12) {
    Trial trial = trial_open(seed, 10);
    PhysicsWorldSleep(trial.world, true);
    float length = trial_between(&trial, 1, 4), swing = trial_magnitude(&trial, 0.01f, 0.05f), reach = 0;
    Specimen specimen = trial_specimen(&trial, 0.2f, trial_magnitude(&trial, 0.1f, 100));
    int bob = trial_add(&trial, specimen, PHYSICS_DYNAMIC, vec3(swing, -length, 0), QUAT_IDENTITY);
    trial_join(&trial, PHYSICS_BALL_JOINT, 0, bob, vec3(0, 0, 0));
    run_for(trial.world, 4);
    for (int i = 0; i < 240; i++) {
        StepPhysics(trial.world, STEP, 4);
        reach = fmaxf(reach, -PhysicsBodyPointX(bob, 0, PhysicsBodyCenterOfMassY(bob), 0));
    }
    ASSERT_LAW(reach / swing, 1, 0.0003);
}
