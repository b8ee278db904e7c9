// Turning a scene into a draw list: finding what each camera, mirror and shadow sees. It needs no OpenGL.
#pragma once

#include "core/render/batcher.h"

typedef struct {
    Entity *entity;
    const Affine *matrix; // where it is drawn, tweening included
    int32_t first_bone;   // in the list, if it has a skin
    Bounds skin_bounds;   // in the world
} Shown;

// Zeroed at first. It holds only scratch, kept to save allocating it again.
typedef struct {
    Batcher batcher;
    ARRAY(Shown) visuals, cameras, mirrors;
    Mesh *sprite, *plane;
    float tween; // of the list being gathered
} Gatherer;

// NULL if there is no memory. The list takes over the scene's lines, and must be freed before the store is.
DrawList *gather_scene(Gatherer *gatherer, AssetStore *assets, Scene *scene, float tween);
void gatherer_free(Gatherer *gatherer);
