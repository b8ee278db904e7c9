#include "core/media/tiles/tile_map.h"

#include <stdlib.h>

#include "core/base/elementary.h"
#include "core/base/encoding.h"
#include "core/base/scalar.h"

void tile_map_free(TileMap *map) {
    for (int32_t i = 0; i < map->pictures.count; i++)
        pixels_free(&map->pictures.items[i]);
    ARRAY_FREE(&map->layers);
    ARRAY_FREE(&map->tilesets);
    ARRAY_FREE(&map->details);
    ARRAY_FREE(&map->chunks);
    ARRAY_FREE(&map->objects);
    ARRAY_FREE(&map->tile_shapes);
    ARRAY_FREE(&map->drawing_order);
    ARRAY_FREE(&map->points);
    ARRAY_FREE(&map->properties);
    ARRAY_FREE(&map->frames);
    ARRAY_FREE(&map->pictures);
    ARRAY_FREE(&map->text);
    key_map_free(&map->detail_places);
    key_map_free(&map->chunk_places);
}

static WideKey chunk_key(int32_t layer, int32_t chunk_column, int32_t chunk_row) {
    return wide_key((uint32_t)chunk_column, (uint32_t)chunk_row, (uint32_t)layer);
}

int32_t map_find_chunk(const TileMap *map, int32_t layer, int32_t chunk_column, int32_t chunk_row) {
    return key_map_get_wide(&map->chunk_places, chunk_key(layer, chunk_column, chunk_row)) - 1;
}

static uint32_t place_in_chunk(int32_t column, int32_t row) {
    return (uint32_t)row % CHUNK_SIDE * CHUNK_SIDE + (uint32_t)column % CHUNK_SIDE;
}

uint32_t map_cell(const TileMap *map, int32_t layer, int32_t column, int32_t row) {
    int32_t chunk = pixel_rect_contains(map->extent, column, row)
                        ? map_find_chunk(map, layer, map_chunk_of(column), map_chunk_of(row))
                        : -1;
    return chunk < 0 ? 0 : map->chunks.items[chunk].cells[place_in_chunk(column, row)];
}

static PixelRect extent_with(const TileMap *map, int32_t column, int32_t row) {
    PixelRect old = map->extent;
    return (PixelRect){min_int(old.left, column), min_int(old.top, row), max_int(old.right, column + 1),
                       max_int(old.bottom, row + 1)};
}

bool map_can_hold(const TileMap *map, int32_t layer, int32_t column, int32_t row) {
    if (llabs(column) > MAP_REACH_LIMIT || llabs(row) > MAP_REACH_LIMIT ||
        (!map->is_infinite && !pixel_rect_contains(map->extent, column, row)))
        return false;
    PixelRect extent = extent_with(map, column, row);
    return (int64_t)(extent.right - extent.left) * (extent.bottom - extent.top) <= MAP_AREA_LIMIT &&
           (map->chunks.count < MAP_AREA_LIMIT / (CHUNK_SIDE * CHUNK_SIDE) ||
            map_find_chunk(map, layer, map_chunk_of(column), map_chunk_of(row)) >= 0);
}

bool map_set_cell(TileMap *map, int32_t layer, int32_t column, int32_t row, uint32_t cell) {
    int32_t chunk_column = map_chunk_of(column), chunk_row = map_chunk_of(row);
    int32_t chunk = map_find_chunk(map, layer, chunk_column, chunk_row);
    if (chunk < 0 && !cell)
        return true;
    if (chunk < 0) {
        chunk = map->chunks.count;
        if (!ARRAY_RESERVE(&map->chunks, chunk + 1) ||
            !key_map_set_wide(&map->chunk_places, chunk_key(layer, chunk_column, chunk_row), chunk + 1))
            return false;
        ARRAY_PUSH_RESERVED(&map->chunks, (MapChunk){.layer = layer, .column = chunk_column, .row = chunk_row});
    }
    map->chunks.items[chunk].cells[place_in_chunk(column, row)] = cell;
    map->extent = cell ? extent_with(map, column, row) : map->extent;
    return true;
}

MapTile map_tile(const TileMap *map, uint32_t cell) {
    int32_t id = (int32_t)(cell & CELL_TILE), low = 0, high = map->tilesets.count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (map->tilesets.items[middle].first_tile <= id)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return (MapTile){0};
    const MapTileset *set = &map->tilesets.items[low - 1];
    int32_t place = key_map_get(&map->detail_places, (uint64_t)id), local = id - set->first_tile;
    const MapTileDetail *detail = place ? &map->details.items[place - 1] : NULL;
    if (detail && detail->picture >= 0)
        return (MapTile){set, detail, &map->pictures.items[detail->picture], detail->part};
    if (local >= set->count)
        return (MapTile){0};
    int32_t left = set->margin + local % set->columns * (set->tile_width + set->spacing);
    int32_t top = set->margin + local / set->columns * (set->tile_height + set->spacing);
    return (MapTile){
        set, detail, &map->pictures.items[set->picture], {left, top, left + set->tile_width, top + set->tile_height}};
}

