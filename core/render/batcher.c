#include "core/render/batcher.h"

#include <stdlib.h>
#include <string.h>

enum { STYLE_EFFECTS = FX_FULL_BRIGHT | FX_VERTEX_COLORS | FX_FLAT | FX_NO_FOG | FX_TWO_SIDED };

static void empty_pass(Batcher *batcher) {
    batcher->instances.count = batcher->grouped.count = batcher->sorted.count = 0;
}

void batcher_begin_list(Batcher *batcher, AssetStore *assets, DrawList *list) {
    batcher->assets = assets;
    batcher->list = list;
    key_map_clear(&batcher->styles);
    empty_pass(batcher);
}

static bool add_layers(Batcher *batcher, DrawStyle *style, const Brush *brush) {
    for (int32_t i = 0; i < brush->layer_count; i++) {
        const Texture *texture = brush->textures[i];
        if (!texture || texture->blend == LAYER_OFF)
            continue;
        Asset *picture = asset_for_texture(batcher->assets, texture, brush->frames[i]);
        if (!picture)
            return false;
        bool is_reflection = (texture->flags & (TEXTURE_SPHERE_MAP | TEXTURE_CUBE_MAP)) != 0;
        style->layers[style->layer_count++] =
            (DrawLayer){picture, texture_matrix(texture), texture->blend,
                        is_reflection ? COORDINATES_SPHERE : (LayerCoordinates)texture->coordinate_set};
    }
    return true;
}

// The style's index in the list, or -1 if there is no memory.
static int32_t find_style(Batcher *batcher, Asset *geometry, const Brush *brush) {
    DrawStyle style; // its unused layers are never read, and clearing them would cost more than all the rest
    style.geometry = geometry;
    style.blend = brush_final_blend(brush);
    style.effects = brush->effects & STYLE_EFFECTS;
    style.shininess = brush->shininess;
    style.alpha_cutoff = (double)brush->alpha_cutoff;
    style.layer_count = 0;
    if (!add_layers(batcher, &style, brush))
        return -1;
    size_t size = offsetof(DrawStyle, layers) + (size_t)style.layer_count * sizeof(DrawLayer);
    uint64_t fingerprint = fingerprint_of(&style, size, 0);
    int32_t index = key_map_get(&batcher->styles, fingerprint) - 1;
    if (index >= 0)
        return index;
    memset((char *)&style + size, 0, sizeof style - size);
    index = batcher->list->styles.count;
    return draw_list_add_style(batcher->list, &style) && key_map_set(&batcher->styles, fingerprint, index + 1) ? index
                                                                                                               : -1;
}

bool batcher_add(Batcher *batcher, Surface *surface, const Brush *brush, const Affine *matrix, int32_t order,
                 float distance) {
    if (surface->triangles.count == 0 || brush->alpha <= 0)
        return true;
    Asset *geometry = asset_for_surface(batcher->assets, surface);
    int32_t style = geometry ? find_style(batcher, geometry, brush) : -1;
    if (style < 0 || !ARRAY_PUSH(&batcher->instances, (DrawInstance){*matrix, brush->color, brush->alpha}))
        return false;
    bool is_opaque = batcher->list->styles.items[style].blend == BLEND_AUTOMATIC;
    BatchItem item = {style, order, is_opaque ? -1 : max_float(distance, 0), batcher->instances.count - 1};
    return is_opaque && order == 0 ? ARRAY_PUSH(&batcher->grouped, item) : ARRAY_PUSH(&batcher->sorted, item);
}

static int compare_items(const void *first, const void *second) {
    const BatchItem *a = first, *b = second;
    if (a->order != b->order)
        return a->order > b->order ? -1 : 1;
    if (a->order == 0 && a->distance != b->distance)
        return a->distance > b->distance ? -1 : 1;
    return a->instance - b->instance;
}

// Each run of one style is a batch. The room for them has been reserved.
static void emit_sorted(Batcher *batcher, int32_t from, int32_t to) {
    DrawList *list = batcher->list;
    for (int32_t i = from; i < to; i++) {
        const BatchItem *item = &batcher->sorted.items[i];
        if (i == from || item->style != item[-1].style || item->order != item[-1].order)
            ARRAY_PUSH_RESERVED(&list->batches, (DrawBatch){item->style, item->order == 0, {list->instances.count, 0}});
        list->batches.items[list->batches.count - 1].instances.count++;
        ARRAY_PUSH_RESERVED(&list->instances, batcher->instances.items[item->instance]);
    }
}

// A counting sort, which keeps the entities of a style in the order that they were made.
static void emit_grouped(Batcher *batcher) {
    DrawList *list = batcher->list;
    int32_t *places = batcher->places.items;
    for (int32_t style = 0; style < list->styles.count; style++)
        places[style] = 0;
    for (int32_t i = 0; i < batcher->grouped.count; i++)
        places[batcher->grouped.items[i].style]++;
    for (int32_t style = 0; style < list->styles.count; style++) {
        DrawRange range = {list->instances.count, places[style]};
        if (range.count > 0)
            ARRAY_PUSH_RESERVED(&list->batches, (DrawBatch){style, true, range});
        places[style] = range.first;
        list->instances.count += range.count;
    }
    for (int32_t i = 0; i < batcher->grouped.count; i++) {
        const BatchItem *item = &batcher->grouped.items[i];
        list->instances.items[places[item->style]++] = batcher->instances.items[item->instance];
    }
}

bool batcher_finish_pass(Batcher *batcher, DrawRange *batches) {
    DrawList *list = batcher->list;
    if (!ARRAY_RESERVE(&list->instances, (int64_t)list->instances.count + batcher->instances.count) ||
        !ARRAY_RESERVE(&list->batches, (int64_t)list->batches.count + list->styles.count + batcher->sorted.count) ||
        !ARRAY_RESERVE(&batcher->places, list->styles.count))
        return false;
    if (batcher->sorted.count > 1)
        qsort(batcher->sorted.items, (size_t)batcher->sorted.count, sizeof(BatchItem), compare_items);
    int32_t background = 0;
    while (background < batcher->sorted.count && batcher->sorted.items[background].order > 0)
        background++;
    batches->first = list->batches.count;
    emit_sorted(batcher, 0, background);
    emit_grouped(batcher);
    emit_sorted(batcher, background, batcher->sorted.count);
    batches->count = list->batches.count - batches->first;
    empty_pass(batcher);
    return true;
}

void batcher_free(Batcher *batcher) {
    key_map_free(&batcher->styles);
    ARRAY_FREE(&batcher->instances);
    ARRAY_FREE(&batcher->grouped);
    ARRAY_FREE(&batcher->sorted);
    ARRAY_FREE(&batcher->places);
}
