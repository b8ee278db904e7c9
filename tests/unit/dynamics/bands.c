// An island large enough to be solved band by band.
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

// A block of cubes on a rising platform, with joints along one edge and to the world, and a bouncy ball that hits it.
static int make_block(int threads) {
    int world = world_without_ground(), last = 0;
    PhysicsWorldThreads(world, threads);
    PhysicsBodyVelocity(box_at(world, PHYSICS_KINEMATIC, vec3(0, -1, 0), vec3(500, 2, 40)), 0, LIFT_SPEED, 0);
    for (int i = 0; i < LENGTH * WIDTH * HEIGHT; i++) {
        int x = i % LENGTH, z = i / LENGTH % WIDTH, y = i / (LENGTH * WIDTH);
        Vec3 at = {(float)x, 0.5f + (float)y, (float)z};
        int cube = cube_at(world, at);
        PhysicsBodyVelocity(cube, 0, LIFT_SPEED, 0);
        if (i > 0 && i < LENGTH)
            CreatePhysicsBallJoint(last, cube, at.x - 0.5f, at.y, at.z, 1, 0, 0);
        if (i < LENGTH && i % 10 == 0)
            CreatePhysicsSliderJoint(0, cube, at.x, at.y, at.z, 0, 1, 0);
        last = cube;
    }
    int ball = ball_at(world, vec3(40, HEIGHT + 0.15f, 5), 0.2f);
    PhysicsShapeRestitution(first_shape(ball), 0.8f);
    PhysicsBodyVelocity(ball, 0, -3, 0);
    for (int step = 0; step < STEPS; step++)
        StepPhysics(world, STEP, 4);
    return world;
}

TEST(a_sliced_island_holds_its_shape_and_threads_change_no_bit) {
    int world = make_block(1);
    const SolverGroup *group = core_of(world)->host.workspace->islands.groups.items;
    ASSERT_THAT(group_is_sliced(group) && group->has_joints, "%d contacts in %d bands", group->contacts.count,
                group->bands.count);
    for (int i = 0; i < LENGTH * WIDTH * HEIGHT; i++) {
        int x = i % LENGTH, z = i / LENGTH % WIDTH, y = i / (LENGTH * WIDTH);
        Vec3 expected = {(float)x, 0.5f + (float)y + LIFT_SPEED * STEPS * STEP, (float)z};
        ASSERT_VEC3_NEAR(position_of(GetPhysicsBody(world, i + 2)), expected, 0.004);
    }
    ASSERT(velocity_of(GetPhysicsBody(world, LENGTH * WIDTH * HEIGHT + 2)).y > 1.5f);

    int threaded = make_block(3);
    ASSERT(jumbles_match(core_of(world), core_of(threaded)));

    core_of(threaded)->host.simd = SIMD_SCALAR;
    StepPhysics(world, STEP, 3);
    StepPhysics(threaded, STEP, 3);
    ASSERT(jumbles_match(core_of(world), core_of(threaded)));
}
