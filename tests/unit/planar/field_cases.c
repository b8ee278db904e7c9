// Scenes that have tripped other engines, in 2D. Gravity is 10.
#include "core/base/memory.h"
#include "tests/unit/planar/scene.h"

enum { GROUND_CHAIN, GROUND_TWO_CHAINS, GROUND_EDGES, GROUND_RECTS, GROUND_POLYGON, GROUND_KINDS };

// Flat along y = 0 from x = -100 to 900, with a join at every 50 pixels.
static void jointed_ground(int32_t world, int32_t kind) {
    int32_t body = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC), outline = CreatePhysicsGeometry();
    for (int32_t i = -2; i <= 18; i++) {
        float x = 50 * (float)i;
        AddPhysicsVertex(outline, x, kind == GROUND_POLYGON && i % 2 ? 0.002f : 0, 0, 0);
        if (kind == GROUND_EDGES)
            PhysicsBodyEdge(body, x, 0, x + 50, 0);
        if (kind == GROUND_RECTS)
            scene2d_rect(world, x + 25, 25, 50, 50, PHYSICS_STATIC);
    }
    if (kind == GROUND_CHAIN)
        PhysicsBodyChain(body, outline, 0, 0);
    if (kind == GROUND_TWO_CHAINS) {
        PhysicsBodyChain(body, GEOMETRY(-100, 0, 200, 0), 0, 0);
        PhysicsBodyChain(body, GEOMETRY(200, 0, 900, 0), 0, 0);
    }
    for (int32_t i = 18; i >= -2 && kind == GROUND_POLYGON; i--)
        AddPhysicsVertex(outline, 50 * (float)i, i % 2 ? 20 : 90, 0, 0);
    if (kind == GROUND_POLYGON)
        PhysicsBodyPolygon(body, outline, 10);
}

// A capsule, a square or a circle, a metre high.
static int32_t add_mover(int32_t world, float x, float y, int32_t kind) {
    if (kind)
        return kind == 1 ? scene2d_box(world, x, y) : scene2d_ball(world, x, y, METRE);
    int32_t body = CreatePhysicsBody2D(world, x, y, PHYSICS_DYNAMIC);
    PhysicsBodyCapsule2D(body, 25, METRE, 10);
    PhysicsBodyFixedRotation(body, 1);
    return body;
}

TEST_EACH(seams_do_not_bump_or_slow_a_frictionless_body, GROUND_KINDS * 3) {
    for (int32_t offset = 0; offset < 6; offset++) {
        int32_t world = scene2d_world(10), mover = add_mover(world, 1.3f * (float)offset, -25, _i % 3);
        float speed = (float[]){1, 5, 10}[offset % 3] * METRE;
        jointed_ground(world, _i / 3);
        PhysicsShapeFriction(first_shape(mover), 0);
        PhysicsBodyVelocity(mover, speed, 0, 0);
        for (int32_t step = 0; step < 80; step++) {
            scene2d_run(world, 1);
            ASSERT_NEAR(PhysicsBodyVelocityX(mover), speed, 0.01f * speed);
            ASSERT_NEAR(PhysicsBodyY(mover), -25, 0.005f * METRE);
        }
        FreePhysicsWorld(world);
    }
}

TEST_EACH(a_body_that_lands_exactly_on_a_join_never_falls_through, GROUND_KINDS * 3) {
    int32_t world = scene2d_world(10), mover = add_mover(world, 200, -500, _i % 3);
    jointed_ground(world, _i / 3);
    PhysicsBodyVelocity(mover, 0, 40 * METRE, 0);
    for (int32_t step = 0; step < 150; step++) {
        scene2d_run(world, 1);
        ASSERT(PhysicsBodyY(mover) < -23);
    }
    ASSERT_NEAR(PhysicsBodyY(mover), -25, 0.03);
}

TEST_EACH(a_fast_ball_never_crosses_a_corner, 3) {
    for (int32_t offset = -5; offset <= 5; offset++) {
        int32_t world = scene2d_world(10), walls = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
        if (_i == 0) {
            scene2d_rect(world, 2.5f, -500, 5, 1010, PHYSICS_STATIC);
            scene2d_rect(world, -500, 2.5f, 1010, 5, PHYSICS_STATIC);
        } else if (_i == 1) {
            PhysicsBodyChain(walls, GEOMETRY(-1000, 0, 0, 0, 0, -1000), 0, 0);
        } else {
            PhysicsBodyPolygon(walls, GEOMETRY(-1000, 0, 0, 0, 0, -1000, 5, -1000, 5, 5, -1000, 5), 10);
        }
        int32_t ball = scene2d_ball(world, -300 + 2 * (float)offset, -300, 0.2f * METRE);
        PhysicsBodyVelocity(ball, 141.4f * METRE, 141.4f * METRE, 0);
        for (int32_t step = 0; step < 6; step++) {
            scene2d_run(world, 1);
            ASSERT(PhysicsBodyX(ball) < 0 && PhysicsBodyY(ball) < 0);
        }
        FreePhysicsWorld(world);
    }
}

