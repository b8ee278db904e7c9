#include "core/media/model/model_data.h"

#include <string.h>

size_t model_item_size(ModelSection section) {
#define ITEM_SIZE(Item, name, limit) sizeof(Item),
    static const size_t sizes[] = {MODEL_SECTIONS(ITEM_SIZE)};
    return sizes[section];
}

void *model_data_extend(ModelData *data, ModelSection section, int32_t count, LoadResult *result) {
    // The spare item keeps an empty section from giving NULL.
#define EXTEND(Item, name, limit)                                                                                      \
    if (section == MODEL_SECTION_##name) {                                                                             \
        if (count > (limit)-data->name.count) {                                                                        \
            *result = load_refuse("has more than the %d " #name " that a model may have", limit);                      \
            return NULL;                                                                                               \
        }                                                                                                              \
        if (ARRAY_RESERVE(&data->name, data->name.count + count + 1)) {                                                \
            data->name.count += count;                                                                                 \
            return data->name.items + data->name.count - count;                                                        \
        }                                                                                                              \
    }
    MODEL_SECTIONS(EXTEND)
    *result = LOAD_LACKS_MEMORY;
    return NULL;
}

int32_t model_data_append(ModelData *data, ModelSection section, const void *items, int32_t count, LoadResult *result) {
#define COUNT_BEFORE(Item, name, limit) data->name.count,
    const int32_t counts[] = {MODEL_SECTIONS(COUNT_BEFORE)};
    void *room = result->status == LOAD_DONE ? model_data_extend(data, section, count, result) : NULL;
    if (room && count > 0)
        memcpy(room, items, (size_t)count * model_item_size(section));
    return room ? counts[section] : MODEL_NONE;
}

ModelSpan model_data_add_bytes(ModelData *data, const void *bytes, int32_t count, LoadResult *result) {
    int32_t first = model_data_append(data, MODEL_SECTION_bytes, bytes, count, result);
    return first == MODEL_NONE ? (ModelSpan){0} : (ModelSpan){first, count};
}

static bool is_within(int32_t index, int32_t low, int32_t count) {
    return index >= low && index < count;
}

static bool holds_span(const ModelData *data, ModelSpan span) {
    return span.first >= 0 && span.count >= 0 && span.count <= data->bytes.count - span.first;
}

static bool pieces_are_sound(const ModelData *data) {
    int32_t vertices = 0, triangles = 0;
    for (int32_t i = 0; i < data->pieces.count; i++) {
        ModelPiece piece = data->pieces.items[i];
        if (!is_within(piece.node, 0, data->nodes.count) ||
            !is_within(piece.material, MODEL_NONE, data->materials.count) ||
            !is_within(piece.vertex_count, 0, data->vertices.count - vertices + 1) ||
            !is_within(piece.triangle_count, 0, data->triangles.count - triangles + 1))
            return false;
        for (int32_t corner = 0; corner < 3 * piece.triangle_count; corner++)
            if (!is_within(data->triangles.items[triangles + corner / 3].corners[corner % 3], 0, piece.vertex_count))
                return false;
        vertices += piece.vertex_count;
        triangles += piece.triangle_count;
    }
    return true;
}

static bool skins_are_sound(const ModelData *data) {
    int64_t needed = 0;
    for (int32_t i = 0; i < data->pieces.count; i++)
        needed += data->pieces.items[i].has_skin ? data->pieces.items[i].vertex_count : 0;
    for (int32_t i = 0; i < data->bones.count; i++)
        if (!is_within(data->bones.items[i].node, MODEL_NONE, data->nodes.count))
            return false;
    for (int32_t i = 0; i < data->skin_vertices.count; i++)
        for (int32_t k = 0; k < SKIN_VERTEX_BONES; k++)
            if (data->skin_vertices.items[i].weights[k] > 0 &&
                !is_within(data->skin_vertices.items[i].bones[k], 0, data->bones.count))
                return false;
    return needed <= data->skin_vertices.count;
}

static bool clips_are_sound(const ModelData *data) {
    int32_t left = data->keys.count;
    for (int32_t i = 0; i < data->clips.count; i++) {
        ModelClip clip = data->clips.items[i];
        if (!holds_span(data, clip.name) || !is_within(clip.key_count, 0, left + 1) || !isfinite(clip.length))
            return false;
        left -= clip.key_count;
    }
    for (int32_t i = 0; i < data->keys.count; i++) {
        Key key = data->keys.items[i];
        if (!is_within(key.member, 0, data->nodes.count) || !is_within(key.part, 0, KEY_PART_COUNT) ||
            !isfinite(key.frame))
            return false;
    }
    return true;
}

bool model_data_is_sound(const ModelData *data) {
    for (int32_t i = 0; i < data->nodes.count; i++)
        if (!is_within(data->nodes.items[i].parent, MODEL_NONE, i) || !holds_span(data, data->nodes.items[i].name))
            return false;
    for (int32_t i = 0; i < data->textures.count; i++)
        if (!holds_span(data, data->textures.items[i].name) || !holds_span(data, data->textures.items[i].picture))
            return false;
    return data->nodes.count > 0 && pieces_are_sound(data) && skins_are_sound(data) && clips_are_sound(data);
}

char *model_data_text(const ModelData *data, ModelSpan span) {
    char *text = memory_allocate((size_t)span.count + 1);
    if (text && span.count > 0)
        memcpy(text, data->bytes.items + span.first, (size_t)span.count);
    return text;
}

void model_data_free(ModelData *data) {
#define FREE(Item, name, limit) ARRAY_FREE(&data->name);
    MODEL_SECTIONS(FREE)
}
