// What events and touch states say, and when.
#include "tests/unit/support/physics.h"

static int steps_until_event(int world) {
    int steps = 0;
    do {
        StepPhysics(world, STEP, 4);
        ASSERT(++steps < 600);
    } while (CountPhysicsEvents(world) == 0);
    return steps;
}

TEST_EACH(a_hit_reports_its_place_speed_and_whole_impulse, 2) {
    int world = world_with_ground(), ball = ball_at(world, vec3(3, 2.3f, -1), 1);
    float restitution = 0.5f * (float)_i;
    PhysicsBodyMass(ball, 2);
    PhysicsShapeRestitution(first_shape(ball), restitution);
    ASSERT_NEAR(steps_until_event(world), 36, 1);
    ASSERT(PhysicsEventType(world, 1) == PHYSICS_CONTACT_BEGIN && PhysicsEventBodyB(world, 1) == ball);
    ASSERT_VEC3_NEAR(vec3(PhysicsEventX(world, 1), PhysicsEventY(world, 1), PhysicsEventZ(world, 1)), vec3(3, 0, -1),
                     0.05);
    ASSERT_NEAR(PhysicsEventNY(world, 1), 1, 1e-6);
    float speed = PhysicsEventSpeed(world, 1);
    ASSERT_NEAR(speed, 6, 0.002);
    ASSERT_NEAR(PhysicsEventImpulse(world, 1), 2 * (velocity_of(ball).y + speed + 10 * STEP), 1e-3);
}

TEST(a_resting_box_begins_once_and_stays) {
    int world = world_with_ground(), cube = cube_at(world, vec3(0, 0.8f, 0));
    steps_until_event(world);
    ASSERT(PhysicsTouchState(cube, 0) == PHYSICS_ENTER);
    for (int i = 0; i < 120; i++) {
        StepPhysics(world, STEP, 4);
        ASSERT(CountPhysicsEvents(world) == 0 && PhysicsTouchState(cube, 0) == PHYSICS_STAY);
    }
    ASSERT_NEAR(PhysicsContactImpulse(cube, 1), 1000 * 10 * STEP, 0.001);
    PhysicsBodyVelocity(cube, 0, 5, 0);
    StepPhysics(world, STEP, 4);
    ASSERT(count_events(world, PHYSICS_CONTACT_END) == 1 && PhysicsTouchState(cube, 0) == PHYSICS_EXIT);
    StepPhysics(world, STEP, 4);
    ASSERT(PhysicsTouchState(cube, 0) == 0);
}

TEST(in_and_out_within_one_update_is_enter_and_then_exit) {
    int world = world_without_ground(), gate = box_at(world, PHYSICS_STATIC, VEC3_ZERO, vec3(0.1f, 5, 5));
    int ball = ball_at(world, vec3(-2, 0, 0), 0.2f);
    PhysicsShapeSensor(first_shape(gate), 1);
    PhysicsBodyVelocity(ball, 50, 0, 0);
    ASSERT(UpdatePhysics(world, 0.1f) == 6);
    ASSERT(CountPhysicsEvents(world) == 2 && PhysicsEventType(world, 1) == PHYSICS_SENSOR_BEGIN);
    ASSERT(PhysicsTouchState(ball, gate) == PHYSICS_ENTER);
    ASSERT(UpdatePhysics(world, 0.001f) == 0);
    ASSERT(CountPhysicsEvents(world) == 0 && PhysicsTouchState(gate, ball) == PHYSICS_EXIT);
    UpdatePhysics(world, 0.001f);
    ASSERT(PhysicsTouchState(gate, ball) == 0);
}

TEST(a_moving_sensor_finds_sleepers_and_walls_and_wakes_nothing) {
    int world = world_with_ground(), cube = cube_at(world, vec3(0, 0.5f, 0));
    int wall = box_at(world, PHYSICS_STATIC, vec3(1.5f, 1, 0), vec3(1, 2, 1));
    int probe = box_at(world, PHYSICS_KINEMATIC, vec3(-3, 0.6f, 0), vec3(2, 0.5f, 0.5f));
    PhysicsShapeSensor(first_shape(probe), 1);
    run_for(world, 1);
    PhysicsBodyVelocity(probe, 3.5f, 0, 0);
    run_for(world, 1);
    ASSERT(PhysicsTouch(probe, cube) && PhysicsTouch(probe, wall) && CountPhysicsContacts(probe) == 2);
    ASSERT(CountAwakePhysicsBodies(world) == 1);
}

// The lower crate is older, and then younger, so that the pair's two ends swap and then keep their order.
TEST_EACH(a_change_of_type_ends_only_the_touches_that_it_forbids, 2) {
    int world = world_with_ground(), zone = box_at(world, PHYSICS_STATIC, vec3(0, 3, 0), vec3(6, 5, 6));
    PhysicsShapeSensor(first_shape(zone), true);
    int older = cube_at(world, vec3(0, _i ? 1.5f : 0.5f, 0)), younger = cube_at(world, vec3(0, _i ? 0.5f : 1.5f, 0));
    int upper = _i ? older : younger, lower = _i ? younger : older;
    run_for(world, 1);
    static const int types[] = {PHYSICS_KINEMATIC, PHYSICS_DYNAMIC, PHYSICS_STATIC};
    for (int i = 0; i < 3; i++) {
        PhysicsBodyType(upper, types[i]);
        ASSERT(PhysicsTouch(upper, lower));
        run_for(world, STEP);
        bool is_sensed = types[i] != PHYSICS_STATIC;
        ASSERT(CountPhysicsEvents(world) == !is_sensed);
        ASSERT(PhysicsTouchState(zone, upper) == (is_sensed ? PHYSICS_STAY : PHYSICS_EXIT));
        ASSERT(PhysicsTouchState(upper, lower) == PHYSICS_STAY);
        run_for(world, 1);
        ASSERT_NEAR(position_of(upper).y, 1.5, 0.002);
    }
}
