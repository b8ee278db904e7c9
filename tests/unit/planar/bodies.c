#include "tests/unit/planar/scene.h"

TEST(a_metre_is_as_many_pixels_as_the_world_says) {
    for (int32_t scale = 25; scale <= 100; scale *= 2) {
        int32_t world = CreatePhysicsWorld2D((float)scale, 0, 9.8f), box = scene2d_box(world, 0, 0);
        scene2d_run(world, 60);
        ASSERT(PhysicsPixelsPerMetre(world) == (float)scale);
        ASSERT_NEAR(PhysicsBodyY(box), 4.9 * scale, 0.03 * scale);
        ASSERT_NEAR(PhysicsBodyVelocityY(box), 9.8 * scale, 0.001 * scale);
        ASSERT_NEAR(GetPhysicsBodyMass(box), 10 * 50.0 * 50 / (scale * scale), 1e-4);
    }
}

TEST(static_bodies_stay_kinematic_ones_keep_their_speed_and_dynamic_ones_obey_forces) {
    int32_t world = scene2d_world(10), bodies[3];
    for (int32_t type = 0; type < 3; type++) {
        bodies[type] = scene2d_rect(world, 0, 1000 * (float)type, METRE, METRE, type);
        PhysicsBodyVelocity(bodies[type], 100, 0, 0);
        ApplyPhysicsImpulse(bodies[type], 10, 0, 0, 0);
    }
    scene2d_run(world, 60);
    ASSERT(PhysicsBodyX(bodies[0]) == 0 && PhysicsBodyY(bodies[0]) == 0 && PhysicsBodyVelocityX(bodies[0]) == 0);
    ASSERT_NEAR(PhysicsBodyX(bodies[1]), 100, 0.001);
    ASSERT(PhysicsBodyY(bodies[1]) == 1000);
    ASSERT_NEAR(PhysicsBodyX(bodies[2]), 150, 0.001);
    ASSERT_NEAR(PhysicsBodyY(bodies[2]), 2250, 1.5);
}

TEST_EACH(gravity_has_two_components_and_a_scale_for_each_body, 5) {
    float scale = (float[]){1, 0, 0.5f, 2, -1}[_i];
    int32_t world = scene2d_world(0), box = scene2d_box(world, 0, 0);
    PhysicsWorldGravity(world, -3, 9.8f, 0);
    PhysicsBodyGravityScale(box, scale);
    scene2d_run(world, 60);
    ASSERT_NEAR(PhysicsBodyVelocityX(box), -3 * METRE * scale, 0.05);
    ASSERT_NEAR(PhysicsBodyVelocityY(box), 9.8f * METRE * scale, 0.05);
}

TEST(a_positive_spin_is_clockwise_on_the_screen) {
    int32_t world = scene2d_world(0), box = scene2d_box(world, 0, 0);
    PhysicsBodySpin(box, PhysicsRadians(90));
    scene2d_run(world, 60);
    ASSERT_NEAR(GetPhysicsBodyAngle(box), PI_FLOAT / 2, 1e-3);
    ASSERT_NEAR(PhysicsBodyRoll(box), 90, 0.01);
    ASSERT_NEAR(PhysicsBodyPointY(box, 10, 0, 0), 10, 0.01);
    PhysicsBodyAngle(box, 7);
    ASSERT_NEAR(GetPhysicsBodyAngle(box), 7 - 2 * PI_FLOAT, 1e-5);
}

TEST(a_velocity_of_3_and_4_covers_5_pixels_a_second) {
    int32_t world = scene2d_world(0), box = scene2d_box(world, 0, 0);
    PhysicsBodyVelocity(box, 3, 4, 0);
    scene2d_run(world, 60);
    ASSERT_NEAR(hypotf(PhysicsBodyX(box), PhysicsBodyY(box)), 5, 1e-3);
    ASSERT_NEAR(PhysicsBodyY(box), 4, 1e-3);
}

TEST(linear_and_angular_damping_act_separately) {
    int32_t world = scene2d_world(0), box = scene2d_box(world, 0, 0);
    PhysicsBodyVelocity(box, 100, 0, 0);
    PhysicsBodySpin(box, 4);
    PhysicsBodyDamping(box, 0.5f, 2);
    scene2d_run(world, 60);
    ASSERT_NEAR(PhysicsBodyVelocityX(box), 100 / pow(1 + 0.5 / 60, 60), 0.02);
    ASSERT_NEAR(GetPhysicsBodySpin(box), 4 / pow(1 + 2.0 / 60, 60), 1e-3);
}

TEST(torque_and_angular_impulse_meet_a_flat_bodys_inertia) {
    int32_t world = scene2d_world(0), box = scene2d_box(world, 0, 0), ball = scene2d_ball(world, 500, 0, 2 * METRE);
    ApplyPhysicsAngularImpulse2D(box, 10.0f / 6, 0);
    ApplyPhysicsTorque2D(ball, 60 * 5 * PI_FLOAT, 0);
    scene2d_run(world, 2);
    ASSERT_NEAR(GetPhysicsBodySpin(box), 1, 1e-4);
    ASSERT_NEAR(GetPhysicsBodySpin(ball), 1, 1e-4);
}

