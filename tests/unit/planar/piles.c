// Heaps of awkward shapes, judged by measuring the shapes themselves.
#include "commands/physics/world.h"
#include "tests/unit/collision/planar_support.h"
#include "tests/unit/planar/scene.h"

enum { FORM_COUNT = 6 };

static void add_arc(int32_t outline, float width, float height, int32_t from, int32_t to, int32_t step) {
    for (int32_t degrees = from; degrees != to + step; degrees += step)
        AddPhysicsVertex(outline, width * cosf(PhysicsRadians((float)degrees)),
                         height * sinf(PhysicsRadians((float)degrees)), 0, 0);
}

// A rectangle, circle, capsule, star, open ring or finely cut oval.
static int32_t add_form(int32_t world, float x, float y, int32_t form, TestRandom *random) {
    int32_t body = CreatePhysicsBody2D(world, x, y, PHYSICS_DYNAMIC), outline = CreatePhysicsGeometry();
    float size = test_random_float(random, 10, 60);
    for (int32_t i = 0; i < 10 && form == 3; i++)
        add_arc(outline, i % 2 ? 17 : 45, i % 2 ? 17 : 45, 36 * i, 36 * i, 1);
    if (form == 4) {
        add_arc(outline, 44, 44, 0, 240, 20);
        add_arc(outline, 36, 36, 240, 0, -20);
    }
    if (form == 5)
        add_arc(outline, 40, 22, 0, 351, 9);
    int32_t shape = form == 0   ? PhysicsBodyRect(body, size, 40, 10)
                    : form == 1 ? PhysicsBodyCircle(body, size, 10)
                    : form == 2 ? PhysicsBodyCapsule2D(body, size / 2, 80, 10)
                                : PhysicsBodyPolygon(body, outline, 10);
    PhysicsShapeRollingResistance(shape, 0.02f);
    PhysicsBodyAngle(body, test_random_float(random, 0, 6));
    FreePhysicsGeometry(outline);
    return body;
}

// In metres.
static float worst_overlap(int32_t handle) {
    const World *world = ((const PhysicsWorld *)handle_find(handle).object)->core;
    float worst = 0;
    for (int32_t i = 0; i < world->shapes.count; i++) {
        for (int32_t k = 0; k < i; k++) {
            const BodyShape *a = world_shape(world, i), *b = world_shape(world, k);
            if (b->geometry.kind != SHAPE_CHAIN && bounds_overlap(a->fat_bounds, b->fat_bounds))
                worst = fmaxf(worst, -flat_sampled_gap(&a->geometry, body_shape_pose(world, a), &b->geometry,
                                                       body_shape_pose(world, b)));
        }
    }
    return worst;
}

TEST_EACH(a_heap_in_a_rough_bowl_falls_asleep_without_overlaps, 4) {
    TestRandom random = {(uint64_t)_i + 1};
    int32_t world = scene2d_world(10), bowl = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    int32_t outline = GEOMETRY(0, -2000);
    for (int32_t x = 0; x <= 500; x += 10)
        AddPhysicsVertex(outline, (float)x, 40 * sinf((float)x / 57) + test_random_float(&random, 0, 6), 0, 0);
    for (int32_t i = 0; i < (_i % 2 ? 5 : 1); i++)
        AddPhysicsVertex(outline, (float[]){500, 510, 510, -10, -10}[i], i / 2 == 1 ? 90 : -2000, 0, 0);
    (void)(_i % 2 ? PhysicsBodyPolygon(bowl, outline, 1) : PhysicsBodyChain(bowl, outline, 0, 0));
    for (int32_t row = 0; row < 7; row++)
        for (int32_t column = 0; column < 5; column++)
            add_form(world, 50 + 100 * (float)column, -100 - 100 * (float)row, (5 * row + column) % FORM_COUNT,
                     &random);
    for (int32_t second = 0; second < 60 && CountAwakePhysicsBodies(world); second++)
        scene2d_run(world, 60);
    ASSERT_NEAR(worst_overlap(world), 0, 2 * COLLISION_SLOP);
    ASSERT(!CountAwakePhysicsBodies(world));
}

TEST_EACH(shapes_that_start_inside_concave_ground_come_out_on_top, FORM_COUNT) {
    TestRandom random = {1};
    for (int32_t round = 0; round < 10; round++) {
        int32_t world = scene2d_world(10), outline = GEOMETRY(1000, 2000, -1000, 2000);
        for (int32_t x = -1000; x <= 1000; x += 40)
            AddPhysicsVertex(outline, (float)x, 20 * sinf((float)x / 57), 0, 0);
        PhysicsBodyPolygon(CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC), outline, 1);
        int32_t body = add_form(world, 33 * (float)round, 15 * (float)round, _i, &random);
        scene2d_run(world, 120);
        ASSERT_THAT(worst_overlap(world) < 2 * COLLISION_SLOP && PhysicsBodyY(body) < 20, "round %d: %g deep at y %g",
                    round, (double)worst_overlap(world), (double)PhysicsBodyY(body));
        FreePhysicsWorld(world);
    }
}

TEST_EACH(fast_spinning_shapes_neither_leave_a_jagged_room_nor_hang_in_it, 2 * FORM_COUNT) {
    TestRandom random = {(uint64_t)_i + 1};
    int32_t world = scene2d_world(10), room = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    int32_t wall = CreatePhysicsGeometry();
    for (int32_t degrees = 0; degrees < 360; degrees += 5) {
        float radius = degrees % 20 ? test_random_float(&random, 390, 400) : 340;
        add_arc(wall, radius, radius, degrees, degrees, 1);
    }
    if (_i % 2) {
        add_arc(wall, 340, 340, 359, 359, 1);
        add_arc(wall, 406, 406, 359, 9, -10);
        add_arc(wall, 406, 406, 0, 0, 1);
    }
    PhysicsShapeRestitution(_i % 2 ? PhysicsBodyPolygon(room, wall, 1) : PhysicsBodyChain(room, wall, 1, 1), 0.5f);
    for (int32_t round = 0; round < 25; round++) {
        int32_t body = add_form(world, 0, 0, _i / 2, &random), held_steps = 0;
        Vec3 motion = test_random_vec3(&random, round % 2 ? 100 : 20);
        PhysicsBodyVelocity(body, METRE * motion.x, METRE * motion.y, 0);
        PhysicsBodySpin(body, motion.z / 2);
        for (int32_t step = 0; step < 60; step++) {
            Vec3 before = position_of(body);
            scene2d_run(world, 1);
            float speed = PhysicsBodySpeed(body);
            held_steps =
                speed > METRE && vec3_distance(before, position_of(body)) < 0.05f * speed * STEP ? held_steps + 1 : 0;
            ASSERT_THAT(vec3_length(position_of(body)) < 400 && held_steps < 20, "round %d step %d: held for %d steps",
                        round, step, held_steps);
        }
        FreePhysicsBody(body);
    }
}
