// Friction, bounces and special surfaces against their formulas.
#include "tests/unit/support/physics.h"

static int ground_shape(int world) {
    return first_shape(GetPhysicsBody(world, 1));
}

// Tilting gravity makes a slope of the ground.
static void tilt(int world, float degrees) {
    float angle = radians_from_degrees(degrees);
    PhysicsWorldGravity(world, 10 * sinf(angle), -10 * cosf(angle), 0);
}

TEST_EACH(a_sliding_box_stops_after_v_squared_over_2_mu_g, 3) {
    int world = world_with_ground(), box = box_at(world, PHYSICS_DYNAMIC, vec3(0, 0.25f, 0), vec3(1, 0.5f, 1));
    float heading = 0.5f * (float)_i;
    PhysicsShapeFriction(first_shape(box), 0.15f); // the geometric mean with 0.6 is 0.3
    PhysicsBodyVelocity(box, 6 * cosf(heading), 0, 6 * sinf(heading));
    run_for(world, 3);
    ASSERT_VEC3_NEAR(position_of(box), vec3(6 * cosf(heading), 0.25f, 6 * sinf(heading)), 0.03);
}

// The angle of friction for 0.6 is 30.96 degrees.
TEST(a_box_holds_below_the_angle_of_friction_and_slides_above_it) {
    int world = world_with_ground(), box = box_at(world, PHYSICS_DYNAMIC, vec3(0, 0.25f, 0), vec3(1, 0.5f, 1));
    PhysicsWorldSleep(world, 0);
    tilt(world, 30);
    run_for(world, 5);
    ASSERT_NEAR(position_of(box).x, 0, 0.002);
    tilt(world, 35);
    run_for(world, 2);
    ASSERT_NEAR(velocity_of(box).x, 2 * 10 * (0.57358 - 0.6 * 0.81915), 0.001);
}

TEST(a_skidding_ball_rolls_on_at_five_sevenths_of_its_speed) {
    int world = world_with_ground(), ball = ball_at(world, vec3(0, 0.5f, 0), 1);
    PhysicsBodyVelocity(ball, 7, 0, 0);
    run_for(world, 3);
    ASSERT_NEAR(velocity_of(ball).x, 5, 0.001);
    ASSERT_NEAR(spin_of(ball).z, -10, 0.001);
    ASSERT_NEAR(PhysicsContactSlip(ball, 1), 0, 0.001);
}

TEST(rolling_resistance_slows_a_ball_as_a_slope_would) {
    int world = world_with_ground(), ball = ball_at(world, vec3(0, 0.1f, 0), 0.2f);
    PhysicsShapeRollingResistance(ground_shape(world), 0.07f);
    PhysicsBodyVelocity(ball, 2, 0, 0);
    PhysicsBodyAngularVelocity(ball, 0, 0, -20);
    run_for(world, 6);
    ASSERT_NEAR(position_of(ball).x, 2 * 2 / (2 * 0.7 * 5 / 7), 0.02);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
}

// The box stands on its corners, each 0.707 m from the axis.
TEST(friction_stops_a_twisting_box) {
    int world = world_with_ground(), cube = cube_at(world, vec3(0, 0.5f, 0));
    PhysicsBodyAngularVelocity(cube, 0, 10, 0);
    run_for(world, 0.2f);
    ASSERT_NEAR(spin_of(cube).y, 10 - 0.2 * 0.6 * 10 * 0.7071 * 6, 0.002);
}

TEST_EACH(a_dropped_body_bounces_to_e_squared_of_its_height, 4) {
    int world = world_with_ground();
    float size = _i < 2 ? 1 : 0.1f;
    Vec3 start = {0, 4 + size / 2, 0};
    int body = _i % 2 ? ball_at(world, start, size) : box_at(world, PHYSICS_DYNAMIC, start, vec3(size, size, size));
    PhysicsShapeRestitution(first_shape(body), 0.5f);
    run_for(world, 1);
    float highest = 0;
    for (int i = 0; i < 50; i++) {
        StepPhysics(world, STEP, 4);
        highest = max_float(highest, position_of(body).y - size / 2);
    }
    ASSERT_NEAR(highest, 1, 0.001);
    run_for(world, 4);
    ASSERT_VEC3_NEAR(position_of(body), vec3(0, size / 2, 0), 0.001);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
}

