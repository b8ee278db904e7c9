#include "core/scene/brush.h"

#include <stddef.h>

void brush_assign(Brush *brush, const Brush *source) {
    Brush old = *brush;
    *brush = *source;
    for (int32_t i = 0; i < brush->layer_count; i++)
        texture_retain(brush->textures[i]);
    brush_release(&old);
}

void brush_release(Brush *brush) {
    for (int32_t i = 0; i < brush->layer_count; i++) {
        texture_release(brush->textures[i]);
        brush->textures[i] = NULL;
        brush->frames[i] = 0;
    }
    brush->layer_count = 0;
}

void brush_set_texture(Brush *brush, int32_t layer, Texture *texture, int32_t frame) {
    texture_retain(texture);
    texture_release(brush->textures[layer]);
    brush->textures[layer] = texture;
    brush->frames[layer] = texture ? frame : 0;
    brush->layer_count = BRUSH_LAYER_COUNT;
    while (brush->layer_count > 0 && !brush->textures[brush->layer_count - 1])
        brush->layer_count--;
}

bool brush_equal(const Brush *a, const Brush *b) {
    for (int32_t i = 0; i < BRUSH_LAYER_COUNT; i++)
        if (a->textures[i] != b->textures[i] || a->frames[i] != b->frames[i])
            return false;
    return vec3_equal(a->color, b->color) && a->alpha == b->alpha && a->shininess == b->shininess &&
           a->alpha_cutoff == b->alpha_cutoff && a->blend == b->blend && a->effects == b->effects;
}

Brush brush_combine(const Brush *surface, const Brush *entity) {
    Brush both = *surface;
    both.color = vec3_mul(surface->color, entity->color);
    both.alpha *= entity->alpha;
    both.shininess += entity->shininess;
    both.alpha_cutoff = max_float(surface->alpha_cutoff, entity->alpha_cutoff);
    both.effects |= entity->effects;
    if (entity->blend != BLEND_AUTOMATIC)
        both.blend = entity->blend;
    both.layer_count = max_int(surface->layer_count, entity->layer_count);
    for (int32_t i = 0; i < entity->layer_count; i++) {
        if (entity->textures[i]) {
            both.textures[i] = entity->textures[i];
            both.frames[i] = entity->frames[i];
        }
    }
    return both;
}

static bool is_see_through(const Texture *texture) {
    return texture && texture->blend != LAYER_OFF &&
           (texture->flags & (TEXTURE_ALPHA | TEXTURE_MASKED)) == TEXTURE_ALPHA;
}

// As in Blitz3D, asking for alpha blending only lets any layer's alpha count. Exporters ask for it on solid things too.
BlendMode brush_final_blend(const Brush *brush) {
    if (brush->blend != BLEND_AUTOMATIC && brush->blend != BLEND_ALPHA)
        return brush->blend;
    if (brush->alpha < 1 || (brush->effects & FX_FORCE_ALPHA))
        return BLEND_ALPHA;
    if (brush->alpha_cutoff > 0)
        return BLEND_AUTOMATIC;
    bool has_upper_layer = false, has_alpha = false;
    for (int32_t i = 0; i < brush->layer_count; i++) {
        has_upper_layer |= i > 0 && brush->textures[i];
        has_alpha |= is_see_through(brush->textures[i]);
    }
    return has_alpha && (brush->blend == BLEND_ALPHA || !has_upper_layer) ? BLEND_ALPHA : BLEND_AUTOMATIC;
}
