// Whatever holds a light body holds it as steadily under a heavy load.
#include "tests/unit/laws/measures.h"

static int add_box(Trial *trial, Vec3 position, Vec3 size, float mass) {
    return trial_add(trial, box_specimen(size, mass), PHYSICS_DYNAMIC, position, QUAT_IDENTITY);
}

// It could bear 1800 kg. The load is loose or is welded on, and starts 2 cm too high.
TEST_SEEDS(a_loaded_raft_floats_at_the_depth_that_archimedes_gives, 60) {
    Trial trial = trial_open(2 * seed, 10);
    PhysicsShapeWater(first_shape(box_at(trial.world, PHYSICS_STATIC, vec3(0, -10, 0), vec3(100, 20, 100))), 1000, 1);
    float own = trial_magnitude(&trial, 1, 200), load = trial_magnitude(&trial, 1, 1000),
          y = 0.15f - (own + load) / 6000;
    int raft = add_box(&trial, vec3(0, y + 0.02f, 0), vec3(3, 0.3f, 2), own);
    int crate = add_box(&trial, vec3(0, y + 0.27f, 0), vec3(1, 0.2f, 1), load);
    if (seed % 2)
        trial_join(&trial, PHYSICS_WELD_JOINT, raft, crate, vec3(0, y + 0.17f, 0));
    run_for(trial.world, 6);
    ASSERT_LAW(PhysicsBodyY(raft), y, 0.001);
    ASSERT_LAW(greatest_speed(&trial), 0, 0.02);
}

// It is held under, off centre, by a rod to the world or to a sinker, or by a spring.
TEST_SEEDS(a_moored_float_that_is_nudged_comes_to_rest, 36) {
    Trial trial = trial_open(2 * seed, 10);
    PhysicsShapeWater(first_shape(box_at(trial.world, PHYSICS_STATIC, vec3(0, -10, 0), vec3(100, 20, 100))), 1000,
                      trial_between(&trial, 1, 4));
    trial_add(&trial, box_specimen(vec3(50, 1, 50), 0), PHYSICS_STATIC, vec3(0, -8, 0), QUAT_IDENTITY);
    int buoy = add_box(&trial, vec3(0, -2, 0), vec3(1, 1, 1), trial_magnitude(&trial, 5, 200));
    int sinker = seed % 3 == 1 ? add_box(&trial, vec3(0, -7, 0), vec3(1, 1, 1), 5000) : 0;
    int rod = CreatePhysicsDistanceJoint(sinker, buoy, 0, -6.5f, 0, trial_between(&trial, 0, 0.1f), -2.5f, 0);
    PhysicsDistanceJointSpring(rod, seed % 3 == 2, 12, 1);
    PhysicsBodyVelocity(buoy, 0.1f, 0, 0);
    run_for(trial.world, 10);
    ASSERT_LAW(greatest_speed(&trial), 0, 0.1);
}

TEST_SEEDS(a_winch_hauls_a_load_on_a_light_hook_steadily, 12) {
    Trial trial = trial_open(2 * seed, 10);
    float load = trial_magnitude(&trial, 10, 1000), speed = seed % 2 ? 0.2f : 0;
    int hook = add_box(&trial, VEC3_ZERO, vec3(0.2f, 0.2f, 0.2f), 1);
    int crate = add_box(&trial, vec3(0, -1, 0), vec3(0.5f, 0.5f, 0.5f), load);
    CreatePhysicsDistanceJoint(hook, crate, 0, 0, 0, 0, -0.75f, 0);
    PhysicsDistanceJointMotor(CreatePhysicsDistanceJoint(0, hook, 0, 10, 0, 0, 0, 0), 1, -speed, 100 * load);
    run_for(trial.world, 2);
    ASSERT_LAW(PhysicsBodyVelocityY(crate), speed, 0.001);
}

TEST_SEEDS(a_motor_joint_holds_a_loaded_tray_still, 16) {
    Trial trial = trial_open(2 * seed, 10);
    float load = trial_magnitude(&trial, 10, 1000);
    int tray = add_box(&trial, VEC3_ZERO, vec3(1, 0.2f, 1), 1);
    add_box(&trial, vec3(trial_between(&trial, -0.2f, 0.2f), 0.35f, 0), vec3(0.5f, 0.5f, 0.5f), load);
    PhysicsMotorJointStrength(CreatePhysicsMotorJoint(0, tray), 100 * load, 100 * load, 0.3f);
    run_for(trial.world, 3);
    ASSERT_LAW(greatest_speed(&trial), 0, 0.001);
    ASSERT_LAW(PhysicsBodyY(tray), 0, 0.001);
}

