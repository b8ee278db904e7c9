// What makes calls quick on a body with many shapes, joints or contacts must not change their answers.
#include "tests/unit/support/physics.h"

static int add_item(int hub, int world, bool is_joint) {
    return is_joint ? CreatePhysicsBallJoint(hub, body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO), 0, 0, 0, 1, 0, 0)
                    : PhysicsBodySphere(hub, 1, 20);
}

// A plain array is kept beside the list. An item is freed now just after it was read, and now after another was.
TEST_EACH(a_list_is_read_rightly_in_any_order_as_it_changes, 2) {
    enum { MOST = 400 };
    TestRandom random = {(uint64_t)_i};
    int world = world_without_ground(), hub = body_at(world, PHYSICS_STATIC, VEC3_ZERO), items[MOST], count = 0;
    for (int round = 0; round < 600; round++) {
        while (count < MOST && (count < 200 || test_random_int(&random, 0, 1)))
            items[count++] = add_item(hub, world, _i);
        int place = 0;
        for (int reads = 0; reads < 8; reads++) {
            place = test_random_int(&random, 0, count - 1);
            ck_assert_int_eq((_i ? GetPhysicsJoint : GetPhysicsShape)(hub, place + 1), items[place]);
        }
        place = round % 3 ? place : test_random_int(&random, 0, count - 1);
        (_i ? FreePhysicsJoint : FreePhysicsShape)(items[place]);
        memmove(items + place, items + place + 1, (size_t)(--count - place) * sizeof *items);
    }
}

// The program is told of a lost contact by the next step, however many it has taken away.
TEST(touch_states_wait_for_the_step_after_many_contacts_are_lost) {
    enum { COUNT = 200 };
    int world = world_with_ground(), ground = GetPhysicsBody(world, 1), cubes[COUNT];
    for (int i = 0; i < COUNT; i++)
        cubes[i] = cube_at(world, vec3((float)(2 * (i % 20)), 0.5f, (float)(i - i % 20) / 10));
    run_for(world, 3 * STEP);
    int staying = PhysicsTouchState(ground, cubes[0]), snapshot = CreatePhysicsSnapshot(world);
    ASSERT(staying != 0);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = pass; i < COUNT - 2; i += 2) {
            PhysicsBodyIgnore(ground, cubes[i], true);
            ck_assert_int_eq(PhysicsTouchState(ground, cubes[i]), staying);
            ck_assert_int_eq(PhysicsTouchState(first_shape(cubes[i]), ground), staying);
            ck_assert_int_eq(PhysicsTouchState(cubes[i], 0), staying);
            ASSERT(i == pass || PhysicsTouchState(cubes[i], cubes[pass]) == 0);
        }
        RestorePhysicsSnapshot(world, snapshot);
    }
    FreePhysicsSnapshot(snapshot);
}

TEST_EACH(an_explosion_finds_a_body_by_its_centre_and_any_of_its_shapes_by_the_mask, 2) {
    int world = world_without_ground(), ship = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO);
    PhysicsBodyCenterOfMass(ship, 0, 0, 0);
    PhysicsShapeOffset(PhysicsBodyBox(ship, 1, 1, 1, 20), 9, 0, 0, 0, 0, 0);
    int far_end = PhysicsBodyBox(ship, 1, 1, 1, 20);
    PhysicsShapeOffset(far_end, -500, 0, 0, 0, 0, 0);
    PhysicsShapeFilter(far_end, 2, -1, 0);
    PhysicsExplosion(world, 0, -1, 0, 4, 10, _i ? 2 : 4);
    ASSERT_NEAR(velocity_of(ship).y, _i ? 5 : 0, 1e-4);
}