TEST_EACH(a_collision_keeps_momentum_and_parts_at_e_times_the_speed, 6) {
    int world = world_without_ground();
    PhysicsWorldGravity(world, 0, 0, 0);
    float restitution = 0.5f * (float)(_i % 3);
    int a = _i < 3 ? ball_at(world, vec3(-2, 0, 0), 1) : cube_at(world, vec3(-2, 0, 0));
    int b = _i < 3 ? ball_at(world, VEC3_ZERO, 1) : cube_at(world, VEC3_ZERO);
    PhysicsShapeRestitution(first_shape(a), restitution);
    PhysicsBodyMass(a, 3);
    PhysicsBodyMass(b, 1);
    PhysicsBodyVelocity(a, 4, 0, 0);
    run_for(world, 1);
    ASSERT_NEAR(3 * velocity_of(a).x + velocity_of(b).x, 12, 1e-3);
    ASSERT_NEAR(velocity_of(b).x - velocity_of(a).x, 4 * restitution, 0.001);
}

TEST(a_slow_ball_rebounds_from_a_wall) {
    int world = world_with_ground(), ball = ball_at(world, vec3(0, 0.5f, 0), 1);
    box_at(world, PHYSICS_STATIC, vec3(1.2f, 1, 0), vec3(1, 2, 4));
    PhysicsShapeFriction(first_shape(ball), 0);
    PhysicsShapeRestitution(first_shape(ball), 0.8f);
    PhysicsBodyVelocity(ball, 0.3f, 0, 0);
    run_for(world, 1.5f);
    ASSERT_VEC3_NEAR(velocity_of(ball), vec3(-0.24f, 0, 0), 0.005);
}

TEST(a_hanging_cradle_lifts_two_balls_for_two) {
    int world = world_without_ground(), balls[5];
    for (int i = 0; i < 5; i++) {
        float x = 0.5f * (float)i;
        balls[i] = ball_at(world, vec3(x, 0, 0), 0.5f);
        PhysicsShapeRestitution(first_shape(balls[i]), 1);
        CreatePhysicsDistanceJoint(0, balls[i], x, 3, 0, x, 0, 0);
        PhysicsBodyVelocity(balls[i], i < 2 ? 1.5f : 0, 0, 0);
    }
    StepPhysics(world, STEP, 4);
    for (int i = 0; i < 5; i++)
        ASSERT_NEAR(velocity_of(balls[i]).x, i < 3 ? 0 : 1.5, 0.002);
}

TEST(perfectly_bouncy_bodies_in_a_closed_box_gain_no_energy) {
    int world = world_without_ground(), bodies[27];
    PhysicsWorldGravity(world, 0, 0, 0);
    for (int i = 0; i < 6; i++) {
        float side = i % 2 ? 3 : -3;
        box_at(world, PHYSICS_STATIC, vec3(i / 2 == 0 ? side : 0, i / 2 == 1 ? side : 0, i / 2 == 2 ? side : 0),
               vec3(i / 2 == 0 ? 1 : 7, i / 2 == 1 ? 1 : 7, i / 2 == 2 ? 1 : 7));
    }
    TestRandom random = {5};
    float energy = 0;
    for (int i = 0; i < 27; i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        Vec3 place = vec3_scale(vec3((float)x, (float)y, (float)z), 1.5f);
        Vec3 velocity = test_random_vec3(&random, 4);
        bodies[i] = i % 3 ? ball_at(world, place, 1) : cube_at(world, place);
        PhysicsBodyMass(bodies[i], 1);
        PhysicsShapeRestitution(first_shape(bodies[i]), 1);
        PhysicsShapeFriction(first_shape(bodies[i]), 0);
        PhysicsBodyVelocity(bodies[i], velocity.x, velocity.y, velocity.z);
        energy += vec3_length_squared(velocity);
    }
    for (int second = 0; second < 10; second++) {
        run_for(world, 1);
        float now = 0;
        for (int i = 0; i < 27; i++)
            now += vec3_length_squared(velocity_of(bodies[i])) +
                   vec3_length_squared(spin_of(bodies[i])) / (i % 3 ? 10 : 6);
        ASSERT_THAT(now < 1.02f * energy && now > 0.4f * energy, "%g became %g", (double)energy, (double)now);
    }
}

TEST_EACH(a_box_that_lands_flat_stays_where_it_lands, 2) {
    int world = world_without_ground(), cube = cube_at(world, vec3(0, 3.3f, 0));
    for (int side = -1; side <= 1; side += 2)
        box_at(world, PHYSICS_STATIC, vec3(5 * (float)side, -1, 0), vec3(10, 2, 10));
    PhysicsBodyVelocity(cube, 0, _i ? -40 : -10, 0);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(position_of(cube), vec3(0, 0.5f, 0), 0.001);
}

