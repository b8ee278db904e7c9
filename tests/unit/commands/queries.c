#include "tests/unit/support/physics.h"
#include "tumble/scene.h"

// Unit cubes at x = 2, 4 and 6, of each type of body.
static int row_of_cubes(void) {
    int world = world_without_ground();
    for (int type = 0; type < 3; type++)
        box_at(world, type, vec3(2 + 2 * (float)type, 0, 0), vec3(1, 1, 1));
    return world;
}

TEST(rays_heed_their_mask_flags_and_ignored_body) {
    int world = row_of_cubes(), first = GetPhysicsBody(world, 1), second = GetPhysicsBody(world, 2);
    ASSERT(PhysicsRayCast(world, 0, 0, 0, 10, 0, 0, -1, 0, 0) == 1 && PhysicsHitShape(world, 1) == first_shape(first));
    ASSERT(PhysicsHitNX(world, 1) == -1 && PhysicsHitEntity(world, 1) == 0);
    ASSERT(PhysicsRayCast(world, 10, 0, 0, -10, 0, 0, -1, 0, PHYSICS_ALL) == 3);
    for (int i = 1; i <= 3; i++)
        ASSERT_NEAR(PhysicsHitDistance(world, i), 1.5 + 2 * i, 1e-5);
    ASSERT(PhysicsRayCast(world, 2, 0, 0, 10, 0, 0, -1, 0, 0) && PhysicsHitBody(world, 1) == second);
    ASSERT(PhysicsRayCast(world, 0, 0, 0, 10, 0, 0, -1, first, 0) && PhysicsHitBody(world, 1) == second);
    ASSERT(PhysicsBodyRayCast(second, -10, 0, 0, -1, 0) && PhysicsHitBody(world, 1) == first);
    PhysicsShapeSensor(first_shape(first), 1);
    PhysicsBodyLayer(second, 2);
    ASSERT(PhysicsRayCast(world, 0, 0, 0, 10, 0, 0, 1, 0, PHYSICS_ALL) == 1);
    ASSERT(PhysicsRayCast(world, 0, 0, 0, 10, 0, 0, 1, 0, PHYSICS_ALL | PHYSICS_SENSORS) == 2);
    ASSERT(PhysicsRayCast(world, 0, 0, 0, 0, 0, 0, -1, 0, 0) == 0);
    ASSERT_REFUSED(PhysicsHitX(world, 1), "the list is empty");
}

TEST(shape_casts_stop_where_the_shape_touches) {
    int world = row_of_cubes();
    ASSERT(PhysicsSphereCast(world, 0, 0, 0, 10, 0, 0, 1, -1, 0, 0));
    ASSERT_NEAR(PhysicsHitDistance(world, 1), 1, 0.002);
    ASSERT_NEAR(PhysicsHitX(world, 1), 1.5, 0.002);
    ASSERT(PhysicsBoxCast(world, 0, 0, 0, 10, 0, 0, 1, 1, 1, 0, 45, 0, -1, 0, PHYSICS_ALL) == 3);
    ASSERT_NEAR(PhysicsHitDistance(world, 1), 1.5 - sqrt(0.5), 0.002);
    ASSERT(PhysicsCapsuleCast(world, 0, 0, 0, 10, 0, 0, 0.2f, 2, 0, 0, 90, -1, 0, 0));
    ASSERT_NEAR(PhysicsHitDistance(world, 1), 0.5, 0.002);
}

TEST(overlaps_are_nearest_first_and_survive_casts) {
    int world = row_of_cubes();
    ASSERT(PhysicsSphereOverlap(world, 5.2f, 0, 0, 2, -1, 0, 0) == 2);
    PhysicsRayCast(world, 0, 0, 0, 10, 0, 0, -1, 0, 0);
    ASSERT(PhysicsOverlapBody(world, 1) == GetPhysicsBody(world, 3) &&
           PhysicsOverlapBody(world, 2) == GetPhysicsBody(world, 2));
    ASSERT(PhysicsBoxOverlap(world, 4, 0, 0, 0.1f, 0.1f, 4, 0, 90, 0, -1, 0, 0) == 3);
    ASSERT(PhysicsCapsuleOverlap(world, 3, 0, 0, 0.9f, 4, 0, 0, 0, -1, 0, 0) == 0);
}

