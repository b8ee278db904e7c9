#include "tests/bench/physics/scenes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const BenchScene *scene_named(const char *name) {
    const BenchScene *lists[] = {speed_scenes, game_scenes, accuracy_scenes};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        for (const BenchScene *scene = lists[i]; scene->name; scene++)
            if (strcmp(scene->name, name) == 0)
                return scene;
    return NULL;
}

void scene_add_ground(bool is_slippery) {
    engine_add_body(
        &(BodyRecipe){.size = {400, 2, 400}, .position = {0, -1, 0}, .is_static = true, .is_slippery = is_slippery});
}

void scene_add_pit(float width) {
    scene_add_ground(false);
    for (int side = -1; side <= 1; side += 2) {
        float offset = (float)side * (width / 2 + 0.5f), length = width + 2;
        engine_add_body(&(BodyRecipe){.size = {1, 40, length}, .position = {offset, 20, 0}, .is_static = true});
        engine_add_body(&(BodyRecipe){.size = {length, 40, 1}, .position = {0, 20, offset}, .is_static = true});
    }
}

BodyRecipe scene_mixed_body(int n) {
    static const BodyRecipe kinds[] = {{.form = FORM_BOX, .size = {1, 1, 1}},
                                       {.form = FORM_SPHERE, .size = {1, 1, 1}},
                                       {.form = FORM_CAPSULE, .size = {0.6f, 1.2f, 0.6f}}};
    return kinds[n % 3];
}

Triple scene_layered_place(int n, int row, float spacing, float lowest) {
    int x = n % row, z = n / row % row, y = n / (row * row);
    float middle = (float)(row - 1) / 2, shift = 0.2f * (float)(y % 2);
    return (Triple){((float)x - middle) * spacing + shift, lowest + spacing * (float)y,
                    ((float)z - middle) * spacing + shift};
}

static float hill_height(Hills hills, float x, float z) {
    return hills.height * sinf(hills.x_rate * x) * cosf(hills.z_rate * z);
}

void scene_add_hills(Hills hills) {
    int cells = hills.cells, side = cells + 1;
    Triple *vertices = calloc((size_t)side * (size_t)side, sizeof *vertices);
    int *indices = calloc((size_t)cells * (size_t)cells * 6, sizeof *indices);
    if (!vertices || !indices)
        abort();
    for (int i = 0; i < side * side; i++) {
        int column = i % side - cells / 2, row = i / side - cells / 2;
        float x = (float)column * hills.cell_size, z = (float)row * hills.cell_size;
        vertices[i] = (Triple){x, hill_height(hills, x, z), z};
    }
    for (int cell = 0; cell < cells * cells; cell++) {
        int first = cell / cells * side + cell % cells;
        int corners[6] = {first, first + side, first + side + 1, first, first + side + 1, first + 1};
        memcpy(indices + cell * 6, corners, sizeof corners);
    }
    engine_add_mesh(&(MeshRecipe){vertices, indices, side * side, cells * cells * 2, hills.is_slippery});
    free(vertices);
    free(indices);
}

Triple scene_position(int body) {
    return engine_point(body, (Triple){0, 0, 0});
}

double scene_distance(Triple a, Triple b) {
    return hypot(hypot((double)(a.x - b.x), (double)(a.y - b.y)), (double)(a.z - b.z));
}

void scene_judge_pit(float width, int count, double figures[2]) {
    for (int i = 0; i < count; i++) {
        Triple at = scene_position(PIT_BODIES + i);
        figures[0] += !(fabsf(at.x) < width / 2 && fabsf(at.z) < width / 2 && at.y > 0);
        figures[1] += (double)at.y / count;
    }
}

void scene_judge_hills(Hills hills, int count, double figures[2]) {
    float reach = (float)hills.cells * hills.cell_size / 2;
    for (int i = 0; i < count; i++) {
        Triple at = scene_position(i);
        bool is_over_mesh = fabsf(at.x) < reach && fabsf(at.z) < reach;
        figures[is_over_mesh ? 0 : 1] += !is_over_mesh || at.y < hill_height(hills, at.x, at.z);
    }
}
