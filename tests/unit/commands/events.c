#include "tests/unit/support/physics.h"

TEST(a_landing_enters_stays_and_exits) {
    int world = world_with_ground(), ground = GetPhysicsBody(world, 1), ball = ball_at(world, vec3(3, 1.75f, 4), 1);
    PhysicsBodyMass(ball, 2);
    for (int step = 0; step < 60 && !PhysicsTouchState(ball, ground); step++)
        StepPhysics(world, STEP, 4);
    ASSERT(PhysicsTouchState(first_shape(ball), 0) == PHYSICS_ENTER &&
           PhysicsEventType(world, 1) == PHYSICS_CONTACT_BEGIN);
    ASSERT(PhysicsEventBodyA(world, 1) == ground && PhysicsEventShapeB(world, 1) == first_shape(ball));
    ASSERT_VEC3_NEAR(vec3(PhysicsEventX(world, 1), PhysicsEventY(world, 1), PhysicsEventZ(world, 1)), vec3(3, 0, 4),
                     0.05);
    ASSERT_NEAR(PhysicsEventNY(world, 1), 1, 1e-5);
    ASSERT_NEAR(PhysicsEventSpeed(world, 1), 5, 0.2);
    ASSERT_NEAR(PhysicsEventImpulse(world, 1), 10, 1);

    run_for(world, 2);
    ASSERT(!GetPhysicsBodyAwake(ball) && PhysicsTouchState(ground, ball) == PHYSICS_STAY);
    ASSERT(CountPhysicsContacts(ball) == 1 && PhysicsContactBody(ball, 1) == ground);
    ASSERT(PhysicsContactShape(ground, 1) == first_shape(ball) && PhysicsContactOwnShape(ball, 1) == first_shape(ball));
    ASSERT(PhysicsContactNY(ball, 1) > 0.999f && PhysicsContactNY(ground, 1) < -0.999f);
    ASSERT_NEAR(PhysicsContactImpulse(ball, 1), 2 * 10 * STEP, 0.01);
    ASSERT_NEAR(PhysicsContactZ(ball, 1), 4, 1e-3);

    PhysicsBodyPosition(ball, 0, 9, 0);
    StepPhysics(world, STEP, 4);
    ASSERT(PhysicsTouchState(ball, ground) == PHYSICS_EXIT && !PhysicsTouch(ball, 0));
    StepPhysics(world, STEP, 4);
    ASSERT(PhysicsTouchState(ball, ground) == 0);
}

TEST(bodies_can_be_freed_while_their_events_are_read) {
    int world = world_with_ground();
    for (int i = 0; i < 10; i++)
        cube_at(world, vec3(2.0f * (float)i, 0.5f, 0));
    StepPhysics(world, STEP, 4);
    for (int i = 1; i <= 10; i++) {
        int cube = PhysicsEventBodyB(world, i);
        FreePhysicsBody(cube);
        cube_at(world, vec3(2.0f * (float)i, 50, 0));
        ASSERT(CountPhysicsEvents(world) == 10 && PhysicsEventBodyB(world, i) == cube);
    }
    StepPhysics(world, STEP, 4);
    ASSERT(count_events(world, PHYSICS_CONTACT_END) == 10 && !PhysicsExists(PhysicsEventBodyB(world, 1)));
    ASSERT_REFUSED(PhysicsEventType(world, 11), "i must be between 1 and 10 (CountPhysicsEvents), not 11");
}

TEST(a_sensor_finds_static_and_sleeping_bodies_and_wakes_neither) {
    int world = world_with_ground(), sleeper = cube_at(world, vec3(0, 0.5f, 0));
    run_for(world, 2);
    int area = body_at(world, PHYSICS_KINEMATIC, VEC3_ZERO);
    PhysicsShapeSensor(PhysicsBodySphere(area, 3, 1), 1);
    run_for(world, 1);
    ASSERT(CountPhysicsContacts(area) == 2 && PhysicsTouch(area, sleeper) &&
           PhysicsTouch(area, GetPhysicsBody(world, 1)));
    ASSERT(!GetPhysicsBodyAwake(sleeper));
    ASSERT_NEAR(PhysicsBodyY(sleeper), 0.5, 0.005);
}

// Enough events that they are looked up by body.
TEST(each_of_a_crowd_has_its_own_touch_state) {
    enum { COUNT = 300 };
    int world = world_with_ground(), ground = GetPhysicsBody(world, 1), balls[COUNT];
    for (int i = 0; i < COUNT; i++)
        balls[i] = ball_at(world, vec3(0.5f * (float)i - 75, i % 3 ? 0.1f : 9, 0), 0.2f);
    StepPhysics(world, STEP, 4);
    int snapshot = CreatePhysicsSnapshot(world);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < COUNT; i++) {
            ASSERT(PhysicsTouchState(balls[i], 0) == (i % 3 ? PHYSICS_ENTER : 0));
            if (i % 3 == 1 + round)
                PhysicsBodyPosition(balls[i], PhysicsBodyX(balls[i]), 5, 0);
        }
        StepPhysics(world, STEP, 4);
        for (int i = 0; i < COUNT; i++)
            ASSERT(PhysicsTouchState(ground, first_shape(balls[i])) == (i % 3 == 0           ? 0
                                                                        : i % 3 == 1 + round ? PHYSICS_EXIT
                                                                                             : PHYSICS_STAY));
        RestorePhysicsSnapshot(world, snapshot);
    }
    FreePhysicsSnapshot(snapshot);
}
