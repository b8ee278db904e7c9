// What keeps calls cheap among many bodies (ledgers, cursors, indexes and kept lists) against the plain answers.
#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"

enum { COUNT = 40, ROUNDS = 600 };

static void remove_at(int *items, int *count, int place) {
    for (--*count; place < *count; place++)
        items[place] = items[place + 1];
}

TEST(a_body_of_many_changed_shapes_weighs_and_moves_as_one_that_is_loaded) {
    TestRandom random = {1};
    int world = world_with_ground(), body = body_at(world, PHYSICS_DYNAMIC, vec3(0, 4, 0));
    for (int round = 0; round < ROUNDS; round++) {
        int count = CountPhysicsShapes(body), choice = count < COUNT ? 0 : test_random_int(&random, 0, 5);
        int shape =
            choice ? GetPhysicsShape(body, test_random_int(&random, 1, count)) : PhysicsBodyBox(body, 1, 1, 1, 20);
        Vec3 at = test_random_vec3(&random, 3);
        if (choice <= 1)
            PhysicsShapeOffset(shape, at.x, at.y, at.z, 50 * at.y, 50 * at.z, 0);
        else if (choice == 2)
            PhysicsShapeDensity(shape, round % 7 ? 40 + 10 * at.x : 1e9f);
        else if (choice == 3)
            PhysicsShapeSensor(shape, at.x > 1);
        else if (choice == 4)
            PhysicsShapeSize(shape, 1 + at.x / 4, 1, 1);
        else
            FreePhysicsShape(shape);
    }
    SavePhysicsWorld(world, scratch_path("world"));
    int other = LoadPhysicsWorld(scratch_path("world")), loaded = GetPhysicsBody(other, 2);
    ASSERT(GetPhysicsBodyMass(loaded) == GetPhysicsBodyMass(body));
    ASSERT(PhysicsBodyInertiaX(loaded) == PhysicsBodyInertiaX(body));
    run_for(world, 2);
    run_for(other, 2);
    ASSERT(vec3_equal(position_of(loaded), position_of(body)));
}

TEST(lists_stay_right_while_they_are_read_and_emptied_in_any_order) {
    TestRandom random = {2};
    int world = world_with_ground(), ground = GetPhysicsBody(world, 1), hub = body_at(world, PHYSICS_STATIC, VEC3_ZERO);
    int bodies[COUNT], joints[COUNT], shapes[COUNT], counts[3] = {COUNT, COUNT, COUNT};
    for (int i = 0; i < COUNT; i++) {
        bodies[i] = cube_at(world, vec3(2 * (float)i, 0.5f, 0));
        joints[i] = CreatePhysicsBallJoint(hub, bodies[i], 2 * (float)i, 0.5f, 0, 1, 0, 0);
        shapes[i] = PhysicsBodySphere(hub, 0.1f, 20);
    }
    PhysicsBodyFilter(hub, 1, 0, 0);
    run_for(world, STEP);
    while (counts[0] > 0) {
        int place = test_random_int(&random, 0, counts[0] - 1);
        place = test_random_int(&random, 0, 2) ? place : 0;
        ASSERT(CountPhysicsContacts(ground) == counts[0] && CountPhysicsJoints(hub) == counts[0]);
        ASSERT(PhysicsContactBody(ground, place + 1) == bodies[place] &&
               PhysicsContactBody(bodies[place], 1) == ground);
        ASSERT(GetPhysicsBody(world, place + 3) == bodies[place] && GetPhysicsJoint(world, place + 1) == joints[place]);
        ASSERT(GetPhysicsJoint(hub, place + 1) == joints[place] && GetPhysicsShape(hub, place + 1) == shapes[place]);
        ASSERT(PhysicsTouchState(ground, bodies[place]) == PHYSICS_ENTER);
        ASSERT(PhysicsTouchState(first_shape(bodies[place]), 0) == PHYSICS_ENTER);
        if (test_random_int(&random, 0, 3) > 0)
            continue;
        place = test_random_int(&random, 0, 1) ? place : counts[0] - 1;
        FreePhysicsBody(bodies[place]);
        FreePhysicsShape(shapes[place]);
        remove_at(bodies, &counts[0], place);
        remove_at(joints, &counts[1], place);
        remove_at(shapes, &counts[2], place);
    }
}

