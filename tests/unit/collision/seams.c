// Floors of many triangles or shapes, whose joins must not be felt, and real edges, which must.
#include "tests/unit/collision/solids.h"

// Slides a frictionless body along X, level with a floor, for a second.
static void assert_glides(int world, Kind kind, float speed, float offset, float yaw) {
    int body = body_at(world, PHYSICS_DYNAMIC, vec3(offset - speed / 2, 0.5f, offset));
    PhysicsBodyRotation(body, 0, yaw, 0);
    PhysicsShapeFriction(add_shape(body, kind, 1), 0);
    PhysicsBodyVelocity(body, speed, 0, 0);
    for (int step = 0; step < 60; step++) {
        run_for(world, STEP);
        ASSERT_THAT(fabsf(PhysicsBodyVelocityY(body)) < 0.1f && fabsf(PhysicsBodyY(body) - 0.5f) < 0.005f &&
                        PhysicsBodyVelocityX(body) > 0.99f * speed,
                    "offset %g: bumped at x = %g, y = %g", (double)offset, (double)PhysicsBodyX(body),
                    (double)PhysicsBodyY(body));
    }
    ASSERT_NEAR(PhysicsBodyX(body), offset + speed / 2, 0.01f * speed);
    FreePhysicsBody(body);
}

TEST_EACH(nothing_is_bumped_by_the_edges_of_a_flat_mesh, SOLID_COUNT) {
    int world = world_without_ground();
    add_floor(world, MESH, 16);
    for (int i = 0; i < 20; i++)
        assert_glides(world, (Kind)_i, 10, 0.05f * (float)i, 4.5f * (float)(i - i % 2));
    FreePhysicsWorld(world);
}

TEST_EACH(nothing_is_bumped_by_the_join_of_two_floors, SOLID_COUNT * 4) {
    static const Kind floors[] = {HEIGHTFIELD, MESH, BOX, HULL};
    Kind floor = floors[_i / SOLID_COUNT];
    int world = world_without_ground();
    for (int side = -1; side <= 1; side += 2)
        add_shape(body_at(world, PHYSICS_STATIC, vec3(4 * (float)side, floor < SOLID_COUNT ? -0.5f : 0, 0)), floor, 8);
    for (int i = 0; i < ROUNDS / 2; i++)
        assert_glides(world, (Kind)(_i % SOLID_COUNT),
                      i % 3 == 0   ? 5
                      : i % 3 == 1 ? 10
                                   : 1,
                      fmodf(0.137f * (float)i, 0.4f), 17 * (float)i);
    FreePhysicsWorld(world);
}

TEST_EACH(a_ball_that_hits_a_tiled_floor_keeps_its_speed_along_it, 4) {
    int world = world_without_ground();
    PhysicsWorldGravity(world, 0, 0, 0);
    for (int i = 0; i < 36; i++) {
        int row = i / 6;
        box_at(world, PHYSICS_STATIC, vec3(0.8f * (float)(i % 6 - 2), 0, 0.8f * (float)(row - 2)),
               vec3(0.8f, 0.4f, 0.8f));
    }
    float speed = _i & 1 ? 3.0f : 9.0f, restitution = _i & 2 ? 1.0f : 0.0f;
    TestRandom random = {8};
    for (int round = 0; round < 5 * ROUNDS; round++) {
        int ball = ball_at(world, vec3_add(vec3(-1, 1, 0), test_random_vec3(&random, 0.4f)), 0.32f);
        PhysicsShapeRestitution(first_shape(ball), restitution);
        PhysicsShapeFriction(first_shape(ball), 0);
        PhysicsBodyVelocity(ball, speed, -speed, 0.3f * speed);
        run_for(world, 2 / speed);
        ASSERT_VEC3_NEAR(vec3_mul(velocity_of(ball), vec3(1, 0, 1)), vec3(speed, 0, 0.3f * speed), 0.02f * speed);
        ASSERT(PhysicsBodyY(ball) > 0.35f && PhysicsBodyVelocityY(ball) > 0.98f * restitution * speed - 0.01f);
        FreePhysicsBody(ball);
    }
    FreePhysicsWorld(world);
}

static int tile_at(int world, bool is_2d, Vec3 position, Vec3 size) {
    if (!is_2d)
        return box_at(world, PHYSICS_STATIC, position, size);
    int body = CreatePhysicsBody2D(world, position.x, position.y, PHYSICS_STATIC);
    PhysicsBodyRect(body, size.x, size.y, 10);
    return body;
}

// Unit tiles with their tops at y = 0, under gravity along -Y.
static int tiled_world(bool is_2d) {
    int world = is_2d ? CreatePhysicsWorld2D(1, 0, -10) : world_without_ground();
    for (int x = -4; x <= 4; x++)
        for (int z = is_2d ? 0 : -2; z <= (is_2d ? 0 : 2); z++)
            tile_at(world, is_2d, vec3((float)x, -0.5f, (float)z), vec3(1, 1, 1));
    return world;
}

