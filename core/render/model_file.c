#include "core/render/model_file.h"

#include <stdio.h>

bool model_file_read(ByteArray *bytes, const char *path) {
    enum { BLOCK_SIZE = 65536 };
    FILE *file = fopen(path, "rb");
    bool has_room = true;
    for (size_t count = BLOCK_SIZE; file && has_room && count == BLOCK_SIZE;) {
        has_room = ARRAY_RESERVE(bytes, (int64_t)bytes->count + BLOCK_SIZE);
        count = has_room ? fread(bytes->items + bytes->count, 1, BLOCK_SIZE, file) : 0;
        bytes->count += (int32_t)count;
    }
    if (file)
        fclose(file);
    return has_room;
}
