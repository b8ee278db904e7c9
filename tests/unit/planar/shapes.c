#include <string.h>

#include "tests/unit/planar/scene.h"

TEST(a_body_collides_through_its_shapes_wherever_they_are_offset) {
    int32_t world = scene2d_world(10), bare = CreatePhysicsBody2D(world, 0, -25, PHYSICS_DYNAMIC);
    int32_t table = scene2d_rect(world, 300, -100, 100, 10, PHYSICS_DYNAMIC);
    scene2d_floor(world);
    for (int32_t side = -1; side <= 1; side += 2)
        PhysicsShapeOffset(PhysicsBodyCapsule2D(table, 10, 60, 10), 45 * (float)side, 35, 0, 0, 0, 0);
    scene2d_run(world, 90);
    ASSERT(PhysicsBodyY(bare) > 100);
    ASSERT_NEAR(PhysicsBodyY(table), -65, 0.3);
    ASSERT_NEAR(GetPhysicsBodyMass(table), 10 * (1000 + 2 * (500 + 25 * PI_FLOAT)) / (METRE * METRE), 1e-4);
}

TEST_EACH(friction_sets_the_sliding_distance, 2) {
    float friction = _i ? 1 : 0.25f;
    int32_t world = scene2d_world(10), box = scene2d_rect(world, 0, -10, 100, 20, PHYSICS_DYNAMIC);
    PhysicsShapeFriction(first_shape(scene2d_floor(world)), friction);
    PhysicsShapeFriction(first_shape(box), friction);
    PhysicsBodyVelocity(box, 5 * METRE, 0, 0);
    scene2d_run(world, 150);
    ASSERT_NEAR(PhysicsBodyX(box), METRE * 25 / (2 * friction * 10), 2);
}

TEST_EACH(restitution_is_the_share_of_speed_that_comes_back, 3) {
    int32_t world = scene2d_world(0), ball = scene2d_ball(world, 0, -100, 30);
    scene2d_floor(world);
    PhysicsShapeRestitution(first_shape(ball), 0.5f * (float)_i);
    PhysicsBodyVelocity(ball, 0, 300, 0);
    scene2d_run(world, 40);
    ASSERT_NEAR(PhysicsBodyVelocityY(ball), -150 * _i, 0.2);
}

TEST(mass_is_density_times_area_and_sizes_can_change) {
    int32_t world = scene2d_world(10), box = scene2d_box(world, 0, -25), ball = scene2d_ball(world, 500, -25, METRE);
    scene2d_floor(world);
    ASSERT_NEAR(GetPhysicsBodyMass(ball), 10 * PI_FLOAT / 4, 1e-4);
    PhysicsShapeDensity(first_shape(box), 3);
    PhysicsShapeSize(first_shape(box), 100, 20, 0);
    PhysicsShapeSize(first_shape(ball), 20, 20, 0);
    scene2d_run(world, 60);
    ASSERT_NEAR(GetPhysicsBodyMass(box), 3 * 2 * 0.4, 1e-4);
    ASSERT_NEAR(PhysicsBodyY(box), -10, 0.3);
    ASSERT_NEAR(PhysicsBodyY(ball), -10, 0.3);
    PhysicsShapeDensity(first_shape(box), 0);
    ASSERT(GetPhysicsBodyMass(box) == 1);
}

TEST_EACH(a_named_shape_is_entered_stayed_in_and_left, 2) {
    int32_t world = scene2d_world(0), ball = scene2d_ball(world, -100, 0, 20);
    int32_t goal = scene2d_rect(world, 0, 0, 50, 50, PHYSICS_STATIC);
    PhysicsShapeName(first_shape(goal), "goal");
    PhysicsShapeSensor(first_shape(goal), _i);
    PhysicsBodyVelocity(ball, 120, 0, 0);
    char states[100] = "";
    for (int32_t step = 0, length = 0; step < 99; step++) {
        if (step == 50 && !_i)
            PhysicsBodyVelocity(ball, -120, 0, 0);
        scene2d_run(world, 1);
        int32_t state = PhysicsTouchState(ball, goal);
        if (state == PHYSICS_ENTER)
            ASSERT(!strcmp(GetPhysicsShapeName(PhysicsEventShapeA(world, 1)), "goal"));
        if (state && (state != PHYSICS_STAY || states[length - 1] != '2'))
            states[length++] = (char)('0' + state);
    }
    ck_assert_str_eq(states, "123");
    ASSERT_NEAR(PhysicsBodyVelocityX(ball), _i ? 120 : -120, 0.01);
}

