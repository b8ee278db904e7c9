// How a surface looks. Entities and surfaces each hold a brush by value, and a brush holds a reference to each of its
// textures.
#pragma once

#include "core/base/vector.h"
#include "core/scene/texture.h"

enum { BRUSH_LAYER_COUNT = 8 };

typedef enum { BLEND_AUTOMATIC, BLEND_ALPHA, BLEND_MULTIPLY, BLEND_ADD } BlendMode;

typedef enum {
    FX_FULL_BRIGHT = 1,
    FX_VERTEX_COLORS = 2,
    FX_FLAT = 4,
    FX_NO_FOG = 8,
    FX_TWO_SIDED = 16,
    FX_FORCE_ALPHA = 32,
} BrushEffect;

typedef struct {
    Vec3 color; // red, green and blue, 1 being full
    float alpha, shininess;
    // Unless it is 0, the alpha of the vertices times that of the lowest texture blends nothing: the surface has a hole
    // where it is below this.
    float alpha_cutoff;
    BlendMode blend;
    int32_t effects;
    int32_t layer_count; // no texture lies at or past this index
    Texture *textures[BRUSH_LAYER_COUNT];
    int32_t frames[BRUSH_LAYER_COUNT];
} Brush;

#define BRUSH_PLAIN ((Brush){.color = {1, 1, 1}, .alpha = 1})

static inline BlendMode blend_from_number(int32_t number) {
    return number >= BLEND_AUTOMATIC && number <= BLEND_ADD ? (BlendMode)number : BLEND_AUTOMATIC;
}

void brush_assign(Brush *brush, const Brush *source);
// Lets go of the textures.
void brush_release(Brush *brush);
// A NULL texture empties the layer.
void brush_set_texture(Brush *brush, int32_t layer, Texture *texture, int32_t frame);
bool brush_equal(const Brush *a, const Brush *b);
// What is drawn when an entity wears one brush and its surface another. The result only borrows their textures.
Brush brush_combine(const Brush *surface, const Brush *entity);
// The blend to draw with: BLEND_AUTOMATIC here means opaque.
BlendMode brush_final_blend(const Brush *brush);
