// What forces do to a character, and what it does in return. Most run in 3D and in 2D, where Y is down.
#include "tests/unit/support/physics.h"

typedef struct {
    int world, hero;
    float up;
} Level;

static int add_block(Level level, int type, Vec3 center, Vec3 size) {
    int body = body_at(level.world, type, vec3(center.x, center.y * level.up, 0));
    ASSERT(level.up < 0 ? PhysicsBodyRect(body, size.x, size.y, 20) : PhysicsBodyBox(body, size.x, size.y, size.z, 20));
    return body;
}

static Level empty_level(bool is_planar) {
    PhysicsErrorMode(0);
    Level level = {is_planar ? CreatePhysicsWorld2D(1, 0, 10) : CreatePhysicsWorld(0, -10, 0), 0, is_planar ? -1 : 1};
    level.hero = CreatePhysicsCharacter(level.world, 0, 0.6f, 1.8f);
    PhysicsBodyPosition(level.hero, 0, 0.9f * level.up, 0);
    return level;
}

static Level level_with_floor(bool is_planar, float friction) {
    Level level = empty_level(is_planar);
    PhysicsBodyFriction(add_block(level, PHYSICS_STATIC, vec3(0, -1, 0), vec3(400, 2, 400)), friction);
    run_for(level.world, 0.2f);
    return level;
}

static float feet_of(Level level) {
    return PhysicsBodyY(level.hero) * level.up - 0.9f;
}

static void push_for(Level level, float x, float up, int steps) {
    for (int i = 0; i < steps; i++) {
        ApplyPhysicsForce(level.hero, x, up * level.up, 0, 0);
        StepPhysics(level.world, STEP, 4);
    }
}

TEST_EACH(it_resists_a_force_up_to_its_strength, 2) {
    Level level = level_with_floor(_i, 0.6f);
    ASSERT(GetPhysicsCharacterStrength(level.hero) == 1400);
    PhysicsCharacterStrength(level.hero, 500);
    push_for(level, 490, 0, 60);
    ASSERT_NEAR(PhysicsBodyX(level.hero), 0, 0.001);
    push_for(level, 640, 0, 60);
    ASSERT_NEAR(PhysicsBodyVelocityX(level.hero), 2, 0.02);
    run_for(level.world, 0.5f);
    ASSERT_NEAR(PhysicsBodyVelocityX(level.hero), 0, 0.001);
}

TEST_EACH(a_force_lifts_it_only_if_it_is_more_than_its_weight, 2) {
    Level level = level_with_floor(_i, 0.6f);
    push_for(level, 0, 690, 30);
    ASSERT(PhysicsCharacterOnGround(level.hero));
    push_for(level, 0, 840, 60);
    ASSERT_NEAR(feet_of(level), 1, 0.02);
    ASSERT(!PhysicsCharacterOnGround(level.hero));
}

TEST_EACH(water_floats_it_and_it_swims, 2) {
    Level level = level_with_floor(_i, 0.6f);
    PhysicsShapeWater(first_shape(add_block(level, PHYSICS_STATIC, vec3(0, 2.5f, 0), vec3(200, 5, 200))), 200, 1);
    run_for(level.world, 10);
    ASSERT(feet_of(level) > 3.2f && feet_of(level) < 5);
    MovePhysicsCharacter(level.hero, 2, 0);
    run_for(level.world, 3);
    ASSERT_NEAR(PhysicsBodyX(level.hero), 6, 0.2);
    MovePhysicsCharacter(level.hero, 0, 0);
    run_for(level.world, 1);
    ASSERT_NEAR(PhysicsBodyX(level.hero), 6, 0.2);
}

TEST_EACH(it_starts_and_stops_at_its_acceleration_and_slowly_on_ice, 2) {
    Level level = level_with_floor(_i, 0.6f), ice = level_with_floor(_i, 0.05f);
    PhysicsCharacterAcceleration(level.hero, 4, 0);
    MovePhysicsCharacter(level.hero, 5, 0);
    MovePhysicsCharacter(ice.hero, 5, 0);
    run_for(level.world, 1);
    run_for(ice.world, 1);
    ASSERT_NEAR(PhysicsBodyVelocityX(level.hero), 4, 0.01);
    ASSERT_NEAR(PhysicsBodyVelocityX(ice.hero), 0.5 + 20.0 / 11, 0.02);
    JumpPhysicsCharacter(level.hero, 5);
    MovePhysicsCharacter(level.hero, -5, 0);
    MovePhysicsCharacter(ice.hero, 0, 0);
    run_for(level.world, 0.5f);
    run_for(ice.world, 0.5f);
    ASSERT_NEAR(PhysicsBodyVelocityX(level.hero), 4, 0.01);
    ASSERT_NEAR(PhysicsBodyVelocityX(ice.hero), (0.5 + 20.0 / 11) / 2, 0.02);
}

