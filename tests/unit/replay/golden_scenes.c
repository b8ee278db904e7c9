// One command a statement, and no arithmetic that a compiler could fuse or reorder.
#include "tests/unit/replay/golden_scenes.h"

#include <stdbool.h>

#include "tumble/physics.h"

static const float DENSITY = 200;

static int body_at(int world, int type, float x, float y, float z) {
    int body = CreatePhysicsBody(world, 0, type);
    PhysicsBodyPosition(body, x, y, z);
    return body;
}

static int tilted_at(int world, float x, float y, float z) {
    int body = body_at(world, PHYSICS_DYNAMIC, x, y, z);
    PhysicsBodyRotation(body, 20, x * 16, 35);
    return body;
}

static int cube_at(int world, float x, float y, float z) {
    int body = body_at(world, PHYSICS_DYNAMIC, x, y, z);
    PhysicsBodyBox(body, 0.5f, 0.5f, 0.5f, DENSITY);
    return body;
}

static int world_with_floor(void) {
    int world = CreatePhysicsWorld(0, -9.81f, 0), floor = body_at(world, PHYSICS_STATIC, 0, 0, 0);
    PhysicsBodyPlane(floor);
    PhysicsBodyName(floor, "floor");
    return world;
}

enum { GRID = 5 };

static int bumpy_grid(bool has_triangles) {
    int geometry = CreatePhysicsGeometry();
    for (int row = 0; row < GRID; row++)
        for (int column = 0; column < GRID; column++)
            AddPhysicsVertex(geometry, (float)column - 2, (float)((row * 3 + column * column) % 4) / 8, (float)row - 2,
                             0);
    for (int corner = 0; has_triangles && corner < GRID * (GRID - 1); corner++) {
        if (corner % GRID == GRID - 1)
            continue;
        AddPhysicsTriangle(geometry, corner, corner + GRID, corner + GRID + 1);
        AddPhysicsTriangle(geometry, corner, corner + GRID + 1, corner + 1);
    }
    return geometry;
}

static int wedge(float diameter) {
    static const float corners[][3] = {
        {-0.4f, 0, -0.3f}, {0.4f, 0, -0.3f}, {0.3f, 0, 0.4f}, {-0.3f, 0, 0.3f}, {0, 0.5f, 0}};
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < 5; i++)
        AddPhysicsVertex(geometry, corners[i][0], corners[i][1], corners[i][2], diameter);
    return geometry;
}

// A closed prism whose section is an L.
static int bracket(void) {
    static const float section[][2] = {{0, 0}, {1, 0}, {1, 0.25f}, {0.25f, 0.25f}, {0.25f, 1}, {0, 1}};
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < 12; i++)
        AddPhysicsVertex(geometry, section[i % 6][0], section[i % 6][1], i < 6 ? 0 : 0.5f, 0);
    for (int i = 0; i < 6; i++) {
        AddPhysicsTriangle(geometry, i, (i + 1) % 6, (i + 1) % 6 + 6);
        AddPhysicsTriangle(geometry, i, (i + 1) % 6 + 6, i + 6);
    }
    for (int i = 1; i < 5; i++) {
        AddPhysicsTriangle(geometry, 0, i + 1, i);
        AddPhysicsTriangle(geometry, 6, i + 6, i + 7);
    }
    return geometry;
}

static void drop_every_solid(int world, float x) {
    const int geometry[] = {wedge(0), wedge(0.2f), bracket()};
    PhysicsBodyBox(tilted_at(world, x - 1, 1.2f, -1), 0.8f, 0.5f, 0.6f, DENSITY);
    PhysicsShapeRestitution(PhysicsBodySphere(tilted_at(world, x, 1.2f, 0), 0.7f, DENSITY), 0.5f);
    PhysicsBodyCapsule(tilted_at(world, x + 1, 1.2f, 1), 0.4f, 1, DENSITY);
    PhysicsShapeRollingResistance(PhysicsBodyCylinder(tilted_at(world, x - 1, 1.2f, 1), 0.6f, 0.7f, DENSITY), 0.05f);
    PhysicsBodyCone(tilted_at(world, x + 1, 1.2f, -1), 0.7f, 0.8f, DENSITY);
    PhysicsBodyHull(tilted_at(world, x - 0.75f, 2.3f, -0.75f), geometry[0], DENSITY);
    PhysicsBodyHull(tilted_at(world, x + 0.75f, 2.3f, 0.75f), geometry[1], DENSITY);
    PhysicsBodyMesh(tilted_at(world, x, 3.2f, 0), geometry[2], DENSITY);
    for (int i = 0; i < 3; i++)
        FreePhysicsGeometry(geometry[i]);
}

