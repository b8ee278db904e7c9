// A model file's materials as brushes, with their textures loaded.
#pragma once

#include "core/render/assimp_library.h"
#include "core/render/model.h"

// Fills in a zeroed brush for each material. False if there is no memory. The caller releases them either way.
bool model_make_brushes(const ModelRequest *request, const struct aiScene *file, Brush *brushes);
