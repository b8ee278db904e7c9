// Fast bodies, against walls and against things that move.
#include "tests/unit/support/physics.h"

static int weightless_world(void) {
    int world = world_without_ground();
    PhysicsWorldGravity(world, 0, 0, 0);
    return world;
}

static int fire(int world, Vec3 from, float speed) {
    int bullet = ball_at(world, from, 0.05f);
    PhysicsBodyMass(bullet, 1);
    PhysicsBodyBullet(bullet, 1);
    PhysicsBodyVelocity(bullet, speed, 0, 0);
    return bullet;
}

// The plate stands still, comes to meet it, or flees.
TEST_EACH(a_bullet_gives_its_momentum_to_a_thin_moving_plate, 15) {
    int world = weightless_world(), plate = box_at(world, PHYSICS_DYNAMIC, VEC3_ZERO, vec3(0.05f, 2, 2));
    int trial = _i / 3;
    float plate_speed = 60 * (float)(_i % 3 - 1);
    int bullet = fire(world, vec3(-7 - 0.9f * (float)trial, 0, 0), 200);
    PhysicsBodyMass(plate, 9);
    PhysicsBodyVelocity(plate, plate_speed, 0, 0);
    run_for(world, 0.25f);
    ASSERT(position_of(bullet).x < position_of(plate).x);
    ASSERT_NEAR(velocity_of(plate).x, (200 + 9 * plate_speed) / 10, 0.005);
}

TEST(a_bullet_is_batted_by_a_kinematic_paddle_that_would_have_jumped_over_it) {
    int world = weightless_world(), bullet = fire(world, VEC3_ZERO, 0);
    int paddle = box_at(world, PHYSICS_KINEMATIC, vec3(-2.3f, 0, 0), vec3(0.05f, 2, 2));
    PhysicsShapeRestitution(first_shape(paddle), 1);
    PhysicsBodyVelocity(paddle, 30, 0, 0);
    run_for(world, 0.25f);
    ASSERT_NEAR(velocity_of(bullet).x, 60, 0.005);
}

TEST(a_bullet_passes_what_it_is_told_to_ignore) {
    int world = weightless_world(), gun = cube_at(world, vec3(3, 0, 0)), bullet = fire(world, VEC3_ZERO, 300);
    PhysicsBodyIgnore(gun, bullet, 1);
    run_for(world, 0.1f);
    ASSERT_NEAR(position_of(bullet).x, 30, 1e-3);
}

// At up to four diameters a step. The object ball leaves along the line on which the two meet.
TEST_EACH(a_hard_shot_at_pool_makes_its_cut, 12) {
    int world = weightless_world(), cut = _i % 4, power = _i / 4;
    float angle = 0.25f + 0.3f * (float)cut, diameter = 0.057f;
    int cue = ball_at(world, vec3(-0.5f, 0, -diameter * sinf(angle)), diameter),
        object = ball_at(world, VEC3_ZERO, diameter);
    for (int i = 0; i < 2; i++) {
        PhysicsShapeRestitution(first_shape(i ? cue : object), 1);
        PhysicsShapeFriction(first_shape(i ? cue : object), 0);
    }
    float speed = 4 + 5 * (float)power;
    PhysicsBodyVelocity(cue, speed, 0, 0);
    run_for(world, 0.25f);
    ASSERT_VEC3_NEAR(velocity_of(object), vec3_scale(vec3(cosf(angle), 0, sinf(angle)), speed * cosf(angle)), 0.001);
}

TEST_EACH(fast_welded_balls_stop_together_at_a_thin_wall, 5) {
    int world = weightless_world(), links[4];
    box_at(world, PHYSICS_STATIC, VEC3_ZERO, vec3(0.02f, 40, 40));
    for (int i = 0; i < 4; i++) {
        links[i] = ball_at(world, vec3(-3 - 0.2f * (float)_i - 0.1f * (float)i, 0.2f * (float)i, 0), 0.15f);
        PhysicsBodyVelocity(links[i], 60, 0, 0);
        if (i > 0)
            CreatePhysicsWeldJoint(links[i - 1], links[i], PhysicsBodyX(links[i]), PhysicsBodyY(links[i]), 0);
    }
    for (int step = 0; step < 20; step++) {
        run_for(world, STEP);
        ASSERT(PhysicsBodyX(links[0]) < 0 && PhysicsBodyX(links[3]) < 0);
        ASSERT_NEAR(vec3_distance(position_of(links[0]), position_of(links[3])), 3 * sqrt(0.05), 0.02);
    }
}

