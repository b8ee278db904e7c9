// Pictures drawn turned, scaled, mirrored and see-through.
//
// A pixel whose centre lies within a picture's rectangle is wholly covered by it, and filtering never looks past the
// rectangle's sides. So pictures that touch let nothing through between them, at any angle, place or scale. A slanted
// side is smoothed by fading out over the half pixel beyond it.
#pragma once

#include "core/base/simd.h"
#include "core/render/smooth.h"

// From a picture's pixels to the canvas's: x becomes xx * x + xy * y + x, and y becomes yx * x + yy * y + y.
typedef struct {
    double xx, xy, yx, yy, x, y;
} SpritePlace;

#define SPRITE_UNTINTED 0xFFFFFFFFu

typedef struct {
    const PixelBuffer *source;
    PixelRect part; // within the source; its top left is the picture's 0, 0
    Pixel mask;     // as an Image's
    Pixel tint;     // multiplies each channel, alpha too
    bool is_smooth; // or else each pixel takes the nearest of the picture's
    SimdPath path;  // all give the same pixels
    SpritePlace place;
    // For a place that has been rounded to floats: its sides reach a little further, so that neighbours still meet.
    bool is_roughly_placed;
} CanvasSprite;

// Puts the picture's point `pivot` at `position`, scaled and then turned clockwise about it.
SpritePlace sprite_place(CanvasPoint pivot, double x, double y, double radians, double scale_x, double scale_y);

// Nothing is drawn for a place that is not finite or has no area.
void sprite_draw(const Canvas *canvas, const CanvasSprite *sprite);
// Fills an outline, as smooth_polygon does, with the picture repeated without end.
void sprite_fill(const Canvas *canvas, const CanvasSprite *sprite, const CanvasPoint *points, int32_t count);
