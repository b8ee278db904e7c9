// Has assimp read a model, and writes down what it found. assimp trusts its files, so see assimp_process.h.
#pragma once

#include "core/media/model/assimp_library.h"
#include "core/media/model/model_stream.h"

typedef struct {
    const AssimpLibrary *assimp;
    const char *path;
    const ByteArray *x_bytes; // to read in place of a .x file, or NULL
} AssimpJob;

// Writes a whole model stream, in assimp's right-handed axes.
void assimp_import(const AssimpJob *job, FILE *stream);
