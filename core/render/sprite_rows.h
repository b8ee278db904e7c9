// What sprite.c hands to the kernel that draws a run of pixels.
#pragma once

#include "core/render/sprite.h"

typedef struct {
    const Pixel *texels; // the picture's top left
    int32_t stride, width, height;
    Pixel mask, tint;
    // How far the picture's point moves for a pixel to the right, and for one down.
    float du_dx, dv_dx, du_dy, dv_dy;
    // How much cover is lost for each of the picture's pixels beyond a side; 0 for a hard side.
    float fade_u, fade_v;
    int32_t taps; // each pixel averages this many samples each way
    bool is_smooth, repeats, is_premultiplied;
} SpriteSampler;

typedef struct {
    Pixel *pixels;
    int32_t count;
    int32_t room;          // how many pixels from the first on may be read, and written back unchanged
    float u, v;            // the picture's point at the first pixel's centre
    const float *coverage; // of each pixel, with SPRITE_LANE_LIMIT more that can be read; or NULL
} SpriteRun;

enum { SPRITE_LANE_LIMIT = 8 };

typedef struct {
    void (*draw_runs)(const SpriteSampler *sampler, const SpriteRun *runs, int32_t count);
} SpriteKernel;

SIMD_DECLARE(const SpriteKernel, sprite_kernel);
