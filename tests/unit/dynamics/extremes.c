// No finite input turns a world to NaN or hangs a step. Each test runs in 3D and in 2D, at one pixel to the metre.
#include "core/base/memory.h"
#include "core/base/rotation.h"
#include "tests/unit/support/physics.h"

enum { SHAPE_KINDS = 5 };

static bool is_2d;

static int make_world(int flat) {
    is_2d = flat;
    PhysicsErrorMode(0);
    return is_2d ? CreatePhysicsWorld2D(1, 0, -10) : CreatePhysicsWorld(0, -10, 0);
}

static int add_shape(int body, int kind, float size, float density) {
    switch (kind % (is_2d ? 3 : SHAPE_KINDS)) {
    case 0: return is_2d ? PhysicsBodyCircle(body, size, density) : PhysicsBodySphere(body, size, density);
    case 1: return is_2d ? PhysicsBodyRect(body, size, size, density) : PhysicsBodyBox(body, size, size, size, density);
    case 2:
        return (is_2d ? PhysicsBodyCapsule2D : PhysicsBodyCapsule)(body, max_float(size / 2, 0.001f), size, density);
    case 3: return PhysicsBodyCylinder(body, size, size, density);
    default: return PhysicsBodyCone(body, size, size, density);
    }
}

static int add_body(int world, int kind, float x, float y, float size) {
    int body = body_at(world, PHYSICS_DYNAMIC, vec3(x, y, 0));
    add_shape(body, kind, size, 20);
    return body;
}

// Its top is at y=0.
static void add_ground(int world) {
    add_shape(body_at(world, PHYSICS_STATIC, vec3(0, -500, 0)), 1, 1000, 20);
}

static void assert_finite(int world) {
    for (int i = 1; i <= CountPhysicsBodies(world); i++) {
        int body = GetPhysicsBody(world, i);
        Quat turn = {PhysicsBodyDrawQuatX(body), PhysicsBodyDrawQuatY(body), PhysicsBodyDrawQuatZ(body),
                     PhysicsBodyDrawQuatW(body)};
        ASSERT_THAT(vec3_is_finite(position_of(body)) && vec3_is_finite(velocity_of(body)) &&
                        vec3_is_finite(spin_of(body)),
                    "body %d is not finite", i);
        ASSERT_NEAR(quat_dot(turn, turn), 1, 0.001);
    }
    for (int i = 1; i <= CountPhysicsJoints(world); i++) {
        int joint = GetPhysicsJoint(world, i);
        ASSERT_THAT(isfinite(PhysicsJointForceX(joint)) && isfinite(PhysicsJointTorqueZ(joint)),
                    "joint %d has no finite load", i);
    }
    for (int i = 1; i <= CountPhysicsEvents(world); i += 1 + i / 100)
        ASSERT(isfinite(PhysicsEventY(world, i)) && isfinite(PhysicsEventNY(world, i)) &&
               isfinite(PhysicsEventImpulse(world, i)));
}

static void run_checked(int world, int steps, float seconds, int substeps) {
    for (int step = 0; step < steps; step++) {
        StepPhysics(world, seconds, substeps);
        assert_finite(world);
    }
}

// One of each kind of shape in a column, the top two hinged.
static void add_column(int world) {
    for (int kind = 0; kind < SHAPE_KINDS; kind++)
        add_body(world, kind, 0.05f * (float)kind, 0.5f + (float)kind, 1);
    int count = CountPhysicsBodies(world);
    CreatePhysicsHingeJoint(GetPhysicsBody(world, count - 1), GetPhysicsBody(world, count), 0, 4, 0, 0, 0, 1);
}

TEST_EACH(a_thousand_bodies_in_one_place, 2) {
    int world = make_world(_i);
    for (int i = 0; i < 1000; i++)
        add_body(world, i % 10 ? 0 : i / 10, 0, 0, 1);
    run_checked(world, 1, STEP, 4);
    ASSERT(CountPhysicsEvents(world) > 100000);
}

TEST_EACH(the_greatest_impulses_on_the_least_and_greatest_masses, 4) {
    int world = make_world(_i % 2);
    add_ground(world);
    add_column(world);
    for (int step = 0; step < 60; step++) {
        int body = GetPhysicsBody(world, 2 + step % SHAPE_KINDS);
        float push = step % 3 ? 1e9f : -1e9f;
        PhysicsBodyMass(body, step % 2 ? 1e-6f : 1e9f);
        if (_i >= 2)
            PhysicsBodyMaxSpeed(body, 100000, 100000);
        ApplyPhysicsImpulseAt(body, push, -push, 0, 1e9f, push, 0, step % 4);
        ApplyPhysicsForceAt(body, push, push, 0, -1e9f, 1e9f, 0, step % 4);
        ApplyPhysicsAngularImpulse(body, is_2d ? 0 : push, 0, push, step % 4);
        PhysicsExplosion(world, 0, 0, 0, 100000, push / 1000, -1);
        run_checked(world, 1, STEP, 4);
        ASSERT(PhysicsBodySpeed(body) <= 1.001f * GetPhysicsBodyMaxSpeed(body, 1));
    }
}