// Without friction nothing can push it along the floor, however it tumbles.
TEST_EACH(any_shape_that_lands_fast_on_tiles_keeps_its_speed_along_them, 5) {
    bool is_2d = _i >= 3;
    int world = tiled_world(is_2d);
    TestRandom random = {9};
    for (int round = 0; round < 100; round++) {
        Vec3 at = test_random_vec3(&random, 0.5f), angles = test_random_vec3(&random, round % 3 ? 180 : 0);
        float along = test_random_float(&random, 0, 8), down = test_random_float(&random, 3, 30);
        int body = body_at(world, PHYSICS_DYNAMIC, vec3(at.x, 1.5f + at.y, is_2d ? 0 : at.z));
        PhysicsBodyFriction(body, 0);
        PhysicsBodyRestitution(body, round % 2 ? 0.5f : 0);
        switch (_i) {
        case 0: PhysicsBodyBox(body, 0.6f, 0.6f, 0.6f, 20); break;
        case 1: PhysicsBodyCylinder(body, 0.6f, 0.6f, 20); break;
        case 2: PhysicsBodyCapsule(body, 0.4f, 0.8f, 20); break;
        case 3: PhysicsBodyRect(body, 0.6f, 0.6f, 10); break;
        default: PhysicsBodyRect(body, 1.5f, 0.1f, 10);
        }
        PhysicsBodyRotation(body, is_2d ? 0 : angles.x, is_2d ? 0 : angles.y, angles.z);
        PhysicsBodyVelocity(body, along, -down, 0);
        run_for(world, 0.35f);
        ASSERT_VEC3_NEAR(vec3_mul(velocity_of(body), vec3(1, 0, 1)), vec3(along, 0, 0), 0.005);
        ASSERT(PhysicsBodyY(body) > 0);
        FreePhysicsBody(body);
    }
    FreePhysicsWorld(world);
}

TEST(the_lips_of_a_crack_and_a_gentle_ridge_are_not_hidden) {
    int world = world_without_ground();
    for (int side = -1; side <= 1; side += 2) {
        tile_at(world, false, vec3(0.51f * (float)side, -0.5f, 0), vec3(1, 1, 1));
        int slope = body_at(world, PHYSICS_STATIC, vec3(0, 0, 5));
        PhysicsShapeOffset(PhysicsBodyBox(slope, 3, 1, 2, 20), 1.5f * (float)side, -0.5f, 0, 0, 0, 0);
        PhysicsBodyRotation(slope, 0, 0, -(float)side);
    }
    int ball = ball_at(world, vec3(0, 0.3f, 0), 0.052f);
    int plank = box_at(world, PHYSICS_DYNAMIC, vec3(0, 0.3f, 5), vec3(4, 0.1f, 1));
    run_for(world, 0.6f);
    ASSERT_NEAR(PhysicsBodyY(ball), 0.024, 2e-4);
    ASSERT_NEAR(PhysicsBodyY(plank), 0.05, 2e-4);
}

static int cast_unit_box(int world, bool is_2d, float x, float y) {
    return is_2d ? PhysicsRectCast(world, x, y, 7, 0, 1, 1, 0, -1, 0, 0)
                 : PhysicsBoxCast(world, x, y, 0, 7, 0, 0, 1, 1, 1, 0, 0, 0, -1, 0, 0);
}

TEST_EACH(a_cast_skims_a_floor_only_if_it_starts_on_one, 2) {
    int world = tiled_world(_i);
    ASSERT(cast_unit_box(world, _i, -4, 0.4995f) == 0);
    ASSERT(cast_unit_box(world, _i, -7, 0.5005f) == 0);
    ASSERT(cast_unit_box(world, _i, -7, 0.5f) == 0);
    ASSERT(cast_unit_box(world, _i, -7, 0.4995f) == 1);
    ASSERT_NEAR(PhysicsHitDistance(world, 1), 2, 1e-3);
    FreePhysicsWorld(world);
}

// Some jumps end with its feet just below the top, where it is still passing through.
TEST(a_character_that_jumps_into_a_row_of_one_way_tiles_is_not_held_up) {
    for (int jump = 300; jump <= 432; jump += 12) {
        int world = CreatePhysicsWorld2D(50, 0, 10);
        tile_at(world, true, vec3(0, 10, 0), vec3(4000, 20, 0));
        for (int n = -5; n <= 30; n++)
            PhysicsShapeOneWay(first_shape(tile_at(world, true, vec3(32 * (float)n, -110, 0), vec3(32, 16, 0))), true);
        int hero = CreatePhysicsCharacter(world, 0, 30, 60);
        PhysicsBodyPosition(hero, 0, -30, 0);
        run_for(world, 10 * STEP);
        MovePhysicsCharacter(hero, 200, 0);
        run_for(world, 20 * STEP);
        float start = PhysicsBodyX(hero);
        JumpPhysicsCharacter(hero, (float)jump);
        run_for(world, 2.5f);
        ASSERT_NEAR(PhysicsBodyX(hero) - start, 500, 10);
        FreePhysicsWorld(world);
    }
}
