#include "core/scene/terrain.h"

#include <assert.h>

static int32_t patch_cells(const Terrain *terrain) {
    return terrain->size / terrain->patches_across;
}

static void forget_patch(Terrain *terrain, int32_t patch) {
    mesh_release(terrain->patches[patch]);
    terrain->patches[patch] = NULL;
}

static void forget_patches(Terrain *terrain) {
    for (int32_t i = 0; terrain->patches && i < terrain->patches_across * terrain->patches_across; i++)
        forget_patch(terrain, i);
}

Terrain *terrain_create(int32_t size) {
    assert(size > 0 && size <= TERRAIN_SIZE_LIMIT && (size & (size - 1)) == 0);
    Terrain *terrain = memory_allocate(sizeof *terrain);
    if (!terrain)
        return NULL;
    int32_t across = max_int(1, size / TERRAIN_PATCH_CELLS);
    *terrain = (Terrain){.references = 1, .size = size, .patches_across = across};
    terrain->heights = memory_allocate_items((size_t)size * (size_t)size, sizeof *terrain->heights);
    terrain->patches = memory_allocate_items((size_t)across * (size_t)across, sizeof *terrain->patches);
    if (terrain->heights && terrain->patches)
        return terrain;
    terrain_release(terrain);
    return NULL;
}

Terrain *terrain_retain(Terrain *terrain) {
    if (terrain)
        terrain->references++;
    return terrain;
}

void terrain_release(Terrain *terrain) {
    if (!terrain || --terrain->references > 0)
        return;
    forget_patches(terrain);
    memory_free(terrain->patches);
    memory_free(terrain->heights);
    memory_free(terrain);
}

float terrain_height_between(const Terrain *terrain, float x, float z) {
    float size = (float)terrain->size;
    if (!(x >= 0 && x <= size && z >= 0 && z <= size))
        return 0;
    int32_t column = (int32_t)x, row = (int32_t)z;
    float across = x - (float)column, along = z - (float)row;
    float first = terrain_height(terrain, column, row), last = terrain_height(terrain, column + 1, row + 1);
    if (across >= along) {
        float right = terrain_height(terrain, column + 1, row);
        return first + (right - first) * across + (last - right) * along;
    }
    float ahead = terrain_height(terrain, column, row + 1);
    return first + (ahead - first) * along + (last - ahead) * across;
}

void terrain_set_height(Terrain *terrain, int32_t x, int32_t z, float height) {
    int32_t mask = terrain->size - 1, cells = patch_cells(terrain);
    x &= mask;
    z &= mask;
    terrain->heights[z * terrain->size + x] = height;
    // The neighbours' normals change too, and they reach the cells two away.
    for (int32_t row = z - 2; row <= z + 1; row += 3)
        for (int32_t column = x - 2; column <= x + 1; column += 3)
            forget_patch(terrain, (row & mask) / cells * terrain->patches_across + (column & mask) / cells);
}

void terrain_set_shaded(Terrain *terrain, bool is_shaded) {
    if (terrain->is_shaded != is_shaded)
        forget_patches(terrain);
    terrain->is_shaded = is_shaded;
}

Bounds terrain_patch_bounds(const Terrain *terrain, int32_t patch) {
    int32_t cells = patch_cells(terrain);
    int32_t x = patch % terrain->patches_across * cells, z = patch / terrain->patches_across * cells;
    return (Bounds){{(float)x, 0, (float)z}, {(float)(x + cells), 1, (float)(z + cells)}};
}

static MeshVertex terrain_vertex(const Terrain *terrain, int32_t x, int32_t z) {
    Vec3 normal = {0, 1, 0};
    if (terrain->is_shaded)
        normal = vec3_normalize(vec3(terrain_height(terrain, x - 1, z) - terrain_height(terrain, x + 1, z), 2,
                                     terrain_height(terrain, x, z - 1) - terrain_height(terrain, x, z + 1)));
    return mesh_vertex(vec3((float)x, terrain_height(terrain, x, z), (float)z), normal, (float)x,
                       (float)(terrain->size - z));
}

static bool fill_patch(const Terrain *terrain, int32_t patch, Surface *surface) {
    int32_t cells = patch_cells(terrain);
    if (!surface_make_grid(surface, cells))
        return false;
    int32_t left = patch % terrain->patches_across * cells, front = patch / terrain->patches_across * cells;
    MeshVertex *vertex = surface->vertices.items;
    for (int32_t z = front; z <= front + cells; z++)
        for (int32_t x = left; x <= left + cells; x++)
            *vertex++ = terrain_vertex(terrain, x, z);
    return true;
}

Mesh *terrain_patch_mesh(Terrain *terrain, int32_t patch) {
    if (terrain->patches[patch])
        return terrain->patches[patch];
    Mesh *mesh = mesh_create();
    Surface *surface = mesh ? mesh_add_surface(mesh, NULL) : NULL;
    if (surface && fill_patch(terrain, patch, surface))
        terrain->patches[patch] = mesh;
    else
        mesh_release(mesh);
    return terrain->patches[patch];
}
