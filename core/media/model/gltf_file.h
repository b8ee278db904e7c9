// glTF 2.0, as .gltf or .glb: its default scene, in its own right-handed axes. assimp misreads much of the format, and
// Debian has no other C library for it. So assimp reads only geometry that Draco has compressed, and glTF 1, which is
// another format under the same name.
#pragma once

#include "core/media/model/model_data.h"
#include "core/os/child.h"

// Into empty data, which is to be freed either way. Buffers in other files are looked for beside `path`.
LoadResult gltf_file_read(Child *assimp, const char *path, const ByteArray *bytes, ModelData *data);
