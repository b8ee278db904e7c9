#include "core/render/b3d_tables.h"

#include <string.h>

#include "core/render/model_file.h"

// Reading past the end gives zeros, and leaves `is_whole` false.
typedef struct {
    const uint8_t *at, *end;
    bool is_whole;
} Cursor;

static const uint8_t *take(Cursor *cursor, size_t size) {
    cursor->is_whole = cursor->is_whole && size <= (size_t)(cursor->end - cursor->at);
    if (!cursor->is_whole)
        return NULL;
    cursor->at += size;
    return cursor->at - size;
}

static int32_t take_int(Cursor *cursor) {
    const uint8_t *bytes = take(cursor, 4);
    return bytes ? (int32_t)(bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24)
                 : 0;
}

static float take_float(Cursor *cursor) {
    int32_t bits = take_int(cursor);
    float value;
    memcpy(&value, &bits, sizeof value);
    return isfinite(value) ? value : 0;
}

static const char *take_string(Cursor *cursor) {
    return (const char *)take(cursor, strnlen((const char *)cursor->at, (size_t)(cursor->end - cursor->at)) + 1);
}

static bool read_textures(B3dTables *tables, Cursor chunk) {
    for (;;) {
        B3dTexture texture = {.name = take_string(&chunk)};
        texture.flags = take_int(&chunk);
        texture.blend = take_int(&chunk);
        for (int32_t i = 0; i < 2; i++)
            texture.offset[i] = take_float(&chunk);
        for (int32_t i = 0; i < 2; i++)
            texture.repeats[i] = take_float(&chunk);
        texture.radians = take_float(&chunk);
        if (!chunk.is_whole || !ARRAY_PUSH(&tables->textures, texture))
            return !chunk.is_whole;
    }
}

static bool read_brushes(B3dTables *tables, Cursor chunk) {
    int32_t layer_count = take_int(&chunk);
    while (layer_count <= BRUSH_LAYER_COUNT) {
        take_string(&chunk);
        take(&chunk, 4 * sizeof(float)); // its colour, which assimp does give
        B3dBrush brush = {.shininess = take_float(&chunk)};
        brush.blend = take_int(&chunk);
        brush.effects = take_int(&chunk);
        for (int32_t i = 0; i < BRUSH_LAYER_COUNT; i++)
            brush.textures[i] = i < layer_count ? take_int(&chunk) : -1;
        if (!chunk.is_whole || !ARRAY_PUSH(&tables->brushes, brush))
            return !chunk.is_whole;
    }
    return true;
}

bool b3d_tables_read(B3dTables *tables, const char *path) {
    enum { HEADER_SIZE = 12 }; // a tag, the file's size and a version
    bool worked = model_file_read(&tables->bytes, path);
    if (!worked || tables->bytes.count < HEADER_SIZE)
        return worked;
    Cursor file = {tables->bytes.items + HEADER_SIZE, tables->bytes.items + tables->bytes.count, true};
    while (worked) {
        const uint8_t *tag = take(&file, 4);
        size_t size = (uint32_t)take_int(&file);
        const uint8_t *contents = take(&file, size);
        if (!tag || !contents)
            break;
        if (memcmp(tag, "TEXS", 4) == 0)
            worked = read_textures(tables, (Cursor){contents, contents + size, true});
        else if (memcmp(tag, "BRUS", 4) == 0)
            worked = read_brushes(tables, (Cursor){contents, contents + size, true});
    }
    return worked;
}

void b3d_tables_free(B3dTables *tables) {
    ARRAY_FREE(&tables->bytes);
    ARRAY_FREE(&tables->textures);
    ARRAY_FREE(&tables->brushes);
}