MapTile map_tile_at_time(const TileMap *map, uint32_t cell, int64_t milliseconds) {
    MapTile tile = map_tile(map, cell);
    if (!tile.detail || tile.detail->frames.count == 0)
        return tile;
    const MapFrame *frames = map->frames.items + tile.detail->frames.first;
    int32_t low = 0, high = tile.detail->frames.count - 1;
    milliseconds %= frames[high].end;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (frames[middle].end <= milliseconds)
            low = middle + 1;
        else
            high = middle;
    }
    return map_tile(map, (uint32_t)frames[low].tile);
}

MapTransform map_transform_within(MapTransform outer, MapTransform inner) {
    return (MapTransform){
        outer.xx * inner.xx + outer.xy * inner.yx,         outer.xx * inner.xy + outer.xy * inner.yy,
        outer.yx * inner.xx + outer.yy * inner.yx,         outer.yx * inner.xy + outer.yy * inner.yy,
        outer.xx * inner.x + outer.xy * inner.y + outer.x, outer.yx * inner.x + outer.yy * inner.y + outer.y};
}

// Fits the tile to a box whose bottom left corner is at x, y. A diagonal flip swaps the box's sides, and keeps that corner.
static MapTransform place_in_box(MapTile tile, uint32_t cell, double x, double y, double width, double height) {
    double own_width = tile.part.right - tile.part.left, own_height = tile.part.bottom - tile.part.top;
    double scale_x = width / own_width, scale_y = height / own_height;
    if (tile.tileset->keeps_aspect)
        scale_x = scale_y = scale_x < scale_y ? scale_x : scale_y;
    double flip_x = cell & CELL_FLIPS_X ? -1 : 1, flip_y = cell & CELL_FLIPS_Y ? -1 : 1;
    MapTransform about_middle =
        cell & CELL_FLIPS_DIAGONALLY
            ? (MapTransform){0, flip_x * scale_y, flip_y * scale_x, 0, x + height / 2, y - width / 2}
            : (MapTransform){flip_x * scale_x, 0, 0, flip_y * scale_y, x + width / 2, y - height / 2};
    about_middle.x += (double)tile.tileset->offset.x * scale_x;
    about_middle.y += (double)tile.tileset->offset.y * scale_y;
    return map_transform_within(about_middle, (MapTransform){1, 0, 0, 1, -own_width / 2, -own_height / 2});
}

MapTransform map_place_in_cell(const TileMap *map, MapTile tile, uint32_t cell, int32_t column, int32_t row) {
    bool fills = tile.tileset->fills_cell;
    return place_in_box(tile, cell, (double)column * map->tile_width, (double)(row + 1) * map->tile_height,
                        fills ? map->tile_width : tile.part.right - tile.part.left,
                        fills ? map->tile_height : tile.part.bottom - tile.part.top);
}

MapTransform map_place_of_object(const MapObject *object) {
    SineCosine turn = exact_sincos_degrees((double)object->degrees);
    return (MapTransform){turn.cosine, -turn.sine, turn.sine, turn.cosine, (double)object->x, (double)object->y};
}

MapTransform map_place_as_object(MapTile tile, const MapObject *object) {
    double width = (double)object->width, height = (double)object->height;
    MapPoint alignment = tile.tileset->alignment;
    return map_transform_within(map_place_of_object(object),
                                place_in_box(tile, object->cell, -(double)alignment.x * width,
                                             (1 - (double)alignment.y) * height, width, height));
}

const char *map_property(const TileMap *map, MapRun properties, const char *name) {
    for (int32_t i = properties.first; i < properties.first + properties.count; i++)
        if (ascii_compare_ignoring_case(map_text(map, map->properties.items[i].name), name) == 0)
            return map_text(map, map->properties.items[i].value);
    return NULL;
}

const char *map_object_property(const TileMap *map, const MapObject *object, const char *name) {
    const MapTileDetail *detail = map_tile(map, object->cell).detail;
    const char *value = map_property(map, object->properties, name);
    value = value ? value : map_property(map, object->template_properties, name);
    return value || !detail ? value : map_property(map, detail->properties, name);
}

const char *map_object_class(const TileMap *map, const MapObject *object) {
    const MapTileDetail *detail = map_tile(map, object->cell).detail;
    return map_text(map, object->class_name || !detail ? object->class_name : detail->class_name);
}

static bool is_named(const TileMap *map, int32_t layer, const char *name) {
    return *name && ascii_compare_ignoring_case(map_text(map, map->layers.items[layer].name), name) == 0;
}

bool map_layer_is_within(const TileMap *map, int32_t layer, const char *name) {
    while (layer >= 0 && !is_named(map, layer, name))
        layer = map->layers.items[layer].group;
    return layer >= 0;
}

bool map_layer_is_shown(const TileMap *map, int32_t layer, const char *name) {
    while (layer >= 0 && !is_named(map, layer, name) && map->layers.items[layer].is_visible)
        layer = map->layers.items[layer].group;
    return layer < 0 ? !*name : is_named(map, layer, name);
}
