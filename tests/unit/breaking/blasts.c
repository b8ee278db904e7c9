// Blasts and glue.
#include "tests/unit/softs/samples.h"
#include "tests/unit/support/program.h"

TEST_EACH(a_blast_pushes_by_the_area_that_faces_it, 8) {
    static const float sizes[] = {0.05f, 0.5f, 2, 1};
    bool is_2d = _i >= 4, is_ball = _i % 4 == 3;
    PhysicsErrorMode(0);
    float size = sizes[_i % 4];
    int world = is_2d ? CreatePhysicsWorld2D(1, 0, 0) : CreatePhysicsWorld(0, 0, 0),
        body = body_at(world, PHYSICS_DYNAMIC, vec3(20, 0, 0));
    if (is_ball)
        (is_2d ? PhysicsBodyCircle : PhysicsBodySphere)(body, size, 100);
    else if (is_2d)
        PhysicsBodyRect(body, 0.1f, size, 100);
    else
        PhysicsBodyBox(body, 0.1f, size, size, 100);
    PhysicsBlast(world, 0, 0, 0, 80, 30, -1);
    float area = is_2d ? size : size * size * (is_ball ? PI_FLOAT / 4 : 1);
    ASSERT_NEAR(velocity_of(body).x * GetPhysicsBodyMass(body) / (15 * area), 1, is_ball ? 0.07 : 0.01);
    ASSERT_NEAR(vec3_length(spin_of(body)) * size / velocity_of(body).x, 0, 1e-3);
}

TEST(a_blast_spins_what_it_hits_off_centre_and_walls_shield) {
    int world = world_without_ground(), plank = box_at(world, PHYSICS_DYNAMIC, vec3(1, 1.5f, 0), vec3(0.1f, 4, 0.5f));
    int hidden = cube_at(world, vec3(-3, 0, 0)), far = cube_at(world, vec3(0, -6, 0));
    int seen = hammock_at(world, vec3(0, -2, 0), 1, 6), sheltered = hammock_at(world, vec3(-3, 1, 0), 1, 6);
    box_at(world, PHYSICS_STATIC, vec3(-1, 0, 0), vec3(0.1f, 4, 4));
    PhysicsBlast(world, 0, 0, 0, 10, 5, -1);
    ASSERT(velocity_of(plank).x > 0 && spin_of(plank).z > 0.3f * velocity_of(plank).x);
    ASSERT(PhysicsBodySpeed(hidden) == 0 && PhysicsBodySpeed(far) == 0 && PhysicsSoftVelocityY(sheltered) == 0);
    ASSERT_NEAR(PhysicsSoftVelocityY(seen), -2.85, 0.1);
    PhysicsExplosion(world, -3, 0, 0, 6, 3, -1);
    ASSERT_NEAR(PhysicsSoftVelocityY(sheltered), 1.7, 0.15);
}

TEST_EACH(a_glued_wall_stands_and_breaks_where_it_is_hit, 2) {
    int world = world_with_ground(), columns = _i ? 15 : 11, rows = 5, bricks[15][5], middle = columns / 2;
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        bricks[column][row] =
            box_at(world, PHYSICS_DYNAMIC, vec3(0.5f * (float)(column - middle), 0.25f + 0.5f * (float)row, 0),
                   vec3(0.5f, 0.5f, 0.2f));
    }
    int welds = GluePhysicsBodies(world, 20000, 40000, -1);
    ASSERT(welds >= 2 * columns * rows - rows && CountPhysicsJoints(world) == welds &&
           GluePhysicsBodies(world, 1, 1, -1) == 0);
    run_for(world, 1);
    ck_assert_int_eq(CountPhysicsJoints(world), welds);
    int ball = ball_at(world, vec3(0, 1.8f, -1), 0.45f);
    PhysicsBodyMass(ball, 150);
    PhysicsBodyVelocity(ball, 0, 0, 25);
    run_for(world, 0.6f);
    ASSERT_THAT(PhysicsBodyZ(bricks[middle][3]) > 2 && CountPhysicsJoints(world) > welds - 20,
                "the brick went %g, and %d of %d welds are left", (double)PhysicsBodyZ(bricks[middle][3]),
                CountPhysicsJoints(world), welds);
    for (int row = 0; row < rows; row++)
        ASSERT_NEAR(fabsf(PhysicsBodyZ(bricks[0][row])) + fabsf(PhysicsBodyZ(bricks[columns - 1][row])), 0, 0.05);
}

