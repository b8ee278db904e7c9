// Islands large enough to be solved band by band.
#include "commands/physics/world.h"
#include "core/base/handle.h"
#include "core/dynamics/step/workspace.h"
#include "tests/unit/dynamics/jumble.h"
#include "tests/unit/support/physics.h"

enum { LENGTH = 205, WIDTH = 14, HEIGHT = 4, STEPS = 5 };

#define LIFT_SPEED 0.03f

static World *core_of(int world) {
    return ((PhysicsWorld *)handle_find(world).object)->core;
}

// A block of cubes on a rising platform. A busy one has joints along one edge and to the world, and a bouncy ball hits it.
static int make_block(int threads, bool is_busy) {
    int world = world_without_ground(), last = 0;
    PhysicsWorldThreads(world, threads);
    PhysicsBodyVelocity(box_at(world, PHYSICS_KINEMATIC, vec3(0, -1, 0), vec3(500, 2, 40)), 0, LIFT_SPEED, 0);
    for (int i = 0; i < LENGTH * WIDTH * HEIGHT; i++) {
        int x = i % LENGTH, z = i / LENGTH % WIDTH, y = i / (LENGTH * WIDTH);
        Vec3 at = {(float)x, 0.5f + (float)y, (float)z};
        int cube = cube_at(world, at);
        PhysicsBodyVelocity(cube, 0, LIFT_SPEED, 0);
        if (is_busy && i > 0 && i < LENGTH)
            CreatePhysicsBallJoint(last, cube, at.x - 0.5f, at.y, at.z, 1, 0, 0);
        if (is_busy && i < LENGTH && i % 10 == 0)
            CreatePhysicsSliderJoint(0, cube, at.x, at.y, at.z, 0, 1, 0);
        last = cube;
    }
    int ball = ball_at(world, vec3(40, HEIGHT + 0.15f, 5), 0.2f);
    PhysicsBodyMass(ball, is_busy ? 4 : 200); // a heap with a far lighter body is left whole too
    PhysicsShapeRestitution(first_shape(ball), is_busy ? 0.8f : 0);
    PhysicsBodyVelocity(ball, 0, -3, 0);
    for (int step = 0; step < STEPS; step++)
        StepPhysics(world, STEP, 4);
    return world;
}

static void assert_paths_agree(int world, int threaded) {
    ASSERT(jumbles_match(core_of(world), core_of(threaded)));
    core_of(threaded)->host.simd = SIMD_SCALAR;
    StepPhysics(world, STEP, 3);
    StepPhysics(threaded, STEP, 3);
    ASSERT(jumbles_match(core_of(world), core_of(threaded)));
}

// The busy one needs the direct solver, and so is left whole.
TEST_EACH(a_huge_island_holds_its_shape_and_threads_change_no_bit, 2) {
    int world = make_block(1, _i);
    const SolverGroup *group = core_of(world)->host.workspace->islands.groups.items;
    ASSERT_THAT(group_is_sliced(group) == !_i, "%d contacts in %d bands", group->contacts.count, group->bands.count);
    for (int i = 0; i < LENGTH * WIDTH * HEIGHT; i++) {
        int x = i % LENGTH, z = i / LENGTH % WIDTH, y = i / (LENGTH * WIDTH);
        Vec3 expected = {(float)x, 0.5f + (float)y + LIFT_SPEED * STEPS * STEP, (float)z};
        ASSERT_VEC3_NEAR(position_of(GetPhysicsBody(world, i + 2)), expected, 0.004);
    }
    ASSERT_NEAR(velocity_of(GetPhysicsBody(world, LENGTH * WIDTH * HEIGHT + 2)).y, _i ? 2.1 : LIFT_SPEED,
                _i ? 0.4 : 0.05);
    assert_paths_agree(world, make_block(3, _i));
}

enum { NET_LENGTH = 900, NET_WIDTH = 20 };

// It hangs by one long edge.
static int make_net(int threads) {
    int world = world_without_ground();
    PhysicsWorldThreads(world, threads);
    for (int i = 0; i < NET_LENGTH * NET_WIDTH; i++) {
        int x = i / NET_WIDTH, y = i % NET_WIDTH;
        Vec3 at = {(float)x, (float)-y, 0};
        int knot = ball_at(world, at, 0.8f);
        CreatePhysicsBallJoint(y > 0 ? GetPhysicsBody(world, i) : 0, knot, at.x, at.y + 0.5f, 0, 1, 0, 0);
        if (x > 0)
            CreatePhysicsBallJoint(GetPhysicsBody(world, i + 1 - NET_WIDTH), knot, at.x - 0.5f, at.y, 0, 1, 0, 0);
    }
    for (int step = 0; step < STEPS; step++)
        StepPhysics(world, STEP, 4);
    return world;
}

TEST(a_huge_net_holds_its_shape_and_threads_change_no_bit) {
    int world = make_net(1);
    const SolverGroup *group = core_of(world)->host.workspace->islands.groups.items;
    ASSERT(group_is_sliced(group) && group->has_joints);
    for (int i = NET_WIDTH; i <= NET_LENGTH * NET_WIDTH; i += NET_WIDTH)
        ASSERT_NEAR(position_of(GetPhysicsBody(world, i)).y, 1 - NET_WIDTH - 0.025, 0.015);
    assert_paths_agree(world, make_net(3));
}

TEST(a_chain_hangs_however_many_links_it_has) {
    int world = world_without_ground(), link = 0;
    for (int i = 0; i < SMALLEST_SLICED_GROUP + 100; i++) {
        int next = body_at(world, PHYSICS_DYNAMIC, vec3(0, -0.0625f * ((float)i + 0.5f), 0));
        CreatePhysicsBallJoint(link, next, 0, -0.0625f * (float)i, 0, 1, 0, 0);
        link = next;
    }
    StepPhysics(world, STEP, 2);
    ASSERT_NEAR(velocity_of(link).y, 0, 0.1 * 9.81 * STEP);
}
