// Making textures. Their frames are pixel buffers in main memory, which programs draw on like any other.
// Sizes are rounded up to powers of two, as Blitz3D's are.
#pragma once

#include "core/media/pixels.h"
#include "core/scene/texture.h"

enum { TEXTURE_SIDE_LIMIT = 8192, TEXTURE_PIXEL_LIMIT = TEXTURE_SIDE_LIMIT * TEXTURE_SIDE_LIMIT };

typedef struct {
    PixelBuffer buffer;
    uint64_t fingerprint; // of the pixels when `buffer.changed` was last emptied, or 0
} TextureFrame;

// Told of each frame's buffer before it is freed.
typedef void TextureFrameHook(PixelBuffer *buffer);

typedef struct TexturePixels {
    TextureFrameHook *before_free; // or NULL
    int32_t frame_count;
    TextureFrame frames[];
} TexturePixels;

// Equal cells of a picture, counted along its rows.
typedef struct {
    int32_t width, height, first, count;
} TextureCells;

// In all its frames, once the sides are rounded.
int64_t texture_pixel_count(int32_t width, int32_t height, int32_t frame_count);
// These two give a texture with one reference, or NULL if there is no memory.
Texture *texture_create_black(int32_t width, int32_t height, int32_t frame_count, int32_t flags);
// The cells must lie within the picture. Flags ask for an alpha that a picture without one gets from its colours.
Texture *texture_from_picture(const PixelBuffer *picture, bool has_alpha, TextureCells cells, int32_t flags);

static inline TextureCells texture_whole_picture(const PixelBuffer *picture) {
    return (TextureCells){picture->width, picture->height, 0, 1};
}

// A frame that the texture lacks gives the nearest one.
TextureFrame *texture_frame(const Texture *texture, int32_t frame);
