// Scenes that between them use every shape, joint, kind of vehicle and soft, and way of breaking,
// built with public commands alone. Their hashes are the same on
// every platform, and tests/portable/golden.txt has them.
#pragma once

#include <stdbool.h>

typedef struct {
    const char *name;
    int (*build)(void); // returns the world
    int steps;
} GoldenScene;

enum {
    GOLDEN_SOLIDS,
    GOLDEN_JOINTS,
    GOLDEN_PLANAR,
    GOLDEN_VEHICLES,
    GOLDEN_SOFTS,
    GOLDEN_CRATERS,
    GOLDEN_CROWD,
    GOLDEN_SCENE_COUNT
};
extern const GoldenScene golden_scenes[GOLDEN_SCENE_COUNT];

// Frames `from` to `to`, with pushes, frees and new bodies on the way. It finds bodies by their order, so it does the
// same to a copy of the world.
void golden_play(int world, int from, int to);

static inline bool golden_is_planar(int scene) {
    return scene == GOLDEN_PLANAR || scene == GOLDEN_CRATERS;
}
