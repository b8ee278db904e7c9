#include "core/scene/terrain.h"

#include <assert.h>

// Cells are merged into a block once that is this many times its own width away: about 7 pixels of a 640-pixel view.
#define BLOCK_DISTANCE 48.0f

static int32_t patch_cells(const Terrain *terrain) {
    return terrain->size / terrain->patches_across;
}

static void forget_patch(Terrain *terrain, int32_t patch) {
    for (int32_t level = 0; level < TERRAIN_LEVEL_COUNT; level++) {
        mesh_release(terrain->patches[patch][level]);
        terrain->patches[patch][level] = NULL;
    }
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

// The side of a block, in cells. A block has four triangles, so one of 2 by 2 would save too little to be a level.
static int32_t block_cells(int32_t level) {
    return 2 << level;
}

int32_t terrain_patch_level(const Terrain *terrain, int32_t patch, const Affine *matrix, Vec3 viewer) {
    if (terrain->size < TERRAIN_PATCH_CELLS)
        return 0;
    Bounds box = affine_bounds(*matrix, terrain_patch_bounds(terrain, patch));
    float distance = vec3_distance(viewer, vec3_min(vec3_max(viewer, box.min), box.max));
    float cell = max_float(vec3_length(matrix->linear.x), vec3_length(matrix->linear.z));
    float widest = distance / (cell * max_float(BLOCK_DISTANCE, sqrtf((float)terrain->detail) / 2));
    int32_t level = 0;
    while (level + 1 < TERRAIN_LEVEL_COUNT && (float)block_cells(level + 1) <= widest)
        level++;
    return level;
}

// The cells of a square, by its lowest corner.
typedef struct {
    int32_t x, z, cells;
} Square;

static bool fill_grid(const Terrain *terrain, Square patch, Surface *surface) {
    if (!surface_make_grid(surface, patch.cells))
        return false;
    MeshVertex *vertex = surface->vertices.items;
    for (int32_t z = patch.z; z <= patch.z + patch.cells; z++)
        for (int32_t x = patch.x; x <= patch.x + patch.cells; x++)
            *vertex++ = terrain_vertex(terrain, x, z);
    return true;
}

// A fan about the block's middle, through its corners and any vertices on the patch's border.
static bool add_block(const Terrain *terrain, Square block, Surface *surface) {
    static const int32_t clockwise[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    int32_t middle = surface->vertices.count, x = block.x, z = block.z;
    bool worked = ARRAY_PUSH(&surface->vertices, terrain_vertex(terrain, x + block.cells / 2, z + block.cells / 2));
    for (int32_t side = 0; side < 4; side++) {
        int32_t stride = (clockwise[side][0] == 0 ? x : z) % TERRAIN_PATCH_CELLS == 0 ? 1 : block.cells;
        for (int32_t done = 0; worked && done < block.cells; done += stride) {
            int32_t here = surface->vertices.count,
                    next = side == 3 && done + stride == block.cells ? middle + 1 : here + 1;
            worked = ARRAY_PUSH(&surface->vertices, terrain_vertex(terrain, x, z)) &&
                     ARRAY_PUSH(&surface->triangles, (MeshTriangle){{middle, here, next}});
            x += stride * clockwise[side][0];
            z += stride * clockwise[side][1];
        }
    }
    return worked;
}

static bool fill_patch(const Terrain *terrain, int32_t patch, int32_t level, Surface *surface) {
    int32_t cells = patch_cells(terrain), block = block_cells(level);
    Square square = {patch % terrain->patches_across * cells, patch / terrain->patches_across * cells, cells};
    if (level == 0)
        return fill_grid(terrain, square, surface);
    for (int32_t z = square.z; z < square.z + cells; z += block)
        for (int32_t x = square.x; x < square.x + cells; x += block)
            if (!add_block(terrain, (Square){x, z, block}, surface))
                return false;
    return true;
}

Mesh *terrain_patch_mesh(Terrain *terrain, int32_t patch, int32_t level) {
    Mesh **kept = &terrain->patches[patch][level];
    if (*kept)
        return *kept;
    Mesh *mesh = mesh_create();
    Surface *surface = mesh ? mesh_add_surface(mesh, NULL) : NULL;
    if (surface && fill_patch(terrain, patch, level, surface))
        *kept = mesh;
    else
        mesh_release(mesh);
    return *kept;
}
