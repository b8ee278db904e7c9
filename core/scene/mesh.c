#include "core/scene/mesh.h"

#include "core/base/handle.h"

void shape_cache_clear(ShapeCache *cache) {
    if (cache->data)
        cache->release(cache->data);
    cache->data = NULL;
}

Mesh *mesh_create(void) {
    Mesh *mesh = memory_allocate(sizeof *mesh);
    if (mesh)
        mesh->references = 1;
    return mesh;
}

Mesh *mesh_retain(Mesh *mesh) {
    if (mesh)
        mesh->references++;
    return mesh;
}

void mesh_release(Mesh *mesh) {
    if (!mesh || --mesh->references > 0)
        return;
    mesh_truncate(mesh, 0);
    shape_cache_clear(&mesh->collider);
    ARRAY_FREE(&mesh->surfaces);
    ARRAY_FREE(&mesh->bones);
    ARRAY_FREE(&mesh->shapes);
    memory_free(mesh);
}

Surface *mesh_add_surface(Mesh *mesh, const Brush *brush) {
    Surface *surface = memory_allocate(sizeof *surface);
    if (!surface || !ARRAY_PUSH(&mesh->surfaces, surface)) {
        memory_free(surface);
        return NULL;
    }
    surface->mesh = mesh;
    brush_assign(&surface->brush, brush ? brush : &BRUSH_PLAIN);
    return surface;
}

void mesh_truncate(Mesh *mesh, int32_t surface_count) {
    while (mesh->surfaces.count > surface_count) {
        Surface *surface = mesh->surfaces.items[--mesh->surfaces.count];
        surface_moved(surface);
        handle_free(surface->handle);
        brush_release(&surface->brush);
        ARRAY_FREE(&surface->vertices);
        ARRAY_FREE(&surface->triangles);
        ARRAY_FREE(&surface->skin);
        memory_free(surface);
    }
}

Surface *mesh_find_surface(const Mesh *mesh, const Brush *brush) {
    for (int32_t i = 0; i < mesh->surfaces.count; i++)
        if (brush_equal(&mesh->surfaces.items[i]->brush, brush))
            return mesh->surfaces.items[i];
    return NULL;
}

MeshSize mesh_size(const Mesh *mesh) {
    MeshSize size = {0};
    for (int32_t i = 0; i < mesh->surfaces.count; i++) {
        size.vertices += min_int(mesh->surfaces.items[i]->vertices.count, INT32_MAX - size.vertices);
        size.triangles += min_int(mesh->surfaces.items[i]->triangles.count, INT32_MAX - size.triangles);
    }
    return size;
}

Bounds mesh_bounds(Mesh *mesh) {
    if (mesh->bounds_are_known)
        return mesh->bounds;
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t i = 0; i < mesh->surfaces.count; i++) {
        const Surface *surface = mesh->surfaces.items[i];
        for (int32_t k = 0; k < surface->vertices.count; k++)
            bounds = bounds_include(bounds, surface->vertices.items[k].position);
    }
    mesh->bounds = bounds.min.x <= bounds.max.x ? bounds : (Bounds){0};
    mesh->bounds_are_known = true;
    return mesh->bounds;
}

bool surface_make_grid(Surface *surface, int32_t cells) {
    int32_t stride = cells + 1;
    if (!ARRAY_RESERVE(&surface->triangles, 2 * cells * cells) || !ARRAY_RESIZE(&surface->vertices, stride * stride))
        return false;
    surface->triangles.count = 0;
    for (int32_t row = 0; row < cells; row++) {
        for (int32_t here = row * stride; here < row * stride + cells; here++) {
            ARRAY_PUSH_RESERVED(&surface->triangles, (MeshTriangle){{here, here + stride, here + stride + 1}});
            ARRAY_PUSH_RESERVED(&surface->triangles, (MeshTriangle){{here, here + stride + 1, here + 1}});
        }
    }
    surface_moved(surface);
    return true;
}

void surface_moved(Surface *surface) {
    surface_restyled(surface);
    surface->mesh->bounds_are_known = false;
    shape_cache_clear(&surface->mesh->collider);
}

void surface_restyled(Surface *surface) {
    surface->fingerprint = 0;
}
