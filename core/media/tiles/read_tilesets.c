// Tilesets: one picture cut into tiles, or a collection with a picture for each.
#include <string.h>

#include "core/base/scalar.h"
#include "core/media/tiles/reader.h"

static MapPoint alignment_of(const char *name) {
    if (!*name || strcmp(name, "unspecified") == 0)
        return (MapPoint){0, 1};
    return (MapPoint){strstr(name, "left")    ? 0
                      : strstr(name, "right") ? 1
                                              : 0.5f,
                      strstr(name, "top")      ? 0
                      : strstr(name, "bottom") ? 1
                                               : 0.5f};
}

static void note_size(TileMap *map, const MapTileset *set, int32_t width, int32_t height) {
    float cell = (float)max_int(map->tile_width, map->tile_height),
          offset = max_float(fabsf(set->offset.x), fabsf(set->offset.y));
    float reach =
        set->fills_cell ? cell + offset * cell / (float)min_int(width, height) : (float)max_int(width, height) + offset;
    map->overhang = max_float(map->overhang, reach - (float)min_int(map->tile_width, map->tile_height));
}

static MapRun read_frames(MapReader *reader, const cJSON *tile, int32_t first_tile) {
    TileMap *map = reader->map;
    MapRun run = {map->frames.count, 0};
    int64_t end = 0;
    FOR_EACH_ITEM (frame, tile, "animation") {
        int32_t id = first_tile + reader_int(reader, frame, "tileid", -1, 0, (int32_t)CELL_TILE - first_tile);
        end += max_int(reader_int(reader, frame, "duration", 0, 0, INT32_MAX), 1);
        run.count += ARRAY_PUSH(&map->frames, (MapFrame){id, end}) || reader_lacks_memory(reader);
    }
    return run;
}

static void read_tile(MapReader *reader, const cJSON *node, const MapTileset *set) {
    TileMap *map = reader->map;
    int32_t id = set->first_tile + reader_int(reader, node, "id", -1, 0, (int32_t)CELL_TILE - set->first_tile);
    MapTileDetail tile = {.picture = reader_picture(reader, node)};
    if (tile.picture >= 0) {
        const PixelBuffer *picture = &map->pictures.items[tile.picture];
        int32_t x = reader_int(reader, node, "x", 0, 0, picture->width - 1),
                y = reader_int(reader, node, "y", 0, 0, picture->height - 1);
        int32_t width = reader_int(reader, node, "width", picture->width - x, 1, picture->width - x);
        int32_t height = reader_int(reader, node, "height", picture->height - y, 1, picture->height - y);
        tile.part = (PixelRect){x, y, x + width, y + height};
        note_size(map, set, width, height);
    }
    tile.class_name = reader_keep_text(reader, member_string(node, *member_string(node, "class") ? "class" : "type"));
    tile.properties = reader_properties(reader, node);
    tile.frames = read_frames(reader, node, set->first_tile);
    tile.shapes = read_objects(reader, member_of(node, "objectgroup"), &map->tile_shapes, -1);
    if (!ARRAY_PUSH(&map->details, tile) || !key_map_set(&map->detail_places, (uint64_t)id, map->details.count))
        reader_lacks_memory(reader);
}

// As in Tiled, the picture's present size says how many tiles there are.
static void cut_picture(MapReader *reader, const cJSON *node, MapTileset *set) {
    const PixelBuffer *picture = &reader->map->pictures.items[set->picture];
    set->tile_width = reader_int(reader, node, "tilewidth", 0, 1, PIXELS_SIDE_LIMIT);
    set->tile_height = reader_int(reader, node, "tileheight", 0, 1, PIXELS_SIDE_LIMIT);
    set->margin = reader_int(reader, node, "margin", 0, 0, PIXELS_SIDE_LIMIT);
    set->spacing = reader_int(reader, node, "spacing", 0, 0, PIXELS_SIDE_LIMIT);
    set->columns = max_int(picture->width - set->margin + set->spacing, 0) / (set->tile_width + set->spacing);
    set->count =
        max_int(picture->height - set->margin + set->spacing, 0) / (set->tile_height + set->spacing) * set->columns;
    note_size(reader->map, set, set->tile_width, set->tile_height);
}

static void read_tileset(MapReader *reader, const cJSON *node, int32_t first_tile) {
    MapTileset set = {.first_tile = first_tile,
                      .picture = reader_picture(reader, node),
                      .alignment = alignment_of(member_string(node, "objectalignment")),
                      .fills_cell = strcmp(member_string(node, "tilerendersize"), "grid") == 0,
                      .keeps_aspect = strcmp(member_string(node, "fillmode"), "preserve-aspect-fit") == 0};
    set.offset.x = reader_float(reader, member_of(node, "tileoffset"), "x", 0);
    set.offset.y = reader_float(reader, member_of(node, "tileoffset"), "y", 0);
    if (set.picture >= 0)
        cut_picture(reader, node, &set);
    if (!ARRAY_PUSH(&reader->map->tilesets, set))
        reader_lacks_memory(reader);
    FOR_EACH_ITEM (tile, node, "tiles") {
        read_tile(reader, tile, &set);
    }
}

void read_tilesets(MapReader *reader, const cJSON *map) {
    int32_t first_tile = 0;
    FOR_EACH_ITEM (node, map, "tilesets") {
        const char *source = member_string(node, "source");
        // An empty tileset has the same first tile as the next.
        first_tile = reader_int(reader, node, "firstgid", 0, max_int(first_tile, 1), (int32_t)CELL_TILE);
        if (reader->map->tilesets.count == MAP_TILESET_LIMIT)
            reader_refuse(reader, "has more than %d tilesets", MAP_TILESET_LIMIT);
        if (!*source) {
            read_tileset(reader, node, first_tile);
            continue;
        }
        if (!key_map_set(&reader->tilesets, reader_file_key(reader, source), first_tile))
            reader_lacks_memory(reader);
        MapFile file = reader_enter(reader, source, "tileset");
        if (file.tree)
            read_tileset(reader, file.tree, first_tile);
        reader_leave(reader, file);
    }
}
