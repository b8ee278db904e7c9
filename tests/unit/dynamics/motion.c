// Free bodies against the laws of motion.
#include "core/base/rotation.h"
#include "tests/unit/support/physics.h"

static int weightless_world(void) {
    int world = world_without_ground();
    PhysicsWorldGravity(world, 0, 0, 0);
    return world;
}

static Quat rotation_of(int body) {
    return (Quat){PhysicsBodyQuatX(body), PhysicsBodyQuatY(body), PhysicsBodyQuatZ(body), PhysicsBodyQuatW(body)};
}

TEST(a_body_falls_half_g_t_squared) {
    int world = world_without_ground(), cube = cube_at(world, VEC3_ZERO);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(position_of(cube), vec3(0, -20, 0), 0.05);
    ASSERT_VEC3_NEAR(velocity_of(cube), vec3(0, -20, 0), 1e-3);
}

TEST_EACH(damping_divides_the_speed_in_each_step, 3) {
    int world = weightless_world(), cube = cube_at(world, VEC3_ZERO), substeps[] = {1, 4, 6};
    PhysicsBodyDamping(cube, 3, 0.5f);
    PhysicsBodyVelocity(cube, 10, 0, 0);
    PhysicsBodyAngularVelocity(cube, 0, 4, 0);
    for (int i = 0; i < 30; i++)
        StepPhysics(world, STEP, substeps[_i]);
    ASSERT_NEAR(velocity_of(cube).x, 10 / pow(1 + 3.0 / 60, 30), 1e-4);
    ASSERT_NEAR(spin_of(cube).y, 4 / pow(1 + 0.5 / 60, 30), 1e-4);
}

TEST(a_speed_limit_holds_for_the_speed_and_the_distance) {
    int world = world_without_ground(), cube = cube_at(world, VEC3_ZERO);
    PhysicsBodyMaxSpeed(cube, 2, 1);
    ApplyPhysicsImpulse(cube, 0, -1e6f, 0, 0);
    ApplyPhysicsAngularImpulse(cube, 0, 1e6f, 0, 0);
    run_for(world, 1);
    ASSERT_NEAR(position_of(cube).y, -2, 1e-3);
    ASSERT_NEAR(velocity_of(cube).y, -2, 1e-4);
    ASSERT_NEAR(quat_to_rotation_vector(rotation_of(cube)).y, 1, 1e-3);
}

TEST(a_fast_spin_turns_through_the_right_angle) {
    int world = weightless_world(), ball = ball_at(world, VEC3_ZERO, 1);
    PhysicsBodyAngularVelocity(ball, 0, 0, 100);
    run_for(world, 1);
    ASSERT_NEAR(quat_to_rotation_vector(rotation_of(ball)).z, 100 - 32 * PI_DOUBLE, 0.001);
}

// A box of 1 by 2 by 4 has moments in the ratio 20 : 17 : 5, and a spin about the middle one is unstable.
TEST(a_tumbling_box_flips_and_keeps_its_momentum_and_energy) {
    int world = weightless_world(), box = box_at(world, PHYSICS_DYNAMIC, VEC3_ZERO, vec3(1, 2, 4));
    Vec3 moments = {20, 17, 5}, start = {0.05f, 5, 0.05f};
    PhysicsBodyAngularVelocity(box, start.x, start.y, start.z);
    float lowest = 1;
    for (int i = 0; i < 600; i++) {
        StepPhysics(world, STEP, 4);
        Quat rotation = rotation_of(box);
        Vec3 momentum = quat_rotate(rotation, vec3_mul(moments, quat_unrotate(rotation, spin_of(box))));
        ASSERT_VEC3_NEAR(momentum, vec3_mul(moments, start), 0.015 * 85);
        ASSERT_NEAR(vec3_dot(momentum, spin_of(box)), vec3_dot(vec3_mul(moments, start), start), 0.001 * 425);
        lowest = min_float(lowest, quat_rotate(rotation, vec3(0, 1, 0)).y);
    }
    ASSERT(lowest < -0.99f);
}

