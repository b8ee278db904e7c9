#include "commands/graphics/levels/map_pieces.h"

#include <stdlib.h>

#include "core/base/elementary.h"
#include "core/base/encoding.h"
#include "core/replay/bytes.h"

enum { OVAL_POINTS = 24 };
// Past this a chunk or a layer is given up, as if memory had run out. A world could not hold it.
enum { POINT_LIMIT = 1 << 24 };

// Shapes that are drawn by hand in Tiled miss a tile's sides by a fraction of a pixel, which would leave steps and cracks.
static const double SIDE_PULL = 0.5;

typedef struct {
    MapPieces *list;
    const TileMap *map;
    MapPiece style;
    MapTransform place;   // from the tile's or the layer's pixels to the map's
    double width, height; // of the tile, or 0
} PieceMaker;

void map_pieces_free(MapPieces *list) {
    ARRAY_FREE(&list->pieces);
    ARRAY_FREE(&list->points);
}

static void take_flag(const char *value, bool *flag) {
    if (value)
        *flag = ascii_compare_ignoring_case(value, "true") == 0 || strcmp(value, "1") == 0;
}

static void take_style(PieceMaker *maker, MapRun properties, MapText class_name) {
    take_flag(map_property(maker->map, properties, "one_way"), &maker->style.is_one_way);
    take_flag(map_property(maker->map, properties, "sensor"), &maker->style.is_sensor);
    if (class_name)
        maker->style.name = map_text(maker->map, class_name);
}

static double pulled(double at, double size) {
    return size == 0 ? at : fabs(at) <= SIDE_PULL ? 0 : fabs(at - size) <= SIDE_PULL ? size : at;
}

static float bounded(double length) {
    return (float)(length > 1e18 ? 1e18 : length > -1e18 ? length : -1e18);
}

static void add_point(PieceMaker *maker, MapTransform own, double x, double y, bool is_pulled) {
    MapTransform place = maker->place;
    double u = pulled(own.xx * x + own.xy * y + own.x, is_pulled ? maker->width : 0);
    double v = pulled(own.yx * x + own.yy * y + own.y, is_pulled ? maker->height : 0);
    Vec2 point = {bounded(place.xx * u + place.xy * v + place.x), bounded(place.yx * u + place.yy * v + place.y)};
    maker->list->has_failed |= maker->list->points.count == POINT_LIMIT || !ARRAY_PUSH(&maker->list->points, point);
}

// Of the points from `first` on.
static void add_piece(PieceMaker *maker, MapPieceKind kind, int32_t first) {
    MapPieces *list = maker->list;
    MapPiece piece = maker->style;
    piece.kind = kind;
    piece.points = (MapRun){first, list->points.count - first};
    if (list->has_failed || piece.points.count < (kind == PIECE_LINES ? 2 : 3))
        return;
    piece.low = piece.high = list->points.items[first];
    for (int32_t i = first; i < list->points.count; i++) {
        Vec2 point = list->points.items[i];
        piece.low = vec2(min_float(piece.low.x, point.x), min_float(piece.low.y, point.y));
        piece.high = vec2(max_float(piece.high.x, point.x), max_float(piece.high.y, point.y));
    }
    if (kind == PIECE_RECT || kind == PIECE_CIRCLE) {
        list->points.count = first;
        piece.points = (MapRun){0};
    }
    list->has_failed = !ARRAY_PUSH(&list->pieces, piece);
}

static void add_rect(PieceMaker *maker, MapTransform own, double width, double height) {
    MapTransform whole = map_transform_within(maker->place, own);
    int32_t first = maker->list->points.count;
    for (int32_t corner = 0; corner < 4; corner++)
        add_point(maker, own, corner % 3 ? width : 0, corner < 2 ? 0 : height, true);
    add_piece(maker, (whole.xy == 0 && whole.yx == 0) || (whole.xx == 0 && whole.yy == 0) ? PIECE_RECT : PIECE_POLYGON,
              first);
}