static void add_special_surfaces(int world) {
    PhysicsShapeWater(PhysicsBodyBox(body_at(world, PHYSICS_STATIC, 0, 1, 6), 3, 2, 3, DENSITY), 1000, 1);
    PhysicsBodyName(cube_at(world, 0, 2.5f, 6), "float");
    PhysicsShapeSurfaceVelocity(PhysicsBodyBox(body_at(world, PHYSICS_STATIC, 5, 0.25f, 6), 4, 0.5f, 2, DENSITY), 1, 0,
                                0);
    cube_at(world, 4, 0.8f, 6);
    PhysicsShapeOneWay(PhysicsBodyBox(body_at(world, PHYSICS_STATIC, -5, 1.5f, 6), 2, 0.1f, 2, DENSITY), true);
    PhysicsBodyVelocity(cube_at(world, -5, 0.5f, 6), 0, 7, 0);
    int bullet = body_at(world, PHYSICS_DYNAMIC, -20, 1.2f, -1);
    PhysicsBodySphere(bullet, 0.1f, 8000);
    PhysicsBodyBullet(bullet, true);
    PhysicsBodyVelocity(bullet, 120, 0, 0);
    int paddle = body_at(world, PHYSICS_KINEMATIC, 0, 0.3f, -5);
    PhysicsBodyBox(paddle, 3, 0.5f, 0.2f, DENSITY);
    PhysicsBodyAngularVelocity(paddle, 0, 2, 0);
    cube_at(world, 1, 0.25f, -5.8f);
    cube_at(world, 9, 0.25f, -5); // left alone, to fall asleep
    int walker = CreatePhysicsCharacter(world, 0, 0.6f, 1.8f);
    PhysicsBodyPosition(walker, -8, 0.9f, 0);
    MovePhysicsCharacter(walker, 2, 0);
}

static int build_solids(void) {
    int world = world_with_floor();
    const int grids[] = {bumpy_grid(true), bumpy_grid(false)};
    PhysicsBodyMesh(body_at(world, PHYSICS_STATIC, -5, 0.125f, 0), grids[0], DENSITY);
    PhysicsBodyHeightfield(body_at(world, PHYSICS_STATIC, 5, 0.125f, 0), grids[1], GRID);
    FreePhysicsGeometry(grids[0]);
    FreePhysicsGeometry(grids[1]);
    for (int place = -1; place <= 1; place++)
        drop_every_solid(world, (float)place * 5);
    add_special_surfaces(world);
    return world;
}

static void add_car(int world) {
    int chassis = body_at(world, PHYSICS_DYNAMIC, 0, 0.8f, -8);
    PhysicsBodyBox(chassis, 1.2f, 0.3f, 2.4f, DENSITY);
    PhysicsBodyName(chassis, "chassis");
    for (int i = 0; i < 4; i++) {
        float x = i % 2 ? 0.9f : -0.9f, z = i < 2 ? -7 : -9;
        int wheel = body_at(world, PHYSICS_DYNAMIC, x, 0.4f, z);
        PhysicsShapeOffset(PhysicsBodyCylinder(wheel, 0.8f, 0.3f, DENSITY), 0, 0, 0, 0, 0, 90);
        int joint = CreatePhysicsWheelJoint(chassis, wheel, x, 0.4f, z, 0, 1, 0, 1, 0, 0);
        PhysicsWheelJointSuspension(joint, true, 4, 0.7f);
        PhysicsWheelJointSuspensionLimit(joint, true, -0.2f, 0.2f);
        PhysicsWheelJointSpinMotor(joint, i >= 2, 6, 60);
        PhysicsWheelJointSteering(joint, i < 2, 8, 0.9f, 200);
        PhysicsWheelJointSteeringTarget(joint, 0.3f);
    }
}

