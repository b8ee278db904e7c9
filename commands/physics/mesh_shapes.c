// Shapes that are made from vertices: hulls, meshes and heightfields.
#include "generated/physics/mesh_shapes.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "commands/physics/entity_geometry.h"
#include "commands/physics/link.h"
#include "commands/physics/shapes.h"
#include "tumble/physics.h"

static int32_t refuse_shape(const char *argument, ShapeError error) {
    switch (error) {
    case SHAPE_NO_MEMORY: return command_fail_memory();
    case SHAPE_OUT_OF_RANGE:
        return command_fail(
            "%s has a vertex that is not finite or is more than %.0f metres from the body; move it nearer", argument,
            (double)SHAPE_MAX_COORDINATE);
    case SHAPE_TOO_FEW_POINTS:
        return command_fail("%s has too few different vertices; a hull needs 4, and a heightfield 2 rows of 2",
                            argument);
    case SHAPE_COLLINEAR:
        return command_fail("%s has all its vertices on one line, so it encloses nothing; use PhysicsBodyCapsule",
                            argument);
    case SHAPE_COPLANAR:
        return command_fail("%s has all its vertices in one plane, so it encloses nothing; give it some thickness, or "
                            "use PhysicsBodyMesh",
                            argument);
    case SHAPE_NO_TRIANGLES:
        return command_fail("%s has no triangle with any area; add some with AddPhysicsTriangle", argument);
    case SHAPE_BAD_GRID:
        return command_fail(
            "%s is not a grid: its vertices must fill whole rows of columns, and not fold over when seen "
            "from above",
            argument);
    default: return command_fail("%s has a triangle that names a vertex which is not there", argument);
    }
}

// Takes over the caller's reference.
static int32_t add_made_shape(Ref body, Shape *shape, ShapeError error, const char *argument, float density) {
    if (error != SHAPE_OK)
        return refuse_shape(argument, error);
    int32_t handle = physics_add_shape(body, shape, density);
    shape_release(shape);
    return handle;
}

typedef struct {
    int32_t shape;
    Shape parts;
} SplitMesh;

bool physics_make_shapes_movable(Ref body) {
    World *core = body.world->core;
    ARRAY(SplitMesh) splits = {0};
    for (int32_t id = body_of(body)->first_shape; id != NO_ID && !command_has_failed();
         id = world_shape(core, id)->next) {
        const Shape *geometry = &world_shape(core, id)->geometry;
        if (geometry->kind == SHAPE_PLANE || geometry->kind == SHAPE_HEIGHTFIELD)
            command_fail("type cannot be PHYSICS_DYNAMIC for a body with a plane or a terrain; free that shape first");
        if (geometry->kind != SHAPE_MESH)
            continue;
        SplitMesh split = {.shape = id};
        ShapeError error = ARRAY_RESERVE(&splits, splits.count + 1) ? shape_make_parts_of_mesh(&split.parts, geometry)
                                                                    : SHAPE_NO_MEMORY;
        if (error == SHAPE_OK)
            ARRAY_PUSH_RESERVED(&splits, split);
        else
            refuse_shape("body's mesh", error);
    }
    bool is_ready = !command_has_failed();
    for (int32_t i = 0; i < splits.count; i++) {
        if (is_ready)
            body_shape_set_geometry(core, splits.items[i].shape, &splits.items[i].parts);
        shape_release(&splits.items[i].parts);
    }
    ARRAY_FREE(&splits);
    return is_ready;
}

static ShapeError make_or_reuse_parts(PhysicsWorld *world, Shape *shape, TriangleList triangles) {
    if (!triangles.vertices || !triangles.indices)
        return SHAPE_NO_TRIANGLES;
    uint64_t hash[2] = {XXH64(triangles.vertices, (size_t)triangles.vertex_count * sizeof(Vec3), 0),
                        XXH64(triangles.indices, (size_t)triangles.triangle_count * 3 * sizeof(int32_t), 0)};
    if (!world->last_parts.kind || memcmp(hash, world->last_parts_hash, sizeof hash) != 0) {
        ShapeError error = shape_make_parts(shape, triangles);
        if (error != SHAPE_OK)
            return error;
        shape_release(&world->last_parts);
        world->last_parts = *shape;
        memcpy(world->last_parts_hash, hash, sizeof hash);
    }
    *shape = world->last_parts;
    shape_retain(shape);
    return SHAPE_OK;
}

// Runs a shape command again on the geometry that an entity comes to, which is what the log then holds.
static int32_t add_from_entity(int(COMMAND_CALL *add)(int body, int source, float density), Ref body, Entity *source,
                               float density) {
    command_skip_log();
    Geometry *geometry = geometry_of_entity(body, source, "source", true);
    if (!geometry)
        return 0;
    int32_t shape = add(body_of(body)->handle, geometry->handle, density);
    geometry_free(geometry);
    return shape;
}

