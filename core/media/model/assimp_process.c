#include "core/media/model/assimp_process.h"

#include <errno.h>
#include <string.h>

#include "core/os/child.h"
#include "core/os/file.h"

enum {
    MEGABYTE = 1 << 20,
    // What the child gets for any file, and what for each megabyte. A .gltf file's geometry lies in other files.
    SECONDS = 20,
    SECONDS_A_MEGABYTE = 1,
    MEGABYTES = 2048,
    MEGABYTES_A_MEGABYTE = 32,
};

// The .x file's bytes follow it, if there are any.
typedef struct {
    char path[PATH_CAPACITY];
    int32_t megabytes, x_size;
} AssimpRequest;

static void answer_request(FILE *requests, FILE *answers) {
    AssimpRequest request;
    ByteArray x_bytes = {0};
    if (fread(&request, sizeof request, 1, requests) != 1)
        return;
    if (request.x_size > 0 &&
        (!ARRAY_RESIZE(&x_bytes, request.x_size) || fread(x_bytes.items, (size_t)x_bytes.count, 1, requests) != 1))
        return;
    AssimpJob job = {assimp_library(), request.path, request.x_size > 0 ? &x_bytes : NULL};
    child_limit(SECONDS + SECONDS_A_MEGABYTE * request.megabytes, MEGABYTES + MEGABYTES_A_MEGABYTE * request.megabytes);
    assimp_import(&job, answers);
}

LoadResult assimp_process_read(const AssimpJob *job, int32_t file_size, ModelData *data) {
    AssimpRequest request = {.megabytes = file_size / MEGABYTE, .x_size = job->x_bytes ? job->x_bytes->count : 0};
    snprintf(request.path, sizeof request.path, "%s", job->path);
    Child child;
    if (!child_start(&child, answer_request))
        return load_refuse("cannot be read, as no process could be started for assimp: %s", strerror(errno));
    if (child_send(&child, &request, sizeof request) && job->x_bytes)
        child_send(&child, job->x_bytes->items, (size_t)request.x_size);
    LoadResult result = model_stream_read(child.answers, data);
    child_end(&child);
    return result;
}