TEST(queries_see_changes_at_once) {
    int world = row_of_cubes(), cube = GetPhysicsBody(world, 3);
    PhysicsBodyPosition(cube, 0, 50, 0);
    ASSERT(PhysicsRayCast(world, 0, 0, 0, 0, 100, 0, -1, 0, 0) == 1);
    PhysicsShapeSize(first_shape(cube), 1, 20, 1);
    ASSERT(PhysicsRayCast(world, 0, 0, 0, 0, 41, 0, -1, 0, 0) == 1);
    PhysicsBodyEnabled(cube, 0);
    ASSERT(PhysicsRayCast(world, 0, 0, 0, 0, 100, 0, -1, 0, 0) == 0);
}

TEST(a_ray_can_be_in_its_parents_space) {
    int world = row_of_cubes(), parent = CreatePivot(0);
    ScaleEntity(parent, 2, 2, 2, 0);
    RotateEntity(parent, 0, -90, 0, 0); // its +Z is the world's +X
    int body = CreatePhysicsBody(world, CreatePivot(parent), PHYSICS_KINEMATIC);
    ASSERT(PhysicsRayCast(world, 0, 0, 0.25f, 0, 0, 1, -1, body, PHYSICS_PARENT_SPACE));
    ASSERT_NEAR(PhysicsHitZ(world, 1), 0.75, 1e-5);
    ASSERT_NEAR(PhysicsHitNZ(world, 1), -1, 1e-5);
    ASSERT_NEAR(PhysicsHitDistance(world, 1), 0.5, 1e-5);
}

TEST(rays_into_a_moving_heap_agree_with_arithmetic) {
    enum { BALL_COUNT = 150 };
    int world = world_without_ground();
    TestRandom random = {9};
    for (int i = 0; i < BALL_COUNT; i++) {
        Vec3 velocity = test_random_vec3(&random, 10);
        PhysicsBodyVelocity(ball_at(world, test_random_vec3(&random, 8), 1), velocity.x, velocity.y + 2, velocity.z);
    }
    run_for(world, 0.3f);
    for (int ray = 0; ray < 200; ray++) {
        Vec3 from = vec3_scale(vec3_normalize(test_random_vec3(&random, 1)), 30),
             way = vec3_normalize(vec3_negate(from));
        float nearest = 60;
        for (int i = 1; i <= BALL_COUNT; i++) {
            Vec3 center = vec3_sub(position_of(GetPhysicsBody(world, i)), from);
            float depth_squared = 0.25f - vec3_length_squared(vec3_cross(center, way));
            if (depth_squared > 0)
                nearest = min_float(nearest, vec3_dot(center, way) - sqrtf(depth_squared));
        }
        int hits = PhysicsRayCast(world, from.x, from.y, from.z, 60 * way.x, 60 * way.y, 60 * way.z, -1, 0, 0);
        ASSERT_NEAR(hits ? PhysicsHitDistance(world, 1) : 60, nearest, 0.002);
    }
}

TEST(a_cast_that_has_no_parent_space_refuses_that_flag) {
    PhysicsErrorMode(2);
    int world = CreatePhysicsWorld(0, 0, 0), flat = CreatePhysicsWorld2D(50, 0, 0);
    int body = CreatePhysicsBody(world, 0, PHYSICS_STATIC);
    ASSERT_REFUSED(PhysicsSphereCast(world, 0, 0, 0, 1, 0, 0, 1, -1, body, PHYSICS_PARENT_SPACE), "leave it out");
    ASSERT_REFUSED(PhysicsRayCast2D(flat, 0, 0, 1, 0, -1, 0, PHYSICS_PARENT_SPACE + PHYSICS_ALL), "leave it out");
}
