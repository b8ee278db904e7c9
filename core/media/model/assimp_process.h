// Runs assimp in a child process. A damaged file can make it crash, loop or ask for all the memory there is, and then
// only the child is lost. One child reads file after file, until one fails.
#pragma once

#include "core/media/model/assimp_import.h"
#include "core/os/child.h"

// Into empty data, which is to be freed either way. The child is allowed more time and memory for a larger file. It
// is zeroed while there is none. `x_bytes` are as in AssimpJob.
LoadResult assimp_process_read(Child *child, const char *path, int32_t file_size, const ByteArray *x_bytes,
                               ModelData *data);
// The child's work, for child_serve.
void assimp_answer_requests(FILE *requests, FILE *answers);
