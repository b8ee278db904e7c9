// The benchmark's scenes. Each builds itself through engine.h, runs, and reports how well the engine did.
#pragma once

#include "tests/bench/physics/engine.h"

typedef struct {
    double milliseconds; // for a step, or for a million rays; 0 where it is not timed
    double figures[2];
} SceneResult;

typedef struct {
    const char *name;
    const char *figures; // says what they are
    int figure_count;
    SceneResult (*run)(int threads);
} BenchScene;

// Each ends with a scene that has no name.
extern const BenchScene speed_scenes[], game_scenes[], accuracy_scenes[];

// NULL if no list has it.
const BenchScene *scene_named(const char *name);

// Scenes whose sizes and masses can be varied.
// Gives how far the top sinks and how far it drifts.
SceneResult scene_column(int height, float size);
// Gives how far the heavy one sinks.
SceneResult scene_heavy_on_light(float light, float heavy, float size);
// Gives the worst stretch, in per cent: of the whole chain, and of any one link.
SceneResult scene_chain(int links, float end_mass);

// For building scenes.
void scene_add_ground(bool is_slippery);
// The ground and four walls, which are bodies 0 to PIT_BODIES - 1. `width` is the inside.
enum { PIT_BODIES = 5 };
void scene_add_pit(float width);
// By n mod 3: a unit cube, a sphere of 1 m, or a capsule of 0.6 by 1.2 m.
BodyRecipe scene_mixed_body(int n);
// Place n in square layers of `row` by `row`, of which every other one is shifted so that columns topple.
Triple scene_layered_place(int n, int row, float spacing, float lowest);

// A static mesh of square cells about the origin: y = height sin(x_rate x) cos(z_rate z).
typedef struct {
    int cells;
    float cell_size, height, x_rate, z_rate;
    bool is_slippery;
} Hills;
void scene_add_hills(Hills hills);

// For judging them.
Triple scene_position(int body);
double scene_distance(Triple a, Triple b);
// Gives how many of the bodies after the pit's own have left it, and their mean height.
void scene_judge_pit(float width, int count, double figures[2]);
// Gives how many of the first bodies are under the hills, and how many have left by the side.
void scene_judge_hills(Hills hills, int count, double figures[2]);