TEST_EACH(a_ball_makes_a_hole_in_a_wall_of_any_bricks_and_leaves_the_rest_glued, 12) {
    enum { COLUMNS = 13, ROWS = 6 };
    TestRandom random = {(uint64_t)_i};
    float size = test_random_float(&random, 0.25f, 0.8f), mass = size * test_random_float(&random, 5, 100);
    float force = 10 * mass * test_random_float(&random, 25, 50);
    int world = world_with_ground(), bricks[COLUMNS * ROWS];
    Vec3 places[COLUMNS * ROWS], aim = vec3(size * test_random_float(&random, -1, 1), 2.1f * size, 0);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int row = i / COLUMNS;
        places[i] =
            vec3_scale(vec3((float)(i % COLUMNS - 6) + 0.5f * (float)(row % 2), 0.25f + 0.5f * (float)row, 0), size);
        bricks[i] = box_at(world, PHYSICS_DYNAMIC, places[i], vec3(size, size / 2, 0.45f * size));
        PhysicsBodyMass(bricks[i], mass);
    }
    int welds = GluePhysicsBodies(world, force, force * size / (float)(1 << _i % 3), -1);
    int ball = ball_at(world, vec3(aim.x, aim.y, -size), size);
    PhysicsBodyMass(ball, mass * test_random_float(&random, 10, 20));
    PhysicsBodyVelocity(ball, 0, 0, test_random_float(&random, 18, 25));
    run_for(world, 0.4f);
    ASSERT(PhysicsBodyZ(ball) > 2 * size);
    ASSERT_THAT(CountPhysicsJoints(world) > 0.7 * welds, "%d of %d welds are left", CountPhysicsJoints(world), welds);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        if (vec3_distance(places[i], aim) < 0.4f * size)
            ASSERT(PhysicsBodyZ(bricks[i]) > size);
        if (fabsf(places[i].x - aim.x) > 3 * size)
            ASSERT_NEAR(vec3_distance(position_of(bricks[i]), places[i]) / size, 0, 0.15);
    }
}

TEST_EACH(glue_holds_for_good_up_to_its_force_and_soon_lets_go_beyond_it, 2) {
    int world = world_without_ground(), brick = cube_at(world, VEC3_ZERO);
    box_at(world, PHYSICS_STATIC, vec3(0, 1, 0), vec3(4, 1, 4));
    ck_assert_int_eq(GluePhysicsBodies(world, GetPhysicsBodyMass(brick) * 10 * (_i ? 0.9f : 1.1f), 0, -1), 1);
    run_for(world, 1);
    ASSERT(CountPhysicsJoints(world) == !_i && (PhysicsBodyY(brick) > -0.002f) == !_i);
}

// Each pane is 10 kg and shows a square metre, at half the radius.
TEST_EACH(a_blast_shatters_the_fragile_bodies_that_it_would_throw_fast_enough, 4) {
    int world = world_without_ground(), panes[3];
    const Vec3 places[] = {{10, 0, 0}, {0, 10, 0}, {-10, 0, 0}};
    for (int i = 0; i < 3; i++) {
        panes[i] = body_at(world, i == 1 ? PHYSICS_STATIC : PHYSICS_DYNAMIC, places[i]);
        PhysicsBodyBox(panes[i], i == 1 ? 1 : 0.02f, i == 1 ? 0.02f : 1, 1, 500);
        PhysicsBodyFragile(panes[i], 5, 8);
    }
    box_at(world, PHYSICS_STATIC, vec3(-5, 0, 0), vec3(0.1f, 4, 4));
    bool is_explosion = _i >= 2, is_hard = _i % 2;
    (is_explosion ? PhysicsExplosion : PhysicsBlast)(world, 0, 0, 0, 40,
                                                     (is_hard ? 11.0f : 9.0f) * (is_explosion ? 1 : 10), -1);
    int broken = is_hard ? 2 + is_explosion : 0;
    ASSERT(PhysicsExists(panes[0]) == !is_hard && PhysicsExists(panes[1]) == !is_hard &&
           PhysicsExists(panes[2]) == (broken < 3));
    ck_assert_int_eq(CountPhysicsPieces(world), 8 * broken);
    for (int i = 1; i <= 8 * broken; i++)
        ASSERT_NEAR(PhysicsBodySpeed(PhysicsPiece(world, i)), 5.5, 2.5);
    SavePhysicsWorld(world, scratch_path("blasted.world"));
    int loaded = LoadPhysicsWorld(scratch_path("blasted.world"));
    StepPhysics(world, STEP, 4);
    StepPhysics(loaded, STEP, 4);
    ASSERT(count_events(world, PHYSICS_SHATTER) == broken && count_events(loaded, PHYSICS_SHATTER) == broken);
    ASSERT(!is_hard || (PhysicsEventBodyA(world, 1) == panes[0] && PhysicsEventBodyB(world, 1) == 0));
}
