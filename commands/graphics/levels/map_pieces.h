// The shapes that a part of a map comes to, in pixels, before any is added to a body.
#pragma once

#include "core/collision/planar/vector.h"
#include "core/media/tiles/tile_map.h"

typedef enum { PIECE_RECT, PIECE_CIRCLE, PIECE_POLYGON, PIECE_LINES } MapPieceKind;

typedef struct {
    MapPieceKind kind;
    Vec2 low, high; // its box
    MapRun points;
    const char *name; // the class of its object or tile
    bool is_one_way, is_sensor;
    uint32_t tile; // that it comes from, or 0
} MapPiece;

// Zeroed at first.
typedef struct {
    ARRAY(MapPiece) pieces;
    ARRAY(Vec2) points;
    bool has_failed; // for want of memory
} MapPieces;

// Each replaces the list. Rectangles that make up a larger one are merged.
void map_pieces_of_chunk(MapPieces *list, const TileMap *map, const MapChunk *chunk);
void map_pieces_of_objects(MapPieces *list, const TileMap *map, const MapLayer *layer);
// The same for pieces that would make the same shape.
uint64_t map_piece_hash(const MapPieces *list, const MapPiece *piece);
void map_pieces_free(MapPieces *list);