TEST_EACH(spinning_bodies_of_any_shape_stay_inside_thin_walls, 5) {
    int world = world_without_ground();
    TestRandom random = {(uint64_t)_i + 1};
    for (int i = 0; i < 6; i++) {
        float side = i % 2 ? 3 : -3;
        box_at(world, PHYSICS_STATIC, vec3(i / 2 == 0 ? side : 0, i / 2 == 1 ? side : 0, i / 2 == 2 ? side : 0),
               vec3(i / 2 == 0 ? 0.05f : 7, i / 2 == 1 ? 0.05f : 7, i / 2 == 2 ? 0.05f : 7));
    }
    int body = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO);
    int shape = _i == 0   ? PhysicsBodyBox(body, 1, 0.1f, 0.3f, 1000)
                : _i == 1 ? PhysicsBodyCapsule(body, 0.1f, 1, 1000)
                : _i == 2 ? PhysicsBodyCylinder(body, 0.5f, 0.1f, 1000)
                : _i == 3 ? PhysicsBodyCone(body, 0.3f, 0.5f, 1000)
                          : PhysicsBodySphere(body, 0.1f, 1000);
    PhysicsShapeRestitution(shape, 0.5f);
    for (int throw = 0; throw < 40; throw ++) {
        Vec3 velocity = test_random_vec3(&random, 150), spin = test_random_vec3(&random, 40);
        PhysicsBodyVelocity(body, velocity.x, velocity.y, velocity.z);
        PhysicsBodyAngularVelocity(body, spin.x, spin.y, spin.z);
        run_for(world, 0.25f);
        float middle = PhysicsBodyCenterOfMassY(body);
        Vec3 at = vec3_abs(vec3(PhysicsBodyPointX(body, 0, middle, 0), PhysicsBodyPointY(body, 0, middle, 0),
                                PhysicsBodyPointZ(body, 0, middle, 0)));
        ASSERT_THAT(at.x < 3 && at.y < 3 && at.z < 3, "it got out in throw %d", throw);
    }
}

// A box 6 m across, of two triangles a side.
static void add_mesh_room(int world) {
    static const int quads[6][4] = {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}};
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < 8; i++)
        AddPhysicsVertex(geometry, i & 1 ? 3 : -3, i & 2 ? 3 : -3, i & 4 ? 3 : -3, 0);
    for (int i = 0; i < 12; i++)
        AddPhysicsTriangle(geometry, quads[i / 2][0], quads[i / 2][1 + i % 2], quads[i / 2][2 + i % 2]);
    PhysicsBodyMesh(body_at(world, PHYSICS_STATIC, VEC3_ZERO), geometry, 1000);
}

// A spinning end can pierce a wall that has no thickness, and the rest must not follow it.
TEST_EACH(a_spinning_needle_or_card_stays_inside_a_mesh, 4) {
    int world = world_without_ground(), body = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO);
    add_mesh_room(world);
    float size = _i % 2 ? 1 : 0.2f;
    int shape = _i < 2 ? PhysicsBodyCapsule(body, 0.08f * size, size, 1000)
                       : PhysicsBodyBox(body, size, 0.05f * size, 0.6f * size, 1000);
    PhysicsShapeRestitution(shape, 0.4f);
    TestRandom random = {(uint64_t)_i + 1};
    for (int i = 0; i < 200; i++) {
        Vec3 velocity = test_random_vec3(&random, i % 2 ? 400 : 50), spin = test_random_vec3(&random, 60);
        PhysicsBodyVelocity(body, velocity.x, velocity.y, velocity.z);
        PhysicsBodyAngularVelocity(body, spin.x, spin.y, spin.z);
        run_for(world, 0.25f);
        Vec3 at = vec3_abs(position_of(body));
        ASSERT_THAT(at.x < 3 && at.y < 3 && at.z < 3, "it got out in throw %d", i);
    }
}
