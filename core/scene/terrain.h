// Square height maps. A terrain spans 0..size along X and Z with a height at every whole coordinate, and wraps: the
// far edges repeat the near ones. Each cell is split along the diagonal from (x, z) to (x + 1, z + 1).
#pragma once

#include "core/scene/mesh.h"

enum { TERRAIN_SIZE_LIMIT = 4096, TERRAIN_PATCH_CELLS = 64, TERRAIN_LEVEL_COUNT = 5 };

typedef struct Terrain {
    int32_t references;
    int32_t size;   // a power of two
    float *heights; // size * size of them, x running fastest; 0..1
    bool is_shaded;
    int32_t detail; // from TerrainDetail
    int32_t patches_across;
    Mesh *(*patches)[TERRAIN_LEVEL_COUNT]; // for drawing, each made when first asked for
} Terrain;

// Flat, with one reference, or NULL.
Terrain *terrain_create(int32_t size);
Terrain *terrain_retain(Terrain *terrain);
void terrain_release(Terrain *terrain);

static inline float terrain_height(const Terrain *terrain, int32_t x, int32_t z) {
    int32_t mask = terrain->size - 1;
    return terrain->heights[(z & mask) * terrain->size + (x & mask)];
}

static inline Bounds terrain_bounds(const Terrain *terrain) {
    return (Bounds){VEC3_ZERO, {(float)terrain->size, 1, (float)terrain->size}};
}

// The height of the triangles at any point in the terrain's own space; 0 outside it.
float terrain_height_between(const Terrain *terrain, float x, float z);
void terrain_set_height(Terrain *terrain, int32_t x, int32_t z, float height);
// Without shading, every normal points straight up.
void terrain_set_shaded(Terrain *terrain, bool is_shaded);

// Patches count from 0 to patches_across squared.
Bounds terrain_patch_bounds(const Terrain *terrain, int32_t patch);
// How coarsely a patch may be drawn for a viewer at a point of the world: 0 is every cell.
int32_t terrain_patch_level(const Terrain *terrain, int32_t patch, const Affine *matrix, Vec3 viewer);
// NULL if there is no memory. Every level keeps all the vertices of the patch's border, so no cracks open between them.
Mesh *terrain_patch_mesh(Terrain *terrain, int32_t patch, int32_t level);
