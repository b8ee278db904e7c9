// UpdatePhysics: the same motion at any frame rate.
#include "tests/unit/support/physics.h"
#include "tumble/scene.h"

static const float frame_rates[] = {24, 60, 75, 144};

TEST_EACH(a_steady_force_gives_the_same_speed_at_any_frame_rate, 4) {
    int world = world_without_ground(), cube = cube_at(world, VEC3_ZERO), steps = 0;
    for (int frame = 0; frame < 2 * (int)frame_rates[_i]; frame++) {
        ApplyPhysicsForce(cube, 3000, 0, 0, 0);
        steps += UpdatePhysics(world, 1 / frame_rates[_i]);
    }
    ASSERT_NEAR(steps, 119.5, 0.5);
    ASSERT_NEAR(PhysicsBodyVelocityX(cube), 3.0 * steps / 60, 1e-3);
}

TEST_EACH(entities_move_evenly_between_steps, 4) {
    int world = world_without_ground(), entity = CreatePivot(0),
        body = CreatePhysicsBody(world, entity, PHYSICS_DYNAMIC);
    PhysicsBodyVelocity(body, 6, 0, 0);
    UpdatePhysics(world, 0.1f);
    for (int frame = 0; frame < 30; frame++) {
        float before = EntityX(entity, 0);
        UpdatePhysics(world, 1 / frame_rates[_i]);
        ASSERT_NEAR(EntityX(entity, 0) - before, 6 / frame_rates[_i], 1e-3);
        ASSERT(EntityX(entity, 0) == PhysicsBodyDrawX(body) && PhysicsBodyDrawX(body) <= PhysicsBodyX(body));
    }
}

TEST_EACH(a_platform_moved_a_little_each_frame_loses_no_ground, 4) {
    int world = world_without_ground(), entity = CreatePivot(0), crate = cube_at(world, vec3(0, 1, 0));
    PhysicsBodyBox(CreatePhysicsBody(world, entity, PHYSICS_KINEMATIC), 10, 1, 10, 1);
    for (int frame = 0; frame < 2 * (int)frame_rates[_i]; frame++) {
        TranslateEntity(entity, 2 / frame_rates[_i], 0, 0, 0);
        UpdatePhysics(world, 1 / frame_rates[_i]);
    }
    ASSERT_NEAR(EntityX(entity, 0), 4, 1e-3);
    ASSERT_NEAR(PhysicsBodyX(EntityPhysicsBody(entity)), 4, 0.04);
    ASSERT_NEAR(PhysicsBodyVelocityX(crate), 2, 0.02);
}

TEST(events_cover_every_step_once_and_long_pauses_are_cut) {
    int world = world_with_ground();
    cube_at(world, vec3(0, 0.55f, 0));
    cube_at(world, vec3(3, 0.7f, 0));
    ASSERT(UpdatePhysics(world, 10) == 15);
    ASSERT(count_events(world, PHYSICS_CONTACT_BEGIN) == 2);
    ASSERT(UpdatePhysics(world, 0.001f) == 0 && CountPhysicsEvents(world) == 0);
    PhysicsWorldStepRate(world, 120, 2);
    ASSERT(UpdatePhysics(world, 0.1f) == 12);
    ASSERT(GetPhysicsWorldStepRate(world, 1) == 120 && GetPhysicsWorldStepRate(world, 2) == 2);
}

TEST_EACH(steering_an_interpolated_entity_does_not_hold_its_body_back, 4) {
    int world = world_without_ground(), parent = CreatePivot(0),
        entities[] = {CreatePivot(0), CreatePivot(0), CreatePivot(parent)};
    for (int i = 0; i < 3; i++)
        PhysicsBodyAngularVelocity(CreatePhysicsBody(world, entities[i], PHYSICS_DYNAMIC), 0, -1, 0);
    float stride = 1 / frame_rates[_i];
    for (int frame = 1; frame <= (int)frame_rates[_i]; frame++) {
        TranslateEntity(entities[0], stride, 0, 0, 0);
        TurnEntity(entities[0], 0, 30 * stride, 0, 0);
        PositionEntity(entities[1], stride * (float)frame, EntityY(entities[1], 0), EntityZ(entities[1], 0), 0);
        PositionEntity(parent, stride * (float)frame, 0, 0, 0);
        UpdatePhysics(world, stride);
    }
    for (int i = 1; i <= 3; i++)
        ASSERT_VEC3_NEAR(position_of(GetPhysicsBody(world, i)), vec3(1, -5, 0), 0.2);
    ASSERT_NEAR(PhysicsBodyYaw(GetPhysicsBody(world, 1)), 57.3 + 30, 1.1);
}

TEST_EACH(a_2d_body_that_is_aimed_in_every_frame_still_glides, 4) {
    int world = CreatePhysicsWorld2D(50, 0, 0), body = CreatePhysicsBody2D(world, 0, 0, PHYSICS_DYNAMIC);
    PhysicsBodyVelocity(body, 600, 0, 0);
    UpdatePhysics(world, 0.1f);
    for (int frame = 0; frame < 30; frame++) {
        float before = PhysicsBodyDrawX(body), angle = 0.1f * (float)frame;
        PhysicsBodyAngle(body, angle);
        UpdatePhysics(world, 1 / frame_rates[_i]);
        ASSERT_NEAR(PhysicsBodyDrawX(body) - before, 600 / frame_rates[_i], 0.01);
        ASSERT_NEAR(PhysicsBodyDrawAngle(body), angle, 1e-5);
    }
}
