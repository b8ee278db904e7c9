// A map from the Tiled editor: layers of tiles, objects and pictures, and the tilesets that they draw on.
// Lengths are the map's pixels, with +Y down.
#pragma once

#include "core/base/key_map.h"
#include "core/media/load.h"
#include "core/media/pixels.h"

// docs/limits.md states each of these.
enum {
    MAP_FILE_LIMIT = 32 << 20, // bytes, of the map and its tilesets and templates together
    MAP_AREA_LIMIT = 1 << 25,  // cells in the box around its tiles, and also in all its layers together
    MAP_REACH_LIMIT = 1 << 20, // of a column or a row, either way
    MAP_LAYER_LIMIT = 1024,
    MAP_TILESET_LIMIT = 1024,
    MAP_PIXEL_LIMIT = 1 << 27, // of all its pictures
};

// A cell is a tile's global id with these bits. The diagonal flip comes first.
#define CELL_FLIPS_X 0x80000000u
#define CELL_FLIPS_Y 0x40000000u
#define CELL_FLIPS_DIAGONALLY 0x20000000u
#define CELL_TILE 0x0FFFFFFFu

// A run of items in one of the map's arrays.
typedef struct {
    int32_t first, count;
} MapRun;

// Where a string starts in the map's `text`. 0 is "".
typedef int32_t MapText;

typedef struct {
    MapText name, value;
} MapProperty;

typedef struct {
    float x, y;
} MapPoint;

// x becomes xx * x + xy * y + x, and y becomes yx * x + yy * y + y.
typedef struct {
    double xx, xy, yx, yy, x, y;
} MapTransform;

typedef enum { MAP_RECT, MAP_ELLIPSE, MAP_CAPSULE, MAP_POINT, MAP_POLYGON, MAP_POLYLINE, MAP_TEXT, MAP_TILE } MapForm;

typedef struct {
    MapForm form;
    MapText name, class_name;
    float x, y, width, height, degrees, opacity; // it turns about x, y
    uint32_t cell;
    int32_t layer;
    MapRun points, properties, template_properties;
    bool is_visible;
} MapObject;

typedef struct {
    int32_t tile;
    int64_t end; // milliseconds from the start of the animation
} MapFrame;

// Only a tile that has more than a place in its tileset's picture has one of these.
typedef struct {
    int32_t picture; // its own, or -1
    PixelRect part;
    MapText class_name;
    MapRun shapes, frames, properties;
} MapTileDetail;

typedef struct {
    int32_t first_tile, count; // the count is of those in its picture
    int32_t picture;           // or -1 for a collection
    int32_t tile_width, tile_height, columns, margin, spacing;
    MapPoint offset;
    MapPoint alignment; // the share of a tile object's size from its top left to its x, y
    bool fills_cell, keeps_aspect;
} MapTileset;

typedef enum { MAP_TILE_LAYER, MAP_OBJECT_LAYER, MAP_IMAGE_LAYER, MAP_GROUP } MapLayerKind;

// A group comes before its members, whose offset, parallax and tint already include its own.
typedef struct {
    MapLayerKind kind;
    MapText name;
    int32_t group; // or -1
    bool is_visible, repeats_x, repeats_y;
    Pixel tint; // with its opacity
    MapPoint offset, parallax;
    int32_t picture; // or -1
    MapRun objects, properties;
} MapLayer;

enum { CHUNK_SIDE = 16 };

typedef struct {
    int32_t layer, column, row; // the last two count chunks
    uint32_t cells[CHUNK_SIDE * CHUNK_SIDE];
} MapChunk;

typedef ARRAY(MapObject) MapObjects;

typedef struct {
    int32_t tile_width, tile_height;
    PixelRect extent; // in cells. An infinite map's holds 0, 0 and every tile that it has had
    bool is_infinite, draws_leftward, draws_upward;
    Pixel background;
    MapPoint parallax_origin;
    float overhang; // the furthest that a tile's picture may reach beyond its cell
    MapRun own_properties;
    ARRAY(MapLayer) layers;
    ARRAY(MapTileset) tilesets; // by rising first tile
    ARRAY(MapTileDetail) details;
    ARRAY(MapChunk) chunks;             // only those that have had a tile
    KeyMap detail_places, chunk_places; // each an index plus 1
    MapObjects objects, tile_shapes;
    IntArray drawing_order; // for each place in `objects`, the object that is drawn then
    ARRAY(MapPoint) points;
    ARRAY(MapProperty) properties;
    ARRAY(MapFrame) frames;
    ARRAY(PixelBuffer) pictures;
    ARRAY(char) text;
} TileMap;

// A .tmx or .tmj file, into a zeroed map, which is to be freed either way.
LoadResult tile_map_load(TileMap *map, const char *path);
void tile_map_free(TileMap *map);

static inline const char *map_text(const TileMap *map, MapText text) {
    return text ? map->text.items + text : "";
}

// Rounds down.
static inline int32_t map_chunk_of(int32_t cell) {
    return (cell - (cell < 0 ? CHUNK_SIDE - 1 : 0)) / CHUNK_SIDE;
}

// -1 if it has never had a tile.
int32_t map_find_chunk(const TileMap *map, int32_t layer, int32_t chunk_column, int32_t chunk_row);
uint32_t map_cell(const TileMap *map, int32_t layer, int32_t column, int32_t row);
// Whether an infinite map could grow to hold the cell, or a fixed one does.
bool map_can_hold(const TileMap *map, int32_t layer, int32_t column, int32_t row);
// For such a cell. False without memory.
bool map_set_cell(TileMap *map, int32_t layer, int32_t column, int32_t row, uint32_t cell);

typedef struct {
    const MapTileset *tileset;   // NULL if there is no such tile
    const MapTileDetail *detail; // or NULL
    const PixelBuffer *picture;
    PixelRect part;
} MapTile;

MapTile map_tile(const TileMap *map, uint32_t cell);
// The frame that an animated tile shows at this time, or else the tile itself.
MapTile map_tile_at_time(const TileMap *map, uint32_t cell, int64_t milliseconds);
// From a tile's own pixels to its layer's, for one in a cell and for one that is an object.
MapTransform map_place_in_cell(const TileMap *map, MapTile tile, uint32_t cell, int32_t column, int32_t row);
MapTransform map_place_as_object(MapTile tile, const MapObject *object);
// From an object's own pixels, which start at its x, y.
MapTransform map_place_of_object(const MapObject *object);
MapTransform map_transform_within(MapTransform outer, MapTransform inner);

// Names are in any letter case. NULL if there is none.
const char *map_property(const TileMap *map, MapRun properties, const char *name);
// These look in the object, then its template, then its tile.
const char *map_object_property(const TileMap *map, const MapObject *object, const char *name);
const char *map_object_class(const TileMap *map, const MapObject *object);

// Whether the layer has this name, or is in a group that has.
bool map_layer_is_within(const TileMap *map, int32_t layer, const char *name);
// The same, and neither it nor a group is hidden on the way up to that name. "" stands for the whole map.
bool map_layer_is_shown(const TileMap *map, int32_t layer, const char *name);