TEST_EACH(with_a_restitution_it_bounces, 2) {
    for (int i = 0; i < 10; i++) {
        Level level = level_with_floor(_i, 0.6f);
        float height = 1 + 0.37f * (float)i, top = 0;
        PhysicsBodyRestitution(level.hero, 0.7f);
        PhysicsBodyPosition(level.hero, 0, (height + 0.9f) * level.up, 0);
        run_for(level.world, sqrtf(height / 5) + 0.05f);
        for (int step = 0; step < 60; step++) {
            StepPhysics(level.world, STEP, 4);
            top = max_float(top, feet_of(level));
        }
        ASSERT_NEAR(top, 0.49f * height, 0.05);
    }
}

TEST_EACH(walking_and_jumping_on_a_free_raft_keep_the_momentum, 2) {
    Level level = empty_level(_i);
    int raft = add_block(level, PHYSICS_DYNAMIC, vec3(0, -0.25f, 0), vec3(20, 0.5f, 20));
    PhysicsBodyMass(raft, 140);
    PhysicsBodyFriction(add_block(level, PHYSICS_STATIC, vec3(0, -1.5f, 0), vec3(400, 2, 400)), 0);
    run_for(level.world, 0.5f);
    MovePhysicsCharacter(level.hero, 3, 0);
    run_for(level.world, 1);
    ASSERT_NEAR(PhysicsBodyVelocityX(level.hero), 2, 0.02);
    ASSERT_NEAR(PhysicsBodyVelocityX(raft), -1, 0.02);
    JumpPhysicsCharacter(level.hero, 4);
    ASSERT_NEAR(PhysicsBodyVelocityY(raft) * level.up, -2, 0.05);
}

TEST_EACH(standing_on_a_swing_adds_no_energy, 8) {
    Level level = empty_level(_i % 2);
    float length = 3 + (float)_i, widest[2] = {0};
    int seat = add_block(level, PHYSICS_DYNAMIC, vec3(0, -0.1f, 0), vec3(2, 0.2f, 2));
    PhysicsBodyMass(seat, 5.0f * (float)(1 << _i));
    for (int i = 0; i < (_i % 2 ? 2 : 4); i++) {
        float x = i % 2 ? 1 : -1, z = _i % 2 ? 0 : i < 2 ? 1 : -1;
        CreatePhysicsDistanceJoint(0, seat, x, length * level.up, z, x, 0, z);
    }
    run_for(level.world, 0.3f);
    PhysicsBodyVelocity(seat, 2, 0, 0);
    PhysicsBodyVelocity(level.hero, 2, 0, 0);
    for (int step = 0; step < 1200; step++) {
        StepPhysics(level.world, STEP, 4);
        widest[step / 600] = max_float(widest[step / 600], fabsf(PhysicsBodyX(seat)));
        ASSERT(PhysicsCharacterGround(level.hero) == seat);
    }
    ASSERT_THAT(widest[1] < widest[0] + 0.002f && widest[1] > 0.8f * widest[0], "%g then %g", (double)widest[0],
                (double)widest[1]);
    ASSERT_NEAR(PhysicsBodyX(level.hero), PhysicsBodyX(seat), 0.05);
}