static void add_machines(int world) {
    int hinge = CreatePhysicsHingeJoint(0, cube_at(world, -6, 3, 0), -6.5f, 3, 0, 0, 0, 1);
    PhysicsHingeJointMotor(hinge, true, 5, 400);
    PhysicsJointName(hinge, "crank");
    int slider = CreatePhysicsSliderJoint(0, cube_at(world, -6, 1, 2), -6, 1, 2, 1, 0, 0);
    PhysicsSliderJointLimit(slider, true, -1, 1);
    CreatePhysicsGearJoint(hinge, slider, 8);
    int twisting = CreatePhysicsSliderJoint(0, cube_at(world, -4, 3, 4), -4, 3, 4, 0, 1, 0);
    PhysicsSliderJointTwist(twisting, true);
    PhysicsSliderJointSpring(twisting, true, 1, 0.1f, 0.2f);
    int light = cube_at(world, 3, 2, 4), heavy = cube_at(world, 5, 2, 4);
    PhysicsBodyMass(heavy, 60);
    CreatePhysicsPulleyJoint(light, heavy, 3, 2, 4, 5, 2, 4, 3, 5, 4, 5, 5, 4, 1.5f);
    int servo = CreatePhysicsMotorJoint(0, cube_at(world, 7, 2, 0));
    PhysicsMotorJointOffset(servo, 1, 1, 0, 0, 90, 0);
    PhysicsMouseJointTarget(CreatePhysicsMouseJoint(cube_at(world, 7, 1, 3), 7.1f, 1.2f, 3), 8, 3, 3);
}

static int build_joints(void) {
    int world = world_with_floor(), links[6];
    for (int i = 0; i < 6; i++)
        links[i] = cube_at(world, (float)i, 6, 0);
    CreatePhysicsBallJoint(0, links[0], -0.5f, 6, 0, 1, 0, 0);
    int cone = CreatePhysicsBallJoint(links[0], links[1], 0.5f, 6, 0, 1, 0, 0);
    PhysicsBallJointConeLimit(cone, true, 0.4f);
    PhysicsBallJointTwistLimit(cone, true, -0.2f, 0.2f);
    CreatePhysicsDistanceJoint(links[1], links[2], 1.25f, 6, 0, 1.75f, 6, 0.1f);
    PhysicsHingeJointLimit(CreatePhysicsHingeJoint(links[2], links[3], 2.5f, 6, 0, 0, 1, 1), true, -0.5f, 0.5f);
    PhysicsDistanceJointSpring(CreatePhysicsDistanceJoint(links[3], links[4], 3, 6, 0, 4, 6, 0), true, 3, 0.3f);
    PhysicsJointOverload(CreatePhysicsWeldJoint(links[4], links[5], 4.5f, 6, 0), 350, 0, true);
    add_machines(world);
    add_car(world);
    CreatePhysicsRagdoll(world, -3, 0.5f, -3, 30, 1.8f, 70);
    return world;
}

static int outline(const float (*points)[2], int count) {
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < count; i++)
        AddPhysicsVertex(geometry, points[i][0], points[i][1], 0, 0);
    return geometry;
}

static int planar_at(int world, float x, float y) {
    int body = CreatePhysicsBody2D(world, x, y, PHYSICS_DYNAMIC);
    PhysicsBodyAngle(body, x / 128);
    return body;
}

