#include "core/media/model/brushes.h"

#include <string.h>

#include "core/media/picture.h"
#include "core/media/texture_pixels.h"
#include "core/os/path.h"

// One of the model's textures, once a material has asked for it.
typedef struct {
    bool is_tried;
    Texture *texture; // a reference, or NULL
} TextureSlot;

typedef struct {
    const ModelRequest *request;
    const ModelData *data;
    TextureSlot *slots;
    bool lacks_memory;
} BrushMaker;

// A file often names its textures by where they were on the artist's machine, so the model's own folder is tried too.
static char *find_picture(const char *model, const char *name) {
    char *path = path_find_beside(model, name, strlen(name));
    if (path && path_kind(path) != PATH_FILE) {
        memory_free(path);
        path = path_find_beside(model, path_file_name(name), strlen(path_file_name(name)));
    }
    char *absolute = path ? path_make_absolute(path) : NULL;
    memory_free(path);
    return absolute;
}

static float finite_or(float value, float otherwise) {
    return isfinite(value) ? value : otherwise;
}

static void apply_settings(Texture *texture, const TextureSettings *settings) {
    texture->blend = layer_blend_from_number(settings->blend);
    texture->coordinate_set = settings->coordinate_set != 0;
    texture->u_scale = finite_or(settings->u_scale, 1);
    texture->v_scale = finite_or(settings->v_scale, 1);
    texture->u_offset = finite_or(settings->u_offset, 0);
    texture->v_offset = finite_or(settings->v_offset, 0);
    texture->degrees = finite_or(settings->degrees, 0);
}

static float share(float value) {
    return clamp_float(finite_or(value, 1), 0, 1);
}

static bool has_tint(const TextureSettings *settings) {
    return !vec3_equal(settings->tint, VEC3_ZERO);
}

static Pixel tinted_channel(Pixel pixel, int32_t shift, float tint) {
    return (Pixel)((float)(pixel >> shift & 255) * share(tint) + 0.5f) << shift;
}

static void recolor(PixelBuffer *picture, const TextureSettings *settings) {
    size_t count = (size_t)picture->width * (size_t)picture->height;
    Vec3 tint = settings->tint;
    for (size_t i = 0; has_tint(settings) && i < count; i++) {
        Pixel pixel = picture->pixels[i];
        picture->pixels[i] = (pixel & PIXEL_OPAQUE) | tinted_channel(pixel, 16, tint.x) |
                             tinted_channel(pixel, 8, tint.y) | tinted_channel(pixel, 0, tint.z);
    }
}

static Texture *read_texture(BrushMaker *maker, const ModelTexture *source, const char *written_name) {
    const ModelRequest *request = maker->request;
    ModelSpan inner = source->picture;
    bool is_plain = source->name.count == 0;
    char *name =
        inner.count > 0 || is_plain ? memory_duplicate_string(written_name) : find_picture(request->path, written_name);
    PixelBuffer picture = {0};
    bool has_alpha = false;
    LoadResult result = LOAD_LACKS_MEMORY;
    if (name && is_plain)
        result = pixels_create(&picture, 1, 1, PIXEL_OPAQUE | PIXEL_RGB) ? LOADED : LOAD_LACKS_MEMORY;
    else if (name && inner.count > 0)
        result = picture_decode(&picture, maker->data->bytes.items + inner.first, inner.count, &has_alpha);
    else if (name)
        result = (source->settings.needs_own_alpha ? picture_load : picture_load_texture)(&picture, name, &has_alpha);
    if (*result.fault)
        request->report_texture(request->path, written_name, result.fault);
    int32_t flags = source->settings.flags | request->texture_flags(written_name);
    if (source->settings.needs_own_alpha && !has_alpha)
        flags &= ~TEXTURE_ALPHA;
    Texture *texture = NULL;
    if (result.status == LOAD_DONE) {
        recolor(&picture, &source->settings);
        texture = texture_from_picture(&picture, has_alpha, texture_whole_picture(&picture), flags);
    }
    pixels_free(&picture);
    if (!texture) {
        maker->lacks_memory |= result.status != LOAD_REFUSED;
        memory_free(name);
        return NULL;
    }
    texture->name = name;
    apply_settings(texture, &source->settings);
    return texture;
}

static bool are_alike(const ModelData *data, const ModelTexture *a, const ModelTexture *b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): settings that differ only in a sign of zero may part
    return a->name.count == b->name.count && memcmp(&a->settings, &b->settings, sizeof a->settings) == 0 &&
           (a->name.count == 0 ||
            memcmp(data->bytes.items + a->name.first, data->bytes.items + b->name.first, (size_t)a->name.count) == 0);
}

// The maker keeps the reference. NULL if it cannot be had.
static Texture *find_texture(BrushMaker *maker, int32_t index) {
    const ModelTexture *textures = maker->data->textures.items;
    if (index < 0 || index >= maker->data->textures.count ||
        (textures[index].name.count == 0 && !has_tint(&textures[index].settings)))
        return NULL;
    int32_t first = 0;
    while (!are_alike(maker->data, &textures[first], &textures[index]))
        first++;
    TextureSlot *slot = &maker->slots[first];
    if (!slot->is_tried) {
        char *name = model_data_text(maker->data, textures[first].name);
        maker->lacks_memory |= !name;
        *slot = (TextureSlot){true, name ? read_texture(maker, &textures[first], name) : NULL};
        memory_free(name);
    }
    return slot->texture;
}

static void make_brush(BrushMaker *maker, const ModelMaterial *material, Brush *brush) {
    *brush = (Brush){.color = {share(material->color.x), share(material->color.y), share(material->color.z)},
                     .alpha = share(material->alpha),
                     .shininess = share(material->shininess),
                     .alpha_cutoff = share(material->alpha_cutoff),
                     .blend = blend_from_number(material->blend),
                     .effects = material->effects};
    for (int32_t layer = 0; layer < BRUSH_LAYER_COUNT; layer++)
        brush_set_texture(brush, layer, find_texture(maker, material->textures[layer]), 0);
    if (brush->textures[0] && material->is_white_if_textured)
        brush->color = vec3(1, 1, 1);
}

bool model_make_brushes(const ModelRequest *request, const ModelData *data, Brush *brushes) {
    BrushMaker maker = {request, data, memory_allocate_items((size_t)data->textures.count, sizeof *maker.slots), false};
    if (!maker.slots)
        return false;
    for (int32_t i = 0; i < data->materials.count && !maker.lacks_memory; i++)
        make_brush(&maker, &data->materials.items[i], &brushes[i]);
    for (int32_t i = 0; i < data->textures.count; i++)
        texture_release(maker.slots[i].texture);
    memory_free(maker.slots);
    return !maker.lacks_memory;
}
