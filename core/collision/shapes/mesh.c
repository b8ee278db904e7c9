// Checks and copies the data of meshes and heightfields.
#include "core/collision/shapes/mesh.h"

#include "core/collision/shapes/hull.h"
#include "core/collision/shapes/precise.h"

static void destroy_mesh(ShapeData *data) {
    TriangleMesh *mesh = (TriangleMesh *)data;
    memory_free(mesh->vertices);
    memory_free(mesh->indices);
    ARRAY_FREE(&mesh->leaves);
    ARRAY_FREE(&mesh->nodes);
}

static ShapeError triangle_list_check(TriangleList triangles) {
    if (!points_are_in_range(triangles.vertices, triangles.vertex_count))
        return SHAPE_OUT_OF_RANGE;
    for (int64_t i = 0; i < 3 * (int64_t)triangles.triangle_count; i++)
        if (triangles.indices[i] < 0 || triangles.indices[i] >= triangles.vertex_count)
            return SHAPE_BAD_INDEX;
    return triangles.triangle_count > 0 ? SHAPE_OK : SHAPE_NO_TRIANGLES;
}

// Turns the cells to face up. False if they do not all face one way.
static bool orient_grid(TriangleMesh *mesh) {
    bool faces_up = false, faces_down = false;
    for (int32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        Vec3 corners[3];
        mesh_triangle(mesh, triangle, corners);
        double up = precise_area_vector(corners[0], corners[1], corners[2]).y;
        faces_up |= up > 0;
        faces_down |= up < 0;
    }
    mesh->is_reversed = faces_down;
    return faces_up != faces_down;
}

static ShapeError fill_mesh(TriangleMesh *mesh, TriangleList triangles, int32_t columns) {
    mesh->data.destroy = destroy_mesh;
    mesh->vertex_count = triangles.vertex_count;
    mesh->triangle_count = triangles.triangle_count;
    mesh->columns = columns;
    mesh->vertices = memory_duplicate(triangles.vertices, (size_t)triangles.vertex_count * sizeof(Vec3));
    if (!mesh->vertices)
        return SHAPE_NO_MEMORY;
    if (columns > 0)
        return orient_grid(mesh) ? mesh_build_tree(mesh) : SHAPE_BAD_GRID;
    mesh->indices = memory_duplicate(triangles.indices, (size_t)triangles.triangle_count * 3 * sizeof(int32_t));
    return mesh->indices ? mesh_build_tree(mesh) : SHAPE_NO_MEMORY;
}

static ShapeError make_mesh(Shape *shape, TriangleList triangles, int32_t columns) {
    Shape made = {columns > 0 ? SHAPE_HEIGHTFIELD : SHAPE_MESH, .mesh = shape_data_allocate(sizeof(TriangleMesh))};
    if (!made.mesh)
        return SHAPE_NO_MEMORY;
    ShapeError error = fill_mesh(made.mesh, triangles, columns);
    if (error == SHAPE_OK)
        *shape = made;
    else
        shape_release(&made);
    return error;
}

ShapeError shape_make_mesh(Shape *shape, TriangleList triangles) {
    ShapeError error = triangle_list_check(triangles);
    return error == SHAPE_OK ? make_mesh(shape, triangles, 0) : error;
}

ShapeError shape_make_heightfield(Shape *shape, const Vec3 *vertices, int32_t count, int32_t columns) {
    if (columns < 2 || count / columns < 2)
        return SHAPE_TOO_FEW_POINTS;
    if (count % columns != 0)
        return SHAPE_BAD_GRID;
    if (count > INT32_MAX / 2)
        return SHAPE_NO_MEMORY;
    if (!points_are_in_range(vertices, count))
        return SHAPE_OUT_OF_RANGE;
    return make_mesh(shape, (TriangleList){vertices, NULL, count, 2 * (columns - 1) * (count / columns - 1)}, columns);
}
