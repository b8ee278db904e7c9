// What happens to a body depends only on what acts on it: not on where it is, nor on things far away or switched off.
#include "tests/unit/laws/measures.h"

static int add_box(Trial *trial, Vec3 position, Vec3 size, float mass) {
    return trial_add(trial, box_specimen(size, mass), PHYSICS_DYNAMIC, position, QUAT_IDENTITY);
}

TEST_SEEDS(a_body_that_carries_a_path_turns_as_easily_anywhere, 4) {
    Trial trial = trial_open(2 * seed, 0);
    float x = seed == 0 ? 0 : powf(10, (float)seed);
    int carrier = add_box(&trial, vec3(x, 0, 0), vec3(1, 1, 1), 100);
    int rider = add_box(&trial, vec3(x, 1, 0), vec3(0.2f, 0.2f, 0.2f), 0.01f), rail = CreatePhysicsGeometry();
    AddPhysicsVertex(rail, x - 1, 1, 0, 0);
    AddPhysicsVertex(rail, x + 1, 1, 0, 0);
    CreatePhysicsPathJoint(carrier, rider, rail, 0);
    for (int step = 0; step < 60; step++) {
        ApplyPhysicsTorque(carrier, 0, 10, 0, 0);
        run_for(trial.world, STEP);
    }
    ASSERT_LAW(spin_of(carrier).y, 0.6, 1e-4);
}

TEST_SEEDS(a_motor_whose_rotor_is_disabled_carries_nothing_and_lets_its_base_sleep, 2) {
    Trial trial = trial_open(seed, 10);
    PhysicsWorldSleep(trial.world, 1);
    trial_add_floor(&trial, 0.6f);
    int base = add_box(&trial, vec3(0, 0.5f, 0), vec3(1, 1, 1), 100);
    int rotor = add_box(&trial, vec3(0, 1.5f, 0), vec3(1, 0.1f, 0.2f), 1);
    int hinge = trial_join(&trial, PHYSICS_HINGE_JOINT, base, rotor, vec3(0, 1.5f, 0));
    PhysicsHingeJointMotor(hinge, 1, 2, 100);
    run_for(trial.world, 1);
    ASSERT_LAW(PhysicsJointForceY(hinge), 10, 1e-4);
    PhysicsBodyEnabled(rotor, 0);
    run_for(trial.world, 2);
    ASSERT_LAW(PhysicsJointForceY(hinge), 0, 0);
    ASSERT_LAW(CountAwakePhysicsBodies(trial.world), 0, 0);
}

// Its only joint is to a disabled body.
static Vec3 spin_after_falling(int seed, int distant_pendulums) {
    Trial trial = trial_open(2 * seed, 10);
    int box = add_box(&trial, VEC3_ZERO, vec3(1, 2, 3), 10), partner = add_box(&trial, vec3(5, 0, 0), vec3(1, 1, 1), 1);
    trial_join(&trial, PHYSICS_BALL_JOINT, box, partner, vec3(2, 0, 0));
    PhysicsBodyEnabled(partner, 0);
    trial_set_motion(&trial, box, VEC3_ZERO, vec3_scale(trial_axis(&trial), 60));
    for (int i = 0; i < distant_pendulums; i++)
        trial_join(&trial, PHYSICS_BALL_JOINT, 0, add_box(&trial, vec3(1001, 0, 2 * (float)i), vec3(1, 1, 1), 1),
                   vec3(1000, 0, 2 * (float)i));
    run_for(trial.world, 2);
    return spin_of(box);
}

TEST_SEEDS(a_distant_joint_changes_no_bit, 3) {
    ASSERT(vec3_equal(spin_after_falling(seed, 0), spin_after_falling(seed, 1)));
}

TEST_SEEDS(a_force_on_a_body_that_is_then_disabled_is_lost_whether_or_not_others_move, 2) {
    Trial trial = trial_open(0, 0);
    PhysicsWorldSleep(trial.world, 1);
    int box = add_box(&trial, VEC3_ZERO, vec3(1, 1, 1), 1);
    PhysicsBodyVelocity(add_box(&trial, vec3(100, 0, 0), vec3(1, 1, 1), 1), (float)seed, 0, 0);
    run_for(trial.world, 1);
    ApplyPhysicsForce(box, 600, 0, 0, 0);
    PhysicsBodyEnabled(box, 0);
    run_for(trial.world, 0.2f);
    PhysicsBodyEnabled(box, 1);
    run_for(trial.world, STEP);
    ASSERT_LAW(PhysicsBodyVelocityX(box), 0, 0);
}

// Joints are found from the awake bodies once there are four joints for each.
static Vec3 place_of_pendulum(int sleeping_doors) {
    Trial trial = trial_open(0, 10);
    PhysicsWorldSleep(trial.world, 1);
    for (int i = 0; i < sleeping_doors; i++) {
        float x = 10 + 3 * (float)i;
        int door = add_box(&trial, vec3(x + 0.5f, 0, 0), vec3(1, 2, 0.1f), 10);
        CreatePhysicsHingeJoint(0, door, x, 0, 0, 0, 1, 0);
    }
    run_for(trial.world, 1);
    ASSERT_LAW(CountAwakePhysicsBodies(trial.world), 0, 0);
    int upper = add_box(&trial, vec3(1, 0, 0), vec3(1, 0.1f, 0.1f), 1);
    int lower = add_box(&trial, vec3(2, 0, 0), vec3(1, 0.1f, 0.1f), 1);
    trial_join(&trial, PHYSICS_BALL_JOINT, upper, lower, vec3(1.5f, 0, 0));
    trial_join(&trial, PHYSICS_BALL_JOINT, 0, upper, vec3(0.5f, 0, 0));
    run_for(trial.world, 1);
    return position_of(lower);
}

TEST(sleeping_joints_change_no_bit) {
    ASSERT(vec3_equal(place_of_pendulum(0), place_of_pendulum(30)));
}

// A hanging ladder whose rungs are joined by a ball joint at each side, made one side after the other.
TEST_SEEDS(doubled_joints_hold_a_tonne_whatever_their_order, 2) {
    enum { RUNGS = 100 };
    int world = world_without_ground(), rungs[RUNGS + 1] = {0};
    for (int i = 1; i <= RUNGS; i++) {
        rungs[i] = box_at(world, PHYSICS_DYNAMIC, vec3(0, 0.25f - 0.5f * (float)i, 0), vec3(1, 0.4f, 0.1f));
        PhysicsBodyMass(rungs[i], i < RUNGS ? 1 : 1000);
    }
    for (int n = 0; n < 2 * RUNGS; n++) {
        int i = seed ? n % RUNGS : n / 2, side = seed ? n / RUNGS : n % 2;
        CreatePhysicsBallJoint(rungs[i], rungs[i + 1], (float)side - 0.5f, -0.5f * (float)i, 0, 1, 0, 0);
    }
    run_for(world, 1);
    ASSERT_LAW(PhysicsBodyY(rungs[RUNGS]), 0.25 - 0.5 * RUNGS, 0.05); // each loop gives 0.4 mm
}
