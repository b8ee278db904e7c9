#include "commands/graphics/picture_files.h"

#include "commands/command.h"
#include "core/base/memory.h"
#include "core/media/picture.h"
#include "core/os/path.h"
#include "core/os/save.h"

bool picture_file_load(PixelBuffer *buffer, StringView name, bool *has_alpha) {
    char *path = path_find(name.bytes, (size_t)name.length);
    LoadResult result = path ? picture_load(buffer, path, has_alpha) : LOAD_LACKS_MEMORY;
    memory_free(path);
    return loading_report(name, result);
}

LoadResult picture_check_cells(const PixelBuffer *picture, TextureCells cells) {
    int32_t held = (picture->width / cells.width) * (picture->height / cells.height);
    if (cells.count <= held - cells.first)
        return LOADED;
    return load_refuse("is %d by %d pixels, so it has %d cells of %d by %d, not the %lld that are needed",
                       picture->width, picture->height, held, cells.width, cells.height,
                       (long long)cells.first + cells.count);
}

bool picture_file_save(const PixelBuffer *buffer, StringView name) {
    char *path = path_find(name.bytes, (size_t)name.length);
    if (!path)
        return command_fail_memory();
    Trouble trouble = {0};
    bool is_saved = picture_save(buffer, path, picture_format_of(path), &trouble);
    if (!is_saved)
        command_warn("\"%s\" cannot be written: %s", name.bytes, save_trouble_text(trouble));
    memory_free(path);
    return is_saved;
}