TEST_EACH(joints_that_contradict_each_other, 4) {
    int world = make_world(_i % 2), a = add_body(world, 1, 0, 0, 1), b = add_body(world, 0, 3, 0, 1);
    PhysicsBodyMass(b, _i < 2 ? 20 : 1e-6f);
    CreatePhysicsWeldJoint(0, a, 0, 0, 0);
    CreatePhysicsWeldJoint(a, b, 1, 0, 0);
    PhysicsDistanceJointLength(CreatePhysicsDistanceJoint(a, b, 0, 0, 0, 3, 0, 0), 0.01f);
    PhysicsDistanceJointLength(CreatePhysicsDistanceJoint(a, b, 0, 0, 0, 3, 0, 0), 1000);
    int hinge = CreatePhysicsHingeJoint(a, b, 2, 0, 0, 0, 0, 1),
        slider = CreatePhysicsSliderJoint(0, b, 3, 0, 0, 0, 1, 0);
    PhysicsHingeJointMotor(hinge, 1, 1000, 1e9f);
    PhysicsHingeJointLimit(hinge, 1, -2, -1);
    PhysicsSliderJointLimit(slider, 1, 50, 60);
    CreatePhysicsGearJoint(hinge, slider, 3);
    CreatePhysicsGearJoint(hinge, slider, -3);
    PhysicsJointFrame(CreatePhysicsWeldJoint(0, b, 3, 0, 0), 0, -500, 0, 0, 0, 0, 180);
    PhysicsMouseJointTarget(CreatePhysicsMouseJoint(b, 3, 0, 0), 1e6f, 0, 0);
    run_checked(world, 300, STEP, 4);
    ASSERT(vec3_length(position_of(b)) < 5 * 400);
}

TEST_EACH(a_tumbling_body_falls_for_an_hour, 2) {
    int world = make_world(_i), body = add_body(world, 2, 0, 0, 1);
    PhysicsBodyAngularVelocity(body, is_2d ? 0 : 3, is_2d ? 0 : 2, 1);
    for (int minute = 0; minute < 60; minute++) {
        run_for(world, 60);
        assert_finite(world);
    }
    // 40 s to reach its top speed, and the rest at that speed.
    ASSERT_NEAR(PhysicsBodyY(body), -400 * (3600 - 20), 0.01 * 400 * 3600);
    ASSERT_NEAR(PhysicsBodyVelocityY(body), -400, 0.001);
    ASSERT(vec3_length(spin_of(body)) < 4);
}

TEST_EACH(the_fastest_body_stops_at_the_edge_of_space, 2) {
    int world = make_world(_i), body = add_body(world, 1, 0, -9.9e8f, 1);
    PhysicsWorldGravity(world, 0, -100000, 0);
    PhysicsBodyMaxSpeed(body, 100000, 100000);
    run_checked(world, 200, 1, 1);
    ASSERT_NEAR(PhysicsBodyY(body), -1e9, 10000);
}

TEST_EACH(every_length_of_step_alone_and_by_turns, 2) {
    static const float lengths[] = {0.000001f, 0.0001f, 0.01f, 0.1f, 1};
    for (int i = 0; i <= 2 * COUNT_OF(lengths); i++) {
        int world = make_world(_i);
        add_ground(world);
        add_column(world);
        for (int step = 0; step < 20; step++) {
            bool takes_turns = i == 2 * COUNT_OF(lengths);
            run_checked(world, 1, takes_turns ? (step % 2 ? 1 : 0.000001f) : lengths[i / 2], i % 2 ? 64 : 1);
        }
        ASSERT_THAT(PhysicsBodyY(GetPhysicsBody(world, 2)) > -1 || fabsf(PhysicsBodyX(GetPhysicsBody(world, 2))) > 500,
                    "it fell through in round %d", i);
        FreePhysicsWorld(world);
    }
}

TEST_EACH(the_smallest_and_largest_shapes_and_densities_meet, 2) {
    static const float sizes[] = {0.001f, 1, 100000}, densities[] = {1e-30f, 20, 1e9f};
    for (int pair = 0; pair < 81; pair++) {
        int world = make_world(_i), ends[2];
        add_ground(world);
        float height = 0;
        for (int i = 0, choice = pair; i < 2; i++, choice /= 9) {
            float size = sizes[choice % 3];
            ends[i] = body_at(world, PHYSICS_DYNAMIC, vec3(0, height + 0.45f * size, 0));
            add_shape(ends[i], pair / (1 + 4 * i), size, densities[choice / 3 % 3]);
            height += 0.9f * size;
        }
        if (pair % 2)
            CreatePhysicsHingeJoint(ends[0], ends[1], 0, height / 2, 0, 0, 0, 1);
        run_checked(world, 10, STEP, 4);
        ASSERT(PhysicsRayCast(world, 0, 300000, 0, 0, -400000, 0, -1, 0, PHYSICS_ALL) > 0);
        ASSERT(isfinite(PhysicsHitY(world, 1)) && isfinite(PhysicsHitNY(world, 1)));
        FreePhysicsWorld(world);
    }
}