/*: topic Shapes from meshes */

/*: PhysicsBodyHull(body:body, source:entity|geometry=0, density#=20) -> shape
    Adds the smallest convex shape around some vertices, as if they were shrink-wrapped. Of more than 256 corners it keeps
    those that matter most.
    body: The body that gets the shape.
    source: Where the vertices come from; 0 is the body's own entity. An entity's scale counts, and one without
            vertices gives its children's. A child of the body's entity keeps its place; any other is put at the body's origin.
    density: [0..1e9] {density} Gives the body its mass.
    @log 220
    @3d PhysicsBodyPolygon
    @see PhysicsBodyMesh, AddPhysicsVertex
    @fails source has fewer than 4 different vertices, or all lie on a line or in a plane
 */
int32_t do_PhysicsBodyHull(Ref body, Ref source, float density) {
    if (source.kind != KIND_GEOMETRY)
        return add_from_entity(PhysicsBodyHull, body, source.object, density);
    const Geometry *geometry = source.object;
    float *radii = memory_allocate_items((size_t)geometry->vertices.count, sizeof *radii);
    if (!radii)
        return command_fail_memory();
    for (int32_t i = 0; i < geometry->vertices.count; i++)
        radii[i] = geometry->diameters.items[i] / 2;
    Shape shape;
    ShapeError error = shape_make_sphere_hull(&shape, geometry->vertices.items, radii, geometry->vertices.count);
    memory_free(radii);
    return add_made_shape(body, &shape, error, "source", density);
}

/*: PhysicsBodyMesh(body:body, source:entity|geometry=0, density#=20) -> shape
    Adds a mesh's exact triangles, solid from both sides: the shape for a level. On a dynamic body the mesh is split
    into convex parts, so that a moving cup still holds a ball.
    body: The body that gets the shape.
    source: Where the triangles come from, as for PhysicsBodyHull.
    density: [0..1e9] {density} Gives a dynamic body its mass.
    @log 221
    @3d PhysicsBodyPolygon or PhysicsBodyChain
    @see PhysicsBodyHull, AddPhysicsTriangle
    @fails source has no triangle with any area
 */
int32_t do_PhysicsBodyMesh(Ref body, Ref source, float density) {
    if (source.kind != KIND_GEOMETRY)
        return add_from_entity(PhysicsBodyMesh, body, source.object, density);
    const Geometry *geometry = source.object;
    TriangleList triangles = {geometry->vertices.items, geometry->indices.items, geometry->vertices.count,
                              geometry->indices.count / 3};
    Shape shape;
    ShapeError error = body_of(body)->type == BODY_DYNAMIC ? make_or_reuse_parts(body.world, &shape, triangles)
                                                           : shape_make_mesh(&shape, triangles);
    return add_made_shape(body, &shape, error, "source", density);
}

/*: PhysicsBodyHeightfield(body:body, geometry:geometry, columns) -> shape
    Adds hilly ground, solid from above, from a grid of vertices.
    body: A static or kinematic body.
    geometry: The vertices, row by row. Its triangles are not used.
    columns: [2..] How many vertices each row has.
    @log 222
    @3d PhysicsBodyChain
    @see PhysicsBodyTerrain
    @fails body is dynamic
    @fails the vertices do not fill whole rows, or fold over when seen from above
 */
int32_t do_PhysicsBodyHeightfield(Ref body, Geometry *geometry, int32_t columns) {
    if (body_of(body)->type == BODY_DYNAMIC)
        return command_fail("body is dynamic, and a terrain cannot be; make the body with PHYSICS_STATIC");
    Shape shape;
    ShapeError error = shape_make_heightfield(&shape, geometry->vertices.items, geometry->vertices.count, columns);
    return add_made_shape(body, &shape, error, "geometry", 0);
}

/*: PhysicsBodyTerrain(body:body, terrain:terrain=0) -> shape
    Adds a heightfield that matches a terrain entity as it is now, scale included.
    body: A static or kinematic body.
    terrain: The terrain to copy; 0 is the body's own entity.
    @changes
    @3d PhysicsBodyChain
    @see PhysicsBodyHeightfield
    @fails body is dynamic
    @fails terrain is 0 and body's entity is not a terrain
 */
int32_t do_PhysicsBodyTerrain(Ref body, Entity *terrain) {
    const Entity *read = terrain ? terrain : link_entity_of(body.world, body.id);
    if (!read || read->kind != ENTITY_TERRAIN)
        return command_fail("terrain is 0, and body's entity is not a terrain; pass the result of CreateTerrain or "
                            "LoadTerrain");
    Geometry *geometry = geometry_of_entity(body, terrain, "terrain", false);
    if (!geometry)
        return 0;
    int32_t shape = PhysicsBodyHeightfield(body_of(body)->handle, geometry->handle, read->terrain->size + 1);
    geometry_free(geometry);
    return shape;
}
