// Shapes that land, stand, roll and are thrown in real worlds.
#include "tests/unit/collision/solids.h"

static const Kind FLOORS[] = {BOX, HULL, CYLINDER, MESH, HEIGHTFIELD, PLANE};

TEST_EACH(every_solid_lands_on_every_floor_and_sleeps, SOLID_COUNT *COUNT_OF(FLOORS)) {
    int world = world_without_ground(), body = body_at(world, PHYSICS_DYNAMIC, vec3(0.3f, 1, 0.1f));
    add_floor(world, FLOORS[_i / SOLID_COUNT], 8);
    add_shape(body, (Kind)(_i % SOLID_COUNT), 1);
    PhysicsBodyRotation(body, 0, 25, 0);
    run_for(world, 1.5f);
    ASSERT_VEC3_NEAR(position_of(body), vec3(0.3f, 0.5f, 0.1f), 0.005);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
    FreePhysicsWorld(world);
}

TEST_EACH(every_solid_stands_on_every_flat_topped_one, SOLID_COUNT * 6) {
    static const Kind bases[] = {BOX, CYLINDER, CONE, HULL, SPHERE_HULL, PARTS};
    Kind base = bases[_i / SOLID_COUNT];
    int world = world_without_ground(), lower = body_at(world, PHYSICS_DYNAMIC, vec3(0, 0.5f, 0)),
        upper = body_at(world, PHYSICS_DYNAMIC, vec3(0.1f, 1.6f, 0.05f));
    add_floor(world, BOX, 8);
    add_shape(lower, base, 1.3f);
    add_shape(upper, (Kind)(_i % SOLID_COUNT), 1);
    PhysicsBodyRotation(upper, 0, 25, 0);
    if (base == CONE) {
        PhysicsBodyRotation(lower, 180, 0, 0);
        PhysicsBodyLockRotation(lower, 1, 1, 1);
    }
    run_for(world, 1.5f);
    // What can roll does, a little, as the base gives under it.
    bool rolls = _i % SOLID_COUNT == SPHERE || _i % SOLID_COUNT == CAPSULE;
    ASSERT_VEC3_NEAR(position_of(upper), vec3(0.1f, 1.5f, 0.05f), rolls ? 0.05 : 0.01);
    ASSERT(rolls || CountAwakePhysicsBodies(world) == 0);
    FreePhysicsWorld(world);
}

TEST_EACH(a_column_of_ten_stands, 4) {
    static const Kind kinds[] = {CYLINDER, HULL, SPHERE_HULL, PARTS};
    int world = world_without_ground(), top = 0;
    PhysicsWorldSleep(world, 0);
    add_floor(world, MESH, 4);
    for (int i = 0; i < 10; i++) {
        top = body_at(world, PHYSICS_DYNAMIC, vec3(0.01f * (float)(i % 3), 0.5f + (float)i, 0));
        PhysicsBodyRotation(top, 0, 20 * (float)i, 0);
        add_shape(top, kinds[_i], 1.5f);
    }
    run_for(world, 5);
    ASSERT_VEC3_NEAR(position_of(top), vec3(0, 9.5f, 0), 0.05);
    ASSERT(vec3_length(velocity_of(top)) < 0.01f);
    FreePhysicsWorld(world);
}

TEST_EACH(a_cylinder_rolls_down_a_slope_without_hopping, COUNT_OF(FLOORS)) {
    int world = world_without_ground(), floor = add_floor(world, FLOORS[_i], 14),
        wheel = body_at(world, PHYSICS_DYNAMIC, vec3(0, 0.5f, 0.3f));
    float slope = radians_from_degrees(10);
    PhysicsWorldGravity(world, 10 * sinf(slope), -10 * cosf(slope), 0);
    PhysicsBodyRotation(wheel, 90, 0, 0);
    PhysicsShapeFriction(floor, 0.8f);
    PhysicsShapeFriction(add_shape(wheel, CYLINDER, 1), 0.8f);
    for (int step = 0; step < 180; step++) {
        run_for(world, STEP);
        ASSERT_NEAR(PhysicsBodyY(wheel), 0.5, 0.002);
        ASSERT_NEAR(PhysicsBodyVelocityY(wheel), 0, 0.003);
    }
    ASSERT_VEC3_NEAR(position_of(wheel), vec3(5.21f, 0.5f, 0.3f), 0.03);
    FreePhysicsWorld(world);
}

TEST(a_cone_on_its_side_rolls_round_its_tip) {
    int world = world_without_ground(), cone = body_at(world, PHYSICS_DYNAMIC, vec3(0, 0.25f, 0));
    add_floor(world, BOX, 8);
    add_shape(cone, CONE, 1);
    PhysicsBodyRotation(cone, 0, 0, 116.565f);
    run_for(world, 0.5f);
    Vec3 tip = {PhysicsBodyPointX(cone, 0, 0.5f, 0), 0, PhysicsBodyPointZ(cone, 0, 0.5f, 0)};
    ApplyPhysicsImpulse(cone, 0, 0, 1.5f, PHYSICS_IGNORE_MASS);
    run_for(world, 1);
    for (int step = 0; step < 120; step++) {
        run_for(world, STEP);
        ASSERT_NEAR(PhysicsBodyY(cone), 0.2236, 0.003);
        ASSERT_NEAR(vec3_distance(position_of(cone), tip), 0.5, 0.1);
    }
    ASSERT(vec3_length(velocity_of(cone)) > 0.2f);
    FreePhysicsWorld(world);
}