static int build_planar(void) {
    static const float hills[][2] = {{-200, 200}, {20, 480},  {250, 520}, {420, 490},
                                     {600, 530},  {780, 470}, {1000, 200}};
    static const float arrow[][2] = {{-25, -20}, {30, 0}, {-25, 20}, {-10, 0}};
    int world = CreatePhysicsWorld2D(50, 0, 9.8f), ground = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    const int geometry[] = {outline(hills, 7), outline(arrow, 4), outline(arrow, 3)};
    PhysicsBodyName(ground, "floor");
    PhysicsBodyChain(ground, geometry[0], false, false);
    PhysicsBodyEdge(ground, 300, 380, 450, 410);
    for (int i = 0; i < 3; i++) {
        float x = (float)(300 + 70 * i);
        PhysicsBodyRect(planar_at(world, x, 330), 40, 30, 10);
        PhysicsBodyCircle(planar_at(world, x + 4, 270), 36, 10);
        PhysicsBodyCapsule2D(planar_at(world, x, 210), 20, 50, 10);
        PhysicsBodyPolygon(planar_at(world, x, 140), geometry[1 + i % 2], 10);
    }
    int chassis = CreatePhysicsBody2D(world, 120, 440, PHYSICS_DYNAMIC);
    PhysicsBodyRect(chassis, 90, 16, 10);
    for (int i = 0; i < 2; i++) {
        int wheel = planar_at(world, i ? 155 : 85, 462);
        PhysicsBodyCircle(wheel, 30, 10);
        PhysicsWheelJointSpinMotor(CreatePhysicsWheelJoint2D(chassis, wheel, i ? 155 : 85, 462, 0, -1), true, 8, 20);
    }
    int pendulum = planar_at(world, 700, 300);
    PhysicsBodyRect(pendulum, 30, 30, 10);
    CreatePhysicsHingeJoint2D(0, pendulum, 600, 300);
    for (int i = 0; i < 3; i++)
        FreePhysicsGeometry(geometry[i]);
    return world;
}

static int add_vehicle(int world, int kind, float x, float z, int flags) {
    int chassis = body_at(world, PHYSICS_DYNAMIC, x, 0.625f, z), sides = kind == PHYSICS_BIKE ? 1 : 2;
    PhysicsBodyBox(chassis, sides == 1 ? 0.25f : 1.25f, 0.5f, 2, DENSITY);
    int vehicle = CreatePhysicsVehicle(chassis, kind);
    for (int i = 0; i < 2 * sides; i++)
        AddPhysicsWheel(vehicle, 0,
                        sides == 1 ? 0
                        : i % 2    ? 0.625f
                                   : -0.625f,
                        -0.375f, i < sides ? 0.75f : -0.75f, 0.5f, 0.125f,
                        i < sides ? flags : (flags & PHYSICS_DRIVEN) + PHYSICS_HANDBRAKE);
    return vehicle;
}

// The bodies that golden_play pushes and frees come first, and lie in the vehicles' way.
static int build_vehicles(void) {
    int world = world_with_floor(), grid = bumpy_grid(true), bends = wedge(0);
    PhysicsBodyMesh(body_at(world, PHYSICS_STATIC, 0, -0.25f, 4), grid, DENSITY);
    PhysicsBodySphere(body_at(world, PHYSICS_STATIC, 6, -0.875f, 2), 2, DENSITY);
    for (int i = 0; i < 11; i++)
        PhysicsBodyBox(body_at(world, PHYSICS_DYNAMIC, (float)(i % 4 * 6 - 6), 0.03125f, (float)(i - i % 4 - 2) / 2),
                       1.5f, 0.0625f, 0.75f, 4 * DENSITY);
    int car = add_vehicle(world, PHYSICS_CAR, 0, 0, PHYSICS_DRIVEN + PHYSICS_STEERED);
    int trailer = add_vehicle(world, PHYSICS_CAR, 0, -3, 0);
    CreatePhysicsBallJoint(PhysicsVehicleBody(car), PhysicsVehicleBody(trailer), 0, 0.5f, -1.25f, 0, 0, 1);
    DrivePhysicsVehicle(car, 1, 0.25f, 0, 0);
    DrivePhysicsVehicle(add_vehicle(world, PHYSICS_BIKE, 6, 0, PHYSICS_DRIVEN + PHYSICS_STEERED), 1, -0.5f, 0, 0);
    DrivePhysicsVehicle(add_vehicle(world, PHYSICS_TRACKED, -6, 0, PHYSICS_DRIVEN), 0.5f, 1, 0, 0);
    int skidder = add_vehicle(world, PHYSICS_CAR, 12, 0, PHYSICS_DRIVEN + PHYSICS_STEERED);
    PhysicsBodyVelocity(PhysicsVehicleBody(skidder), 0, 0, 12);
    DrivePhysicsVehicle(skidder, 0, -1, 0, 1);
    add_vehicle(world, PHYSICS_CAR, -12, 0, PHYSICS_DRIVEN); // left alone, to fall asleep
    int carrier = body_at(world, PHYSICS_KINEMATIC, 0, 0, 0), rider = cube_at(world, 0, 0.5f, 0);
    PhysicsPathJointMotor(CreatePhysicsPathJoint(carrier, rider, bends, true), true, 1, 500);
    PhysicsBodyPosition(carrier, 0, 3, -10);
    PhysicsBodyPosition(rider, 0, 3.5f, -10);
    PhysicsBodyAngularVelocity(carrier, 0, 0.5f, 0);
    FreePhysicsGeometry(grid);
    FreePhysicsGeometry(bends);
    return world;
}