TEST_EACH(a_bullet_cannot_pass_a_thin_moving_body, 10) {
    int32_t world = scene2d_world(0), plank = scene2d_rect(world, 1000, 0, 3, 500, PHYSICS_DYNAMIC);
    int32_t bullet = scene2d_ball(world, 23 * (float)_i, 0, 5);
    PhysicsBodyBullet(bullet, 1);
    PhysicsBodyVelocity(bullet, 300 * METRE, 0, 0);
    scene2d_run(world, 10);
    ASSERT(PhysicsBodyX(bullet) < PhysicsBodyX(plank) && PhysicsBodyVelocityX(plank) > 0);
}

TEST_EACH(a_body_sleeps_only_if_it_and_its_world_allow_it, 4) {
    int32_t world = scene2d_world(10), box = scene2d_box(world, 0, -25);
    scene2d_floor(world);
    PhysicsBodyAllowSleep(box, _i & 1);
    PhysicsWorldSleep(world, _i >> 1);
    scene2d_run(world, 90);
    ASSERT(GetPhysicsBodyAwake(box) == (_i != 3));
    scene2d_ball(world, 0, -80, 40);
    scene2d_run(world, 20);
    ASSERT(GetPhysicsBodyAwake(box));
}

TEST_EACH(a_fixed_rotation_keeps_a_tilted_box_from_falling_flat, 2) {
    int32_t world = scene2d_world(10), box = scene2d_box(world, 0, -60);
    scene2d_floor(world);
    PhysicsBodyAngle(box, 0.3f);
    PhysicsBodyFixedRotation(box, _i);
    scene2d_run(world, 120);
    ASSERT(GetPhysicsBodyFixedRotation(box) == _i);
    ASSERT_NEAR(GetPhysicsBodyAngle(box), _i ? 0.3 : 0, 2e-4);
}

TEST(groups_categories_and_masks_decide_what_collides) {
    static const struct {
        int32_t floor_mask, floor_group, category, group;
        bool collides;
    } cases[] = {
        {0, 4, 1, 4, true},    {-1, -4, 1, -4, false}, {-1, -4, 1, -5, true}, {0, 4, 1, 5, false},
        {3, 0, 2, 0, true},    {2, 0, 2, 0, true},     {3, 0, 4, 0, false},   {-1, 0, INT32_MIN, 0, true},
        {-25, 0, 8, 0, false}, {-25, 0, 16, 0, false}, {-25, 0, 4, 0, true},  {-25, 0, 32, 0, true},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int32_t world = scene2d_world(10), box = scene2d_box(world, 0, -25);
        PhysicsBodyFilter(scene2d_floor(world), 1, cases[i].floor_mask, cases[i].floor_group);
        PhysicsBodyFilter(box, cases[i].category, -1, cases[i].group);
        scene2d_run(world, 30);
        ASSERT_THAT((PhysicsBodyY(box) < -24) == cases[i].collides, "case %zu", i);
    }
}

TEST(commands_of_the_other_kind_of_world_name_the_one_to_use) {
    int32_t world = scene2d_world(10), box = scene2d_box(world, 0, 0), solid = CreatePhysicsWorld(0, -10, 0);
    ASSERT_REFUSED(PhysicsBodySphere(box, 10, 1), "PhysicsBodyCircle");
    ASSERT_REFUSED(PhysicsBodyBox(box, 10, 10, 10, 1), "PhysicsBodyRect");
    ASSERT_REFUSED(PhysicsBoxOverlap(world, 0, 0, 0, 1, 1, 1, 0, 0, 0, -1, 0, 0), "PhysicsRectOverlap");
    ASSERT_REFUSED(PhysicsBodyPosition(box, 1, 2, 3), "z must be 0");
    ASSERT_REFUSED(PhysicsBodyRotation(box, 10, 0, 0), "pitch must be 0");
    ASSERT_REFUSED(CreatePhysicsBody2D(solid, 0, 0, PHYSICS_DYNAMIC), "CreatePhysicsBody");
    ASSERT_REFUSED(PhysicsBodyCircle(CreatePhysicsBody(solid, 0, PHYSICS_DYNAMIC), 1, 1), "PhysicsBodySphere");
}

TEST(a_pyramid_stands) {
    enum { BASE = 20 };
    int32_t world = scene2d_world(9.81f), top = 0;
    scene2d_floor(world);
    PhysicsWorldSleep(world, 0);
    for (int32_t row = 0; row < BASE; row++)
        for (int32_t i = 0; i < BASE - row; i++)
            top = scene2d_box(world, METRE * ((float)i + (float)(row - BASE + 1) / 2), -METRE * ((float)row + 0.5f));
    scene2d_run(world, 200);
    ASSERT_NEAR(PhysicsBodyX(top), 0, 1);
    ASSERT_NEAR(PhysicsBodyY(top), -METRE * (BASE - 0.5f), 2.5);
}
