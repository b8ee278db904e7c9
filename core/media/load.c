#include "core/media/load.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/os/file.h"

LoadResult load_refuse(const char *format, ...) {
    LoadResult result = {.status = LOAD_REFUSED};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.fault, sizeof result.fault, format, arguments);
    va_end(arguments);
    return result;
}

LoadResult load_refuse_damaged(const char *library_message) {
    if (strstr(library_message, "Out of memory") || strstr(library_message, "outofmem") ||
        strstr(library_message, "bad_alloc"))
        return load_refuse("is damaged, or too large for the memory that is left");
    if (!*library_message)
        return load_refuse("is damaged or cut short");
    LoadResult result = load_refuse("is damaged, cut short or of another kind (%.180s)", library_message);
    // The message may quote the file.
    for (char *at = result.fault; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = ' ';
    return result;
}

static LoadResult refuse_as_system_says(void) {
    return errno == ENOENT ? load_refuse("does not exist") : load_refuse("cannot be read: %s", strerror(errno));
}

LoadResult load_check_file(const char *path, int32_t *size) {
    FileStatus status = file_status(path);
    if (status.kind == FILE_FOLDER || status.kind == FILE_DEVICE)
        return load_refuse("is a %s, not a file", status.kind == FILE_FOLDER ? "folder" : "device or a pipe");
    FILE *file = file_open(path);
    if (!file)
        return refuse_as_system_says();
    fclose(file);
    if (status.size == 0)
        return load_refuse("is empty");
    if (status.size > INT32_MAX)
        return load_refuse("is larger than 2 GB");
    if (size)
        *size = (int32_t)status.size;
    return LOADED;
}

LoadResult load_bytes(ByteArray *bytes, const char *path) {
    int32_t size = 0;
    LoadResult result = load_check_file(path, &size);
    if (result.status != LOAD_DONE)
        return result;
    if (!ARRAY_RESERVE(bytes, size))
        return LOAD_LACKS_MEMORY;
    FILE *file = file_open(path);
    if (!file)
        return refuse_as_system_says();
    bytes->count = (int32_t)fread(bytes->items, 1, (size_t)size, file);
    result = ferror(file) ? refuse_as_system_says() : LOADED;
    fclose(file);
    return result;
}
