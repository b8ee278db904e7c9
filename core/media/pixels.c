#include "core/media/pixels.h"

#include <assert.h>
#include <string.h>

#include "core/base/memory.h"
#include "core/base/scalar.h"
#include "core/media/blend.h"

static int32_t bring_in(int64_t coordinate) {
    const int32_t reach = (1 << 30) - 1;
    return coordinate < -reach ? -reach : coordinate > reach ? reach : (int32_t)coordinate;
}

PixelRect pixel_rect(int64_t x, int64_t y, int64_t width, int64_t height) {
    return (PixelRect){bring_in(x), bring_in(y), bring_in(x + width), bring_in(y + height)};
}

PixelRect pixel_rect_intersect(PixelRect a, PixelRect b) {
    PixelRect both = {max_int(a.left, b.left), max_int(a.top, b.top), min_int(a.right, b.right),
                      min_int(a.bottom, b.bottom)};
    return pixel_rect_is_empty(both) ? (PixelRect){0} : both;
}

PixelRect pixel_rect_union(PixelRect a, PixelRect b) {
    if (pixel_rect_is_empty(a))
        return b;
    if (pixel_rect_is_empty(b))
        return a;
    return (PixelRect){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                       max_int(a.bottom, b.bottom)};
}

bool pixels_create(PixelBuffer *buffer, int32_t width, int32_t height, Pixel fill) {
    assert(width >= 1 && width <= PIXELS_SIDE_LIMIT && height >= 1 && height <= PIXELS_SIDE_LIMIT);
    *buffer = (PixelBuffer){.pixels = memory_allocate_items((size_t)width * (size_t)height, sizeof(Pixel))};
    if (!buffer->pixels)
        return false;
    buffer->width = width;
    buffer->height = height;
    buffer->changed = pixels_bounds(buffer);
    if (fill)
        pixels_fill(buffer, pixels_bounds(buffer), fill);
    return true;
}

bool pixels_create_copy(PixelBuffer *buffer, const PixelBuffer *source, PixelRect part) {
    if (!pixels_create(buffer, part.right - part.left, part.bottom - part.top, 0))
        return false;
    for (int32_t y = 0; y < buffer->height; y++)
        memcpy(pixels_row(buffer, y), pixels_row(source, part.top + y) + part.left,
               (size_t)buffer->width * sizeof(Pixel));
    return true;
}

// The stretch of one axis of the source that a new pixel averages. It is never under a pixel long, which turns the
// average into linear interpolation when enlarging.
typedef struct {
    double start, end;
    int32_t first, past;
} Footprint;

static Footprint footprint_of(int32_t index, int32_t size, int32_t source_size) {
    double step = (double)source_size / size;
    double centre = (index + 0.5) * step, reach = step > 1 ? step / 2 : 0.5;
    double start = centre > reach ? centre - reach : 0;
    double end = centre + reach < source_size ? centre + reach : source_size;
    return (Footprint){start, end, (int32_t)start, (int32_t)ceil(end)};
}

static double footprint_weight(Footprint footprint, int32_t index) {
    return (footprint.end < index + 1 ? footprint.end : index + 1) -
           (footprint.start > index ? footprint.start : index);
}

static Pixel average(const PixelBuffer *source, Footprint across, Footprint down) {
    double sums[4] = {0};
    for (int32_t y = down.first; y < down.past; y++) {
        for (int32_t x = across.first; x < across.past; x++) {
            double weight = footprint_weight(down, y) * footprint_weight(across, x);
            Pixel pixel = pixels_row(source, y)[x];
            for (int32_t channel = 0; channel < 4; channel++)
                sums[channel] += weight * (pixel >> 8 * channel & 255);
        }
    }
    double scale = 1 / ((across.end - across.start) * (down.end - down.start));
    Pixel mean = 0;
    for (int32_t channel = 0; channel < 4; channel++)
        mean |= (Pixel)(sums[channel] * scale + 0.5) << 8 * channel;
    return mean;
}

bool pixels_create_resized(PixelBuffer *buffer, const PixelBuffer *source, int32_t width, int32_t height) {
    if (width == source->width && height == source->height)
        return pixels_create_copy(buffer, source, pixels_bounds(source));
    if (!pixels_create(buffer, width, height, 0))
        return false;
    for (int32_t y = 0; y < height; y++) {
        Footprint down = footprint_of(y, height, source->height);
        for (int32_t x = 0; x < width; x++)
            pixels_row(buffer, y)[x] = average(source, footprint_of(x, width, source->width), down);
    }
    return true;
}

void pixels_free(PixelBuffer *buffer) {
    memory_free(buffer->pixels);
    *buffer = (PixelBuffer){0};
}

void pixels_mark_changed(PixelBuffer *buffer, PixelRect rect) {
    buffer->changed = pixel_rect_union(buffer->changed, rect);
}

void pixels_fill(PixelBuffer *buffer, PixelRect rect, Pixel color) {
    if (pixel_rect_is_empty(rect))
        return;
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        Pixel *row = pixels_row(buffer, y);
        int32_t x = rect.left;
        for (; x + 4 <= rect.right; x += 4)
            four_pixels_store(row + x, (FourPixels){color, color, color, color});
        for (; x < rect.right; x++)
            row[x] = color;
    }
    pixels_mark_changed(buffer, rect);
}
