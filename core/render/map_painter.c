#include "core/render/map_painter.h"

#include "core/base/scalar.h"

typedef struct {
    const Canvas *canvas;
    const TileMap *map;
    MapView view; // of the layer in hand
    CanvasSprite sprite;
    double left, top, right, bottom; // what the canvas shows of that layer
} MapPainter;

static void aim(MapPainter *painter, const PixelBuffer *picture, PixelRect part, MapTransform place) {
    double zoom = painter->view.zoom;
    painter->sprite.source = picture;
    painter->sprite.part = part;
    painter->sprite.place = (SpritePlace){place.xx * zoom,
                                          place.xy * zoom,
                                          place.yx * zoom,
                                          place.yy * zoom,
                                          (place.x - painter->view.x) * zoom,
                                          (place.y - painter->view.y) * zoom};
}

static int32_t cell_at(double at, int32_t size, int32_t low, int32_t high) {
    double cell = floor(at / size);
    return cell > high ? high : cell > low ? (int32_t)cell : low;
}

// The cells from `first` to `last` of one row of one chunk.
static void paint_cells(MapPainter *painter, const MapChunk *chunk, int32_t row, int32_t first, int32_t last) {
    const TileMap *map = painter->map;
    for (int32_t i = first; i <= last; i++) {
        int32_t column = map->draws_leftward ? first + last - i : i;
        uint32_t cell =
            chunk->cells[(row - chunk->row * CHUNK_SIDE) * CHUNK_SIDE + column - chunk->column * CHUNK_SIDE];
        MapTile tile = cell ? map_tile_at_time(map, cell, painter->view.milliseconds) : (MapTile){0};
        if (!tile.tileset)
            continue;
        aim(painter, tile.picture, tile.part, map_place_in_cell(map, tile, cell, column, row));
        sprite_draw(painter->canvas, &painter->sprite);
    }
}

static void paint_tiles(MapPainter *painter, int32_t layer) {
    const TileMap *map = painter->map;
    PixelRect all = map->extent;
    double overhang = (double)map->overhang;
    int32_t left = cell_at(painter->left - overhang, map->tile_width, all.left, all.right);
    int32_t right = cell_at(painter->right + overhang, map->tile_width, all.left - 1, all.right - 1);
    int32_t top = cell_at(painter->top - overhang, map->tile_height, all.top, all.bottom);
    int32_t bottom = cell_at(painter->bottom + overhang, map->tile_height, all.top - 1, all.bottom - 1);
    for (int32_t down = top; down <= bottom; down++) {
        int32_t row = map->draws_upward ? top + bottom - down : down;
        for (int32_t across = map_chunk_of(left); across <= map_chunk_of(right); across++) {
            int32_t column = map->draws_leftward ? map_chunk_of(left) + map_chunk_of(right) - across : across;
            int32_t chunk = map_find_chunk(map, layer, column, map_chunk_of(row));
            if (chunk >= 0)
                paint_cells(painter, &map->chunks.items[chunk], row, max_int(left, column * CHUNK_SIDE),
                            min_int(right, (column + 1) * CHUNK_SIDE - 1));
        }
    }
}

static void paint_objects(MapPainter *painter, const MapLayer *layer) {
    const TileMap *map = painter->map;
    for (int32_t i = 0; i < layer->objects.count; i++) {
        const MapObject *object = &map->objects.items[map->drawing_order.items[layer->objects.first + i]];
        MapTile tile = map_tile_at_time(map, object->cell, painter->view.milliseconds);
        if (!tile.tileset || !object->is_visible)
            continue;
        painter->sprite.tint =
            (Pixel)((float)(layer->tint >> 24) * object->opacity + 0.5f) << 24 | (layer->tint & PIXEL_RGB);
        aim(painter, tile.picture, tile.part, map_place_as_object(tile, object));
        sprite_draw(painter->canvas, &painter->sprite);
    }
}

static void paint_picture(MapPainter *painter, const MapLayer *layer) {
    const PixelBuffer *picture = &painter->map->pictures.items[layer->picture];
    aim(painter, picture, pixels_bounds(picture), (MapTransform){1, 0, 0, 1, 0, 0});
    if (!layer->repeats_x && !layer->repeats_y) {
        sprite_draw(painter->canvas, &painter->sprite);
        return;
    }
    MapView view = painter->view;
    float left = (float)(((layer->repeats_x ? painter->left : 0) - view.x) * view.zoom);
    float top = (float)(((layer->repeats_y ? painter->top : 0) - view.y) * view.zoom);
    float right = (float)(((layer->repeats_x ? painter->right : picture->width) - view.x) * view.zoom);
    float bottom = (float)(((layer->repeats_y ? painter->bottom : picture->height) - view.y) * view.zoom);
    sprite_fill(painter->canvas, &painter->sprite,
                (CanvasPoint[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4);
}

// A layer with parallax is in its own place when the middle of the view is at the map's parallax origin.
static void look_at_layer(MapPainter *painter, MapView view, const MapLayer *layer) {
    const Canvas *canvas = painter->canvas;
    double left = (canvas->clip.left - (double)canvas->origin_x) / view.zoom,
           right = (canvas->clip.right - (double)canvas->origin_x) / view.zoom;
    double top = (canvas->clip.top - (double)canvas->origin_y) / view.zoom,
           bottom = (canvas->clip.bottom - (double)canvas->origin_y) / view.zoom;
    MapPoint origin = painter->map->parallax_origin;
    view.x -=
        (double)layer->offset.x + (1 - (double)layer->parallax.x) * (view.x + (left + right) / 2 - (double)origin.x);
    view.y -=
        (double)layer->offset.y + (1 - (double)layer->parallax.y) * (view.y + (top + bottom) / 2 - (double)origin.y);
    painter->view = view;
    painter->left = view.x + left;
    painter->right = view.x + right;
    painter->top = view.y + top;
    painter->bottom = view.y + bottom;
    painter->sprite.tint = layer->tint;
}

void map_paint(const Canvas *canvas, const TileMap *map, MapView view, const char *name) {
    MapPainter painter = {canvas, map,
                          .sprite = {.mask = IMAGE_NO_MASK, .is_smooth = view.is_smooth, .path = simd_default_path()}};
    PixelRect clip = canvas->clip;
    if (!*name && map->background >= PIXEL_OPAQUE)
        pixels_fill(canvas->buffer, clip, map->background);
    else if (!*name && map->background)
        smooth_rect(&(Canvas){.buffer = canvas->buffer, .clip = clip}, 0, 0, (float)clip.right, (float)clip.bottom,
                    map->background);
    for (int32_t i = 0; i < map->layers.count; i++) {
        const MapLayer *layer = &map->layers.items[i];
        if (!map_layer_is_shown(map, i, name))
            continue;
        look_at_layer(&painter, view, layer);
        if (layer->kind == MAP_TILE_LAYER)
            paint_tiles(&painter, i);
        else if (layer->kind == MAP_OBJECT_LAYER)
            paint_objects(&painter, layer);
        else if (layer->picture >= 0)
            paint_picture(&painter, layer);
    }
}
