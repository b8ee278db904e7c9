// Softs in water, on conveyors and in sensors.
#include "tests/unit/softs/samples.h"

// Its surface is at a height of 0.
static int pool_in(int world, float density, float drag) {
    int pool = first_shape(box_at(world, PHYSICS_STATIC, vec3(0, -20, 0), vec3(40, 40, 40)));
    PhysicsShapeWater(pool, density, drag);
    return pool;
}

TEST_EACH(a_soft_ball_floats_as_deep_as_it_is_dense, 6) {
    static const float shares[] = {0.16f, 0.5f, 0.84f}, draughts[] = {0.25f, 0.5f, 0.75f};
    float diameter = _i < 3 ? 1 : 0.3f;
    int world = world_without_ground(), rings = _i % 2 ? 8 : 14,
        ball = soft_ball_at(world, vec3(0, 1, 0), diameter, rings);
    PhysicsSoftStiffness(ball, 1, 1);
    pool_in(world, 1 / soft_ball_volume(ball, rings) / shares[_i % 3], 3);
    ASSERT(falls_asleep(world, ball, 20));
    ASSERT_NEAR(-lowest_particle(ball) / diameter, draughts[_i % 3], 0.03);
}

TEST_EACH(what_is_very_light_comes_up_and_lies_still_on_the_surface, 3) {
    int world = world_without_ground(), pool = pool_in(world, 1000, 1);
    int soft = _i == 0   ? soft_ball_at(world, vec3(0, -2, 0), 1, 8)
               : _i == 1 ? CreatePhysicsSheet(world, 0, -2, 0, 2, 2, 12, 12, 1)
                         : rope_between(world, vec3(-2, -2, 0), vec3(2, -3, 0), 0, 0.1f);
    ASSERT(falls_asleep(world, soft, 30));
    ASSERT_NEAR(lowest_particle(soft), 0, 0.05);
    ASSERT(PhysicsSoftTouch(soft, pool));
    PhysicsShapeWater(pool, 0, 1);
    run_for(world, 1);
    ASSERT(highest_particle(soft) < -0.5f);
}

// The layers are made from the top down or the bottom up, and the thinnest are thinner than the ball.
TEST_EACH(a_pool_of_several_layers_lifts_a_soft_as_one_water_does, 12) {
    int kind = _i % 3, layer_counts[] = {1, _i / 3 % 2 ? 10 : 2};
    float heights[2];
    for (int run = 0; run < 2; run++) {
        int world = world_without_ground(), layers = layer_counts[run];
        int soft = kind == 0   ? soft_ball_at(world, vec3(0, -2.2f, 0), 1, 8)
                   : kind == 1 ? CreatePhysicsSheet(world, 0, -2.2f, 0, 1, 1, 6, 6, 1)
                               : rope_between(world, vec3(-1, -2.2f, 0), vec3(1, -2.2f, 0), 0, 0.1f);
        float volumes[] = {kind == 0 ? soft_ball_volume(soft, 8) : 0, 0.03f, 2 * PI_FLOAT * 0.05f * 0.05f};
        float thickness = 3 / (float)layers;
        for (int i = 0; i < layers; i++) {
            float depth = ((float)(_i < 6 ? i : layers - 1 - i) + 0.5f) * thickness;
            PhysicsShapeWater(first_shape(box_at(world, PHYSICS_STATIC, vec3(0, -depth, 0), vec3(9, thickness, 9))),
                              1.25f / volumes[kind], 3);
        }
        run_for(world, 2);
        heights[run] = highest_particle(soft);
        run_for(world, 4);
        ASSERT_NEAR(highest_particle(soft), kind == 0 ? 0.28 : -0.02, 0.05);
    }
    ASSERT_NEAR(heights[1], heights[0], 0.01);
}

// Half of it in each water displaces its mass.
TEST(a_soft_ball_floats_between_a_light_water_and_a_dense_one) {
    int world = world_without_ground(), ball = soft_ball_at(world, vec3(0, -4, 0), 1, 14);
    float density = 1 / soft_ball_volume(ball, 14);
    PhysicsSoftStiffness(ball, 1, 1);
    pool_in(world, 0.5f * density, 3);
    PhysicsShapeWater(first_shape(box_at(world, PHYSICS_STATIC, vec3(0, -15, 0), vec3(40, 20, 40))), 1.5f * density, 3);
    run_for(world, 8);
    ASSERT_NEAR((lowest_particle(ball) + highest_particle(ball)) / 2, -5, 0.05);
}

