// What assimp made of a model, kept in a file beside it. `tumble pack` adds these, so that the players need no assimp.
// The file is the fingerprint of the model's bytes, and then a model stream.
#pragma once

#include "core/media/model/model_data.h"

#define CONVERTED_ENDING ".converted"

// False if there is none for the model as it now is. Otherwise it is read into empty data, which is to be freed.
bool converted_read(const char *model, ModelData *data, LoadResult *result);

// From now `see` is given the converted file for each model that assimp reads, and may take its memory. NULL ends that.
void converted_report(void (*see)(void *context, const char *model, ByteArray *converted), void *context);
// After assimp has read a model.
LoadResult converted_offer(const char *model, const ModelData *data);
