#include "core/media/model/converted.h"

#include <string.h>

#include "core/media/fingerprint.h"
#include "core/media/model/model_stream.h"
#include "core/os/file.h"

static void (*report)(void *context, const char *model, ByteArray *converted);
static void *report_context;

// 0 if it cannot be read.
static uint64_t fingerprint_of_file(const char *path) {
    ByteArray bytes = {0};
    uint64_t fingerprint =
        load_bytes(&bytes, path).status == LOAD_DONE ? fingerprint_of(bytes.items, (size_t)bytes.count, 0) : 0;
    ARRAY_FREE(&bytes);
    return fingerprint;
}

bool converted_read(const char *model, ModelData *data, LoadResult *result) {
    char path[PATH_CAPACITY + sizeof CONVERTED_ENDING];
    snprintf(path, sizeof path, "%s" CONVERTED_ENDING, model);
    FILE *file = file_status(path).kind == FILE_ORDINARY ? file_open(path) : NULL;
    if (!file)
        return false;
    uint64_t fingerprint;
    bool is_current =
        fread(&fingerprint, sizeof fingerprint, 1, file) == 1 && fingerprint == fingerprint_of_file(model);
    if (is_current)
        *result = model_stream_read(file, data);
    fclose(file);
    return is_current;
}

void converted_report(void (*see)(void *context, const char *model, ByteArray *converted), void *context) {
    report = see;
    report_context = context;
}

LoadResult converted_offer(const char *model, const ModelData *data) {
    if (!report)
        return LOADED;
    uint64_t fingerprint = fingerprint_of_file(model);
    ByteArray bytes = {0};
    bool is_made = ARRAY_RESIZE(&bytes, sizeof fingerprint) && model_stream_append(&bytes, data);
    if (is_made) {
        memcpy(bytes.items, &fingerprint, sizeof fingerprint);
        report(report_context, model, &bytes);
    }
    ARRAY_FREE(&bytes);
    return is_made ? LOADED : LOAD_LACKS_MEMORY;
}
