// Arithmetic on pixels: four at a time, and Porter and Duff's "over" in whole numbers.
#pragma once

#include <string.h>

#include "core/media/pixels.h"

typedef Pixel FourPixels __attribute__((vector_size(4 * sizeof(Pixel))));

static inline FourPixels four_pixels_load(const Pixel *pixels) {
    FourPixels four;
    memcpy(&four, pixels, sizeof four);
    return four;
}

static inline void four_pixels_store(Pixel *pixels, FourPixels four) {
    memcpy(pixels, &four, sizeof four);
}

// From `a` at share 0 to `b` at 255, in all four channels, two at a time.
static inline Pixel blend_mix(Pixel a, Pixel b, uint32_t share) {
    const uint32_t lanes = 0x00FF00FFu, half = 0x00800080u;
    uint32_t even = (a & lanes) * (255 - share) + (b & lanes) * share + half;
    uint32_t odd = (a >> 8 & lanes) * (255 - share) + (b >> 8 & lanes) * share + half;
    return ((even + (even >> 8 & lanes)) >> 8 & lanes) | ((odd + (odd >> 8 & lanes)) & ~lanes);
}

// `alpha`, 0 to 255, is used in place of the colour's own.
static inline Pixel blend_over(const PixelBuffer *buffer, Pixel under, Pixel color, uint32_t alpha) {
    if (alpha == 0)
        return under;
    Pixel mixed = blend_mix(under, color | PIXEL_OPAQUE, alpha);
    if (under >= PIXEL_OPAQUE || buffer->is_premultiplied)
        return mixed;
    // A translucent pixel's colour counts only as much as its alpha.
    return (mixed & PIXEL_OPAQUE) | (blend_mix(under, color, alpha * 255 / (mixed >> 24)) & PIXEL_RGB);
}