TEST_EACH(nothing_falls_through_an_edge_or_a_vertex, SOLID_COUNT * 2) {
    static const Vec3 spots[] = {{0, 0, 0}, {0.5f, 0, 0}, {0.5f, 0, 0.5f}};
    int world = world_without_ground();
    add_floor(world, _i % 2 ? MESH : HEIGHTFIELD, 8);
    for (int i = 0; i < 9; i++) {
        int body = body_at(world, PHYSICS_DYNAMIC, vec3(spots[i % 3].x, 1, spots[i % 3].z));
        add_shape(body, (Kind)(_i / 2), 1);
        PhysicsBodyVelocity(body, 0, i < 3 ? 0 : i < 6 ? -14.0f : -200.0f, 0);
        for (int step = 0; step < 20; step++) {
            run_for(world, STEP);
            ASSERT(PhysicsBodyY(body) > 0.2f);
        }
        ASSERT(i >= 3 || fabsf(PhysicsBodyY(body) - 0.5f) < 0.04f);
        FreePhysicsBody(body);
    }
    FreePhysicsWorld(world);
}

TEST_EACH(a_moving_cup_holds_a_ball, 2) {
    static const Vec3 outline[] = {{0, 0, 0}, {1, 0, 0}, {1, 1.5f, 0}, {0.9f, 1.5f, 0}, {0.9f, 0.1f, 0}, {0, 0.1f, 0}};
    int world = world_without_ground(), cup = body_at(world, PHYSICS_DYNAMIC, vec3(-5, 0.1f, 0)),
        ball = body_at(world, PHYSICS_DYNAMIC, vec3(-5, 2.5f, 0));
    PhysicsShapeFriction(add_floor(world, MESH, 30), 0.01f);
    Model model = {0};
    model_add_turned(&model, outline, _i ? 3 : COUNT_OF(outline), 12);
    add_mesh(cup, &model);
    PhysicsBodySphere(ball, 0.5f, 1000);
    run_for(world, 1);
    PhysicsBodyVelocity(cup, 4, 0, 1);
    run_for(world, 2);
    Vec3 offset = vec3_sub(position_of(ball), position_of(cup));
    ASSERT(PhysicsBodyX(cup) > -1 && vec3_length(vec3(offset.x, 0, offset.z)) < 0.76f);
    ASSERT_NEAR(offset.y, _i ? 0.27 : 0.35, 0.02);
    FreePhysicsWorld(world);
}

TEST(a_heap_of_every_solid_settles_in_a_rough_bowl) {
    int world = world_without_ground(), bodies[32];
    Model model = {0};
    model_add_turned(&model, (Vec3[]){{0, 0.3f, 0}, {1, 0, 0}, {2, 0.4f, 0}, {3, 0.6f, 0}, {3.2f, 12, 0}}, 5, 9);
    add_mesh(body_at(world, PHYSICS_STATIC, vec3(0, 0, 0)), &model);
    TestRandom random = {2}; // about one heap in three takes longer to come to rest
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        Vec3 angles = test_random_vec3(&random, 180);
        int layer = i / 4;
        bodies[i] = body_at(world, PHYSICS_DYNAMIC, vec3(i & 1 ? 1 : -1, 2 + 1.8f * (float)layer, i & 2 ? 1 : -1));
        PhysicsBodyRotation(bodies[i], angles.x, angles.y, angles.z);
        PhysicsShapeRollingResistance(add_shape(bodies[i], (Kind)(i % SOLID_COUNT), 1), 0.05f);
    }
    run_for(world, 10);
    for (int i = 0; i < COUNT_OF(bodies); i++)
        ASSERT(PhysicsBodyY(bodies[i]) > 0.2f && PhysicsBodyY(bodies[i]) < 4);
    ASSERT_THAT(CountAwakePhysicsBodies(world) == 0, "%d are awake", CountAwakePhysicsBodies(world));
    FreePhysicsWorld(world);
}

TEST_EACH(nothing_thrown_spinning_escapes_a_mesh_room, SOLID_COUNT) {
    int world = world_without_ground();
    Model model = {0};
    model_add_box(&model, VEC3_ZERO, vec3(4, 4, 4));
    add_mesh(body_at(world, PHYSICS_STATIC, VEC3_ZERO), &model);
    TestRandom random = {(uint64_t)_i + 1};
    for (int round = 0; round < ROUNDS; round++) {
        int body = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO);
        add_shape(body, (Kind)_i, 0.25f);
        Vec3 velocity = test_random_vec3(&random, 120), spin = test_random_vec3(&random, 200);
        PhysicsBodyVelocity(body, velocity.x, velocity.y, velocity.z);
        PhysicsBodyAngularVelocity(body, spin.x, spin.y, spin.z);
        run_for(world, 1.5f);
        ASSERT_THAT(vec3_length(position_of(body)) < 7.5f, "round %d", round);
        FreePhysicsBody(body);
    }
    FreePhysicsWorld(world);
}

TEST(a_character_stands_on_ground_that_only_its_group_makes_solid) {
    int world = world_without_ground(), hero = CreatePhysicsCharacter(world, 0, 0.6f, 1.8f);
    PhysicsShapeFilter(add_floor(world, BOX, 8), 0, -1, 3);
    PhysicsBodyFilter(hero, 1, -1, 3);
    PhysicsBodyPosition(hero, 0, 1, 0);
    run_for(world, 0.5f);
    ASSERT(PhysicsCharacterOnGround(hero));
    FreePhysicsWorld(world);
}
