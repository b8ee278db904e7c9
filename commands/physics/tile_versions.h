// What a snapshot keeps of the tile maps that its world collides with. The maps hold only the present. Each earlier
// version is one cell's difference from a neighbour, and they all lead to the present, so a version lasts only while
// a snapshot needs it. This is Baker's shallow binding.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct TileEdit {
    int32_t map; // a handle, which may have gone stale
    int32_t layer, column, row;
    uint32_t cell;
    // From the library that knows maps: puts the cell in its place, and returns the one that was there.
    uint32_t (*exchange)(struct TileEdit edit);
} TileEdit;

typedef struct TileVersion TileVersion;

// `present` is a world's own reference, which is NULL at first.

// A reference for a snapshot. NULL without memory.
TileVersion *tile_version_keep(TileVersion **present);
// Takes NULL.
void tile_version_release(TileVersion *version);
// Before a cell is changed, with the edit that would change it back. False without memory.
bool tile_version_note(TileVersion **present, TileEdit undoing);
// Changes the cells, but no shapes: the snapshot has those.
void tile_version_restore(TileVersion **present, TileVersion *version);
