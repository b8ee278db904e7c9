#include "core/media/model/assimp_process.h"

#include <errno.h>
#include <string.h>

#include "core/media/model/converted.h"
#include "core/os/file.h"
#include "core/os/path.h"

enum {
    MEGABYTE = 1 << 20,
    // What the child gets for any file, and what for each megabyte.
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

static bool take_request(FILE *requests, AssimpRequest *request, ByteArray *x_bytes) {
    return fread(request, sizeof *request, 1, requests) == 1 && ARRAY_RESIZE(x_bytes, request->x_size) &&
           (request->x_size == 0 || fread(x_bytes->items, (size_t)x_bytes->count, 1, requests) == 1);
}

// Each answer starts with a byte that shows that the child was still there to take the request.
void assimp_answer_requests(FILE *requests, FILE *answers) {
    AssimpRequest request;
    for (ByteArray x_bytes = {0}; take_request(requests, &request, &x_bytes); ARRAY_FREE(&x_bytes)) {
        child_limit(SECONDS + SECONDS_A_MEGABYTE * request.megabytes,
                    MEGABYTES + MEGABYTES_A_MEGABYTE * request.megabytes);
        fputc(0, answers);
        fflush(answers);
        assimp_import(&(AssimpJob){assimp_library(), request.path, request.x_size > 0 ? &x_bytes : NULL}, answers);
    }
}

static bool hand_over(const Child *child, const AssimpRequest *request, const ByteArray *x_bytes) {
    return child_send(child, request, sizeof *request) &&
           (!x_bytes || child_send(child, x_bytes->items, (size_t)request->x_size)) && fgetc(child->answers) != EOF;
}

LoadResult assimp_process_read(Child *child, const char *path, int32_t file_size, const ByteArray *x_bytes,
                               ModelData *data) {
    LoadResult result;
    if (converted_read(path, data, &result))
        return result;
    if (!assimp_library())
        return load_refuse(
            "cannot be read without the assimp library, version 5 or 6; install it (on Debian: libassimp-dev)");
    AssimpRequest request = {.megabytes = file_size / MEGABYTE, .x_size = x_bytes ? x_bytes->count : 0};
    // The child does not follow the program from folder to folder.
    char *absolute = path_make_absolute(path);
    if (!absolute)
        return LOAD_LACKS_MEMORY;
    snprintf(request.path, sizeof request.path, "%s", absolute);
    memory_free(absolute);
    // One that has been idle for some minutes has run out of time, which also gives its memory back.
    if (child->answers && !hand_over(child, &request, x_bytes))
        child_end(child);
    if (!child->answers) {
        if (!child_start(child, assimp_answer_requests)) {
            *child = (Child){0};
            return load_refuse("cannot be read, as no process could be started for assimp: %s", strerror(errno));
        }
        hand_over(child, &request, x_bytes);
    }
    result = model_stream_read(child->answers, data);
    if (result.status != LOAD_DONE)
        child_end(child);
    return result.status == LOAD_DONE ? converted_offer(path, data) : result;
}
