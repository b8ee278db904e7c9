// What the model and glTF targets do with a file that was read.
#pragma once

#include "core/media/model/model_data.h"

// Makes entities of it, and plays a copy of them. The ending of `path` chooses the axes.
void play_model_data(ModelData *data, const char *path);
