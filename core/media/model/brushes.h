// The looks of a model: a brush for each of its materials, with the textures loaded.
#pragma once

#include "core/media/model/model.h"
#include "core/media/model/model_data.h"

// Fills zeroed brushes, which are to be released either way. False if there is no memory.
bool model_make_brushes(const ModelRequest *request, const ModelData *data, Brush *brushes);
