#include "commands/graphics/picture_files.h"

#include "commands/command.h"
#include "core/base/memory.h"
#include "core/base/path.h"
#include "core/render/picture.h"

bool picture_file_load(PixelBuffer *buffer, StringView name) {
    char *path = path_find(name.bytes, (size_t)name.length);
    PictureStatus status = path ? picture_load(buffer, path, NULL) : PICTURE_NO_MEMORY;
    memory_free(path);
    if (status == PICTURE_NO_MEMORY)
        command_fail_memory();
    return status == PICTURE_LOADED;
}

bool picture_file_save(const PixelBuffer *buffer, StringView name) {
    char *path = path_find(name.bytes, (size_t)name.length);
    bool is_saved = path ? *path && picture_save(buffer, path, picture_format_of(path)) : command_fail_memory();
    memory_free(path);
    return is_saved;
}
