// Model files, read into entities in Blitz's left-handed axes.
#pragma once

#include "core/media/model/model_data.h"
#include "core/os/child.h"
#include "core/scene/scene.h"

typedef struct {
    const char *path;
    bool keeps_parts;   // an entity for each of the file's nodes, with skins and sequences, in place of one mesh
    const Mat3 *matrix; // from the file's own axes to the scene's; NULL for what suits its format
    int32_t (*texture_flags)(const char *name);
    // Hears what is wrong with a texture. One that cannot be read is left off.
    void (*report_texture)(const char *model, const char *name, const char *fault);
    Child *reader; // the process that reads most formats; zeroed at first, and for the caller to end if there is one
} ModelRequest;

// On success `*model` is a new mesh entity with no parent.
LoadResult model_load(Scene *scene, const ModelRequest *request, Entity **model);
// The same for a file that has been read, whose indices are yet to be checked.
LoadResult model_from_data(Scene *scene, const ModelRequest *request, const ModelData *data, Entity **model);