TEST_EACH(a_wall_wins_over_whatever_closes_on_it, 4) {
    for (int i = 0; i < 12; i++) {
        Level level = level_with_floor(_i % 2, 0.6f);
        float speed = 0.5f + (float)(i * i) / 4, thickness = i % 3 == 0 ? 0.05f : 0.4f;
        add_block(level, PHYSICS_STATIC, vec3(1 + thickness / 2, 5, 0), vec3(thickness, 10, 20));
        int door = add_block(level, _i < 2 ? PHYSICS_KINEMATIC : PHYSICS_DYNAMIC, vec3(-2, 2.01f, 0), vec3(2, 4, 10));
        PhysicsBodyMass(door, 3000);
        PhysicsBodyFriction(door, 0);
        PhysicsBodyVelocity(door, speed + (_i < 2 ? 0 : 2), 0, 0);
        bool was_crushed = false;
        for (int step = 0; step < 300; step++) {
            StepPhysics(level.world, STEP, 4);
            was_crushed |= PhysicsCharacterCrushed(level.hero) == door;
            ASSERT_THAT(PhysicsBodyX(level.hero) < 0.85f && feet_of(level) > -0.1f, "at %g, %g for %g m/s",
                        (double)PhysicsBodyX(level.hero), (double)feet_of(level), (double)speed);
        }
        ASSERT_THAT(was_crushed || _i >= 2, "not crushed at %g m/s", (double)speed);
    }
}

TEST_EACH(it_is_crushed_under_a_great_weight_but_not_by_a_push, 2) {
    Level level = level_with_floor(_i, 0.6f);
    int wall = add_block(level, PHYSICS_KINEMATIC, vec3(-1, 2, 0), vec3(1, 4, 4));
    PhysicsBodyVelocity(wall, 2, 0, 0);
    run_for(level.world, 1);
    ASSERT(PhysicsCharacterOnWall(level.hero) == wall && !PhysicsCharacterCrushed(level.hero));
    FreePhysicsBody(wall);
    run_for(level.world, 1);
    int weight = add_block(level, PHYSICS_DYNAMIC, vec3(PhysicsBodyX(level.hero), 2.3f, 0), vec3(1, 1, 1));
    PhysicsBodyMass(weight, 50);
    run_for(level.world, 0.3f);
    ASSERT(!PhysicsCharacterCrushed(level.hero) && !PhysicsCharacterOnWall(level.hero));
    PhysicsBodyMass(weight, 1000);
    run_for(level.world, 0.3f);
    ASSERT(PhysicsCharacterCrushed(level.hero) == weight);
}

TEST_EACH(it_knows_the_wall_that_it_leans_on_in_the_air_too, 2) {
    Level level = level_with_floor(_i, 0.6f);
    int wall = add_block(level, PHYSICS_STATIC, vec3(1.5f, 5, 0), vec3(1, 10, 10));
    MovePhysicsCharacter(level.hero, 3, 0);
    run_for(level.world, 0.1f);
    ASSERT(!PhysicsCharacterOnWall(level.hero));
    run_for(level.world, 0.3f);
    ASSERT(PhysicsCharacterOnWall(level.hero) == wall);
    JumpPhysicsCharacter(level.hero, 5);
    run_for(level.world, 0.5f);
    ASSERT(PhysicsCharacterOnWall(level.hero) == wall);
    ASSERT_NEAR(feet_of(level), 1.25, 0.03);
    MovePhysicsCharacter(level.hero, -3, 0);
    run_for(level.world, 0.1f);
    ASSERT(!PhysicsCharacterOnWall(level.hero));
    ASSERT_NEAR(PhysicsBodyVelocityX(level.hero), -3, 0.01);
}

TEST_EACH(grace_allows_a_late_jump_and_an_early_one, 4) {
    bool is_in_time = _i < 2;
    Level level = empty_level(_i % 2);
    int ledge = add_block(level, PHYSICS_STATIC, vec3(0, -0.5f, 0), vec3(4, 1, 4));
    PhysicsCharacterJumps(level.hero, 0.1f, 0);
    run_for(level.world, 0.2f);
    FreePhysicsBody(ledge);
    run_for(level.world, is_in_time ? 5 * STEP : 7 * STEP);
    JumpPhysicsCharacter(level.hero, 5);
    ASSERT((PhysicsBodyVelocityY(level.hero) * level.up == 5) == is_in_time);

    level = level_with_floor(_i % 2, 0.6f);
    PhysicsCharacterJumps(level.hero, 0.1f, 0);
    JumpPhysicsCharacter(level.hero, 5);
    run_for(level.world, is_in_time ? 0.93f : 0.85f);
    JumpPhysicsCharacter(level.hero, 5);
    run_for(level.world, 0.6f);
    ASSERT_NEAR(feet_of(level), is_in_time ? 1.25 : 0, 0.05);
}

