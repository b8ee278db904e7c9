// Shapes in real worlds, through the public commands.
#include "tests/unit/collision/specimens.h"
#include "tests/unit/support/physics.h"

typedef enum {
    BOX,
    SPHERE,
    CAPSULE,
    CYLINDER,
    CONE,
    HULL,
    SPHERE_HULL,
    PARTS,
    SOLID_COUNT,
    MESH = SOLID_COUNT,
    HEIGHTFIELD,
    PLANE
} Kind;

static int geometry_of(Model *model) {
    int geometry = CreatePhysicsGeometry();
    for (int32_t i = 0; i < model->vertices.count; i++)
        AddPhysicsVertex(geometry, model->vertices.items[i].x, model->vertices.items[i].y, model->vertices.items[i].z,
                         0);
    for (const int32_t *at = model->indices.items; at < model->indices.items + model->indices.count; at += 3)
        AddPhysicsTriangle(geometry, at[0], at[1], at[2]);
    model_free(model);
    return geometry;
}

static int add_mesh(int body, Model *model) {
    int geometry = geometry_of(model), shape = PhysicsBodyMesh(body, geometry, 1000);
    FreePhysicsGeometry(geometry);
    return shape;
}

// A flat square of metre cells about the origin.
static int add_heightfield(int body, int cells) {
    int geometry = CreatePhysicsGeometry();
    for (int row = 0; row <= cells; row++)
        for (int column = 0; column <= cells; column++)
            AddPhysicsVertex(geometry, (float)column - (float)cells / 2, 0, (float)row - (float)cells / 2, 0);
    int shape = PhysicsBodyHeightfield(body, geometry, cells + 1);
    FreePhysicsGeometry(geometry);
    return shape;
}

// The corners of a box, each a sphere of the given diameter.
static int add_hull(int body, float width, float diameter) {
    int geometry = CreatePhysicsGeometry();
    float across = (width - diameter) / 2, up = (1 - diameter) / 2;
    for (int i = 0; i < 8; i++)
        AddPhysicsVertex(geometry, i & 1 ? across : -across, i & 2 ? up : -up, i & 4 ? across : -across, diameter);
    int shape = PhysicsBodyHull(body, geometry, 1000);
    FreePhysicsGeometry(geometry);
    return shape;
}

// Solids are a metre high about the origin, but for a capsule, which is half as thick; the rest have their tops at 0.
static int add_shape(int body, Kind kind, float width) {
    Model model = {0};
    switch (kind) {
    case BOX: return PhysicsBodyBox(body, width, 1, width, 1000);
    case SPHERE: return PhysicsBodySphere(body, 1, 1000);
    case CAPSULE: return PhysicsBodyCapsule(body, 0.5f, 1, 1000);
    case CYLINDER: return PhysicsBodyCylinder(body, width, 1, 1000);
    case CONE: return PhysicsBodyCone(body, width, 1, 1000);
    case HULL: return add_hull(body, width, 0);
    case SPHERE_HULL: return add_hull(body, width, 0.2f);
    case PARTS: // a spool
        model_add_turned(
            &model,
            (Vec3[]){
                {0, -0.5f, 0}, {0.7f * width, -0.5f, 0}, {0.3f * width, 0, 0}, {0.7f * width, 0.5f, 0}, {0, 0.5f, 0}},
            5, 4);
        return add_mesh(body, &model);
    case MESH: model_add_grid(&model, (int32_t)width, 0); return add_mesh(body, &model);
    case HEIGHTFIELD: return add_heightfield(body, (int)width);
    default: return PhysicsBodyPlane(body);
    }
}

static const Kind FLOORS[] = {BOX, HULL, CYLINDER, MESH, HEIGHTFIELD, PLANE};

// With its top at 0.
static int add_floor(int world, Kind kind, float width) {
    return add_shape(body_at(world, PHYSICS_STATIC, vec3(0, kind < SOLID_COUNT ? -0.5f : 0, 0)), kind, width);
}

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
        ASSERT_NEAR(PhysicsBodyVelocityY(wheel), 0, 0.03);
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
    TestRandom random = {1};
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
        ASSERT_VEC3_NEAR(vec3_mul(velocity_of(body), vec3(1, 0, 1)), vec3(along, 0, 0), 0.05);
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
    ASSERT_NEAR(PhysicsBodyY(ball), 0.024, 0.002);
    ASSERT_NEAR(PhysicsBodyY(plank), 0.05, 0.002);
}

static int cast_unit_box(int world, bool is_2d, float x, float y) {
    return is_2d ? PhysicsRectCast(world, x, y, 7, 0, 1, 1, 0, -1, 0, 0)
                 : PhysicsBoxCast(world, x, y, 0, 7, 0, 0, 1, 1, 1, 0, 0, 0, -1, 0, 0);
}

TEST_EACH(a_cast_skims_a_floor_only_if_it_starts_on_one, 2) {
    int world = tiled_world(_i);
    ASSERT(cast_unit_box(world, _i, -4, 0.4995f) == 0);
    ASSERT(cast_unit_box(world, _i, -7, 0.5005f) == 0);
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
