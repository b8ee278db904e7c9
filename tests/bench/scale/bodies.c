// The costs of bodies, shapes, joints and meshes.
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#include "tests/bench/scale/scale.h"
#include "tumble/scene.h"

static void bodies(int world, int count) {
    add_ground(world);
    for (int i = 0; i < count; i++)
        handles[i] = add_cube(world, CreatePivot(0), grid_x(i, count), 0.5f, grid_z(i, count));
    lap("create");
    StepPhysics(world, 1.0f / 60, 4);
    lap("first step");
    for (int i = 0; i < count; i++)
        PhysicsTouchState(handles[i], 0);
    lap("touch states");
    step(world);
    cast_rays(world, count, 2 * (float)side_of(count));
    FreePhysicsWorld(CopyPhysicsWorld(world));
    lap("copy");
    for (int i = 0; i < count; i++)
        handles[i] = PhysicsBodyEntity(handles[i]);
    lap(NULL);
    free_scattered(FreeEntity, count);
}

static void flat_bodies(int world, int count) {
    PhysicsBodyEdge(CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC), -(float)count / 4, 0, (float)count / 4, 0);
    for (int i = 0; i < count; i++) {
        int column = i / 4 - count / 8;
        handles[i] = CreatePhysicsBody2D(world, 1.5f * (float)column, -0.5f - (float)(i % 4), PHYSICS_DYNAMIC);
        PhysicsBodyRect(handles[i], 1, 1, 10);
    }
    lap("create");
    step(world);
    free_scattered(FreePhysicsBody, count);
}

// A level of tiles on one static body, with a cube on every tenth.
static void shapes(int world, int count) {
    int level = CreatePhysicsBody(world, 0, PHYSICS_STATIC);
    for (int i = 0; i < count; i++) {
        handles[i] = PhysicsBodyBox(level, 2, 1, 2, 20);
        PhysicsShapeOffset(handles[i], grid_x(i, count), -0.5f, grid_z(i, count), 0, 0, 0);
    }
    lap("create");
    for (int i = 0; i < count; i += 10)
        add_cube(world, 0, grid_x(i, count), 0.5f, grid_z(i, count));
    lap(NULL);
    step(world);
    for (int i = 1; i <= count; i++)
        GetPhysicsShape(level, i);
    lap("list");
    for (int i = 0; i < count; i++)
        GetPhysicsShape(level, 1 + (int)((int64_t)i * i % count));
    lap("pick");
    free_scattered(FreePhysicsShape, count);
}

// Pendulums on one static beam.
static void joints(int world, int count) {
    int beam = CreatePhysicsBody(world, 0, PHYSICS_STATIC);
    for (int i = 0; i < count; i++)
        handles[i] = add_cube(world, 0, grid_x(i, count), 0, grid_z(i, count));
    lap(NULL);
    for (int i = 0; i < count; i++)
        handles[i] = CreatePhysicsBallJoint(beam, handles[i], grid_x(i, count), 1, grid_z(i, count), 1, 0, 0);
    lap("create");
    step(world);
    for (int i = 1; i <= CountPhysicsJoints(beam); i++)
        GetPhysicsJoint(PhysicsJointBodyB(GetPhysicsJoint(beam, i)), 1);
    lap("list");
    for (int i = 0; i < count; i++)
        GetPhysicsJoint(beam, 1 + (int)((int64_t)i * i % count));
    lap("pick");
    free_scattered(FreePhysicsJoint, count);
}

static void ignored_pairs(int world, int count) {
    for (int i = 0; i < count; i++)
        handles[i] = add_cube(world, 0, grid_x(i, count), 0, grid_z(i, count));
    lap(NULL);
    for (int i = 0; i < count; i++)
        PhysicsBodyIgnore(handles[scattered(i, count)], handles[scattered(i + 1, count)], 1);
    lap("create");
    free_scattered(FreePhysicsBody, count);
}

// A wall of bricks on one dynamic body, which lies on the ground.
static void compound(int world, int count) {
    add_ground(world);
    int body = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);
    for (int i = 0; i < count; i++) {
        handles[i] = PhysicsBodyBox(body, 1, 1, 1, 20);
        PhysicsShapeOffset(handles[i], grid_x(i, count), 0.5f, grid_z(i, count), 0, 0, 0);
    }
    lap("create");
    step(world);
    for (int i = 0; i < count; i++)
        PhysicsShapeDensity(handles[scattered(i, count)], 30);
    lap("change");
    free_scattered(FreePhysicsShape, count);
}

