// Tangles of joints that contradict each other, with settings, sizes and steps from the least allowed to the greatest.
#include "tests/unit/joints/rig.h"
#include "tests/unit/support/program.h"

enum { BODY_COUNT = 5, JOINT_COUNT = 10, TANGLES_PER_CASE = 8 };

// Often one of the two ends, and otherwise of any order of magnitude between them.
static float size_within(TestRandom *random, float least, float most) {
    int32_t choice = test_random_int(random, 0, 5);
    float between = least * powf(most / least, test_random_float(random, 0, 1));
    return choice == 0 ? least : choice == 1 ? most : clamp_float(choice == 2 ? 1 : between, least, most);
}

static float amount(TestRandom *random, float most) {
    return test_random_int(random, 0, 5) ? size_within(random, 1e-6f, most) : 0;
}

static float number(TestRandom *random, float most) {
    float size = amount(random, most);
    return test_random_int(random, 0, 1) ? size : -size;
}

static Vec3 vector(TestRandom *random, float most, bool is_flat) {
    float x = number(random, most), y = number(random, most);
    return vec3(x, y, is_flat ? 0 : number(random, most));
}

// Returns 0 if the engine refuses it.
static int32_t join(TestRandom *random, int32_t a, int32_t b, const int32_t *earlier, float reach, bool is_flat) {
    Vec3 p = vector(random, reach, is_flat), q = vector(random, reach, is_flat), axis = vector(random, 1, is_flat);
    Vec3 axle = is_flat ? vec3(0, 0, 1) : vector(random, 1, false);
    switch (test_random_int(random, PHYSICS_DISTANCE_JOINT, PHYSICS_GEAR_JOINT + 1)) {
    case PHYSICS_DISTANCE_JOINT: return CreatePhysicsDistanceJoint(a, b, p.x, p.y, p.z, q.x, q.y, q.z);
    case PHYSICS_BALL_JOINT: return CreatePhysicsBallJoint(a, b, p.x, p.y, p.z, axis.x, axis.y, axis.z);
    case PHYSICS_HINGE_JOINT: return CreatePhysicsHingeJoint(a, b, p.x, p.y, p.z, axle.x, axle.y, axle.z);
    case PHYSICS_SLIDER_JOINT: return CreatePhysicsSliderJoint(a, b, p.x, p.y, p.z, axis.x, axis.y, axis.z);
    case PHYSICS_WELD_JOINT: return CreatePhysicsWeldJoint(a, b, p.x, p.y, p.z);
    case PHYSICS_WHEEL_JOINT:
        return CreatePhysicsWheelJoint(a, b, p.x, p.y, p.z, axis.x, axis.y, axis.z, axle.x, axle.y, axle.z);
    case PHYSICS_MOTOR_JOINT: return CreatePhysicsMotorJoint(a, b);
    case PHYSICS_MOUSE_JOINT: return CreatePhysicsMouseJoint(b, p.x, p.y, p.z);
    case PHYSICS_PULLEY_JOINT:
        return CreatePhysicsPulleyJoint(a, b, p.x, p.y, p.z, q.x, q.y, q.z, axis.x, axis.y, axis.z, 0, 1, 0,
                                        size_within(random, 1e-4f, 1e4f));
    default: {
        int32_t first = earlier[test_random_int(random, 0, JOINT_COUNT - 1)];
        int32_t second = earlier[test_random_int(random, 0, JOINT_COUNT - 1)];
        return CreatePhysicsGearJoint(first, second, number(random, 1e4f));
    }
    }
}

