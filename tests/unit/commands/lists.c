// Lists stay oldest first, whatever is freed and however they are read.
#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"

enum { COUNT = 40 };

static int add(int kind, int world, int owner) {
    return kind == 0   ? CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC)
           : kind == 1 ? PhysicsBodySphere(owner, 1, 1)
                       : CreatePhysicsWeldJoint(0, owner, 0, 0, 0);
}

// The world's first body owns the shapes and joints.
static int item_at(int kind, int world, int place) {
    return kind == 0   ? GetPhysicsBody(world, place + 2)
           : kind == 1 ? GetPhysicsShape(GetPhysicsBody(world, 1), place + 1)
                       : GetPhysicsJoint(world, place + 1);
}

TEST_EACH(bodies_shapes_and_joints_keep_their_order, 3) {
    TestRandom random = {1};
    int world = world_without_ground(), items[COUNT];
    CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);
    for (int i = 0; i < COUNT; i++)
        items[i] = add(_i, world, GetPhysicsBody(world, 1));
    for (int round = 0; round < 200; round++) {
        if (round == 100) {
            SavePhysicsWorld(world, scratch_path("world"));
            world = LoadPhysicsWorld(scratch_path("world"));
            for (int i = 0; i < COUNT; i++)
                items[i] = item_at(_i, world, i);
        }
        int place = test_random_int(&random, 0, COUNT - 1);
        (_i == 0 ? FreePhysicsBody : _i == 1 ? FreePhysicsShape : FreePhysicsJoint)(items[place]);
        for (; place < COUNT - 1; place++)
            items[place] = items[place + 1];
        items[COUNT - 1] = add(_i, world, GetPhysicsBody(world, 1));
        for (int i = 0; i < COUNT; i++) {
            place = round % 2 ? i : test_random_int(&random, 0, COUNT - 1);
            ASSERT(item_at(_i, world, place) == items[place]);
        }
    }
}