// Each call names the one busy body, first and then second.
static void platform(int world, int count) {
    int deck = CreatePhysicsBody(world, 0, PHYSICS_KINEMATIC);
    PhysicsShapeOffset(PhysicsBodyBox(deck, 2000, 1, 2000, 20), 0, -0.5f, 0, 0, 0, 0);
    for (int i = 0; i < count; i++)
        handles[i] = add_cube(world, 0, grid_x(i, count), 0.5f, grid_z(i, count));
    StepPhysics(world, 1.0f / 60, 4);
    lap(NULL);
    for (int i = 0; i < count; i++) {
        PhysicsTouchState(deck, handles[i]);
        PhysicsTouchState(handles[i], deck);
    }
    lap("touch states");
    for (int i = 1; i <= CountPhysicsContacts(deck); i++)
        CountPhysicsContacts(PhysicsContactBody(deck, i));
    lap("list contacts");
    for (int i = 0; i < count; i++) {
        FreePhysicsJoint(CreatePhysicsHingeJoint(handles[i], deck, grid_x(i, count), 0, grid_z(i, count), 0, 1, 0));
        FreePhysicsJoint(CreatePhysicsHingeJoint(deck, handles[i], grid_x(i, count), 0, grid_z(i, count), 0, 1, 0));
    }
    lap("join");
    StepPhysics(world, 1.0f / 60, 4);
    lap(NULL);
    for (int i = 0; i < count; i += 2) {
        PhysicsBodyIgnore(deck, handles[i], 1);
        PhysicsTouchState(deck, handles[i]);
    }
    lap("ignore and ask");
    while (CountPhysicsContacts(deck) > 0)
        if (PhysicsTouchState(deck, PhysicsContactBody(deck, 1)))
            FreePhysicsBody(PhysicsContactBody(deck, 1));
    lap("free touching");
}

static void lookups(int world, int count) {
    for (int i = 0; i < count; i++)
        handles[i] = add_cube(world, 0, grid_x(i, count), 0, grid_z(i, count));
    lap(NULL);
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "crate %d", i);
        if (!FindPhysicsBody(world, name))
            PhysicsBodyName(handles[i], name);
    }
    lap("find and name");
    // One wide body must not make every explosion look as far.
    int ship = add_cube(world, 0, 0, 50, 0);
    PhysicsBodyCenterOfMass(ship, 0, 0, 0);
    for (int end = -1; end <= 1; end += 2)
        PhysicsShapeOffset(PhysicsBodyBox(ship, 1, 1, 1, 20), 500 * (float)end, 0, 0, 0, 0, 0);
    for (int i = 0; i < count; i++)
        PhysicsExplosion(world, grid_x(i, count), -1, grid_z(i, count), 3, 1, -1);
    lap("explode");
    for (int i = 0; i < count; i++)
        ResetPhysicsBody(handles[i], grid_x(i, count), 1, grid_z(i, count), 0, 0, 0);
    lap("reset");
    while (CountPhysicsBodies(world) > 0)
        FreePhysicsBody(GetPhysicsBody(world, 1));
    lap("free oldest");
}

static void characters(int world, int count) {
    add_ground(world);
    for (int i = 0; i < count; i++) {
        handles[i] = CreatePhysicsCharacter(world, 0, 0.6f, 1.8f);
        PhysicsBodyPosition(handles[i], grid_x(i, count), 0.9f, grid_z(i, count));
        MovePhysicsCharacter(handles[i], 1, 0);
    }
    lap("create");
    step(world);
    free_scattered(FreePhysicsBody, count);
}

// Rolling hills of this many triangles, in squares a metre wide.
static int make_hills(int triangle_count) {
    int geometry = CreatePhysicsGeometry(), side = side_of(triangle_count / 2), columns = side + 1;
    for (int row = 0; row <= side; row++)
        for (int column = 0; column <= side; column++)
            AddPhysicsVertex(geometry, (float)column, 0.1f * sinf((float)column) * cosf((float)row), (float)row, 0);
    for (int i = 0; i < side * side; i++) {
        int corner = i / side * columns + i % side;
        AddPhysicsTriangle(geometry, corner, corner + columns, corner + 1);
        AddPhysicsTriangle(geometry, corner + 1, corner + columns, corner + columns + 1);
    }
    lap(NULL);
    return geometry;
}

