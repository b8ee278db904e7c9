#include "commands/tools/editor/model/import_shapes.h"

#include "core/collision/planar/outline.h"
#include "core/collision/shapes/mesh.h"
#include "core/collision/shapes/parts.h"
#include "core/collision/shapes/sphere_hull.h"

static void emit_triangle(Import *import, int32_t geometry, int32_t a, int32_t b, int32_t c) {
    SceneLine line = line_about("AddPhysicsTriangle", geometry);
    line.arguments[1].i = a;
    line.arguments[2].i = b;
    line.arguments[3].i = c;
    import_line(import, line);
}

static void emit_hull(Import *import, int32_t geometry, const Hull *hull) {
    for (int32_t i = 0; i < hull->vertex_count; i++)
        import_vertex(import, geometry, hull->vertices[i], 0);
}

static void emit_mesh(Import *import, int32_t geometry, const TriangleMesh *mesh) {
    for (int32_t i = 0; i < mesh->vertex_count; i++)
        import_vertex(import, geometry, mesh->vertices[i], 0);
    for (const int32_t *corners = mesh->indices; corners && corners < mesh->indices + 3 * (size_t)mesh->triangle_count;
         corners += 3)
        emit_triangle(import, geometry, corners[0], corners[1], corners[2]);
}

// Returns the geometry, and sets the arguments that follow it.
static int32_t emit_geometry(Import *import, const Shape *shape, SceneLine *line) {
    int32_t geometry = import_object(import, line_calling("CreatePhysicsGeometry"), 0, 0, "points",
                                     import->model->document.last_object);
    if (shape->kind == SHAPE_HULL)
        emit_hull(import, geometry, shape->hull);
    if (shape->kind == SHAPE_MESH || shape->kind == SHAPE_HEIGHTFIELD)
        emit_mesh(import, geometry, shape->mesh);
    for (int32_t i = 0; shape->kind == SHAPE_SPHERE_HULL && i < shape->sphere_hull->count; i++)
        import_vertex(import, geometry, shape->sphere_hull->spheres[i].center,
                      2 * shape->sphere_hull->spheres[i].radius);
    for (int32_t i = 0; shape_is_planar(shape->kind) && i < shape->outline->count; i++)
        import_vertex(import, geometry, vec2_to_vec3(shape->outline->points[i]), 0);
    if (shape->kind == SHAPE_HEIGHTFIELD || shape->kind == SHAPE_CHAIN)
        line->arguments[2].i = shape->kind == SHAPE_CHAIN ? shape->outline->is_closed : shape->mesh->columns;
    return line->arguments[1].i = geometry;
}

static const char *const SHAPE_COMMANDS[] = {
    [SHAPE_BOX] = "PhysicsBodyBox",         [SHAPE_SPHERE] = "PhysicsBodySphere",
    [SHAPE_CAPSULE] = "PhysicsBodyCapsule", [SHAPE_CYLINDER] = "PhysicsBodyCylinder",
    [SHAPE_CONE] = "PhysicsBodyCone",       [SHAPE_HULL] = "PhysicsBodyHull",
    [SHAPE_MESH] = "PhysicsBodyMesh",       [SHAPE_HEIGHTFIELD] = "PhysicsBodyHeightfield",
    [SHAPE_PLANE] = "PhysicsBodyPlane",     [SHAPE_SPHERE_HULL] = "PhysicsBodyHull",
    [SHAPE_RECT] = "PhysicsBodyRect",       [SHAPE_CIRCLE] = "PhysicsBodyCircle",
    [SHAPE_EDGE] = "PhysicsBodyEdge",       [SHAPE_CAPSULE_2D] = "PhysicsBodyCapsule2D",
    [SHAPE_POLYGON] = "PhysicsBodyPolygon", [SHAPE_CHAIN] = "PhysicsBodyChain",
};

const char *import_shape_command(const Shape *shape) {
    return SHAPE_COMMANDS[shape->kind];
}

Vec3 import_shape_size(const Shape *shape, float scale) {
    return vec3_scale(bounds_size(shape_bounds(shape, POSE_IDENTITY)), scale);
}

static void emit_shape(Import *import, int32_t body, const BodyShape *source, const Shape *shape, float density) {
    SceneLine line = line_about(import_shape_command(shape), body);
    int32_t geometry = shape_data(shape) ? emit_geometry(import, shape, &line) : 0;
    if (shape->kind == SHAPE_EDGE) {
        line_set_vector(&line, 1, vec3_scale(vec3(shape->edge.x1, shape->edge.y1, 0), import->scale));
        line_set_vector(&line, 3, vec3_scale(vec3(shape->edge.x2, shape->edge.y2, 0), import->scale));
    }
    for (int32_t i = 1; !geometry && shape->kind != SHAPE_EDGE && i < line.command->required_count; i++)
        line.arguments[i].f = vec3_component(import_shape_size(shape, import->scale), i - 1);
    if (command_parameter(line.command, "density") >= 0)
        line.arguments[command_parameter(line.command, "density")].f = density;
    int32_t object = import_object(import, line, 0, source->name, NULL, 0);
    if (geometry)
        import_line(import, line_about("FreePhysicsGeometry", geometry));
    import_settings(import, source->handle, object, (const char *const[]){NULL});
}

// Convex parts become a hull each, which keeps them as they are, at the density that keeps their mass.
void import_shapes(Import *import, int32_t body, int32_t first) {
    for (int32_t id = first; id != NO_ID; id = world_shape(import->source, id)->next) {
        const BodyShape *shape = world_shape(import->source, id);
        if (shape->geometry.kind != SHAPE_PARTS) {
            emit_shape(import, body, shape, &shape->geometry, shape->density);
            continue;
        }
        const ConvexParts *parts = shape->geometry.parts;
        float share = parts->has_own_weight ? parts->weight.unit_mass.mass / parts->hulls_together.volume : 1;
        for (int32_t i = 0; i < parts->count; i++)
            emit_shape(import, body, shape, &(Shape){SHAPE_HULL, .hull = parts->hulls[i]}, share * shape->density);
    }
}
