#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"
#include "tumble/scene.h"

static int character_at(int world, Vec3 feet) {
    int body = CreatePhysicsCharacter(world, 0, 0.6f, 1.8f);
    PhysicsBodyPosition(body, feet.x, feet.y + 0.9f, feet.z);
    run_for(world, 0.5f);
    return body;
}

// Rises towards +X from the origin.
static int add_ramp(int world, float degrees) {
    int ramp = body_at(world, PHYSICS_STATIC, VEC3_ZERO);
    PhysicsShapeOffset(PhysicsBodyBox(ramp, 40, 1, 40, 1), 20, -0.5f, 0, 0, 0, 0);
    PhysicsBodyRotation(ramp, 0, 0, degrees);
    return ramp;
}

static const float walking_speeds[] = {0.5f, 2, 6};

TEST(it_walks_at_its_speed_until_told_otherwise_and_then_sleeps) {
    int world = world_with_ground(), walker = character_at(world, VEC3_ZERO);
    ASSERT(GetPhysicsBodyMass(walker) == 70 && PhysicsCharacterGround(walker) == GetPhysicsBody(world, 1));
    MovePhysicsCharacter(walker, 3, -4);
    for (int step = 0; step < 120; step++) {
        StepPhysics(world, STEP, 4);
        ASSERT(PhysicsTouch(walker, 0) && PhysicsCharacterOnGround(walker));
    }
    MovePhysicsCharacter(walker, 0, 0);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(position_of(walker), vec3(6, 0.9f, -8), 0.01);
    ASSERT(!GetPhysicsBodyAwake(walker) && PhysicsCharacterOnGround(walker));
}

TEST_EACH(it_climbs_and_descends_stairs_without_leaving_them, 3) {
    int world = world_with_ground(), walker = character_at(world, vec3(-1, 0, 0));
    for (float stair = 0; stair < 8; stair++) // NOLINT(clang-analyzer-security.FloatLoopCounter): whole numbers
        box_at(world, PHYSICS_STATIC, vec3(10 + 0.4f * stair, 0.28f * (stair + 0.5f), 0), vec3(20, 0.28f, 4));
    for (int way = 1; way >= -1; way -= 2) {
        MovePhysicsCharacter(walker, (float)way * walking_speeds[_i], 0);
        for (int step = 0; step < (int)(60 * 7 / walking_speeds[_i]); step++) {
            StepPhysics(world, STEP, 4);
            ASSERT_THAT(PhysicsCharacterOnGround(walker), "in the air at x=%g", (double)PhysicsBodyX(walker));
        }
        ASSERT_NEAR(PhysicsBodyMinY(walker), way > 0 ? 8 * 0.28 : 0, 0.01);
        ASSERT(way < 0 || PhysicsBodyX(walker) > 5);
    }
}

TEST_EACH(a_step_that_is_too_high_stops_it_until_the_limit_is_raised, 3) {
    int world = world_with_ground(), walker = character_at(world, vec3(-1, 0, 0));
    box_at(world, PHYSICS_STATIC, vec3(20, 0, 0), vec3(40, 0.68f, 4));
    MovePhysicsCharacter(walker, walking_speeds[_i], 0);
    run_for(world, 3);
    ASSERT_VEC3_NEAR(position_of(walker), vec3(-0.3f, 0.9f, 0), 0.02);
    PhysicsCharacterLimits(walker, 0.8f, 0.5f);
    run_for(world, 3);
    ASSERT_NEAR(PhysicsBodyMinY(walker), 0.34, 0.01);
}

TEST_EACH(it_climbs_a_gentle_slope_and_stands_still_on_it, 3) {
    int world = world_with_ground(), walker = character_at(world, vec3(-1, 0, 0)), ramp = add_ramp(world, 40);
    PhysicsWorldSleep(world, 0);
    MovePhysicsCharacter(walker, walking_speeds[_i], 0);
    run_for(world, 4);
    ASSERT_NEAR(PhysicsBodyX(walker), 4 * walking_speeds[_i] - 1, 0.1);
    MovePhysicsCharacter(walker, 0, 0);
    Vec3 stopped = position_of(walker);
    run_for(world, 10);
    ASSERT_VEC3_NEAR(position_of(walker), stopped, 0.005);
    ASSERT(PhysicsCharacterGround(walker) == ramp);
}

TEST_EACH(a_steep_slope_stops_it_and_it_walks_along_the_foot, 3) {
    int world = world_with_ground(), walker = character_at(world, vec3(-1, 0, -10));
    add_ramp(world, 50);
    MovePhysicsCharacter(walker, walking_speeds[_i], 2);
    for (int step = 0; step < 300; step++) {
        StepPhysics(world, STEP, 4);
        ASSERT_NEAR(PhysicsBodyMinY(walker), 0, 0.02);
        ASSERT(PhysicsCharacterOnGround(walker));
    }
    ASSERT_VEC3_NEAR(position_of(walker), vec3(-0.15f, 0.9f, 0), 0.12);
}