// The rays and the cubes grow in number with the ground.
static void use_hills(int world, int geometry, int triangle_count) {
    lap("build");
    FreePhysicsGeometry(geometry);
    int cube_count = triangle_count / 100;
    lap(NULL);
    cast_rays(world, triangle_count / 10, (float)side_of(triangle_count / 2));
    for (int i = 0; i < cube_count; i++)
        add_cube(world, 0, 3.4f * grid_x(i, cube_count) + 1, 0.55f, 3.4f * grid_z(i, cube_count) + 1);
    lap(NULL);
    step(world);
}

// One body against all of the triangles.
static void slab(int world, int count) {
    int geometry = make_hills(count), body = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);
    float width = (float)side_of(count / 2);
    PhysicsBodyMesh(CreatePhysicsBody(world, 0, PHYSICS_STATIC), geometry, 20);
    FreePhysicsGeometry(geometry);
    PhysicsBodyBox(body, 0.9f * width, 4, 0.9f * width, 20);
    PhysicsBodyPosition(body, width / 2, 2.05f, width / 2);
    lap(NULL);
    StepPhysics(world, 1.0f / 60, 4);
    lap("step");
}

static void mesh(int world, int count) {
    int geometry = make_hills(count);
    PhysicsBodyMesh(CreatePhysicsBody(world, 0, PHYSICS_STATIC), geometry, 20);
    use_hills(world, geometry, count);
}

static void heightfield(int world, int count) {
    int geometry = make_hills(count);
    PhysicsBodyHeightfield(CreatePhysicsBody(world, 0, PHYSICS_STATIC), geometry, side_of(count / 2) + 1);
    use_hills(world, geometry, count);
}

static void dynamic_mesh(int world, int count) {
    int geometry = make_hills(count);
    PhysicsBodyMesh(CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC), geometry, 20);
    lap("build");
    FreePhysicsGeometry(geometry);
}

// Every point is on the hull, which is the worst case.
static void hull(int world, int count) {
    for (int is_round = 0; is_round < 2; is_round++) {
        int geometry = CreatePhysicsGeometry();
        for (int i = 0; i < count; i++) {
            double y = 1 - 2 * (i + 0.5) / count, radius = sqrt(1 - y * y), angle = 2.399963229728653 * i;
            AddPhysicsVertex(geometry, (float)(radius * cos(angle)), (float)y, (float)(radius * sin(angle)),
                             0.1f * (float)(is_round * (1 + i % 2)));
        }
        lap(NULL);
        PhysicsBodyHull(CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC), geometry, 20);
        lap(is_round ? "of spheres" : "of points");
        FreePhysicsGeometry(geometry);
    }
}

static void chain(int world, int count) {
    int geometry = CreatePhysicsGeometry();
    for (int i = -count / 2; i < count / 2; i++)
        AddPhysicsVertex(geometry, (float)i / 10, 0.1f * sinf((float)i / 10), 0, 0);
    lap(NULL);
    PhysicsBodyChain(CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC), geometry, 0, 0);
    lap("build");
    for (int i = -count / 2; i < count / 2; i += 100)
        PhysicsBodyRect(CreatePhysicsBody2D(world, (float)i / 10, -0.55f, PHYSICS_DYNAMIC), 1, 1, 10);
    FreePhysicsGeometry(geometry);
    lap(NULL);
    step(world);
}

const Case body_cases[] = {
    {"bodies", bodies, 10000, 0},
    {"2D bodies", flat_bodies, 10000, 1},
    {"shapes on a static body", shapes, 10000, 0},
    {"shapes on a dynamic body", compound, 400, 0},
    {"bodies on a platform", platform, 10000, 0},
    {"bodies to look up", lookups, 10000, 0},
    {"joints", joints, 10000, 0},
    {"ignored pairs", ignored_pairs, 10000, 0},
    {"characters", characters, 10000, 0},
    {"triangles in a mesh", mesh, 100000, 0},
    {"triangles in a heightfield", heightfield, 100000, 0},
    {"triangles under one slab", slab, 100000, 0},
    {"triangles in a dynamic mesh", dynamic_mesh, 10000, 0},
    {"points in a hull", hull, 100000, 0},
    {"points in a 2D chain", chain, 100000, 1},
    {0},
};