TEST(a_conveyor_brings_a_box_up_to_its_speed_and_never_lets_it_sleep) {
    int world = world_with_ground(), cube = cube_at(world, vec3(0, 0.5f, 0));
    run_for(world, 1);
    PhysicsShapeSurfaceVelocity(ground_shape(world), 0, 0, 3);
    run_for(world, 0.25f);
    ASSERT_NEAR(velocity_of(cube).z, 0.25 * 6, 0.001);
    PhysicsShapeSurfaceVelocity(ground_shape(world), 0.01f, 0, 0);
    run_for(world, 3);
    ASSERT_VEC3_NEAR(velocity_of(cube), vec3(0.01f, 0, 0), 1e-4);
}

// Thrown at 6 m/s it clears the shelf; at 5.2 m/s it gets only half way through, and must fall back.
TEST_EACH(a_one_way_shelf_is_solid_only_from_above, 3) {
    int world = world_with_ground(), shelf = box_at(world, PHYSICS_STATIC, vec3(0, 1.4f, 0), vec3(4, 0.2f, 4));
    int box = box_at(world, PHYSICS_DYNAMIC, vec3(0, 0.25f, 0), vec3(0.5f, 0.5f, 0.5f));
    float speeds[] = {6, 5.2f, 40};
    PhysicsShapeOneWay(first_shape(shelf), 1);
    PhysicsBodyVelocity(box, 0, speeds[_i], 0);
    run_for(world, 0.4f);
    ASSERT_NEAR(velocity_of(box).y, speeds[_i] - 4, 0.001);
    run_for(world, 9);
    ASSERT_NEAR(position_of(box).y, _i == 1 ? 0.25 : 1.75, 0.005);
}

TEST_EACH(a_raft_floats_as_deep_as_its_density_says, 4) {
    float densities[] = {20, 500, 900, 20}, scale = _i == 3 ? 0.05f : 1;
    int world = world_without_ground(), water = box_at(world, PHYSICS_STATIC, vec3(0, -10, 0), vec3(50, 20, 50));
    int raft = box_at(world, PHYSICS_DYNAMIC, vec3(0, scale, 0), vec3(3 * scale, scale, 3 * scale));
    PhysicsShapeWater(first_shape(water), 1000, 1);
    PhysicsShapeDensity(first_shape(raft), densities[_i]);
    PhysicsBodyRotation(raft, 10, 0, 5);
    run_for(world, 30);
    ASSERT_NEAR(position_of(raft).y, scale * (0.5f - densities[_i] / 1000), 0.005f * scale);
    ASSERT_NEAR(PhysicsBodyPitch(raft), 0, 0.01);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
    FreePhysicsBody(water);
    run_for(world, 1);
    ASSERT_NEAR(velocity_of(raft).y, -10, 0.001);
}

// Boxes, balls, capsules and planks, of 4 cm and of 1 m, from 1000 times lighter than the water to a tenth of it.
TEST_EACH(a_very_light_float_comes_to_rest, 4 * 2 * 3) {
    static const float densities[] = {1, 3, 100};
    float size = _i / 4 % 2 ? 1 : 0.04f, density = densities[_i / 8], highest = 0;
    int world = world_without_ground(), water = box_at(world, PHYSICS_STATIC, vec3(0, -5, 0), vec3(60, 10, 60));
    PhysicsShapeWater(first_shape(water), 1000, 1);
    int body = body_at(world, PHYSICS_DYNAMIC, vec3(0, 1 + size, 0));
    PhysicsBodyRotation(body, 20, 0, 35);
    switch (_i % 4) {
    case 0: PhysicsBodyBox(body, size, size / 2, size, density); break;
    case 1: PhysicsBodySphere(body, size, density); break;
    case 2: PhysicsBodyCapsule(body, size / 2, size, density); break;
    default: PhysicsBodyBox(body, 3 * size, size / 20, size, density);
    }
    run_for(world, 0.6f);
    for (int i = 0; i < 12 * 60; i++) {
        run_for(world, STEP);
        highest = max_float(highest, PhysicsBodyMinY(body));
    }
    ASSERT_THAT(highest < 0.35f, "it hops %g m", (double)highest);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
    ASSERT(PhysicsBodyMinY(body) < 0 && PhysicsBodyMinY(body) > -0.2f * size);
}

