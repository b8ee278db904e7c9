#include "tests/unit/collision/solids.h"

static int geometry_of(Model *model) {
    int geometry = CreatePhysicsGeometry();
    for (int32_t i = 0; i < model->vertices.count; i++)
        AddPhysicsVertex(geometry, model->vertices.items[i].x, model->vertices.items[i].y, model->vertices.items[i].z,
                         0);
    for (const int32_t *at = model->indices.items; at < model->indices.items + model->indices.count; at += 3)
        AddPhysicsTriangle(geometry, at[0], at[1], at[2]);
    model_free(model);
    return geometry;
}

int add_mesh(int body, Model *model) {
    int geometry = geometry_of(model), shape = PhysicsBodyMesh(body, geometry, 1000);
    FreePhysicsGeometry(geometry);
    return shape;
}

// A flat square of metre cells about the origin.
static int add_heightfield(int body, int cells) {
    int geometry = CreatePhysicsGeometry();
    for (int row = 0; row <= cells; row++)
        for (int column = 0; column <= cells; column++)
            AddPhysicsVertex(geometry, (float)column - (float)cells / 2, 0, (float)row - (float)cells / 2, 0);
    int shape = PhysicsBodyHeightfield(body, geometry, cells + 1);
    FreePhysicsGeometry(geometry);
    return shape;
}

// The corners of a box, each a sphere of the given diameter.
static int add_hull(int body, float width, float diameter) {
    int geometry = CreatePhysicsGeometry();
    float across = (width - diameter) / 2, up = (1 - diameter) / 2;
    for (int i = 0; i < 8; i++)
        AddPhysicsVertex(geometry, i & 1 ? across : -across, i & 2 ? up : -up, i & 4 ? across : -across, diameter);
    int shape = PhysicsBodyHull(body, geometry, 1000);
    FreePhysicsGeometry(geometry);
    return shape;
}

int add_shape(int body, Kind kind, float width) {
    Model model = {0};
    switch (kind) {
    case BOX: return PhysicsBodyBox(body, width, 1, width, 1000);
    case SPHERE: return PhysicsBodySphere(body, 1, 1000);
    case CAPSULE: return PhysicsBodyCapsule(body, 0.5f, 1, 1000);
    case CYLINDER: return PhysicsBodyCylinder(body, width, 1, 1000);
    case CONE: return PhysicsBodyCone(body, width, 1, 1000);
    case HULL: return add_hull(body, width, 0);
    case SPHERE_HULL: return add_hull(body, width, 0.2f);
    case PARTS: // a spool
        model_add_turned(
            &model,
            (Vec3[]){
                {0, -0.5f, 0}, {0.7f * width, -0.5f, 0}, {0.3f * width, 0, 0}, {0.7f * width, 0.5f, 0}, {0, 0.5f, 0}},
            5, 4);
        return add_mesh(body, &model);
    case MESH: model_add_grid(&model, (int32_t)width, 0); return add_mesh(body, &model);
    case HEIGHTFIELD: return add_heightfield(body, (int)width);
    default: return PhysicsBodyPlane(body);
    }
}

int add_floor(int world, Kind kind, float width) {
    return add_shape(body_at(world, PHYSICS_STATIC, vec3(0, kind < SOLID_COUNT ? -0.5f : 0, 0)), kind, width);
}
