#include "tests/bench/physics/scenes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const BenchScene *scene_named(const char *name) {
    const BenchScene *lists[] = {speed_scenes, accuracy_scenes};
    for (int i = 0; i < 2; i++)
        for (const BenchScene *scene = lists[i]; scene->name; scene++)
            if (strcmp(scene->name, name) == 0)
                return scene;
    return NULL;
}

void scene_add_ground(bool is_slippery) {
    engine_add_body(
        &(BodyRecipe){.size = {400, 2, 400}, .position = {0, -1, 0}, .is_static = true, .is_slippery = is_slippery});
}

Triple scene_position(int body) {
    return engine_point(body, (Triple){0, 0, 0});
}

double scene_distance(Triple a, Triple b) {
    return hypot(hypot((double)(a.x - b.x), (double)(a.y - b.y)), (double)(a.z - b.z));
}

float scene_terrain_height(float x, float z, float height) {
    return height * sinf(0.2f * x) * cosf(0.2f * z);
}

void scene_add_terrain(int cells, float height, bool is_slippery) {
    int side = cells + 1;
    Triple *vertices = calloc((size_t)side * (size_t)side, sizeof *vertices);
    int *indices = calloc((size_t)cells * (size_t)cells * 6, sizeof *indices);
    if (!vertices || !indices)
        abort();
    for (int i = 0; i < side * side; i++) {
        int column = i % side - cells / 2, row = i / side - cells / 2;
        vertices[i] = (Triple){(float)column, scene_terrain_height((float)column, (float)row, height), (float)row};
    }
    for (int cell = 0; cell < cells * cells; cell++) {
        int first = cell / cells * side + cell % cells;
        int corners[6] = {first, first + side, first + side + 1, first, first + side + 1, first + 1};
        memcpy(indices + cell * 6, corners, sizeof corners);
    }
    engine_add_mesh(&(MeshRecipe){vertices, indices, side * side, cells * cells * 2, is_slippery});
    free(vertices);
    free(indices);
}