TEST_EACH(a_concave_cup_of_either_winding_holds_a_ball, 2) {
    int32_t world = scene2d_world(10), cup = CreatePhysicsBody2D(world, 0, -20, PHYSICS_DYNAMIC);
    float x = _i ? 1 : -1;
    scene2d_floor(world);
    PhysicsBodyPolygon(cup,
                       GEOMETRY(-50 * x, 0, -50 * x, -80, -40 * x, -80, -40 * x, -10, 40 * x, -10, 40 * x, -80, 50 * x,
                                -80, 50 * x, 0),
                       10);
    int32_t ball = scene2d_ball(world, 10, -200, 30);
    scene2d_run(world, 120);
    ASSERT(CountPhysicsShapes(cup) == 1);
    ASSERT_NEAR(GetPhysicsBodyMass(cup), 10 * (8000 - 80 * 70) / (METRE * METRE), 1e-4);
    ASSERT_NEAR(PhysicsBodyY(cup), 0, 0.3);
    ASSERT_NEAR(PhysicsBodyY(ball), -25, 0.05);
}

TEST(bad_outlines_are_refused_with_the_reason) {
    int32_t world = scene2d_world(10), body = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    int32_t bow = GEOMETRY(0, 0, 50, 50, 50, 0, 0, 50), lifted = GEOMETRY(0, 0, 50, 0), large = CreatePhysicsGeometry();
    ASSERT_REFUSED(PhysicsBodyPolygon(body, bow, 10), "the edge from vertex 0 to 1 meets the edge from vertex 2 to 3");
    ASSERT_REFUSED(PhysicsBodyChain(body, bow, 0, 0), "the edge from vertex 0 to 1 meets the edge from vertex 2 to 3");
    ASSERT_REFUSED(PhysicsBodyPolygon(body, GEOMETRY(0, 0, 9, 9, 9, 9, 0, 0), 10), "at least 3 different vertices");
    ASSERT_REFUSED(PhysicsBodyChain(body, GEOMETRY(1, 1), 0, 0), "at least 2 different vertices");
    ASSERT_REFUSED(PhysicsBodyPolygon(body, GEOMETRY(0, 0, 10, 10, 30, 30), 10), "on one line");
    ASSERT_REFUSED(PhysicsBodyEdge(body, 5, 5, 5, 5), "x2, y2 must be at least 0.05 from x1, y1");
    ASSERT_REFUSED(PhysicsBodyCapsule2D(body, 20, 10, 10), "at least the diameter (20), not 10");
    AddPhysicsVertex(lifted, 0, 50, 1, 0);
    ASSERT_REFUSED(PhysicsBodyPolygon(body, lifted, 10), "vertex 2 of geometry must have z 0");
    for (int32_t i = 0; i < 5000; i++) {
        AddPhysicsVertex(large, 500 * cosf((float)i / 800), 500 * sinf((float)i / 800), 0, 0);
        if (i == 999)
            ASSERT(PhysicsBodyPolygon(body, large, 10));
    }
    ASSERT_REFUSED(PhysicsBodyPolygon(body, large, 10), "at most 4096 vertices, not 5000");
    ASSERT(PhysicsBodyChain(body, large, 1, 0) && CountPhysicsShapes(body) == 2);
}

// Whether a ball sent from one height to another, along x = 0, is stopped at a line on the way.
static bool stops_ball(int32_t world, float from, float to) {
    int32_t ball = scene2d_ball(world, 0, from, 20);
    PhysicsBodyVelocity(ball, 0, to - from, 0);
    scene2d_run(world, 60);
    bool is_stopped = fabsf(PhysicsBodyY(ball) - from) < fabsf(to - from) / 2;
    FreePhysicsBody(ball);
    return is_stopped;
}

TEST_EACH(a_chain_from_left_to_right_is_solid_from_above, 4) {
    int32_t world = scene2d_world(0), line = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    float x = _i & 1 ? -100 : 100;
    PhysicsBodyChain(line, GEOMETRY(-x, 0, x, 0), 0, _i >> 1);
    bool from_above = _i == 0 || _i == 3;
    ASSERT(stops_ball(world, -100, 100) == from_above && stops_ball(world, 100, -100) == !from_above);
}

TEST_EACH(a_clockwise_loop_keeps_things_out_and_a_reversed_one_keeps_them_in, 4) {
    int32_t world = scene2d_world(0), ring = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    bool is_loop = _i & 1, is_reversed = _i >> 1;
    PhysicsBodyChain(ring, GEOMETRY(-100, 100, -100, -100, 100, -100, 100, 100), is_loop, is_reversed);
    ASSERT(stops_ball(world, -200, 0) == !is_reversed && stops_ball(world, 0, -200) == is_reversed);
    ASSERT(stops_ball(world, 200, 0) == (is_loop && !is_reversed));
    ASSERT(stops_ball(world, 0, 200) == (is_loop && is_reversed));
}

TEST(an_edge_is_solid_from_both_sides_but_lines_never_meet) {
    int32_t world = scene2d_world(0), line = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    PhysicsBodyEdge(line, -100, 0, 100, 0);
    ASSERT(stops_ball(world, -100, 100) && stops_ball(world, 100, -100));
    int32_t wire = CreatePhysicsBody2D(world, 0, -50, PHYSICS_DYNAMIC);
    PhysicsBodyChain(wire, GEOMETRY(0, -10, 10, 10, -10, 10), 1, 0);
    PhysicsBodyVelocity(wire, 0, 100, 0);
    ASSERT(!scene2d_run(world, 60).counts[PHYSICS_CONTACT_BEGIN] && GetPhysicsBodyMass(wire) == 1);
}