TEST_EACH(a_fast_crossing_of_a_sensor_gives_one_begin_and_one_end, 2) {
    int32_t world = scene2d_world(0), ball = scene2d_ball(world, -333, 0, 10);
    int32_t wall = scene2d_rect(world, 0, 0, 0.1f * METRE, 500, PHYSICS_STATIC);
    PhysicsShapeSensor(first_shape(_i ? ball : wall), 1);
    PhysicsBodyVelocity(ball, 120 * METRE, 0, 0);
    EventTally tally = scene2d_run(world, 10);
    ASSERT(tally.counts[PHYSICS_SENSOR_BEGIN] == 1 && tally.counts[PHYSICS_SENSOR_END] == 1);
}

TEST(a_static_sensor_sees_a_kinematic_body) {
    int32_t world = scene2d_world(10), box = scene2d_rect(world, -5 * METRE, 0, METRE, METRE, PHYSICS_KINEMATIC);
    PhysicsShapeSensor(first_shape(scene2d_rect(world, 0, 0, 2 * METRE, 2 * METRE, PHYSICS_STATIC)), 1);
    PhysicsBodyVelocity(box, 2 * METRE, 0, 0);
    EventTally tally = scene2d_run(world, 240);
    ASSERT_NEAR(tally.first_step[PHYSICS_SENSOR_BEGIN], 1.75 * 60, 1);
    ASSERT_NEAR(tally.first_step[PHYSICS_SENSOR_END], 3.25 * 60, 1);
}

TEST_EACH(a_sleeper_falls_and_its_touch_ends_once_when_its_support_is_lost, 6) {
    int32_t world = scene2d_world(10), shelf = scene2d_floor(world), box = scene2d_box(world, 0, -25);
    ASSERT(scene2d_run(world, 90).counts[PHYSICS_CONTACT_BEGIN] == 1 && !GetPhysicsBodyAwake(box));
    switch (_i) {
    case 0: FreePhysicsBody(shelf); break;
    case 1: PhysicsBodyPosition(shelf, 0, 5000, 0); break;
    case 2: PhysicsBodyEnabled(shelf, 0); break;
    case 3: PhysicsBodyFilter(shelf, 1, 0, 0); break;
    case 4: CreatePhysicsSliderJoint(shelf, box, 0, 0, 0, 0, 1, 0); break;
    default: FreePhysicsShape(first_shape(shelf));
    }
    EventTally tally = scene2d_run(world, 60);
    ASSERT(tally.counts[PHYSICS_CONTACT_END] == 1 && !tally.counts[PHYSICS_CONTACT_BEGIN]);
    ASSERT_NEAR(PhysicsBodyY(box), -25 + 5 * METRE, 2);
}

TEST(a_touch_ends_once_when_its_body_becomes_static) {
    int32_t world = scene2d_world(10), box = scene2d_box(world, 0, -25);
    scene2d_floor(world);
    scene2d_run(world, 10);
    PhysicsBodyType(box, PHYSICS_STATIC);
    EventTally tally = scene2d_run(world, 10);
    ASSERT(tally.counts[PHYSICS_CONTACT_END] == 1 && !tally.counts[PHYSICS_CONTACT_BEGIN]);
}

TEST(a_gentle_push_adds_up_and_never_sleeps) {
    int32_t world = scene2d_world(0), box = scene2d_box(world, 0, 0);
    PhysicsBodyMass(box, 1);
    for (int32_t step = 0; step < 600; step++) {
        ApplyPhysicsForce(box, 0.02f, 0, 0, 0);
        scene2d_run(world, 1);
        ASSERT(GetPhysicsBodyAwake(box));
    }
    ASSERT_NEAR(PhysicsBodyVelocityX(box), 0.2f * METRE, 0.01);
}

TEST_EACH(a_pendulums_period_is_the_same_for_any_mass, 4) {
    float angle = PhysicsRadians(5), x = METRE * sinf(angle), crossings[3] = {0};
    int32_t world = scene2d_world(10), bob = scene2d_ball(world, x, METRE * cosf(angle), 0.1f * METRE);
    PhysicsBodyMass(bob, (float[]){0.001f, 1, 1000, 1e6f}[_i]);
    CreatePhysicsHingeJoint2D(0, bob, 0, 0);
    for (int32_t step = 0, count = 0; step < 200 && count < COUNT_OF(crossings); step++) {
        scene2d_run(world, 1);
        if ((x > 0) != (PhysicsBodyX(bob) > 0))
            crossings[count++] = (float)step + x / (x - PhysicsBodyX(bob));
        x = PhysicsBodyX(bob);
    }
    ASSERT_NEAR((crossings[2] - crossings[0]) / 60, 1.99, 0.005);
}