// A capsule is a circle whose halves have been drawn apart.
static void add_round(PieceMaker *maker, MapTransform own, const MapObject *object) {
    MapTransform place = maker->place;
    double width = fabs((double)object->width), height = fabs((double)object->height),
           least = width < height ? width : height;
    double across = object->form == MAP_CAPSULE ? least : width, down = object->form == MAP_CAPSULE ? least : height;
    int32_t first = maker->list->points.count;
    if (width == height &&
        fabs(place.xx * place.xx + place.yx * place.yx - place.xy * place.xy - place.yy * place.yy) < 1e-9) {
        double radius = width / 2 * sqrt(place.xx * place.xx + place.yx * place.yx);
        for (int32_t i = 0; i < 3; i++) {
            maker->place.x = place.x + (i - 1) * radius;
            maker->place.y = place.y + (i - 1) * radius;
            add_point(maker, own, (double)object->width / 2, (double)object->height / 2, false);
        }
        maker->place = place;
        add_piece(maker, PIECE_CIRCLE, first);
        return;
    }
    for (int32_t i = 0; i < OVAL_POINTS + 4; i++) {
        int32_t quarter = i / (OVAL_POINTS / 4 + 1);
        SineCosine turn = exact_sincos_degrees(360.0 * (i - quarter) / OVAL_POINTS);
        add_point(maker, own,
                  ((double)object->width + across * turn.cosine + (quarter % 3 ? across - width : width - across)) / 2,
                  ((double)object->height + down * turn.sine + (quarter < 2 ? height - down : down - height)) / 2,
                  false);
    }
    add_piece(maker, PIECE_POLYGON, first);
}

static void add_object(PieceMaker maker, const MapObject *object) {
    MapTransform own = map_place_of_object(object);
    int32_t first = maker.list->points.count;
    bool has_area = object->width != 0 && object->height != 0;
    take_style(&maker, object->template_properties, 0);
    take_style(&maker, object->properties, object->class_name);
    if (object->form == MAP_RECT && has_area)
        add_rect(&maker, own, (double)object->width, (double)object->height);
    if ((object->form == MAP_ELLIPSE || object->form == MAP_CAPSULE) && has_area)
        add_round(&maker, own, object);
    if (object->form != MAP_POLYGON && object->form != MAP_POLYLINE)
        return;
    for (int32_t i = 0; i < object->points.count && !maker.list->has_failed; i++) {
        MapPoint point = maker.map->points.items[object->points.first + i];
        add_point(&maker, own, (double)point.x, (double)point.y, true);
    }
    add_piece(&maker, object->form == MAP_POLYGON ? PIECE_POLYGON : PIECE_LINES, first);
}

static bool has_shapes(MapTile tile) {
    return tile.detail && tile.detail->shapes.count > 0;
}

// `object` is the one that shows the tile, or NULL.
static void add_tile(PieceMaker maker, MapTile tile, MapTransform place, const MapObject *object) {
    maker.place = map_transform_within(maker.place, place);
    maker.width = tile.part.right - tile.part.left;
    maker.height = tile.part.bottom - tile.part.top;
    if (tile.detail)
        take_style(&maker, tile.detail->properties, tile.detail->class_name);
    if (object) {
        take_style(&maker, object->template_properties, 0);
        take_style(&maker, object->properties, object->class_name);
    }
    if (!has_shapes(tile))
        add_rect(&maker, (MapTransform){1, 0, 0, 1, 0, 0}, maker.width, maker.height);
    for (int32_t i = 0; has_shapes(tile) && i < tile.detail->shapes.count && !maker.list->has_failed; i++)
        add_object(maker, &maker.map->tile_shapes.items[tile.detail->shapes.first + i]);
}

static int compare_styles(const MapPiece *a, const MapPiece *b) {
    int flags = (a->is_one_way * 2 + a->is_sensor) - (b->is_one_way * 2 + b->is_sensor);
    return flags ? flags : strcmp(a->name, b->name);
}

// Rectangles come first, with those that could join along a row next to each other. No two different pieces tie.
static int compare_along_rows(const void *first, const void *second) {
    const MapPiece *a = first, *b = second;
    const float keys[][2] = {
        {a->low.y, b->low.y}, {a->high.y, b->high.y}, {a->low.x, b->low.x}, {a->high.x, b->high.x}};
    int order = a->kind != b->kind ? (int)a->kind - (int)b->kind : compare_styles(a, b);
    for (int32_t i = 0; i < COUNT_OF(keys) && !order; i++)
        order = (keys[i][0] > keys[i][1]) - (keys[i][0] < keys[i][1]);
    return order ? order : a->points.first - b->points.first;
}

