// Scenes that have tripped other engines. Those about seams, hulls and rolling are with the collision tests, and those
// about joints with theirs.
#include "tests/unit/support/physics.h"
#include "tumble/scene.h"

TEST_EACH(a_fast_ball_never_crosses_the_join_of_two_walls, 20) {
    int world = world_without_ground();
    float offset = 0.004f * (float)(_i - 10), start = -5 - 0.13f * (float)_i;
    box_at(world, PHYSICS_STATIC, vec3(0.05f, 0, -20), vec3(0.1f, 100, 40));
    box_at(world, PHYSICS_STATIC, vec3(-20, 0, 0.05f), vec3(40, 100, 0.1f));
    int ball = ball_at(world, vec3(start + offset, 0, start), 0.2f);
    PhysicsBodyVelocity(ball, 141.4f, 0, 141.4f);
    for (int step = 0; step < 10; step++) {
        StepPhysics(world, STEP, 4);
        ASSERT(PhysicsBodyX(ball) < 0 && PhysicsBodyZ(ball) < 0);
    }
}

TEST_EACH(a_fast_crossing_of_a_sensor_gives_one_begin_and_one_end, 20) {
    int world = world_without_ground(), wall = box_at(world, PHYSICS_STATIC, VEC3_ZERO, vec3(0.1f, 10, 10));
    int ball = ball_at(world, vec3(-5 - 0.1f * (float)_i, 0, 0), 0.2f), begins = 0, ends = 0;
    PhysicsShapeSensor(first_shape(_i % 2 ? ball : wall), 1);
    PhysicsBodyVelocity(ball, 120, 0, 0);
    for (int step = 0; step < 10; step++) {
        StepPhysics(world, STEP, 4);
        begins += count_events(world, PHYSICS_SENSOR_BEGIN);
        ends += count_events(world, PHYSICS_SENSOR_END);
    }
    ASSERT(begins == 1 && ends == 1 && PhysicsBodyVelocityX(ball) == 120);
}

TEST(a_kinematic_cube_crosses_a_static_sensor_on_time) {
    int world = world_without_ground(), sensor = box_at(world, PHYSICS_STATIC, VEC3_ZERO, vec3(2, 2, 2));
    int cube = box_at(world, PHYSICS_KINEMATIC, vec3(-5, 0, 0), vec3(1, 1, 1)), began = 0, ended = 0;
    PhysicsShapeSensor(first_shape(sensor), 1);
    PhysicsBodyVelocity(cube, 2, 0, 0);
    for (int step = 1; step <= 240; step++) {
        StepPhysics(world, STEP, 4);
        began += step * count_events(world, PHYSICS_SENSOR_BEGIN);
        ended += step * count_events(world, PHYSICS_SENSOR_END);
        ASSERT(!CountPhysicsEvents(world) || PhysicsEventBodyA(world, 1) == sensor);
    }
    ASSERT_NEAR(began, 1.75 * 60, 1);
    ASSERT_NEAR(ended, 3.25 * 60, 1);
}

enum { WAYS_TO_PART = 10 };

static void part(int way, int shelf, int cube) {
    switch (way) {
    case 0: FreePhysicsBody(shelf); break;
    case 1: FreePhysicsShape(first_shape(shelf)); break;
    case 2: PhysicsBodyPosition(shelf, 50, 0, 0); break;
    case 3: PhysicsBodyEnabled(shelf, 0); break;
    case 4: PhysicsBodyFilter(shelf, 1, 0, 0); break;
    case 5: PhysicsLayerCollision(PhysicsBodyWorld(shelf), 0, 0, 0); break;
    case 6: PhysicsBodyIgnore(shelf, cube, 1); break;
    case 7: PhysicsShapeSensor(first_shape(shelf), 1); break;
    case 8: PhysicsShapeOffset(first_shape(shelf), 50, 0, 0, 0, 0, 0); break;
    case 9: PhysicsBodyType(shelf, PHYSICS_DYNAMIC); break;
    case 10: PhysicsBodyType(cube, PHYSICS_STATIC); break;
    default: CreatePhysicsBallJoint(shelf, cube, 0, 0.5f, 0, 1, 0, 0);
    }
}

