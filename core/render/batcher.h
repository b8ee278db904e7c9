// Puts what one pass draws into order, and into as few draw calls as that order allows. Opaque things are grouped by
// style. Blended things come after them, from far to near, and things with an order before or after both.
#pragma once

#include "core/render/draw_list.h"

typedef struct {
    int32_t style;
    int32_t order;
    float distance; // for a blended item; -1 for an opaque one
    int32_t instance;
} BatchItem;

// Zeroed at first. Its arrays are scratch that is kept from one pass to the next.
typedef struct {
    AssetStore *assets;
    DrawList *list;
    KeyMap styles; // from fingerprints to places in the list, from 1
    ARRAY(DrawInstance) instances;
    ARRAY(BatchItem) grouped, sorted;
    IntArray places; // by style
} Batcher;

void batcher_begin_list(Batcher *batcher, AssetStore *assets, DrawList *list);
// These two are false if there is no memory. The brush is the one to draw with: the entity's and the surface's combined.
bool batcher_add(Batcher *batcher, Surface *surface, const Brush *brush, const Affine *matrix, int32_t order,
                 float distance);
// Moves all that was added into the list.
bool batcher_finish_pass(Batcher *batcher, DrawRange *batches);
void batcher_free(Batcher *batcher);