// An octahedron with a point raised on each face.
static int lump(float x, float y, float z) {
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < 6; i++) {
        float reach = i % 2 ? -0.5f : 0.5f;
        AddPhysicsVertex(geometry, i / 2 == 0 ? x + reach : x, i / 2 == 1 ? y + reach : y, i / 2 == 2 ? z + reach : z,
                         0);
    }
    for (int i = 0; i < 8; i++) {
        const int corners[] = {i & 1, 2 + (i >> 1 & 1), 4 + (i >> 2)};
        int tip = AddPhysicsVertex(geometry, x + (i & 1 ? -0.25f : 0.25f), y + (i & 2 ? -0.25f : 0.25f),
                                   z + (i & 4 ? -0.25f : 0.25f), 0);
        for (int side = 0; side < 3; side++)
            AddPhysicsTriangle(geometry, corners[side], corners[(side + 1) % 3], tip);
    }
    return geometry;
}

static void add_ropes_and_cloth(int world) {
    int hammock = CreatePhysicsSheet(world, 0, 2, 0, 3, 3, 17, 9, 1);
    const int corners[] = {1, 17, 137, 153};
    for (int i = 0; i < 4; i++)
        PinPhysicsSoft(hammock, corners[i], 0);
    PhysicsBodySphere(body_at(world, PHYSICS_DYNAMIC, 0.25f, 2.5f, 0), 0.5f, DENSITY);
    int rag = CreatePhysicsSheet(world, -5, 1.5f, 0, 2, 2, 7, 7, 1);
    PhysicsSoftSelfCollide(rag, true);
    PhysicsSoftStiffness(rag, 1, 0.25f);
    PhysicsBodyCone(body_at(world, PHYSICS_STATIC, -5, 0.5f, 0), 1, 1, DENSITY);
    PhysicsBodyCapsule(body_at(world, PHYSICS_STATIC, 0, 3, 5), 0.5f, 2, DENSITY);
    PhysicsBodyRotation(GetPhysicsBody(world, CountPhysicsBodies(world)), 90, 0, 0);
    int hoist = CreatePhysicsRope(world, -1, 3.3125f, 5, 1.25f, 3.3125f, 5, 0, 0.05f, 1);
    PinPhysicsSoft(hoist, 1, cube_at(world, -1, 3.3125f, 5));
    PinPhysicsSoft(hoist, CountPhysicsParticles(hoist), cube_at(world, 1.25f, 3.3125f, 5));
    CreatePhysicsRope(world, 0.5f, 3.5f, 4, 0.5f, 3.5f, 6, 0, 0.1f, 1);
    int thread = CreatePhysicsRope(world, 4, 4, 5, 4, 2, 5, 0, 0.05f, 0.125f);
    PhysicsSoftTear(thread, 0.25f);
    PinPhysicsSoft(thread, 1, 0);
    PinPhysicsSoft(thread, CountPhysicsParticles(thread), cube_at(world, 4, 1.75f, 5));
    CutPhysicsSofts(world, -5, 1.5f, -1, -5, 1.5f, -0.5f, 0);
    PhysicsWorldWind(world, 3, 0, 1);
}

