// The costs of vehicles, paths, ragdolls, softs and breaking, each beside one busy body.
#include <math.h>

#include "tests/bench/scale/scale.h"

static int add_deck(int world) {
    int deck = CreatePhysicsBody(world, 0, PHYSICS_KINEMATIC);
    PhysicsShapeOffset(PhysicsBodyBox(deck, 2000, 1, 2000, 20), 0, -0.5f, 0, 0, 0, 0);
    return deck;
}

static void add_cubes(int world, int count, float height) {
    for (int i = 0; i < count; i++)
        handles[i] = add_cube(world, 0, grid_x(i, count), height, grid_z(i, count));
    lap(NULL);
}

static void vehicles(int world, int count) {
    add_deck(world);
    add_cubes(world, count, 0.8f);
    for (int i = 0; i < count; i++) {
        int vehicle = CreatePhysicsVehicle(handles[i], PHYSICS_CAR);
        for (int k = 0; k < 4; k++)
            AddPhysicsWheel(vehicle, 0, k % 2 ? 0.5f : -0.5f, -0.6f, k < 2 ? 0.5f : -0.5f, 0.4f, 0.1f, PHYSICS_DRIVEN);
        DrivePhysicsVehicle(FindPhysicsVehicle(handles[i]), 1, 0, 0, 0);
    }
    lap("create");
    step(world);
    free_scattered(FreePhysicsBody, count);
}

static int make_wave(int points, float x, float z) {
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < points; i++)
        AddPhysicsVertex(geometry, x + (float)i / 4, 0.1f * sinf((float)i), z, 0);
    return geometry;
}

static void paths(int world, int count) {
    int frame = CreatePhysicsBody(world, 0, PHYSICS_KINEMATIC);
    add_cubes(world, count, 0);
    for (int i = 0; i < count; i++) {
        int geometry = make_wave(6, grid_x(i, count), grid_z(i, count));
        handles[i] = CreatePhysicsPathJoint(frame, handles[i], geometry, 0);
        FreePhysicsGeometry(geometry);
    }
    lap("create");
    step(world);
    free_scattered(FreePhysicsJoint, count);
}

static void long_path(int world, int count) {
    int geometry = make_wave(count, 0, 0), joint = CreatePhysicsPathJoint(0, add_cube(world, 0, 0, 0, 0), geometry, 0);
    PhysicsPathJointMotor(joint, 1, 5, 1000);
    FreePhysicsGeometry(geometry);
    lap("create");
    for (int i = 0; i < count / 10; i++) {
        StepPhysics(world, 1.0f / 60, 4);
        PhysicsPathJointPosition(joint);
    }
    lap("ride");
}

static void ragdolls(int world, int count) {
    add_deck(world);
    for (int i = 0; i < count; i++)
        handles[i] = CreatePhysicsRagdoll(world, grid_x(i, count), 0, grid_z(i, count), 0, 1.8f, 70);
    lap("create");
    step(world);
    for (int i = 0; i < count; i++)
        PhysicsRagdollLayer(handles[i], 2);
    lap("change");
    free_scattered(FreePhysicsRagdoll, count);
}

// Each stands on a tile of its own, which then goes.
static void characters_on_tiles(int world, int count) {
    add_cubes(world, count, -0.5f);
    for (int i = 0; i < count; i++) {
        PhysicsBodyType(handles[i], PHYSICS_STATIC);
        PhysicsBodyPosition(CreatePhysicsCharacter(world, 0, 0.6f, 1.8f), grid_x(i, count), 0.9f, grid_z(i, count));
    }
    lap(NULL);
    step(world);
    free_scattered(FreePhysicsBody, count);
}

