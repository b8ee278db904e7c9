#include "tests/fuzz/commands/scene.h"

#include "core/base/memory.h"
#include "tests/fuzz/commands/calls.h"
#include "tumble/physics.h"

int32_t make_geometry(Input *input, float pixels_per_metre) {
    static const double sizes[] = {1, 1, 1, 1, 1, 1, 1, 0.5, 3, 20, 0.01, 0.0001, 1e-8, 1e-20, 3000, 400000};
    int32_t choice = next_byte(input), bumps = next_byte(input), geometry = CALL(CreatePhysicsGeometry, 0);
    double scale = pixels_per_metre != 0 ? (double)pixels_per_metre : 1;
    double width = sizes[choice % COUNT_OF(sizes)] * scale, height = sizes[choice / COUNT_OF(sizes)] * scale;
    for (int32_t i = 0; i < 6; i++) {
        int32_t row = i / 3, column = i % 3 - 1;
        double bump = (bumps >> i & 1) * 0.4 * height;
        if (pixels_per_metre != 0)
            CALL(AddPhysicsVertex, geometry, (row ? -column : column) * width, row * height + bump);
        else
            CALL(AddPhysicsVertex, geometry, column * width, bump, (row - 0.5) * width,
                 bumps >= 192 ? bump + width / 4 : 0);
    }
    for (int32_t i = 0; i < 2; i++) {
        CALL(AddPhysicsTriangle, geometry, i, i + 3, i + 4);
        CALL(AddPhysicsTriangle, geometry, i, i + 4, i + 1);
    }
    return geometry;
}

static void add_solid_shape(int32_t choice, int32_t body, int32_t geometry, bool is_ground) {
    double width = is_ground ? 20 : 1;
    switch (choice % 8) {
    case 0: CALL(PhysicsBodyBox, body, width, 1, width, 20); break;
    case 1: CALL(PhysicsBodyCylinder, body, width, 1, 20); break;
    case 2: CALL(PhysicsBodyMesh, body, geometry, 20); break;
    case 3: CALL(PhysicsBodyHull, body, geometry, 20); break;
    case 4: CALL(PhysicsBodyCone, body, width, 1, 20); break;
    case 5: is_ground ? CALL(PhysicsBodyPlane, body) : CALL(PhysicsBodyCapsule, body, 0.5, 1, 20); break;
    case 6:
        is_ground ? CALL(PhysicsBodyHeightfield, body, geometry, 3) : CALL(PhysicsBodyBox, body, 1, 0.1, 2, 20);
        break;
    default: CALL(PhysicsBodySphere, body, 1, 20);
    }
}

static void add_flat_shape(int32_t choice, int32_t body, int32_t geometry, bool is_ground, double metre) {
    double width = (is_ground ? 20 : 1) * metre;
    switch (choice % 6) {
    case 0: CALL(PhysicsBodyRect, body, width, metre, 10); break;
    case 1: CALL(PhysicsBodyPolygon, body, geometry, 10); break;
    case 2: CALL(PhysicsBodyChain, body, geometry, choice / 6 % 2); break;
    case 3: CALL(PhysicsBodyEdge, body, -width, 0, width, 0); break;
    case 4: CALL(PhysicsBodyCapsule2D, body, metre / 2, metre, 10); break;
    default: CALL(PhysicsBodyCircle, body, metre, 10);
    }
}

static void add_wheels(int32_t choice, int32_t body) {
    int32_t vehicle = CALL(CreatePhysicsVehicle, body, 1 + choice % 3);
    for (int32_t i = 0; vehicle && i <= choice / 3 % 4; i++)
        CALL(AddPhysicsWheel, vehicle, 0, i % 2 - 0.5, -0.2, i < 2 ? 0.5 : -0.5, 0.6, 0.2, i < 2 ? 3 : 5);
}

int32_t make_scene(Input *input) {
    static const float scales[] = {0, 32, 0, 1, 0, 32, 0, 8192};
    int32_t choice = next_byte(input);
    float pixels_per_metre = scales[choice % COUNT_OF(scales)];
    bool is_2d = pixels_per_metre != 0;
    double metre = is_2d ? (double)pixels_per_metre : 1;
    int32_t world = is_2d ? CALL(CreatePhysicsWorld2D, metre, 0, 9.8) : CALL(CreatePhysicsWorld, 0, -9.8, 0);
    int32_t geometry = make_geometry(input, pixels_per_metre);
    for (int32_t i = 0; i < 2 + choice / 8 % 4; i++) {
        int32_t entity = !is_2d && i == 2 ? CALL(CreateCube, 0) : 0;
        int32_t body = CALL(CreatePhysicsBody, world, entity, i ? PHYSICS_DYNAMIC : PHYSICS_STATIC);
        CALL(PhysicsBodyPosition, body, i % 2 * 0.2 * metre, i * (is_2d ? -0.9 : 0.9) * metre);
        if (is_2d)
            add_flat_shape(next_byte(input), body, geometry, i == 0, metre);
        else
            add_solid_shape(next_byte(input), body, geometry, i == 0);
        if (!is_2d && i == 1 && choice >= 128)
            add_wheels(next_byte(input), body);
    }
    return world;
}
