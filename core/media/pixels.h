// Rectangles of pixels in main memory: what screen buffers, image frames and texture frames all are.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PIXELS_SIDE_LIMIT = 16384 };

// 0xAARRGGBB, which OpenGL calls GL_BGRA with GL_UNSIGNED_INT_8_8_8_8_REV.
typedef uint32_t Pixel;

#define PIXEL_OPAQUE 0xFF000000u
#define PIXEL_RGB 0x00FFFFFFu

// The right column and the bottom row lie outside it. Any rectangle without area is empty.
typedef struct {
    int32_t left, top, right, bottom;
} PixelRect;

typedef struct PixelBuffer {
    Pixel *pixels; // row by row from the top, with no padding
    int32_t width, height;
    PixelRect changed;     // grows with every write; whoever keeps a copy on the GPU empties it
    bool keeps_alpha;      // single pixels and copies bring their alpha along, where otherwise they become opaque
    bool is_premultiplied; // only a screen buffer, while it lies over a 3D picture
    int32_t handle;        // the command layer's name for it, or 0
} PixelBuffer;

// Opaque. As in Blitz3D the parts are not limited to a byte each, so a whole $RRGGBB may be passed as the blue.
static inline Pixel pixel_pack(int32_t red, int32_t green, int32_t blue) {
    return PIXEL_OPAQUE | (Pixel)red << 16 | (Pixel)green << 8 | (Pixel)blue;
}

static inline Pixel *pixels_row(const PixelBuffer *buffer, int32_t y) {
    return buffer->pixels + (size_t)y * (size_t)buffer->width;
}

static inline PixelRect pixels_bounds(const PixelBuffer *buffer) {
    return (PixelRect){0, 0, buffer->width, buffer->height};
}

static inline bool pixel_rect_is_empty(PixelRect rect) {
    return rect.right <= rect.left || rect.bottom <= rect.top;
}

static inline bool pixel_rect_contains(PixelRect rect, int64_t x, int64_t y) {
    return x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
}

// Sides that lie absurdly far out are brought in, so that a rectangle's size always fits an int.
PixelRect pixel_rect(int64_t x, int64_t y, int64_t width, int64_t height);
PixelRect pixel_rect_intersect(PixelRect a, PixelRect b);
PixelRect pixel_rect_union(PixelRect a, PixelRect b);

// Each side is 1 to PIXELS_SIDE_LIMIT. False if there is no memory, which leaves the buffer zeroed.
bool pixels_create(PixelBuffer *buffer, int32_t width, int32_t height, Pixel fill);
// A new buffer with a part of another, which must lie within it.
bool pixels_create_copy(PixelBuffer *buffer, const PixelBuffer *source, PixelRect part);
// A new buffer with another stretched to this size: averaged where it shrinks, interpolated where it grows.
bool pixels_create_resized(PixelBuffer *buffer, const PixelBuffer *source, int32_t width, int32_t height);
// Leaves it zeroed. A zeroed buffer may be freed.
void pixels_free(PixelBuffer *buffer);

// These two take rectangles within the buffer.
void pixels_mark_changed(PixelBuffer *buffer, PixelRect rect);
void pixels_fill(PixelBuffer *buffer, PixelRect rect, Pixel color);