TEST_EACH(air_jumps_are_used_up_until_it_lands, 2) {
    Level level = level_with_floor(_i, 0.6f);
    PhysicsCharacterJumps(level.hero, 0, 1);
    for (int round = 0; round < 2; round++) {
        for (int jump = 0; jump < 3; jump++) {
            JumpPhysicsCharacter(level.hero, 5);
            run_for(level.world, 0.5f);
        }
        ASSERT_NEAR(feet_of(level), 1.25, 0.06);
        run_for(level.world, 1);
    }
}

TEST_EACH(it_drops_through_one_ledge_of_tiles_and_lands_on_the_next, 4) {
    Level level = empty_level(_i % 2);
    for (int i = 0; i < 40; i++)
        PhysicsShapeOneWay(
            first_shape(add_block(level, PHYSICS_STATIC, vec3((float)(i % 20) / 2 - 1.25f, i < 20 ? -0.1f : -1.1f, 0),
                                  vec3(0.5f, 0.2f, 4))),
            1);
    add_block(level, PHYSICS_STATIC, vec3(0, -4, 0), vec3(40, 2, 40));
    MovePhysicsCharacter(level.hero, _i < 2 ? 0 : 2, 0);
    static const float floors[] = {0, -1, -3, -3};
    for (int i = 0; i < 4; i++) {
        run_for(level.world, 1);
        ASSERT_NEAR(feet_of(level), floors[i], 0.01);
        DropPhysicsCharacter(level.hero);
    }
}

TEST(it_tells_how_far_its_ground_turned) {
    Level level = empty_level(false);
    PhysicsBodyAngularVelocity(add_block(level, PHYSICS_KINEMATIC, vec3(0, -1, 0), vec3(9, 2, 9)), 0, 1.2f, 0);
    run_for(level.world, 0.2f);
    ASSERT_NEAR(PhysicsCharacterTurn(level.hero), 0.02, 1e-6);
    UpdatePhysics(level.world, 3 * STEP);
    ASSERT_NEAR(PhysicsCharacterTurn(level.hero), 0.06, 1e-6);
}

TEST(seen_from_above_it_walks_along_y_slides_on_walls_and_pushes) {
    Level level = empty_level(true);
    ASSERT_REFUSED(MovePhysicsCharacter(level.hero, 1, 1), "vz must be 0 in a 2D world");
    PhysicsCharacterTopDown(level.hero, true);
    PhysicsBodyPosition(level.hero, 0, 0, 0);
    int wall = add_block(level, PHYSICS_STATIC, vec3(0, -3.4f, 0), vec3(40, 1, 1));
    MovePhysicsCharacter(level.hero, 1, 2);
    run_for(level.world, 2);
    ASSERT_VEC3_NEAR(position_of(level.hero), vec3(2, 2, 0), 0.01);
    ASSERT(PhysicsCharacterOnWall(level.hero) == wall);
    MovePhysicsCharacter(level.hero, 0, -2);
    int crate = add_block(level, PHYSICS_DYNAMIC, vec3(2, 0, 0), vec3(1, 1, 1));
    PhysicsBodyGravityScale(crate, 0);
    PhysicsBodyDamping(crate, 5, 5);
    run_for(level.world, 2);
    ASSERT_NEAR(PhysicsBodyY(crate), -3.4, 0.2);
}

TEST_EACH(it_stands_walks_and_jumps_in_a_gully, 4) {
    Level level = empty_level(_i % 2);
    for (int side = -1; side <= 1; side += 2) {
        int bank = add_block(level, PHYSICS_STATIC, VEC3_ZERO, vec3(20, 1, 40));
        PhysicsShapeOffset(first_shape(bank), 0, -0.5f * level.up, 0, 0, 0, 0);
        PhysicsBodyRotation(bank, 0, 0, (float)side * (_i < 2 || side < 0 ? 55.0f : 80.0f));
    }
    PhysicsBodyPosition(level.hero, 0, 3 * level.up, 0);
    run_for(level.world, 2);
    ASSERT(PhysicsCharacterOnGround(level.hero));
    float bottom = feet_of(level);
    MovePhysicsCharacter(level.hero, 0, _i % 2 ? 0 : 2);
    run_for(level.world, 1);
    ASSERT_NEAR(PhysicsBodyZ(level.hero), _i % 2 ? 0 : 2, 0.02);
    JumpPhysicsCharacter(level.hero, 5);
    run_for(level.world, 0.5f);
    ASSERT_NEAR(feet_of(level) - bottom, 1.25, 0.05);
}