// Its weight less the lift is balanced by a drag of the displaced mass times its speed.
TEST(a_stone_sinks_at_its_terminal_speed) {
    int world = world_without_ground(), water = box_at(world, PHYSICS_STATIC, vec3(0, -500, 0), vec3(50, 1000, 50));
    int stone = ball_at(world, vec3(0, -1, 0), 1);
    PhysicsShapeWater(first_shape(water), 500, 4);
    run_for(world, 8);
    ASSERT_NEAR(velocity_of(stone).y, -2.5, 0.001);
}

// More contacts on one body than there are colours in a mask.
TEST(a_tray_on_two_hundred_balls_presses_on_them_with_its_weight) {
    int world = world_with_ground(), tray = box_at(world, PHYSICS_DYNAMIC, vec3(0, 0.55f, 0), vec3(20, 0.1f, 10));
    for (int i = 0; i < 200; i++) {
        int row = i / 20;
        ball_at(world, vec3((float)(i % 20) - 9.5f, 0.25f, (float)row - 4.5f), 0.5f);
    }
    run_for(world, 1);
    float impulse = 0;
    ASSERT(CountPhysicsContacts(tray) == 200);
    for (int i = 1; i <= 200; i++)
        impulse += PhysicsContactImpulse(tray, i);
    ASSERT_NEAR(impulse, 20000 * 10 * STEP, 0.2);
    ASSERT_NEAR(position_of(tray).y, 0.55, 0.003);
}

static int snooker_ball(int world, Vec3 position) {
    int ball = ball_at(world, position, 0.057f);
    PhysicsShapeRestitution(first_shape(ball), 1);
    PhysicsShapeFriction(first_shape(ball), 0);
    return ball;
}

// Aimed at its edge, the struck ball leaves at 30 degrees. The third ball lies 3 mm clear of the striker's path.
TEST_EACH(a_half_ball_cut_is_true_wherever_in_the_step_it_falls, 30) {
    int world = world_without_ground(), trial = _i / 3;
    PhysicsWorldGravity(world, 0, 0, 0);
    float speed = 1 + 2 * (float)(_i % 3);
    int striker = snooker_ball(world, vec3(-0.6f - 0.0083f * (float)trial, 0, 0));
    int struck = snooker_ball(world, vec3(0, 0, 0.0285f)), passed = snooker_ball(world, vec3(-0.3f, 0, 0.06f));
    PhysicsBodyVelocity(striker, speed, 0, 0);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(velocity_of(struck), vec3(0.75f * speed, 0, 0.433f * speed), 0.01f * speed);
    ASSERT_VEC3_NEAR(velocity_of(passed), VEC3_ZERO, 1e-6);
}

TEST_EACH(a_heavy_box_dropped_on_lighter_ones_stays_down, 4) {
    float ratios[] = {2, 4, 10, 24};
    int heights[] = {1, 4, 2, 1};
    int world = world_with_ground();
    for (int i = 0; i < heights[_i]; i++)
        PhysicsBodyMass(box_at(world, PHYSICS_DYNAMIC, vec3(0, 0.5f + (float)i, 0), vec3(1, 1, 1)), 1);
    float rest = 0.5f + (float)heights[_i], highest = 0;
    int heavy = box_at(world, PHYSICS_DYNAMIC, vec3(0.1f, rest + 5, 0), vec3(1, 1, 1));
    PhysicsBodyMass(heavy, ratios[_i]);
    run_for(world, 1.05f);
    for (int step = 0; step < 60; step++) {
        StepPhysics(world, 1.0f / 60, 4);
        highest = max_float(highest, position_of(heavy).y);
    }
    ASSERT_NEAR(highest, rest, 0.02);
}

// In a row they would reach 58 m/s.
TEST_EACH(bodies_made_in_one_place_part_gently, 2) {
    enum { COUNT = 81 };
    int world = CreatePhysicsWorld(0, 0, 0), bodies[COUNT];
    for (int i = 0; i < COUNT; i++)
        bodies[i] = _i ? ball_at(world, VEC3_ZERO, 1) : box_at(world, PHYSICS_DYNAMIC, VEC3_ZERO, vec3(1, 1, 1));
    run_for(world, 3);
    for (int i = 0; i < COUNT; i++) {
        ASSERT(vec3_length(velocity_of(bodies[i])) < 8);
        for (int k = 0; k < i; k++)
            ASSERT(vec3_distance(position_of(bodies[i]), position_of(bodies[k])) > 0.95f);
    }
}