TEST(a_higher_pool_that_is_beside_or_above_a_soft_does_not_change_how_it_floats) {
    int world = world_without_ground(), ball = soft_ball_at(world, VEC3_ZERO, 1, 8);
    PhysicsSoftStiffness(ball, 1, 1);
    pool_in(world, 1 / soft_ball_volume(ball, 8) / 0.5f, 3);
    const Vec3 centers[] = {{1.6f, 0, 0}, {0, 1.6f, 0}};
    for (int i = 0; i < 2; i++)
        PhysicsShapeWater(first_shape(box_at(world, PHYSICS_STATIC, centers[i], vec3(2, 2, 2))), 1, 3);
    run_for(world, 5);
    ASSERT_NEAR(lowest_particle(ball), -0.5, 0.03);
}

// The rope displaces half its mass, so half its weight meets a drag of that half times its speed times 4.
TEST(a_heavy_rope_sinks_as_fast_as_the_drag_allows_and_drifts_with_the_current) {
    int world = world_without_ground(), rope = rope_between(world, vec3(0, -1, -1), vec3(0, -1, 1), 0, 0.02f);
    PhysicsShapeSurfaceVelocity(pool_in(world, 0.5f / (2 * PI_FLOAT * 1e-4f), 4), 1, 0, 0);
    run_for(world, 3);
    ASSERT_NEAR(PhysicsSoftVelocityY(rope), -2.33, 0.1);
    ASSERT_NEAR(PhysicsSoftVelocityX(rope), 0.96, 0.04);
}

TEST(water_stops_at_its_sides_and_lifts_a_load_through_a_float) {
    int world = world_without_ground(), beside = rope_between(world, vec3(21, 0, 0), vec3(23, 0, 0), 0, 0.1f);
    int buoy = soft_ball_at(world, VEC3_ZERO, 1, 8), weight = ball_at(world, vec3(0, -0.6f, 0), 0.1f);
    pool_in(world, 8, 3);
    PhysicsBodyMass(weight, 1);
    PinPhysicsSoft(buoy, CountPhysicsParticles(buoy), weight);
    run_for(world, 4);
    ASSERT(highest_particle(beside) < -20);
    ASSERT_NEAR(PhysicsBodyY(weight), -0.7, 0.2);
}

TEST_EACH(in_2d_a_jelly_floats_whichever_way_its_outline_runs, 2) {
    PhysicsErrorMode(0);
    int world = CreatePhysicsWorld2D(50, 0, 10), outline = CreatePhysicsGeometry();
    for (int i = 0; i < 24; i++)
        AddPhysicsVertex(outline, 50 * cosf((float)i * PI_FLOAT / 12),
                         (_i ? 50.0f : -50.0f) * sinf((float)i * PI_FLOAT / 12) - 60, 0, 0);
    int jelly = CreatePhysicsSoftBody(world, outline, 10);
    PhysicsSoftStiffness(jelly, 1, 1);
    PhysicsShapeWater(PhysicsBodyRect(CreatePhysicsBody2D(world, 0, 200, PHYSICS_STATIC), 800, 400, 1), 20 / 3.106f, 3);
    ASSERT(falls_asleep(world, jelly, 20));
    ASSERT_NEAR(highest_particle(jelly), 50, 2);
}

TEST(a_conveyor_carries_cloth) {
    int world = world_without_ground(), belt = box_at(world, PHYSICS_STATIC, vec3(0, -0.5f, 0), vec3(20, 1, 4));
    int sheet = CreatePhysicsSheet(world, 0, 0.1f, 0, 1, 1, 8, 8, 1);
    ASSERT(falls_asleep(world, sheet, 5));
    PhysicsShapeSurfaceVelocity(first_shape(belt), 1.5f, 0, 0);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsSoftVelocityX(sheet), 1.5, 0.02);
}

TEST(a_soft_tells_what_it_touches_and_what_sensor_it_is_in) {
    int world = world_without_ground(), sheet = hammock_at(world, VEC3_ZERO, 4, 3);
    int ball = ball_at(world, vec3(0.6f, 0.5f, 1.3f), 0.1f),
        gate = box_at(world, PHYSICS_STATIC, vec3(0, -4, 0), vec3(9, 1, 9));
    PhysicsShapeSensor(first_shape(gate), true);
    ASSERT(!PhysicsSoftTouch(sheet, ball) && !PhysicsSoftTouch(sheet, gate));
    PhysicsBodyPosition(ball, 0.6f, 0.06f, 1.1f);
    ASSERT(PhysicsSoftTouch(sheet, ball) && PhysicsSoftTouch(sheet, first_shape(ball)));
    int rope = rope_between(world, vec3(0, -2, 0), vec3(1, -2, 0), 0, 0.05f), steps_inside = 0;
    for (int i = 0; i < 60; i++) {
        StepPhysics(world, STEP, 4);
        steps_inside += PhysicsSoftTouch(rope, gate);
    }
    ASSERT_NEAR(steps_inside, 10, 2);
    int stranger = cube_at(world_without_ground(), VEC3_ZERO);
    ASSERT_REFUSED(PhysicsSoftTouch(rope, stranger), "different physics worlds");
}