TEST(a_name_finds_its_oldest_bearer_through_any_renaming) {
    static const char *const names[] = {"", "ant", "Bee", "cow"}, *const asked[] = {"", "ANT", "bee", "cow"};
    TestRandom random = {3};
    int world = world_without_ground(), bodies[8], borne[8] = {0};
    for (int i = 0; i < 8; i++)
        bodies[i] = cube_at(world, VEC3_ZERO);
    PhysicsShapeName(first_shape(bodies[0]), "ant");
    for (int round = 0; round < ROUNDS; round++) {
        int renamed = test_random_int(&random, 0, 7);
        borne[renamed] = test_random_int(&random, 0, 3);
        PhysicsBodyName(bodies[renamed], names[borne[renamed]]);
        for (int name = 0; name < 4; name++) {
            int oldest = 0;
            for (int i = 7; i >= 0 && name > 0; i--)
                oldest = borne[i] == name ? bodies[i] : oldest;
            ASSERT(FindPhysicsBody(world, asked[name]) == oldest);
        }
    }
}

TEST(ignored_pairs_hash_alike_in_whatever_order_they_came_and_went) {
    enum { SIDE = 7 };
    TestRandom random = {4};
    int worlds[2] = {world_without_ground(), world_without_ground()}, bodies[2][SIDE];
    bool ignored[SIDE][SIDE] = {0};
    for (int i = 0; i < 2 * SIDE; i++)
        bodies[i / SIDE][i % SIDE] = body_at(worlds[i / SIDE], PHYSICS_STATIC, VEC3_ZERO);
    for (int round = 0; round < ROUNDS; round++) {
        int a = test_random_int(&random, 1, SIDE - 1), b = test_random_int(&random, 0, a - 1);
        ASSERT(GetPhysicsBodyIgnore(bodies[0][b], bodies[0][a]) == ignored[a][b]);
        ignored[a][b] = !ignored[a][b];
        PhysicsBodyIgnore(bodies[0][a], bodies[0][b], ignored[a][b]);
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        if (ignored[i / SIDE][i % SIDE] && i / SIDE != 3 && i % SIDE != 3)
            PhysicsBodyIgnore(bodies[1][i / SIDE], bodies[1][i % SIDE], true);
    FreePhysicsBody(bodies[0][3]);
    FreePhysicsBody(bodies[1][3]);
    const char *hash = test_format("%s", PhysicsWorldHash(worlds[0]));
    ck_assert_str_eq(PhysicsWorldHash(worlds[1]), hash);
}

TEST_EACH(an_explosion_throws_a_ring_from_its_empty_middle, 2) {
    int world = world_without_ground(), ring = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO), count = _i ? COUNT : 2;
    for (int i = 0; i < count; i++) {
        int x = (i % 2 * 2 - 1) * (5 + i / 2);
        PhysicsShapeOffset(PhysicsBodyBox(ring, 1, 1, 1, 20), (float)x, 0, 0, 0, 0, 0);
    }
    PhysicsExplosion(world, 0, -0.5f, 0, 2, 8, -1);
    ASSERT_VEC3_NEAR(velocity_of(ring), vec3(0, 4, 0), 1e-5);
}

static double size_of_log(int world_count) {
    const char *source =
        test_format("For i=1 To %d\nw=CreatePhysicsWorld()\nPhysicsBodySphere CreatePhysicsBody(w,0),1\n"
                    "StepPhysics w\nNext\n",
                    world_count);
    const char *log = scratch_path("worlds.tumble");
    ASSERT(run_basic(source, test_format("--headless --record %s", log)).status == 0);
    size_t size;
    read_whole_file(log, &size);
    return (double)size;
}

TEST(a_log_of_four_times_the_worlds_is_about_four_times_as_long) {
    ASSERT_NEAR(size_of_log(1000) / size_of_log(250), 4, 0.5);
}
