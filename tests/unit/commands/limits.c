// Each limit of a world is reached, and the next thing refused, within a gigabyte of address space.
#include <sys/resource.h>

#include "commands/physics/geometry.h"
#include "commands/physics/limits.h"
#include "tests/unit/support/physics.h"

static int capped_world(void) {
#ifndef __SANITIZE_ADDRESS__ // which reserves terabytes
    ASSERT(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}) == 0);
#endif
    return world_without_ground();
}

TEST(a_world_holds_a_million_bodies) {
    int world = capped_world(), last = 0;
    for (int i = 0; i < WORLD_BODY_LIMIT; i++)
        last = CreatePhysicsBody(world, 0, PHYSICS_STATIC);
    ASSERT_REFUSED(CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC), "a world holds at most 1000000 bodies; free some");
    ASSERT_REFUSED(CreatePhysicsCharacter(world, 0, 1, 2), "at most 1000000 bodies");
    FreePhysicsBody(last);
    ASSERT_REFUSED(CreatePhysicsRagdoll(world, 0, 0, 0, 0, 1.8f, 70), "at most 1000000 bodies");
    ASSERT(CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC) && CountPhysicsBodies(world) == 1000000);
}

TEST(a_world_holds_a_million_shapes) {
    int world = capped_world(), body = body_at(world, PHYSICS_STATIC, VEC3_ZERO);
    PhysicsBodyEnabled(body, 0);
    for (int i = 0; i < WORLD_SHAPE_LIMIT; i++)
        PhysicsBodySphere(body, 1, 1);
    ASSERT_REFUSED(PhysicsBodyBox(body, 1, 1, 1, 1), "a world holds at most 1000000 shapes");
    ASSERT_REFUSED(CreatePhysicsCharacter(world, 0, 1, 2), "at most 1000000 shapes");
    ASSERT_REFUSED(PhysicsBodyType(body, PHYSICS_KINEMATIC), "only a static body may have more than 4096");
    ASSERT(CountPhysicsBodies(world) == 1 && CountPhysicsShapes(body) == 1000000);
}

TEST(a_world_holds_a_million_joints) {
    int world = capped_world(), body = cube_at(world, VEC3_ZERO);
    for (int i = 0; i < WORLD_JOINT_LIMIT; i++)
        CreatePhysicsWeldJoint(0, body, 0, 0, 0);
    ASSERT_REFUSED(CreatePhysicsMouseJoint(body, 0, 0, 0), "a world holds at most 1000000 joints");
    ASSERT(CountPhysicsJoints(world) == 1000000);
}

TEST(a_moving_body_holds_4096_shapes) {
    int body = body_at(capped_world(), PHYSICS_STATIC, VEC3_ZERO);
    for (int i = 1; i < MOVING_BODY_SHAPE_LIMIT; i++)
        PhysicsBodyBox(body, 1, 1, 1, 1);
    PhysicsBodyType(body, PHYSICS_DYNAMIC);
    PhysicsBodyBox(body, 1, 1, 1, 1);
    ASSERT_REFUSED(PhysicsBodyBox(body, 1, 1, 1, 1), "body has 4096 shapes, and only a static body may have more");
    ASSERT_NEAR(GetPhysicsBodyMass(body), 4096, 0.01);
}

TEST(a_world_holds_100000_ignored_pairs) {
    int world = capped_world(), bodies[500];
    for (int i = 0; i < 500; i++)
        bodies[i] = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO);
    for (int a = 0, count = 0; count < WORLD_IGNORED_PAIR_LIMIT; a++)
        for (int b = a + 1; b < 500 && count < WORLD_IGNORED_PAIR_LIMIT; b++, count++)
            PhysicsBodyIgnore(bodies[a], bodies[b], 1);
    ASSERT_REFUSED(PhysicsBodyIgnore(bodies[498], bodies[499], 1), "at most 100000 ignored pairs");
    PhysicsBodyIgnore(bodies[0], bodies[1], 1);
    FreePhysicsBody(bodies[100]);
    PhysicsBodyIgnore(bodies[498], bodies[499], 1);
    int successor = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO);
    for (int i = 0; i < 500; i++)
        ASSERT(i == 100 || !GetPhysicsBodyIgnore(successor, bodies[i]));
    ASSERT(GetPhysicsBodyIgnore(bodies[101], bodies[99]) && GetPhysicsBodyIgnore(bodies[101], bodies[102]));
}

TEST(a_step_gives_up_on_twenty_thousand_bodies_in_one_place) {
    int world = capped_world();
    for (int i = 0; i < 20000; i++)
        cube_at(world, VEC3_ZERO);
    ASSERT_REFUSED(StepPhysics(world, STEP, 4),
                   "too many shapes overlap, as they do when bodies are not given positions");
    FreePhysicsWorld(world);
}

TEST(a_geometry_holds_its_vertices_and_triangles) {
    capped_world();
    int handle = CreatePhysicsGeometry();
    Geometry *geometry = handle_find(handle).object;
    for (int i = 1; i < GEOMETRY_VERTEX_LIMIT; i++)
        ASSERT(geometry_add_vertex(geometry, VEC3_ZERO, 0));
    ASSERT(AddPhysicsVertex(handle, 0, 0, 0, 0) == GEOMETRY_VERTEX_LIMIT - 1);
    ASSERT_REFUSED(AddPhysicsVertex(handle, 0, 0, 0, 0), "a geometry holds at most 33554432 vertices");
    FreePhysicsGeometry(handle);
    geometry = handle_find(handle = CreatePhysicsGeometry()).object;
    AddPhysicsVertex(handle, 0, 0, 0, 0);
    for (int i = 0; i < GEOMETRY_TRIANGLE_LIMIT; i++)
        ASSERT(geometry_add_triangle(geometry, 0, 0, 0));
    ASSERT_REFUSED(AddPhysicsTriangle(handle, 0, 0, 0), "a geometry holds at most 33554432 triangles");
}
