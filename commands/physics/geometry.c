#include "commands/physics/geometry.h"

#include "generated/physics/geometry.h"

Geometry *geometry_create(void) {
    Geometry *geometry = memory_allocate(sizeof *geometry);
    int32_t handle = geometry ? command_new_handle(KIND_GEOMETRY, geometry, 0) : command_fail_memory();
    if (!geometry || !handle) {
        memory_free(geometry);
        return NULL;
    }
    geometry->handle = handle;
    return geometry;
}

void geometry_clear(Geometry *geometry) {
    handle_free(geometry->handle);
    ARRAY_FREE(&geometry->vertices);
    ARRAY_FREE(&geometry->diameters);
    ARRAY_FREE(&geometry->indices);
}

void geometry_free(Geometry *geometry) {
    geometry_clear(geometry);
    memory_free(geometry);
}

bool geometry_add_vertex(Geometry *geometry, Vec3 position, float diameter) {
    if (geometry->vertices.count == GEOMETRY_VERTEX_LIMIT)
        return command_fail("a geometry holds at most %d vertices; use several shapes", GEOMETRY_VERTEX_LIMIT);
    if (!ARRAY_RESERVE(&geometry->diameters, geometry->diameters.count + 1) ||
        !ARRAY_PUSH(&geometry->vertices, position))
        return command_fail_memory();
    ARRAY_PUSH_RESERVED(&geometry->diameters, diameter);
    return true;
}

bool geometry_add_triangle(Geometry *geometry, int32_t v0, int32_t v1, int32_t v2) {
    const int32_t corners[] = {v0, v1, v2};
    for (int32_t i = 0; i < 3; i++)
        if (corners[i] >= geometry->vertices.count)
            return command_fail("v%d must be below the number of vertices (%d), not %d; add vertices first, and count "
                                "them from 0",
                                i, geometry->vertices.count, corners[i]);
    if (geometry->indices.count == 3 * GEOMETRY_TRIANGLE_LIMIT)
        return command_fail("a geometry holds at most %d triangles; use several shapes", GEOMETRY_TRIANGLE_LIMIT);
    if (!ARRAY_RESERVE(&geometry->indices, geometry->indices.count + 3))
        return command_fail_memory();
    for (int32_t i = 0; i < 3; i++)
        ARRAY_PUSH_RESERVED(&geometry->indices, corners[i]);
    return true;
}

/*: topic Shapes from meshes */

/*: CreatePhysicsGeometry() -> geometry
    Makes an empty list of vertices and triangles, from which shapes can be made in any world without an entity.
    @see AddPhysicsVertex, PhysicsBodyHull, PhysicsBodyMesh, PhysicsBodyPolygon
 */
int32_t do_CreatePhysicsGeometry(void) {
    const Geometry *geometry = geometry_create();
    return geometry ? geometry->handle : 0;
}

/*: AddPhysicsVertex(geometry:geometry, x#, y#, z#=0, diameter#=0) -> int
    Adds a vertex and returns its index, counting from 0.
    geometry: The geometry to add to.
    x, y, z: {length} The point, local to whichever body gets the shape.
    diameter: [0..100000] {length} For PhysicsBodyHull, makes the vertex a sphere, which rounds the hull there.
 */
int32_t do_AddPhysicsVertex(Geometry *geometry, float x, float y, float z, float diameter) {
    geometry_add_vertex(geometry, vec3(x, y, z), diameter);
    return geometry->vertices.count - 1;
}

/*: AddPhysicsTriangle(geometry:geometry, v0, v1, v2)
    Adds a triangle, for PhysicsBodyMesh. Either winding will do.
    geometry: The geometry to add to.
    v0, v1, v2: [0..] Its corners, as AddPhysicsVertex returned them.
    @fails a corner is not yet a vertex
 */
void do_AddPhysicsTriangle(Geometry *geometry, int32_t v0, int32_t v1, int32_t v2) {
    geometry_add_triangle(geometry, v0, v1, v2);
}

/*: FreePhysicsGeometry(geometry:geometry)
    Frees a geometry. Shapes that were made from it keep their own copy.
    geometry: The geometry to free.
    @frees
 */
void do_FreePhysicsGeometry(Geometry *geometry) {
    geometry_free(geometry);
}