TEST(it_slides_down_a_steep_slope_and_cannot_jump_there) {
    int world = world_with_ground();
    add_ramp(world, 60);
    int walker = character_at(world, vec3(3, 5.6f, 0));
    MovePhysicsCharacter(walker, 3, 0);
    JumpPhysicsCharacter(walker, 9);
    ASSERT(!PhysicsCharacterOnGround(walker) && PhysicsBodyVelocityY(walker) < 0);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsBodyMinY(walker), 0, 0.02);
}

TEST(a_jump_reaches_its_height_and_only_from_the_ground) {
    int world = world_with_ground(), walker = character_at(world, VEC3_ZERO);
    for (int step = 0; step < 30; step++) {
        JumpPhysicsCharacter(walker, 5);
        StepPhysics(world, STEP, 4);
    }
    ASSERT_NEAR(PhysicsBodyMinY(walker), 1.25, 0.03);
    run_for(world, 0.55f);
    ASSERT(PhysicsCharacterOnGround(walker));
}

TEST_EACH(it_rides_a_platform_and_lands_where_it_jumped, 2) {
    int world = world_without_ground(), platform = box_at(world, PHYSICS_KINEMATIC, vec3(0, -0.5f, 0), vec3(4, 1, 4));
    int walker = character_at(world, VEC3_ZERO);
    PhysicsBodyVelocity(platform, 3, _i ? -1 : 2, 0);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(vec3_sub(position_of(walker), position_of(platform)), vec3(0, 1.4f, 0), 0.06);
    JumpPhysicsCharacter(walker, 4);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(vec3_sub(position_of(walker), position_of(platform)), vec3(0, 1.4f, 0), 0.15);
}

TEST(it_pushes_a_crate_but_not_a_boulder_and_sets_off_sensors) {
    int world = world_with_ground(), walker = character_at(world, VEC3_ZERO),
        crate = cube_at(world, vec3(1.5f, 0.5f, 0));
    int trigger = box_at(world, PHYSICS_STATIC, vec3(4, 1, 0), vec3(1, 1, 1));
    PhysicsShapeSensor(first_shape(trigger), 1);
    PhysicsBodyMass(crate, 20);
    MovePhysicsCharacter(walker, 2, 0);
    run_for(world, 2.2f);
    ASSERT(PhysicsBodyX(crate) > 4.5f && PhysicsTouch(trigger, walker));
    PhysicsBodyMass(crate, 20000);
    run_for(world, 1);
    float stuck = PhysicsBodyX(walker);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyX(walker), stuck, 0.05);
    ASSERT_NEAR(PhysicsBodyMinY(walker), 0, 0.02);
}

TEST(it_weighs_on_what_it_stands_on) {
    int world = world_with_ground(), crate = cube_at(world, vec3(0, 0.5f, 0));
    PhysicsBodyMass(crate, 30);
    int walker = character_at(world, vec3(0, 1, 0));
    run_for(world, 1);
    ASSERT(PhysicsCharacterGround(walker) == crate);
    ASSERT_NEAR(PhysicsContactImpulse(GetPhysicsBody(world, 1), 1) / STEP, 1000, 30);
    FreePhysicsBody(crate);
    ASSERT(!PhysicsCharacterGround(walker));
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyMinY(walker), 0, 0.01);
}

TEST(it_crouches_under_a_beam_and_cannot_stand_there) {
    int world = world_with_ground(), walker = character_at(world, VEC3_ZERO);
    box_at(world, PHYSICS_STATIC, vec3(2, 1.7f, 0), vec3(2, 1, 4));
    ASSERT(PhysicsCharacterCrouch(walker, 1) == 1);
    MovePhysicsCharacter(walker, 2, 0);
    run_for(world, 1);
    ASSERT(PhysicsCharacterCrouch(walker, 1.8f) == 0);
    ASSERT_VEC3_NEAR(position_of(walker), vec3(2, 0.5f, 0), 0.02);
    run_for(world, 1);
    ASSERT(PhysicsCharacterCrouch(walker, 1.8f) == 1);
    ASSERT_NEAR(PhysicsBodyMaxY(walker), 1.8, 0.01);
}

TEST(an_explosion_throws_it) {
    int world = world_with_ground(), walker = character_at(world, VEC3_ZERO);
    PhysicsExplosion(world, -0.9f, 0, 0, 1000, 7.07f, -1);
    run_for(world, 3);
    ASSERT_NEAR(PhysicsBodyX(walker), 5 + 25 / 40.0, 0.1); // a second's flight, and a skid at 20 m/s²
}

