// Runs assimp in a child process. A damaged file can make it crash, loop or ask for all the memory there is, and then
// only the child is lost.
#pragma once

#include "core/media/model/assimp_import.h"

// Into empty data, which is to be freed either way. The child is allowed more time and memory for a larger file.
LoadResult assimp_process_read(const AssimpJob *job, int32_t file_size, ModelData *data);