TEST_EACH(a_sleeper_falls_when_its_shelf_is_lost, WAYS_TO_PART) {
    int world = world_without_ground(), shelf = box_at(world, PHYSICS_STATIC, vec3(0, -0.5f, 0), vec3(4, 1, 4));
    int cube = cube_at(world, vec3(0, 0.5f, 0)), upper = cube_at(world, vec3(0, 1.5f, 0));
    run_for(world, 2);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
    part(_i, shelf, cube);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyY(cube), 0.5 - 5, 0.1);
    ASSERT_NEAR(PhysicsBodyY(upper), _i == 6 ? 0.5 : 1.5 - 5, 0.1); // only the lower cube ignores the shelf
}

TEST_EACH(every_begin_gets_exactly_one_end, 2 * (WAYS_TO_PART + 2)) {
    int world = world_without_ground(), shelf = box_at(world, PHYSICS_STATIC, vec3(0, -0.5f, 0), vec3(4, 1, 4));
    int cube = cube_at(world, vec3(0, 0.5f, 0)), open = 0, parting_step = _i % 2 ? 5 : 90; // awake, or asleep
    for (int step = 0; step < 100; step++) {
        if (step == parting_step) {
            ASSERT(open == 1);
            part(_i / 2, shelf, cube);
        }
        StepPhysics(world, STEP, 4);
        for (int i = 1; i <= CountPhysicsEvents(world); i++) {
            int type = PhysicsEventType(world, i);
            open += (type == PHYSICS_CONTACT_BEGIN) - (type == PHYSICS_CONTACT_END);
            ASSERT(open == 0 || open == 1);
        }
    }
    ASSERT(open == (_i / 2 == 9 && PhysicsTouch(cube, 0))); // a shelf that falls with it may go on touching
}

TEST(a_gentle_push_is_never_lost_to_sleep) {
    int world = world_without_ground(), cube = cube_at(world, VEC3_ZERO);
    PhysicsWorldGravity(world, 0, 0, 0);
    PhysicsBodyMass(cube, 1);
    for (int step = 0; step < 600; step++) {
        ApplyPhysicsForce(cube, 0.02f, 0, 0, 0);
        StepPhysics(world, STEP, 4);
        ASSERT(GetPhysicsBodyAwake(cube));
    }
    ASSERT_NEAR(PhysicsBodyVelocityX(cube), 0.2, 1e-4);
}

TEST(a_cube_under_a_scaled_parent_is_fitted_as_it_looks) {
    int world = world_with_ground(), parent = CreatePivot(0), cube = CreateCube(parent);
    ScaleEntity(parent, 2, 3, 2, 0);
    ScaleEntity(cube, 0.5f, 0.5f, 0.5f, 0);
    PositionEntity(cube, 1, 5, 0, 0);
    int body = CreatePhysicsBody(world, cube, PHYSICS_DYNAMIC);
    PhysicsBodyFit(body, PHYSICS_BOX, 20);
    ASSERT_VEC3_NEAR(position_of(body), vec3(2, 15, 0), 1e-5);
    run_for(world, 4);
    ASSERT_NEAR(EntityY(cube, 1), 1.5, 0.005);
    TFormVector(0, 1, 0, cube, 0);
    ASSERT_NEAR(TFormedY(), 1.5, 1e-3);
}

TEST(a_cube_catches_up_with_a_platform_moved_by_its_entity) {
    int world = world_without_ground(), entity = CreatePivot(0), cube = cube_at(world, vec3(0, 1, 0));
    PhysicsShapeFriction(PhysicsBodyBox(CreatePhysicsBody(world, entity, PHYSICS_KINEMATIC), 10, 1, 10, 1), 0.5f);
    PhysicsShapeFriction(first_shape(cube), 0.5f);
    run_for(world, 2);
    for (int step = 1; step <= 60; step++) {
        PositionEntity(entity, 2 * STEP * (float)step, 0, 0, 0);
        StepPhysics(world, STEP, 4);
        ASSERT_NEAR(PhysicsBodyVelocityX(cube), min_float(5 * STEP * (float)step, 2), 0.05);
    }
}