// Each hangs from one beam, and holds a cube.
static void ropes(int world, int count) {
    int beam = CreatePhysicsBody(world, 0, PHYSICS_KINEMATIC), *weights = handles + count;
    for (int i = 0; i < count; i++) {
        float x = grid_x(i, count), z = grid_z(i, count);
        handles[i] = CreatePhysicsRope(world, x, 3, z, x, 1, z, 0, 0.1f, 1);
        weights[i] = add_cube(world, 0, x, 0.5f, z);
        PinPhysicsSoft(handles[i], 1, beam);
        PinPhysicsSoft(handles[i], CountPhysicsParticles(handles[i]), weights[i]);
    }
    lap("create");
    step(world);
    for (int i = 0; i < count; i++)
        PhysicsRayCast(world, grid_x(i, count) - 1, 2, grid_z(i, count), 2, 0, 0, -1, 0, PHYSICS_SOFTS);
    lap("cast rays");
    for (int i = 0; i < count; i++)
        CutPhysicsSofts(world, grid_x(i, count) - 0.5f, 2, grid_z(i, count), grid_x(i, count) + 0.5f, 2,
                        grid_z(i, count), 0);
    lap("cut");
    for (int i = 0; i < count; i++) {
        PhysicsExplosion(world, grid_x(i, count), 2, grid_z(i, count), 1, 1, -1);
        PhysicsBlast(world, grid_x(i, count) + 0.2f, 2, grid_z(i, count), 1, 1, -1);
    }
    lap("blow");
    for (int i = 0; i < count; i++)
        PhysicsSoftFilter(handles[i], 2, -1);
    lap("change");
    for (int i = 0; i < count; i++)
        PhysicsBodyPosition(weights[i], grid_x(i, count), 0.6f, grid_z(i, count));
    lap("move weights");
    for (int i = 0; i < count; i++)
        FreePhysicsBody(weights[scattered(i, count)]);
    lap("free weights");
    free_scattered(FreePhysicsSoft, count);
}

// They stand in one row along Z, and each has an entity.
static void shown_ropes(int world, int count) {
    for (int i = 0; i < count; i++) {
        handles[i] = CreatePhysicsRope(world, 0, 3, (float)i, 0, 1, (float)i, 0, 0.1f, 1);
        PinPhysicsSoft(handles[i], 1, 0);
        PhysicsSoftEntity(handles[i]);
    }
    lap("create");
    step(world);
    for (int i = 0; i < count; i++)
        CutPhysicsSofts(world, -1, 2, (float)i, 1, 2, (float)i, 0);
    lap("cut");
    for (int i = 0; i < count; i++) {
        int row = scattered(i, count);
        FreePhysicsSoft(handles[row]);
        handles[row] = CreatePhysicsRope(world, 0, 3, (float)row, 0, 1, (float)row, 0, 0.1f, 1);
    }
    lap("replace");
}

static void cloth(int world, int count) {
    int deck = add_deck(world), side = side_of(count);
    int sheet = CreatePhysicsSheet(world, 0, 0.1f, 0, (float)side / 10, (float)side / 10, side, side, 10);
    lap("create");
    step(world);
    for (int i = 1; i <= side * side; i++)
        PinPhysicsSoft(sheet, i, deck);
    lap("pin");
    for (int i = 1; i <= side * side; i++)
        UnpinPhysicsSoft(sheet, i);
    lap("unpin");
}

static void breaking(int world, int count) {
    int deck = add_deck(world);
    add_cubes(world, count, 0.5f);
    step(world);
    for (int i = CountPhysicsContacts(deck); i > 0; i--)
        for (int n = CountPhysicsContactPoints(deck, i); n > 0; n--)
            PhysicsContactPointDepth(deck, i, n);
    lap("list points");
    GluePhysicsBodies(world, 1000, 1000, -1);
    lap("glue");
    for (int i = 0; i < count; i++)
        PhysicsBlast(world, grid_x(i, count) + 1, 0.5f, grid_z(i, count), 3, 1, -1);
    lap("blast");
    for (int i = 0; i < count; i++)
        ShatterPhysicsBody(handles[scattered(i, count)], 4, 0, 0, 0);
    lap("shatter");
}

// A strip of ground that grows with the number of craters in it.
static void craters(int world, int count) {
    int ground = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    PhysicsBodyRect(ground, 3 * (float)count, 8, 10);
    lap(NULL);
    for (int i = 0; i < count; i++)
        CarvePhysicsBody(ground, 3 * (float)scattered(i, count) - 1.5f * (float)count, -4, 2);
    lap("carve");
}

const Case assembly_cases[] = {
    {"vehicles on a platform", vehicles, 3000, 0},
    {"path joints on one body", paths, 3000, 0},
    {"points in a path", long_path, 6000, 0},
    {"ragdolls", ragdolls, 400, 0},
    {"characters on tiles", characters_on_tiles, 3000, 0},
    {"ropes", ropes, 400, 0},
    {"shown ropes in a row", shown_ropes, 400, 0},
    {"particles in a cloth", cloth, 6000, 0},
    {"bodies to break", breaking, 1000, 0},
    {"craters in one ground", craters, 200, 1},
    {0},
};
