// Draws a tile map as Tiled shows it.
#pragma once

#include "core/media/tiles/tile_map.h"
#include "core/render/sprite.h"

typedef struct {
    double x, y, zoom;    // the map's point that is at the canvas's 0, 0, and the canvas's pixels for each of the map's
    int64_t milliseconds; // for animated tiles
    bool is_smooth;
} MapView;

// The layers that map_layer_is_shown picks for this name, over the map's background if it is "".
void map_paint(const Canvas *canvas, const TileMap *map, MapView view, const char *name);