TEST(it_jumps_through_a_one_way_shelf_and_stands_on_it) {
    int world = world_with_ground(), shelf = box_at(world, PHYSICS_STATIC, vec3(0, 2, 0), vec3(4, 0.2f, 4));
    int walker = character_at(world, VEC3_ZERO);
    PhysicsShapeOneWay(first_shape(shelf), 1);
    JumpPhysicsCharacter(walker, 8);
    run_for(world, 2);
    ASSERT(PhysicsCharacterGround(walker) == shelf);
    ASSERT_NEAR(PhysicsBodyMinY(walker), 2.1, 0.01);
}

TEST(the_program_turns_its_entity_and_it_stays_upright) {
    int world = world_with_ground(), entity = CreatePivot(0);
    PositionEntity(entity, 0, 2, 0, 0);
    int walker = CreatePhysicsCharacter(world, entity, 0.6f, 1.8f);
    for (int step = 0; step < 90; step++) {
        RotateEntity(entity, 30, EntityYaw(entity, 0) + 1, 0, 0);
        StepPhysics(world, STEP, 4);
    }
    ASSERT_VEC3_NEAR(vec3(EntityPitch(entity, 0), EntityYaw(entity, 0), EntityY(entity, 0)), vec3(30, 90, 0.9f), 0.02);
    ASSERT(PhysicsBodyPitch(walker) == 0 && PhysicsCharacterOnGround(walker));
    ASSERT_REFUSED(JumpPhysicsCharacter(GetPhysicsBody(world, 1), 1),
                   "body is a physics body, not a physics character");
}

TEST_EACH(it_kicks_small_things_along_and_is_not_carried_by_them, 8) {
    int world = world_with_ground(), walker = character_at(world, VEC3_ZERO);
    float size = 0.1f + 0.06f * (float)(_i - _i % 2);
    int thing = _i % 2 ? ball_at(world, vec3(2, size / 2, 0), size)
                       : box_at(world, PHYSICS_DYNAMIC, vec3(2, size / 2, 0), vec3(size, size, size));
    PhysicsBodyMass(thing, 0.5f);
    MovePhysicsCharacter(walker, 3, 0);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsBodyX(walker), 5.8, 0.3);
}

TEST(it_keeps_its_place_on_a_turntable) {
    int world = world_without_ground(), table = box_at(world, PHYSICS_KINEMATIC, vec3(0, -0.5f, 0), vec3(10, 1, 10));
    int walker = character_at(world, vec3(3, 0, 0));
    PhysicsBodyAngularVelocity(table, 0, 1, 0);
    run_for(world, 30);
    ASSERT_NEAR(vec3_length(position_of(walker)), sqrt(9 + 0.81), 0.01);
}

TEST_EACH(it_falls_freely_down_a_wall_of_tiles_that_it_leans_on, 2) {
    PhysicsErrorMode(0);
    int world = _i ? CreatePhysicsWorld2D(1, 0, 10) : CreatePhysicsWorld(0, -10, 0);
    for (int i = -15; i <= 15; i++) {
        int tile = body_at(world, PHYSICS_STATIC, vec3(0.56f, 0.64f * (float)i, 0));
        ASSERT(_i ? PhysicsBodyRect(tile, 0.64f, 0.64f, 1) : PhysicsBodyBox(tile, 0.64f, 0.64f, 0.64f, 1));
    }
    int walker = CreatePhysicsCharacter(world, 0, 0.48f, 0.96f);
    MovePhysicsCharacter(walker, 4, 0);
    run_for(world, 1);
    ASSERT_NEAR(fabsf(PhysicsBodyY(walker)), 5, 0.1);
}

TEST(it_steps_onto_a_light_pallet) {
    int world = world_with_ground(), walker = character_at(world, VEC3_ZERO);
    int pallet = box_at(world, PHYSICS_DYNAMIC, vec3(3, 0.125f, 0), vec3(4, 0.25f, 2));
    PhysicsBodyMass(pallet, 40);
    MovePhysicsCharacter(walker, 2, 0);
    run_for(world, 1.5f);
    ASSERT(PhysicsCharacterGround(walker) == pallet);
    ASSERT_NEAR(PhysicsBodyX(pallet), 3, 0.3); // it gives a little under the first step
}

