// What the scene knows of a texture: how it is placed and blended. The pixels belong to whoever draws.
// Textures are shared and counted, so one lasts for as long as any brush wears it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TEXTURE_COLOR = 1,
    TEXTURE_ALPHA = 2,
    TEXTURE_MASKED = 4,
    TEXTURE_MIPMAPPED = 8,
    TEXTURE_CLAMP_U = 16,
    TEXTURE_CLAMP_V = 32,
    TEXTURE_SPHERE_MAP = 64,
    TEXTURE_CUBE_MAP = 128,
    // Only model files ask for the rest, which lie above all of Blitz3D's.
    TEXTURE_MIRROR_U = 1 << 24,
    TEXTURE_MIRROR_V = 1 << 25,
    TEXTURE_SHARP = 1 << 26, // enlarged without smoothing, and not rounded up to a power of two
} TextureFlag;

typedef enum { LAYER_OFF, LAYER_ALPHA, LAYER_MULTIPLY, LAYER_ADD, LAYER_DOT3, LAYER_MULTIPLY_TWICE } LayerBlend;

typedef struct Texture {
    int32_t references;
    int32_t handle;
    int32_t handle_uses; // how many times the program was given the handle and has not freed it
    int32_t slot;        // in the scene's list, while it has a handle
    char *name;          // the file, or NULL
    int32_t width, height, frame_count;
    int32_t flags;
    LayerBlend blend;
    int32_t coordinate_set;
    float u_scale, v_scale, u_offset, v_offset, degrees;
    struct TexturePixels *pixels;
    void (*free_pixels)(struct TexturePixels *pixels);
} Texture;

// The new u and v, each as multiples of the old u, the old v and 1.
typedef struct {
    float u[3], v[3];
} TextureMatrix;

static inline LayerBlend layer_blend_from_number(int32_t number) {
    return number >= LAYER_OFF && number <= LAYER_MULTIPLY_TWICE ? (LayerBlend)number : LAYER_MULTIPLY;
}

// With one reference and no pixels yet, or NULL.
Texture *texture_create(int32_t width, int32_t height, int32_t frame_count, int32_t flags);
// Both take NULL.
Texture *texture_retain(Texture *texture);
void texture_release(Texture *texture);
TextureMatrix texture_matrix(const Texture *texture);