// Leaves x and y swapped, so that doing it twice merges both ways. One-way ledges that lie on each other stay apart.
static void merge_and_transpose(MapPieces *list, bool joins_one_way) {
    MapPiece *pieces = list->pieces.items;
    int32_t kept = 0;
    qsort(pieces, (size_t)list->pieces.count, sizeof *pieces, compare_along_rows);
    for (int32_t i = 0; i < list->pieces.count; i++) {
        MapPiece next = pieces[i], *last = &pieces[max_int(kept - 1, 0)];
        if (kept > 0 && next.kind == PIECE_RECT && compare_styles(last, &next) == 0 &&
            (joins_one_way || !next.is_one_way) && last->low.y == next.low.y && last->high.y == next.high.y &&
            next.low.x <= last->high.x)
            last->high.x = max_float(last->high.x, next.high.x);
        else
            pieces[kept++] = next;
    }
    list->pieces.count = kept;
    for (int32_t i = 0; i < kept; i++) {
        pieces[i].low = vec2(pieces[i].low.y, pieces[i].low.x);
        pieces[i].high = vec2(pieces[i].high.y, pieces[i].high.x);
    }
}

static PieceMaker begin_list(MapPieces *list, const TileMap *map, const MapLayer *layer) {
    PieceMaker maker = {list, map, {.name = ""}, {1, 0, 0, 1, (double)layer->offset.x, (double)layer->offset.y}, 0, 0};
    list->pieces.count = list->points.count = 0;
    take_style(&maker, layer->properties, 0);
    return maker;
}

void map_pieces_of_chunk(MapPieces *list, const TileMap *map, const MapChunk *chunk) {
    PieceMaker maker = begin_list(list, map, &map->layers.items[chunk->layer]);
    for (int32_t i = 0; i < COUNT_OF(chunk->cells) && !list->has_failed; i++) {
        int32_t column = chunk->column * CHUNK_SIDE + i % CHUNK_SIDE, row = chunk->row * CHUNK_SIDE + i / CHUNK_SIDE;
        MapTile tile = chunk->cells[i] ? map_tile(map, chunk->cells[i]) : (MapTile){0};
        if (!tile.tileset)
            continue;
        maker.style.tile = chunk->cells[i] & CELL_TILE;
        // A tile without shapes fills its cell, however large its picture is.
        MapTransform cell = {1, 0, 0, 1, (double)column * map->tile_width, (double)row * map->tile_height};
        if (!has_shapes(tile))
            tile.part = (PixelRect){0, 0, map->tile_width, map->tile_height};
        add_tile(maker, tile, has_shapes(tile) ? map_place_in_cell(map, tile, chunk->cells[i], column, row) : cell,
                 NULL);
    }
    for (int32_t pass = 0; pass < 2 && list->pieces.count > 0; pass++)
        merge_and_transpose(list, pass == 0);
}

void map_pieces_of_objects(MapPieces *list, const TileMap *map, const MapLayer *layer) {
    PieceMaker maker = begin_list(list, map, layer);
    for (int32_t i = 0; i < layer->objects.count && !list->has_failed; i++) {
        const MapObject *object = &map->objects.items[layer->objects.first + i];
        MapTile tile = map_tile(map, object->cell);
        if (tile.tileset)
            add_tile(maker, tile, map_place_as_object(tile, object), object);
        else
            add_object(maker, object);
    }
}

uint64_t map_piece_hash(const MapPieces *list, const MapPiece *piece) {
    const uint64_t parts[] = {(uint64_t)piece->kind << 2 | (uint64_t)piece->is_one_way << 1 | piece->is_sensor,
                              bytes_hash(&piece->low, sizeof piece->low), bytes_hash(&piece->high, sizeof piece->high),
                              bytes_hash(piece->name, strlen(piece->name)),
                              piece->points.count ? bytes_hash(list->points.items + piece->points.first,
                                                               (size_t)piece->points.count * sizeof(Vec2))
                                                  : 0};
    return bytes_hash(parts, sizeof parts);
}