TEST_EACH(it_pushes_with_twice_its_weight_at_any_speed, 3) {
    // Friction holds a crate with 6 N for each kilogram.
    for (int kg = 200; kg <= 300; kg += 100) {
        int world = world_with_ground(), walker = character_at(world, VEC3_ZERO);
        int crate = box_at(world, PHYSICS_DYNAMIC, vec3(1.5f, 0.4f, 0), vec3(2, 0.8f, 2));
        PhysicsBodyMass(crate, (float)kg);
        MovePhysicsCharacter(walker, walking_speeds[_i], 0);
        run_for(world, 2);
        float before = PhysicsBodyX(crate);
        run_for(world, 2);
        ASSERT_THAT(kg == 200 ? PhysicsBodyX(crate) > before + 0.4f : PhysicsBodyX(crate) < before + 0.03f,
                    "%d kg moved by %g m", kg, (double)(PhysicsBodyX(crate) - before));
    }
}

TEST(freeing_one_character_leaves_the_others_their_settings_and_ground) {
    int world = world_with_ground(), walkers[3];
    for (int i = 0; i < 3; i++) {
        walkers[i] = character_at(world, vec3(2 * (float)i, 0, 0));
        PhysicsCharacterLimits(walkers[i], 1, (float)i);
    }
    FreePhysicsBody(walkers[0]);
    ASSERT_REFUSED(JumpPhysicsCharacter(cube_at(world, vec3(0, 9, 0)), 1), "not a physics character");
    ASSERT(GetPhysicsCharacterLimits(walkers[1], 2) == 1 && GetPhysicsCharacterLimits(walkers[2], 2) == 2);
    SavePhysicsWorld(world, scratch_path("world"));
    int loaded = LoadPhysicsWorld(scratch_path("world")), last = GetPhysicsBody(loaded, 3);
    ASSERT(GetPhysicsCharacterLimits(last, 2) == 2 && PhysicsCharacterOnGround(last));
    FreePhysicsBody(GetPhysicsBody(loaded, 1));
    ASSERT(!PhysicsCharacterOnGround(last));
}

// They change tiles, and are freed, in an order that moves them about in the world's list of characters.
TEST(freeing_a_tile_drops_only_the_characters_on_it) {
    enum { TILES = 4, WALKERS = 24 };
    int world = CreatePhysicsWorld(0, -10, 0), tiles[TILES], walkers[WALKERS];
    for (int i = 0; i < TILES; i++) {
        tiles[i] = CreatePhysicsBody(world, 0, PHYSICS_STATIC);
        PhysicsBodyBox(tiles[i], 2, 1, 100, 1);
        PhysicsBodyPosition(tiles[i], 4 * (float)i, -0.5f, 0);
    }
    for (int i = 0; i < WALKERS; i++)
        walkers[i] = CreatePhysicsCharacter(world, 0, 0.6f, 1.8f);
    for (int round = 1; round >= 0; round--) {
        for (int i = 0; i < WALKERS; i++)
            PhysicsBodyPosition(walkers[i], 4 * (float)((i + round * i / 3) % TILES), 0.9f, (float)i);
        for (int step = 0; step < 5; step++)
            StepPhysics(world, 1.0f / 60, 4);
    }
    for (int i = 0; i < WALKERS; i += 5)
        FreePhysicsBody(walkers[i]);
    for (int freed = 0; freed < TILES; freed++) {
        FreePhysicsBody(tiles[freed]);
        for (int i = 0; i < WALKERS; i++)
            ASSERT(i % 5 == 0 || PhysicsCharacterGround(walkers[i]) == (i % TILES > freed ? tiles[i % TILES] : 0));
    }
    FreePhysicsWorld(world);
}

// Its head is 0.3 m in radius, so up to 0.21 m past the brick's side the corner is no steeper than it could stand on.
TEST_EACH(it_jumps_into_a_bricks_corner_and_comes_straight_down, 12) {
    int world = world_with_ground(), past = _i / 2;
    int brick = box_at(world, PHYSICS_STATIC, vec3(0.5f + 0.04f * (float)past, 3, 0), vec3(1, 1, 1));
    int walker = character_at(world, VEC3_ZERO), hits = 0;
    JumpPhysicsCharacter(walker, _i % 2 ? 5 : 12);
    for (int step = 0; step < 90; step++) {
        StepPhysics(world, STEP, 4);
        hits += PhysicsTouch(walker, brick) != 0;
        ASSERT(PhysicsBodyMaxY(walker) < 2.6f);
    }
    ASSERT(hits > 0);
    ASSERT_VEC3_NEAR(position_of(walker), vec3(0, 0.9f, 0), 0.005);
}

TEST_EACH(a_corner_that_its_head_only_clips_moves_it_no_farther_than_it_must, 2) {
    int world = world_with_ground();
    box_at(world, PHYSICS_STATIC, vec3(0.5f + (_i ? 0.23f : 0.28f), 3, 0), vec3(1, 1, 1));
    int walker = character_at(world, VEC3_ZERO);
    JumpPhysicsCharacter(walker, 8);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsBodyX(walker), _i ? -0.07 : -0.02, 0.03);
}
