// A tile layer's cells, in each of Tiled's encodings.
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "core/base/base64.h"
#include "core/media/tiles/reader.h"

enum { CELL_SIZE = 4 };

// A layer, or a chunk of an infinite map's.
typedef struct {
    MapReader *reader;
    int32_t layer, left, top, width;
    int64_t count, done;
    uint32_t last_known; // a cell whose tile has been found
} CellBlock;

static const char *name_of(const CellBlock *block) {
    return map_text(block->reader->map, block->reader->map->layers.items[block->layer].name);
}

static bool refuse_damage(const CellBlock *block) {
    return reader_refuse(block->reader, "has damaged tiles in layer \"%.60s\"", name_of(block));
}

static void put_cell(CellBlock *block, uint32_t cell) {
    MapReader *reader = block->reader;
    int64_t place = block->done++;
    if (!(cell & CELL_TILE) || place >= block->count)
        return;
    int32_t column = block->left + (int32_t)(place % block->width), row = block->top + (int32_t)(place / block->width);
    if (cell != block->last_known && !map_tile(reader->map, cell).tileset) {
        reader_warn(reader,
                    "has tile %u at %d, %d of layer \"%.60s\", which is in none of its tilesets, so it is left out",
                    cell & CELL_TILE, column, row, name_of(block));
        return;
    }
    block->last_known = cell;
    if (!map_can_hold(reader->map, block->layer, column, row))
        reader_refuse(reader, "has a tile at %d, %d, which is outside the map, or makes it cover more than %d cells",
                      column, row, MAP_AREA_LIMIT);
    else if (!map_set_cell(reader->map, block->layer, column, row, cell))
        reader_lacks_memory(reader);
}

static void read_list(CellBlock *block, const cJSON *list) {
    for (const cJSON *item = list->child; item && reader_is_well(block->reader); item = item->next) {
        if (cJSON_IsNumber(item) && item->valuedouble >= 0 && item->valuedouble <= UINT32_MAX)
            put_cell(block, (uint32_t)item->valuedouble);
        else
            refuse_damage(block);
    }
}

static const char *skip_spaces(const char *text) {
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t')
        text++;
    return text;
}

static void read_csv(CellBlock *block, const char *text) {
    while (*(text = skip_spaces(text)) && reader_is_well(block->reader)) {
        const char *start = text;
        uint64_t cell = 0;
        for (; *text >= '0' && *text <= '9' && cell <= UINT32_MAX; text++)
            cell = 10 * cell + (uint64_t)(*text - '0');
        if (text == start || cell > UINT32_MAX)
            refuse_damage(block);
        put_cell(block, (uint32_t)cell);
        text = skip_spaces(text);
        text += *text == ',';
    }
}

// Either zlib's or gzip's wrapping. Returns how many bytes came out, or -1.
static int64_t inflate_either(uint8_t *out, size_t room, const uint8_t *packed, size_t size) {
    enum { ANY_WRAPPING = 32 };
    z_stream stream = {.next_in = packed, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room};
    if (inflateInit2(&stream, MAX_WBITS + ANY_WRAPPING) != Z_OK)
        return -1;
    int64_t count = inflate(&stream, Z_FINISH) == Z_STREAM_END ? (int64_t)stream.total_out : -1;
    inflateEnd(&stream);
    return count;
}

static void read_base64(CellBlock *block, const char *text, const char *compression) {
    bool is_zstd = strcmp(compression, "zstd") == 0;
    if (*compression && !is_zstd && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0) {
        reader_refuse(block->reader, "uses the compression \"%.40s\", which is not supported", compression);
        return;
    }
    size_t room = (size_t)block->count * CELL_SIZE;
    ByteArray decoded = {0};
    uint8_t *unpacked = memory_allocate(*compression ? room : 0);
    bool has_room = unpacked && ARRAY_RESERVE(&decoded, strlen(text));
    int64_t size = !has_room ? 0 : base64_decode(text, strlen(text), &decoded) ? decoded.count : -1;
    const uint8_t *packed = decoded.items;
    if (!has_room)
        reader_lacks_memory(block->reader);
    if (size > 0 && is_zstd) {
        size_t count = ZSTD_decompress(unpacked, room, packed, (size_t)size);
        size = ZSTD_isError(count) ? -1 : (int64_t)count;
    } else if (size > 0 && *compression) {
        size = inflate_either(unpacked, room, packed, (size_t)size);
    }
    if (size < 0 || size % CELL_SIZE)
        refuse_damage(block);
    for (int64_t at = 0; at < size && reader_is_well(block->reader); at += CELL_SIZE)
        put_cell(block, load_little_endian((*compression ? unpacked : packed) + at, CELL_SIZE));
    ARRAY_FREE(&decoded);
    memory_free(unpacked);
}

static void read_block(MapReader *reader, const cJSON *node, int32_t layer, const char *encoding,
                       const char *compression) {
    const cJSON *data = member_of(node, "data");
    CellBlock block = {.reader = reader, .layer = layer};
    block.left = reader_int(reader, node, "x", 0, -MAP_REACH_LIMIT, MAP_REACH_LIMIT);
    block.top = reader_int(reader, node, "y", 0, -MAP_REACH_LIMIT, MAP_REACH_LIMIT);
    block.width = reader_int(reader, node, "width", -1, 0, MAP_REACH_LIMIT);
    block.count = (int64_t)block.width * reader_int(reader, node, "height", -1, 0, MAP_REACH_LIMIT);
    if ((reader->cell_count += block.count) > MAP_AREA_LIMIT)
        reader_refuse(reader, "has more than %d cells in its layers", MAP_AREA_LIMIT);
    if (!reader_is_well(reader))
        return;
    if (cJSON_IsArray(data))
        read_list(&block, data);
    else if (strcmp(encoding, "base64") == 0)
        read_base64(&block, member_string(node, "data"), compression);
    else if (!*encoding || strcmp(encoding, "csv") == 0)
        read_csv(&block, member_string(node, "data"));
    else
        reader_refuse(reader, "uses the encoding \"%.40s\", which is not supported", encoding);
    if (block.done != block.count)
        reader_refuse(reader, "has %lld tiles in layer \"%.60s\", where its size needs %lld", (long long)block.done,
                      name_of(&block), (long long)block.count);
}

void read_cells(MapReader *reader, const cJSON *node, int32_t layer) {
    const char *encoding = member_string(node, "encoding"), *compression = member_string(node, "compression");
    bool has_data = cJSON_IsArray(member_of(node, "data")) || *skip_spaces(member_string(node, "data"));
    FOR_EACH_ITEM (chunk, node, "chunks") {
        read_block(reader, chunk, layer, encoding, compression);
    }
    if (!member_of(node, "chunks") && (has_data || !reader->map->is_infinite))
        read_block(reader, node, layer, encoding, compression);
}
