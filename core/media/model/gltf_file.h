// glTF 2.0, as .gltf or .glb: its default scene, in its own right-handed axes. assimp misreads much of the format, and
// Debian has no other C library for it, so only the JSON is a library's work.
#pragma once

#include "core/media/model/model_data.h"

// Into empty data, which is to be freed either way. Buffers in other files are looked for beside `path`.
LoadResult gltf_file_read(const char *path, const ByteArray *bytes, ModelData *data);