TEST(a_hinge_stops_at_a_limit_past_half_a_turn) {
    int32_t world = scene2d_world(10), hinge = CreatePhysicsHingeJoint2D(0, scene2d_box(world, 0, 0), 0, 0);
    PhysicsHingeJointLimit(hinge, 1, 0, PhysicsRadians(270));
    PhysicsHingeJointMotor(hinge, 1, PhysicsRadians(90), 1000);
    scene2d_run(world, 178);
    ASSERT_NEAR(PhysicsHingeJointSpeed(hinge), PhysicsRadians(90), 0.01);
    scene2d_run(world, 6);
    ASSERT_NEAR(PhysicsHingeJointAngle(hinge), PhysicsRadians(270), 0.01);
    ASSERT_NEAR(PhysicsHingeJointSpeed(hinge), 0, 0.01);
}

TEST(fast_wheels_give_their_full_speed) {
    int32_t world = scene2d_world(10), car = scene2d_rect(world, -480 * METRE, -35, 200, 25, PHYSICS_DYNAMIC);
    scene2d_floor(world);
    PhysicsBodyMass(car, 800);
    for (int32_t i = 0; i < 2; i++) {
        float x = -480 * METRE + (i ? 75 : -75);
        int32_t wheel = scene2d_ball(world, x, -20, 0.8f * METRE);
        PhysicsBodyMass(wheel, 20);
        int32_t axle = CreatePhysicsWheelJoint2D(car, wheel, x, -20, 0, -1);
        PhysicsWheelJointSuspension(axle, 1, 8, 0.7f);
        PhysicsWheelJointSpinMotor(axle, 1, 100, 700);
    }
    scene2d_run(world, 900);
    ASSERT_NEAR(PhysicsBodyVelocityX(car), 40 * METRE, 0.02f * 40 * METRE);
}

TEST(a_moved_platform_carries_a_box_by_friction) {
    int32_t world = scene2d_world(10), box = scene2d_box(world, 0, -25);
    int32_t platform = scene2d_rect(world, 0, 10, 500, 20, PHYSICS_KINEMATIC);
    PhysicsShapeFriction(first_shape(box), 0.5f);
    PhysicsShapeFriction(first_shape(platform), 0.5f);
    scene2d_run(world, 60);
    for (int32_t step = 1; step <= 30; step++) {
        PhysicsBodyMoveTo(platform, 2 * METRE * (float)step / 60, 10, 0);
        scene2d_run(world, 1);
        ASSERT_NEAR(PhysicsBodyVelocityX(box), 2 * METRE * fminf((float)step / 24, 1), 3);
    }
}

TEST_EACH(a_disc_rolls_down_a_slope_without_hopping, 2) {
    float slope = PhysicsRadians(10);
    int32_t world = scene2d_world(10), ground = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    int32_t disc = scene2d_ball(world, 25 * sinf(slope), -25 * cosf(slope), METRE), line = CreatePhysicsGeometry();
    for (int32_t x = -50; x <= 500; x += _i ? 5 : 550)
        AddPhysicsVertex(line, (float)x, 0, 0, 0);
    PhysicsShapeFriction(PhysicsBodyChain(ground, line, 0, 0), 0.8f);
    PhysicsShapeFriction(first_shape(disc), 0.8f);
    PhysicsBodyAngle(ground, slope);
    for (int32_t step = 0; step < 180; step++) {
        scene2d_run(world, 1);
        ASSERT_NEAR(PhysicsBodyLocalY(ground, PhysicsBodyX(disc), PhysicsBodyY(disc), 0), -25, 0.1);
    }
    ASSERT_NEAR(PhysicsBodyLocalX(ground, PhysicsBodyX(disc), PhysicsBodyY(disc), 0), 5.21f * METRE, 0.03f * METRE);
}

TEST_EACH(a_character_pressed_against_a_wall_of_tiles_falls_freely, 6) {
    int32_t world = scene2d_world(10), hero = CreatePhysicsCharacter(world, 0, 24, 48);
    for (int32_t i = -3; i <= 12; i++)
        scene2d_rect(world, 28, 32 * (float)i, 32, 32, PHYSICS_STATIC);
    PhysicsBodyPosition(hero, 0, 5 * (float)_i, 0);
    MovePhysicsCharacter(hero, 300, 0);
    scene2d_run(world, 60);
    ASSERT_NEAR(PhysicsBodyY(hero), 5 * (float)_i + 5 * METRE, 2);
}