// Two 1000 kg cubes at opposite corners: the principal axes are askew, and the product of inertia is -2000.
TEST(a_compound_answers_an_impulse_by_its_whole_inertia) {
    int world = weightless_world(), body = cube_at(world, VEC3_ZERO);
    PhysicsShapeOffset(PhysicsBodyBox(body, 1, 1, 1, 1000), 2, 2, 0, 0, 0, 0);
    ASSERT_NEAR(PhysicsBodyCenterOfMassX(body), 1, 1e-6);
    ApplyPhysicsAngularImpulse(body, 1000, 0, 1000, 0);
    float own = 2000.0f / 6, diagonal = own + 2000, determinant = diagonal * diagonal - 2000 * 2000;
    ASSERT_VEC3_NEAR(spin_of(body), vec3(1000 * diagonal / determinant, 1000 * 2000 / determinant, 1000 / (own + 4000)),
                     1e-4);
    ApplyPhysicsImpulse(body, 0, 0, 2000, 0);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(
        vec3(PhysicsBodyPointX(body, 1, 1, 0), PhysicsBodyPointY(body, 1, 1, 0), PhysicsBodyPointZ(body, 1, 1, 0)),
        vec3(1, 1, 1), 1e-4);
}

// About the free axis, a tilted rod has the moment of its shadow across that axis, not its own least one.
TEST(a_body_with_locked_axes_turns_by_its_moment_about_the_free_one) {
    int world = weightless_world(), rod = box_at(world, PHYSICS_DYNAMIC, VEC3_ZERO, vec3(0.1f, 2, 0.1f));
    PhysicsBodyRotation(rod, 0, 0, 45);
    PhysicsBodyLockRotation(rod, 1, 0, 1);
    ApplyPhysicsAngularImpulse(rod, 3, 1, 2, 0);
    float moment = 20 * (0.02f + 4.01f) / 12 / 2;
    ASSERT_VEC3_NEAR(spin_of(rod), vec3(0, 1 / moment, 0), 1e-4);
}

TEST(locks_hold_through_a_collision) {
    int world = world_with_ground(), cube = cube_at(world, vec3(0, 0.5f, 0)),
        ball = ball_at(world, vec3(-3, 0.6f, -2.7f), 1);
    PhysicsBodyLockPosition(cube, 0, 0, 1);
    PhysicsBodyLockRotation(cube, 1, 1, 1);
    PhysicsBodyVelocity(ball, 10, 0, 10);
    run_for(world, 2);
    ASSERT(position_of(cube).x > 0.2f && position_of(cube).z == 0 && PhysicsBodyQuatW(cube) == 1);
}

static const float frame_rates[] = {24, 60, 75, 144, 1000};

TEST_EACH(forces_and_targets_give_the_same_motion_at_any_frame_rate, 5) {
    int world = weightless_world(), cube = cube_at(world, VEC3_ZERO), steps = 0;
    int platform = box_at(world, PHYSICS_KINEMATIC, vec3(0, 5, 0), vec3(1, 1, 1));
    float rate = frame_rates[_i];
    for (int frame = 1; frame <= (int)rate; frame++) {
        ApplyPhysicsForce(cube, 2000, 0, 0, 0);
        PhysicsBodyMoveTo(platform, 3 * (float)frame / rate, 5, 0);
        steps += UpdatePhysics(world, 1 / rate);
        ASSERT_NEAR(velocity_of(cube).x, 2 * steps / 60.0, 1e-4);
        ASSERT_NEAR(position_of(platform).x, 3 * steps / 60.0, 1e-4);
        if (steps > 0) {
            ASSERT_NEAR(velocity_of(platform).x, 3, 2e-3);
            ASSERT_NEAR(PhysicsBodyDrawX(platform), 3 * ((float)frame / rate - STEP), 1e-3);
        }
    }
    ASSERT(steps == 60);
}

TEST(a_kinematic_body_arrives_exactly_and_then_takes_up_its_own_velocity) {
    int world = world_without_ground(), body = box_at(world, PHYSICS_KINEMATIC, VEC3_ZERO, vec3(1, 1, 1));
    PhysicsShapeOffset(first_shape(body), 2, 0, 0, 0, 0, 0);
    PhysicsBodyTurnTo(body, 0, 40, 0);
    StepPhysics(world, STEP, 4);
    ASSERT_VEC3_NEAR(position_of(body), VEC3_ZERO, 1e-5);
    ASSERT_NEAR(PhysicsBodyYaw(body), 40, 1e-4);
    run_for(world, 0.1f);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
    PhysicsBodyVelocity(body, 0, 1, 0);
    PhysicsBodyMoveTo(body, 0.7f, 0, 0);
    StepPhysics(world, STEP, 4);
    ASSERT(position_of(body).x == 0.7f);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(position_of(body), vec3(0.7f, 1, 0), 1e-4);
    ASSERT_NEAR(PhysicsBodyYaw(body), 40, 1e-4);
}
