// assimp's C API, loaded when it is first needed: linking it would slow the start of every program.
#pragma once

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

typedef struct {
    __typeof__(aiImportFileEx) *import_file;
    __typeof__(aiImportFileFromMemory) *import_bytes;
    __typeof__(aiReleaseImport) *release_import;
    __typeof__(aiGetErrorString) *error_text;
    __typeof__(aiGetMaterialColor) *material_color;
    __typeof__(aiGetMaterialFloatArray) *material_floats;
    __typeof__(aiGetMaterialIntegerArray) *material_integers;
    __typeof__(aiGetMaterialString) *material_string;
} AssimpLibrary;

// NULL unless version 5 or 6 is installed.
const AssimpLibrary *assimp_library(void);
