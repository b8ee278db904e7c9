#include "commands/physics/entity_geometry.h"

#include "commands/physics/link.h"
#include "core/scene/transform.h"

// From the entity's own space to an unscaled frame.
static Affine into_frame(Entity *entity, Pose frame) {
    const Affine *matrix = entity_world_matrix(entity);
    Mat3 unturn = mat3_transpose(quat_to_matrix(frame.rotation));
    return (Affine){mat3_mul(unturn, matrix->linear), pose_unapply(frame, matrix->translation)};
}

static bool add_surface(Geometry *geometry, const Surface *surface, Affine map) {
    int32_t first = geometry->vertices.count;
    for (int32_t i = 0; i < surface->vertices.count; i++)
        if (!geometry_add_vertex(geometry, affine_apply(map, surface->vertices.items[i].position), 0))
            return false;
    for (int32_t i = 0; i < surface->triangles.count; i++) {
        const int32_t *corners = surface->triangles.items[i].corners;
        if (surface_triangle_is_whole(surface, surface->triangles.items[i]) &&
            !geometry_add_triangle(geometry, first + corners[0], first + corners[1], first + corners[2]))
            return false;
    }
    return true;
}

static bool add_terrain(Geometry *geometry, const Terrain *terrain, Affine map, bool needs_triangles) {
    int32_t columns = terrain->size + 1;
    for (int32_t z = 0; z < columns; z++) {
        for (int32_t x = 0; x < columns; x++) {
            int32_t corner = geometry->vertices.count, opposite = corner - columns - 1;
            if (!geometry_add_vertex(geometry,
                                     affine_apply(map, vec3((float)x, terrain_height(terrain, x, z), (float)z)), 0))
                return false;
            if (needs_triangles && x && z &&
                !(geometry_add_triangle(geometry, opposite, corner - 1, corner) &&
                  geometry_add_triangle(geometry, opposite, corner, opposite + 1)))
                return false;
        }
    }
    return true;
}

static bool add_entity(Geometry *geometry, Entity *entity, Pose frame, bool needs_triangles) {
    Affine map = into_frame(entity, frame);
    if (entity->kind == ENTITY_TERRAIN)
        return add_terrain(geometry, entity->terrain, map, needs_triangles);
    for (int32_t i = 0; entity->kind == ENTITY_MESH && i < entity->mesh->surfaces.count; i++)
        if (!add_surface(geometry, entity->mesh->surfaces.items[i], map))
            return false;
    return true;
}

static bool add_source(Geometry *geometry, Entity *source, Pose frame, bool needs_triangles) {
    if (!add_entity(geometry, source, frame, needs_triangles))
        return false;
    Entity *part = geometry->vertices.count ? NULL : entity_next(source, source);
    // A descendant with a body of its own moves by itself, so it is no part of this shape.
    for (; part; part = part->body ? entity_skip(part, source) : entity_next(part, source))
        if (!part->body && !add_entity(geometry, part, frame, needs_triangles))
            return false;
    return true;
}

Geometry *geometry_of_entity(Ref body, Entity *source, const char *argument, bool needs_triangles) {
    Entity *own = link_entity_of(body.world, body.id);
    if (!source && !own) {
        command_fail("body has no entity to take a shape from; make the body with one");
        return NULL;
    }
    Entity *read = source ? source : own;
    if (read->kind == ENTITY_PLANE) {
        command_fail("%s is an endless plane, which has no size; use PhysicsBodyPlane",
                     source ? argument : "body's entity");
        return NULL;
    }
    Pose frame = entity_drawn_pose(own && entity_is_within(read, own) ? own : read);
    Geometry *geometry = geometry_create();
    if (!geometry)
        return NULL;
    if (add_source(geometry, read, frame, needs_triangles) && geometry->vertices.count)
        return geometry;
    command_fail("%s has no vertices; use a mesh, such as the result of CreateCube or LoadMesh",
                 source ? argument : "body's entity");
    geometry_free(geometry);
    return NULL;
}
