// A map's shapes on bodies. They are made and remade a chunk at a time, by public commands, so logs hold no maps, and
// changing a tile costs the same in a map of any size.
#pragma once

#include "commands/graphics/levels/map_pieces.h"
#include "commands/physics/world.h"

typedef struct {
    uint64_t hash; // of its piece
    int32_t shape;
    int32_t snapshot_count; // its world's, when it was made
} MapShape;

typedef ARRAY(MapShape) MapShapes;

// A body that follows some of a map's layers.
typedef struct {
    int32_t body;
    bool has_layer[MAP_LAYER_LIMIT];
    ARRAY(MapShapes) chunks; // as the map's, but it may be shorter
} MapBinding;

typedef struct LoadedMap {
    int32_t handle;
    TileMap map;
    ARRAY(MapBinding) bindings;
} LoadedMap;

// Both are false after command_fail, and have then added no shape. "" stands for all the tile layers.
bool map_bind(LoadedMap *loaded, Ref body, const char *layer_name);
bool map_follow_chunk(LoadedMap *loaded, int32_t chunk);
// Leaves the shapes on their bodies.
void map_free_bindings(LoadedMap *loaded);