// The bodies that golden_play pushes and frees come first: a glued wall.
static int build_softs(void) {
    int world = world_with_floor();
    for (int i = 0; i < 16; i++)
        cube_at(world, (float)(i % 4) / 2, (float)(i - i % 4 + 2) / 8, -5);
    GluePhysicsBodies(world, 2000, 500, -1);
    add_ropes_and_cloth(world);
    for (int i = 0; i < 2; i++) {
        int geometry = lump(i ? 5.125f : 5, i ? 1.75f : 0.625f, 0);
        CreatePhysicsSoftBody(world, geometry, 2);
        FreePhysicsGeometry(geometry);
    }
    // The jellies stand in water, and a rope falls across that and a rock.
    PhysicsShapeWater(PhysicsBodyBox(body_at(world, PHYSICS_STATIC, 5, 0, 0), 2, 1, 2, 1), 4, 2);
    int rock = lump(0, 0, 0);
    PhysicsBodyHull(body_at(world, PHYSICS_STATIC, 5, 0, 1.5f), rock, 1);
    FreePhysicsGeometry(rock);
    CreatePhysicsRope(world, 4.25f, 0.75f, 0.75f, 5.5f, 0.75f, 2, 0, 0.125f, 0.0625f);
    int vase = body_at(world, PHYSICS_DYNAMIC, -5, 2, -5), block = cube_at(world, 2.75f, 0.25f, -5);
    PhysicsBodyCylinder(vase, 0.5f, 0.75f, DENSITY);
    PhysicsBodyFragile(vase, 3, 5);
    ShatterPhysicsBody(block, 6, 2.5f, 0.25f, -5);
    PhysicsBlast(world, 2.25f, 0.5f, -4, 12, 150, -1);
    return world;
}

static int build_craters(void) {
    static const float land[][2] = {{0, 400},   {500, 380}, {520, 250}, {560, 250},
                                    {580, 390}, {900, 400}, {900, 600}, {0, 600}};
    static const float blob[][2] = {{100, 300}, {130, 290}, {160, 300}, {170, 330},
                                    {160, 360}, {130, 370}, {100, 360}, {90, 330}};
    int world = CreatePhysicsWorld2D(50, 0, 9.8f), ground = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    const int geometry[] = {outline(land, 8), outline(blob, 8)};
    PhysicsBodyName(ground, "floor");
    PhysicsBodyPolygon(ground, geometry[0], 10);
    for (int i = 0; i < 11; i++)
        PhysicsBodyRect(planar_at(world, (float)(620 + i % 6 * 45), i < 6 ? 360 : 300), 30, 24, 10);
    CreatePhysicsSoftBody(world, geometry[1], 5);
    int line = CreatePhysicsRope(world, 40, 240, 0, 300, 240, 0, 300, 4, 1), plate = planar_at(world, 400, 200);
    PinPhysicsSoft(line, 1, 0);
    PhysicsBodyCircle(plate, 50, 10);
    PhysicsBodyFragile(plate, 200, 5);
    CarvePhysicsBody(ground, 540, 340, 90);
    CarvePhysicsBody(ground, 300, 500, 60);
    PhysicsBlast(world, 540, 340, 0, 500, 20, -1);
    for (int i = 0; i < 2; i++)
        FreePhysicsGeometry(geometry[i]);
    return world;
}

// Enough touching bodies that every stage is shared among threads.
static int build_crowd(void) {
    int world = world_with_floor();
    for (int n = 0; n < 864; n++) {
        int column = n % 12, row = n / 12 % 12, layer = n / 144;
        int body =
            body_at(world, PHYSICS_DYNAMIC, (float)(column * 8 + layer % 2) / 8, (float)layer + 0.5f, (float)row);
        if (n % 5 == 0)
            PhysicsBodySphere(body, 1, DENSITY);
        else
            PhysicsBodyBox(body, 1, 1, 1, DENSITY);
    }
    return world;
}

const GoldenScene golden_scenes[GOLDEN_SCENE_COUNT] = {
    {"solids", build_solids, 150},     {"joints", build_joints, 150}, {"planar", build_planar, 150},
    {"vehicles", build_vehicles, 150}, {"softs", build_softs, 150},   {"craters", build_craters, 150},
    {"crowd", build_crowd, 12},
};

void golden_play(int world, int from, int to) {
    for (int frame = from; frame < to; frame++) {
        int body = GetPhysicsBody(world, 4 + frame % 9);
        if (frame % 10 == 3)
            ApplyPhysicsImpulse(body, 2, 1, 0, PHYSICS_IGNORE_MASS);
        if (frame % 70 == 64)
            FreePhysicsBody(body);
        if (frame % 70 == 68)
            PhysicsBodyName(CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC), "newcomer");
        StepPhysics(world, 1.0f / 60, 4);
    }
}
