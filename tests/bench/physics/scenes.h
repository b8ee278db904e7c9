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

// Both end with a scene that has no name.
extern const BenchScene speed_scenes[], accuracy_scenes[];

// NULL if neither list has it.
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
Triple scene_position(int body);
double scene_distance(Triple a, Triple b);
// A static mesh of `cells` by `cells` squares of 1 m about the origin, with hills of this height.
void scene_add_terrain(int cells, float height, bool is_slippery);
float scene_terrain_height(float x, float z, float height);
