// Model files, read through assimp into entities in Blitz's left-handed axes. Animations and bones are left out.
#pragma once

#include "core/scene/scene.h"

typedef struct {
    const char *path;
    bool keeps_parts;   // an entity for each of the file's nodes, in place of one mesh
    const Mat3 *matrix; // from the file's own axes to the scene's; NULL for what suits its format
    int32_t (*texture_flags)(const char *name);
} ModelRequest;

typedef enum { MODEL_LOADED, MODEL_UNREADABLE, MODEL_NO_MEMORY, MODEL_NO_LIBRARY } ModelStatus;

// On success `*model` is a new mesh entity with no parent. A texture that cannot be found is left off.
ModelStatus model_load(Scene *scene, const ModelRequest *request, Entity **model);
