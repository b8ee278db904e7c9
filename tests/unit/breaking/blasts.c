// Blasts and glue.
#include "tests/unit/softs/samples.h"

TEST_EACH(a_blast_pushes_by_the_area_that_faces_it, 8) {
    static const float sizes[] = {0.05f, 0.5f, 2, 1};
    bool is_2d = _i >= 4, is_ball = _i % 4 == 3;
    PhysicsErrorMode(0);
    float size = sizes[_i % 4];
    int world = is_2d ? CreatePhysicsWorld2D(1, 0, 0) : CreatePhysicsWorld(0, 0, 0),
        body = body_at(world, PHYSICS_DYNAMIC, vec3(20, 0, 0));
    if (is_ball)
        (is_2d ? PhysicsBodyCircle : PhysicsBodySphere)(body, size, 100);
    else if (is_2d)
        PhysicsBodyRect(body, 0.1f, size, 100);
    else
        PhysicsBodyBox(body, 0.1f, size, size, 100);
    PhysicsBlast(world, 0, 0, 0, 80, 30, -1);
    float area = is_2d ? size : size * size * (is_ball ? PI_FLOAT / 4 : 1);
    ASSERT_NEAR(velocity_of(body).x * GetPhysicsBodyMass(body) / (15 * area), 1, is_ball ? 0.07 : 0.01);
    ASSERT_NEAR(vec3_length(spin_of(body)) * size / velocity_of(body).x, 0, 1e-3);
}

TEST(a_blast_spins_what_it_hits_off_centre_and_walls_shield) {
    int world = world_without_ground(), plank = box_at(world, PHYSICS_DYNAMIC, vec3(1, 1.5f, 0), vec3(0.1f, 4, 0.5f));
    int hidden = cube_at(world, vec3(-3, 0, 0)), far = cube_at(world, vec3(0, -6, 0));
    int seen = hammock_at(world, vec3(0, -2, 0), 1, 6), sheltered = hammock_at(world, vec3(-3, 1, 0), 1, 6);
    box_at(world, PHYSICS_STATIC, vec3(-1, 0, 0), vec3(0.1f, 4, 4));
    PhysicsBlast(world, 0, 0, 0, 10, 5, -1);
    ASSERT(velocity_of(plank).x > 0 && spin_of(plank).z > 0.3f * velocity_of(plank).x);
    ASSERT(PhysicsBodySpeed(hidden) == 0 && PhysicsBodySpeed(far) == 0 && PhysicsSoftVelocityY(sheltered) == 0);
    ASSERT_NEAR(PhysicsSoftVelocityY(seen), -2.85, 0.1);
    PhysicsExplosion(world, -3, 0, 0, 6, 3, -1);
    ASSERT_NEAR(PhysicsSoftVelocityY(sheltered), 1.7, 0.15);
}

TEST_EACH(a_glued_wall_stands_and_breaks_where_it_is_hit, 2) {
    int world = world_with_ground(), columns = _i ? 15 : 11, rows = 5, bricks[15][5], middle = columns / 2;
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        bricks[column][row] =
            box_at(world, PHYSICS_DYNAMIC, vec3(0.5f * (float)(column - middle), 0.25f + 0.5f * (float)row, 0),
                   vec3(0.5f, 0.5f, 0.2f));
    }
    int welds = GluePhysicsBodies(world, 20000, 40000, -1);
    ASSERT(welds >= 2 * columns * rows - rows && CountPhysicsJoints(world) == welds &&
           GluePhysicsBodies(world, 1, 1, -1) == 0);
    run_for(world, 1);
    ck_assert_int_eq(CountPhysicsJoints(world), welds);
    int ball = ball_at(world, vec3(0, 1.8f, -1), 0.45f);
    PhysicsBodyMass(ball, 150);
    PhysicsBodyVelocity(ball, 0, 0, 25);
    run_for(world, 0.6f);
    ASSERT_THAT(PhysicsBodyZ(bricks[middle][3]) > 2 && CountPhysicsJoints(world) > welds - 20,
                "the brick went %g, and %d of %d welds are left", (double)PhysicsBodyZ(bricks[middle][3]),
                CountPhysicsJoints(world), welds);
    for (int row = 0; row < rows; row++)
        ASSERT_NEAR(fabsf(PhysicsBodyZ(bricks[0][row])) + fabsf(PhysicsBodyZ(bricks[columns - 1][row])), 0, 0.05);
}