// The mount is the world, or a frame that hangs from it. A source's mount is its A or its B.
TEST_SEEDS(a_geared_rack_lifts_any_load_steadily, 24) {
    Trial trial = trial_open(seed, 10);
    float load = trial_magnitude(&trial, 10, 5000), radius = trial_magnitude(&trial, 0.05f, 0.5f), speed = 0.1f;
    Specimen part = box_specimen(vec3(0.2f, 0.2f, 0.2f), 1);
    int frame = seed % 4 < 2 ? 0 : trial_add(&trial, part, PHYSICS_DYNAMIC, vec3(0, 5, 0), QUAT_IDENTITY);
    if (frame)
        trial_join(&trial, PHYSICS_WELD_JOINT, 0, frame, vec3(0, 5, 0));
    int rack = trial_add(&trial, part, PHYSICS_DYNAMIC, vec3(0, 0, 0), QUAT_IDENTITY);
    int crate =
        trial_add(&trial, box_specimen(vec3(0.5f, 0.5f, 0.5f), load), PHYSICS_DYNAMIC, vec3(0, -1, 0), QUAT_IDENTITY);
    CreatePhysicsDistanceJoint(rack, crate, 0, 0, 0, 0, -1, 0);
    bool is_reversed = frame && seed % 8 < 4;
    int source = is_reversed ? CreatePhysicsSliderJoint(rack, frame, 0, 0, 0, 0, -1, 0)
                             : CreatePhysicsSliderJoint(frame, rack, 0, 0, 0, 0, 1, 0);
    float ratio = -radius, spin = speed;
    for (int i = 1; i <= 1 + seed % 3; i++) {
        int wheel = trial_add(&trial, part, PHYSICS_DYNAMIC, vec3((float)i, 0, 0), QUAT_IDENTITY);
        int hinge = trial.is_planar ? CreatePhysicsHingeJoint2D(frame, wheel, (float)i, 0)
                                    : CreatePhysicsHingeJoint(frame, wheel, (float)i, 0, 0, 0, 0, 1);
        CreatePhysicsGearJoint(source, hinge, ratio);
        spin /= -ratio;
        source = hinge;
        ratio = trial_between(&trial, 0.3f, 1);
    }
    PhysicsHingeJointMotor(source, true, spin, 1000 * load);
    run_for(trial.world, 0.5f);
    float start = PhysicsBodyY(crate);
    for (int i = 0; i < 60; i++) {
        StepPhysics(trial.world, STEP, 4);
        ASSERT_LAW(PhysicsBodyVelocityY(crate), speed, 3e-4);
    }
    ASSERT_LAW(PhysicsBodyY(crate) - start, speed, 1e-4);
}

TEST_SEEDS(a_gear_breaks_under_a_load_just_over_its_threshold_and_holds_one_just_under, 12) {
    Trial trial = trial_open(2 * seed, 10);
    float load = trial_magnitude(&trial, 1, 1000), share = seed % 2 ? 0.98f : 1.02f;
    Specimen part = box_specimen(vec3(0.2f, 0.2f, 0.2f), 1);
    int rack = trial_add(&trial, part, PHYSICS_DYNAMIC, vec3(0, 0, 0), QUAT_IDENTITY);
    int crate =
        trial_add(&trial, box_specimen(vec3(0.5f, 0.5f, 0.5f), load), PHYSICS_DYNAMIC, vec3(0, -1, 0), QUAT_IDENTITY);
    CreatePhysicsDistanceJoint(rack, crate, 0, 0, 0, 0, -1, 0);
    int pinion = trial_add(&trial, part, PHYSICS_DYNAMIC, vec3(1, 0, 0), QUAT_IDENTITY);
    int hinge = CreatePhysicsHingeJoint(0, pinion, 1, 0, 0, 0, 0, 1);
    PhysicsHingeJointMotor(hinge, true, 0, 1000 * load);
    int gear = CreatePhysicsGearJoint(hinge, CreatePhysicsSliderJoint(0, rack, 0, 0, 0, 0, 1, 0),
                                      -trial_magnitude(&trial, 1, 20));
    run_for(trial.world, 0.5f);
    PhysicsJointOverload(gear, share * 10 * (load + 1), 0, true);
    run_for(trial.world, 0.5f);
    ASSERT_LAW(PhysicsBodyVelocityY(crate), share < 1 ? -5 : 0, share < 1 ? 0.1 : 1e-4);
}