// Tries the settings of every family, and the joint takes those of its own.
static void adjust(TestRandom *random, int32_t joint, float reach, bool is_flat) {
    float hertz = amount(random, 1e4f), damping = amount(random, 1000), effort = amount(random, 1e15f);
    float speed = number(random, 1e9f), lower = number(random, reach), upper = lower + amount(random, reach);
    Vec3 p = vector(random, reach, is_flat);
    switch (test_random_int(random, 0, 3)) {
    case 0:
        PhysicsDistanceJointLimit(joint, true, fabsf(lower), fabsf(upper));
        PhysicsBallJointConeLimit(joint, true, fabsf(lower));
        PhysicsBallJointTwistLimit(joint, true, lower, upper);
        PhysicsHingeJointLimit(joint, true, lower, upper);
        PhysicsSliderJointLimit(joint, true, lower, upper);
        PhysicsWheelJointSuspensionLimit(joint, true, lower, upper);
        break;
    case 1:
        PhysicsDistanceJointLength(joint, fabsf(lower));
        PhysicsBallJointFriction(joint, effort);
        PhysicsHingeJointMotor(joint, true, speed, effort);
        PhysicsSliderJointMotor(joint, true, speed, effort);
        PhysicsWheelJointSpinMotor(joint, true, speed, effort);
        PhysicsMotorJointStrength(joint, effort, effort, min_float(damping, 1));
        break;
    case 2:
        PhysicsDistanceJointSpring(joint, true, hertz, damping);
        PhysicsHingeJointSpring(joint, true, hertz, damping, speed);
        PhysicsSliderJointSpring(joint, true, hertz, damping, lower);
        PhysicsWeldJointSpring(joint, hertz, damping);
        PhysicsWheelJointSuspension(joint, true, hertz, damping);
        PhysicsWheelJointSteering(joint, true, hertz, damping, effort);
        PhysicsMouseJointSpring(joint, hertz, damping, effort);
        break;
    default:
        PhysicsJointFrame(joint, test_random_int(random, 0, 1), p.x, p.y, p.z, is_flat ? 0 : lower, 0, 180);
        PhysicsMotorJointOffset(joint, p.x, p.y, p.z, 0, 0, upper);
    }
}

static int32_t add_body(TestRandom *random, int32_t world, float reach, bool is_flat) {
    int32_t body = body_at(world, test_random_int(random, 0, 7) ? PHYSICS_DYNAMIC : PHYSICS_KINEMATIC,
                           vector(random, reach, is_flat));
    float length = size_within(random, 0.05f, 1000), width = size_within(random, 0.05f, 1000);
    if (is_flat)
        PhysicsBodyRect(body, length, width, 10);
    else
        PhysicsBodyBox(body, length, width, 1, 1000);
    PhysicsBodyMass(body, size_within(random, 1e-6f, 1e9f));
    Vec3 velocity = vector(random, reach, is_flat);
    PhysicsBodyVelocity(body, velocity.x, velocity.y, velocity.z);
    return body;
}

static void assert_finite(int32_t world) {
    for (int32_t i = CountPhysicsBodies(world); i > 0; i--) {
        int32_t body = GetPhysicsBody(world, i);
        ASSERT(vec3_is_finite(position_of(body)) && vec3_is_finite(velocity_of(body)));
        ASSERT(vec3_is_finite(rig_direction(body, vec3(1, 0, 0))));
    }
    for (int32_t i = CountPhysicsJoints(world); i > 0; i--)
        ASSERT(vec3_is_finite(rig_force(GetPhysicsJoint(world, i))) &&
               vec3_is_finite(rig_torque(GetPhysicsJoint(world, i))));
}

static void run_tangle(TestRandom *random, bool is_flat) {
    int32_t world = is_flat ? rig_world_2d(RIG_GRAVITY) : rig_world(RIG_GRAVITY);
    int32_t bodies[BODY_COUNT + 1] = {0}, joints[JOINT_COUNT] = {0};
    float reach = size_within(random, 1, 1e6f), seconds = size_within(random, 1e-6f, 1);
    for (int32_t i = 1; i <= BODY_COUNT; i++)
        bodies[i] = add_body(random, world, reach, is_flat);
    PhysicsErrorMode(2);
    for (int32_t step = 0; step < 4 * JOINT_COUNT; step++) {
        int32_t a = bodies[test_random_int(random, 0, BODY_COUNT)], b = bodies[test_random_int(random, 1, BODY_COUNT)];
        int32_t *joint = &joints[step % JOINT_COUNT];
        *joint = *joint ? *joint : join(random, a, b, joints, reach, is_flat);
        adjust(random, *joint, reach, is_flat);
        seconds = test_random_int(random, 0, 7) ? seconds : size_within(random, 1e-6f, 1);
        StepPhysics(world, seconds, test_random_int(random, 1, 4));
        assert_finite(world);
    }
    // Loading checks every number, the solver's own too.
    PhysicsErrorMode(0);
    ASSERT(CountPhysicsJoints(world) > 0);
    SavePhysicsWorld(world, scratch_path("tangle.world"));
    FreePhysicsWorld(LoadPhysicsWorld(scratch_path("tangle.world")));
    FreePhysicsWorld(world);
}

TEST_EACH(no_tangle_of_joints_overflows, 4) {
    TestRandom random = {(uint64_t)_i + 1};
    for (int32_t i = 0; i < TANGLES_PER_CASE; i++)
        run_tangle(&random, _i % 2);
}
