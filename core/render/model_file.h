// A model file's bytes, for the formats that need more than assimp does with them.
#pragma once

#include "core/base/array.h"

// Into an empty array, which stays empty if the file cannot be opened. False if there is no memory.
bool model_file_read(ByteArray *bytes, const char *path);
