// Quake II's MD2 models: one surface, and a whole shape for each frame.
#pragma once

#include "core/media/load.h"
#include "core/scene/mesh.h"

// Into an empty mesh, which faces +Z. It is to be released either way.
LoadResult md2_file_read(const ByteArray *file, Mesh *mesh);
