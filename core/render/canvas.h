// Drawing with hard edges, pixel for pixel as Blitz3D does. All 2D drawing is done by the processor, into a pixel
// buffer, so it is the same on every machine and needs no OpenGL; a frame's worth reaches the GPU as one upload.
// Any coordinates are safe, and the work done is bounded by the clip rectangle.
#pragma once

#include "core/media/pixels.h"

typedef struct {
    PixelBuffer *buffer;
    PixelRect clip; // in the buffer's own pixels, and within it
    int32_t origin_x, origin_y;
} Canvas;

static inline Canvas canvas_of(PixelBuffer *buffer) {
    return (Canvas){.buffer = buffer, .clip = pixels_bounds(buffer)};
}

// These replace pixels, whatever the colour's alpha. core/render/smooth.h blends.
void canvas_plot(const Canvas *canvas, int32_t x, int32_t y, Pixel color);
void canvas_fill_rect(const Canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height, Pixel color);
void canvas_outline_rect(const Canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height, Pixel color);
// Both ends are drawn.
void canvas_line(const Canvas *canvas, int32_t x1, int32_t y1, int32_t x2, int32_t y2, Pixel color);
void canvas_oval(const Canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height, bool is_solid, Pixel color);

// Both put the top left of `part` at x, y, and leave out whatever of it lies outside the source. The source may be the
// canvas's own buffer.
void canvas_copy(const Canvas *canvas, int64_t x, int64_t y, const PixelBuffer *source, PixelRect part);
// Skips pixels of the mask's colour, and blends those that are partly transparent.
void canvas_draw_masked(const Canvas *canvas, int64_t x, int64_t y, const PixelBuffer *source, PixelRect part,
                        Pixel mask);
