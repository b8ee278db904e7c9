#include "commands/tools/terminal/outputs.h"

#include "core/media/picture.h"
#include "core/os/file.h"
#include "core/replay/container.h"

static bool refuse(OutputOption output, const char *reason) {
    fprintf(stderr, "tumble %s: %s would overwrite %s, which %s; choose another name\n", output.tool, output.option,
            output.path, reason);
    return false;
}

static bool is_log(const char *path) {
    FILE *file = file_open(path);
    if (!file)
        return false;
    uint8_t header[CONTAINER_HEADER_SIZE];
    size_t size = fread(header, 1, sizeof header, file);
    fclose(file);
    Container container;
    if (!container_open_bytes(&container, header, size, CONTAINER_LOG, &(Trouble){0}))
        return false;
    container_free(&container);
    return true;
}

bool output_may_replace(OutputOption output) {
    FileStatus old = output.path ? file_status(output.path) : (FileStatus){0};
    if (old.kind != FILE_ORDINARY)
        return true;
    if (old.is_read_only)
        return refuse(output, "is read-only");
    if (output.kind == OUTPUT_LOG)
        return old.size == 0 || is_log(output.path) || refuse(output, "is not a log");
    return picture_may_replace(output.path) || refuse(output, "is not a picture");
}

bool output_spares(OutputOption output, const char *other) {
    return !file_is_same(output.path, other) || refuse(output, "this run also uses");
}
