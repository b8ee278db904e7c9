// What sleeps, and what wakes it.
#include "tests/unit/support/physics.h"

static int add_stack(int world, float x, int height) {
    int top = 0;
    for (int i = 0; i < height; i++)
        top = cube_at(world, vec3(x, 0.5f + (float)i, 0));
    return top;
}

TEST(an_island_sleeps_and_wakes_as_one_and_leaves_the_others_alone) {
    int world = world_with_ground(), top = add_stack(world, 0, 4);
    add_stack(world, 5, 3);
    run_for(world, 0.4f);
    ASSERT(CountAwakePhysicsBodies(world) == 7);
    run_for(world, 0.8f);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
    Vec3 before = position_of(top);
    PhysicsBodyAwake(top, 1);
    ASSERT(CountAwakePhysicsBodies(world) == 4);
    run_for(world, 0.2f);
    ASSERT_VEC3_NEAR(position_of(top), before, 1e-3);
    PhysicsBodyAwake(top, 0);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
    PhysicsBodyAllowSleep(top, 0);
    run_for(world, 2);
    ASSERT(CountAwakePhysicsBodies(world) == 4);
}

TEST(a_sleeper_takes_its_share_of_a_hit_in_the_same_step) {
    int world = world_without_ground();
    PhysicsWorldGravity(world, 0, 0, 0);
    int sleeper = cube_at(world, VEC3_ZERO), striker = cube_at(world, vec3(-5, 0, 0));
    PhysicsBodyVelocity(striker, 2, 0, 0);
    run_for(world, 1);
    ASSERT(CountAwakePhysicsBodies(world) == 1);
    run_for(world, 2);
    ASSERT_NEAR(velocity_of(sleeper).x, 1, 0.001);
    ASSERT_NEAR(velocity_of(striker).x, 1, 0.001);
}

TEST(a_body_made_asleep_stays_so_and_knows_what_it_touches) {
    int world = world_with_ground(), cube = cube_at(world, vec3(0, 0.5f, 0));
    PhysicsBodyAwake(cube, 0);
    StepPhysics(world, STEP, 4);
    ASSERT(CountAwakePhysicsBodies(world) == 0 && PhysicsTouch(cube, 0) && position_of(cube).y == 0.5f);
}

TEST(a_slow_drift_and_a_slow_lift_never_sleep) {
    int world = world_without_ground(), drifter = cube_at(world, vec3(0, 10, 0));
    int lift = box_at(world, PHYSICS_KINEMATIC, VEC3_ZERO, vec3(3, 1, 3)), rider = cube_at(world, vec3(0, 1, 0));
    PhysicsBodyGravityScale(drifter, 0);
    PhysicsBodyVelocity(drifter, 0.01f, 0, 0);
    run_for(world, 1);
    ASSERT(CountAwakePhysicsBodies(world) == 1);
    PhysicsBodyVelocity(lift, 0, -0.01f, 0);
    run_for(world, 9);
    ASSERT_NEAR(position_of(drifter).x, 0.1, 1e-4);
    ASSERT_NEAR(position_of(rider).y, 0.91, 1e-3);
}

TEST(a_wall_put_into_a_sleeper_pushes_it_out) {
    int world = world_with_ground(), cube = cube_at(world, vec3(0, 0.5f, 0));
    int wall = box_at(world, PHYSICS_STATIC, vec3(10, 1, 0), vec3(1, 2, 4));
    run_for(world, 1);
    PhysicsBodyPosition(wall, 0.8f, 1, 0);
    for (int i = 0; i < 180; i++) {
        PhysicsBodyPosition(wall, 0.8f, 1, 0);
        StepPhysics(world, STEP, 4);
    }
    ASSERT_NEAR(position_of(cube).x, -0.2, 0.001);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
}

// It tips at 2.86 degrees.
TEST(a_pole_that_is_slowly_starting_to_topple_does_not_sleep) {
    int world = world_with_ground(), pole = box_at(world, PHYSICS_DYNAMIC, vec3(0, 2.0025f, 0), vec3(0.2f, 4, 0.2f));
    PhysicsBodyRotation(pole, 0, 0, 3.2f);
    run_for(world, 8);
    ASSERT_NEAR(position_of(pole).y, 0.1, 0.005);
}
