// Blitz3D's own model format. assimp drops its vertex colours, the second set of coordinates that light maps use, and
// how its textures are flagged, placed and blended, so it is read here. The axes stay as the file has them.
#pragma once

#include "core/media/model/model_data.h"

// Into empty data, which is to be freed either way.
LoadResult b3d_file_read(const ByteArray *file, ModelData *data);