TEST(a_one_way_shape_is_solid_from_the_top_of_the_screen) {
    int32_t world = scene2d_world(0);
    PhysicsShapeOneWay(first_shape(scene2d_rect(world, 0, 0, 200, 10, PHYSICS_STATIC)), 1);
    ASSERT(stops_ball(world, -100, 100) && !stops_ball(world, 100, -100));
}

TEST(a_plank_floats_as_deep_as_its_density_says) {
    int32_t world = scene2d_world(10), plank = scene2d_rect(world, 0, -30, 200, 40, PHYSICS_DYNAMIC);
    PhysicsShapeWater(first_shape(scene2d_rect(world, 0, 200, 1000, 400, PHYSICS_STATIC)), 40, 4);
    scene2d_run(world, 600);
    ASSERT_NEAR(PhysicsBodyY(plank), -10, 0.05);
}

TEST(an_explosion_throws_bodies_outward_in_the_plane) {
    int32_t world = scene2d_world(0), near = scene2d_ball(world, 60, 80, 1), far = scene2d_ball(world, 300, 0, 10);
    PhysicsExplosion(world, 0, 0, 0, 400, 500, -1);
    scene2d_run(world, 1);
    ASSERT_NEAR(PhysicsBodyVelocityX(near), 150, 2);
    ASSERT_NEAR(PhysicsBodyVelocityY(near), 200, 0.2);
    ASSERT(PhysicsBodyVelocityZ(near) == 0 && PhysicsBodyVelocityX(far) == 0);
}

TEST(casts_and_overlaps_measure_in_pixels) {
    int32_t world = scene2d_world(0), ground = scene2d_floor(world), ball = scene2d_ball(world, 0, -100, 40);
    ASSERT(PhysicsRayCast2D(world, 0, -300, 0, 400, -1, 0, PHYSICS_ALL) == 2 && PhysicsHitBody(world, 2) == ground);
    ASSERT_NEAR(PhysicsHitY(world, 1), -120, 0.001);
    ASSERT_NEAR(PhysicsHitNY(world, 1), -1, 1e-5);
    ASSERT(PhysicsCircleCast(world, 0, -300, 0, 400, 20, -1, 0, 0) == 1);
    ASSERT_NEAR(PhysicsHitDistance(world, 1), 170, 0.01);
    ASSERT(PhysicsRectCast(world, 0, -300, 0, 400, 20, 20, PI_FLOAT / 4, -1, ball, 0) == 1);
    ASSERT_NEAR(PhysicsHitDistance(world, 1), 300 - 10 * sqrt(2), 0.01);
    ASSERT(PhysicsCapsuleCast2D(world, 200, -300, 0, 400, 20, 80, PI_FLOAT / 2, -1, 0, 0) == 1);
    ASSERT_NEAR(PhysicsHitDistance(world, 1), 290, 0.01);
    ASSERT(PhysicsPointOverlap(world, 13, -113, -1, 0, 0) == 1 && PhysicsOverlapBody(world, 1) == ball);
    ASSERT(!PhysicsPointOverlap(world, 15, -115, -1, 0, 0));
    ASSERT(PhysicsCircleOverlap(world, 0, -40, 82, -1, 0, 0) == 2 &&
           !PhysicsCircleOverlap(world, 0, -40, 78, -1, 0, 0));
    ASSERT(PhysicsRectOverlap(world, 0, -40, 100, 2, PI_FLOAT / 2, -1, 0, 0) == 2);
    ASSERT(!PhysicsRectOverlap(world, 0, -40, 100, 2, 0, -1, 0, 0));
    ASSERT(PhysicsCapsuleOverlap2D(world, 0, -40, 10, 82, 0, -1, 0, 0) == 2);
}

TEST(a_character_climbs_a_step_stops_at_a_wall_and_jumps_up_the_screen) {
    int32_t world = scene2d_world(10), hero = CreatePhysicsCharacter(world, 0, 30, 80);
    scene2d_floor(world);
    scene2d_rect(world, 300, -5, 400, 10, PHYSICS_STATIC);
    scene2d_rect(world, 350, -100, 100, 200, PHYSICS_STATIC);
    PhysicsBodyPosition(hero, 0, -40, 0);
    MovePhysicsCharacter(hero, 150, 0);
    scene2d_run(world, 150);
    ASSERT(PhysicsCharacterOnGround(hero));
    ASSERT_NEAR(PhysicsBodyX(hero), 285, 0.15);
    ASSERT_NEAR(PhysicsBodyY(hero), -50, 0.15);
    MovePhysicsCharacter(hero, 0, 0);
    JumpPhysicsCharacter(hero, 250);
    scene2d_run(world, 30);
    ASSERT_NEAR(PhysicsBodyY(hero), -50 - 62.5, 3);
}
