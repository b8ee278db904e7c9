#include "core/render/canvas.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/scalar.h"
#include "core/media/blend.h"

static PixelRect visible_part(const Canvas *canvas, int64_t x, int64_t y, int64_t width, int64_t height) {
    return pixel_rect_intersect(canvas->clip, pixel_rect(x + canvas->origin_x, y + canvas->origin_y, width, height));
}

static void fill(const Canvas *canvas, int64_t x, int64_t y, int64_t width, int64_t height, Pixel color) {
    pixels_fill(canvas->buffer, visible_part(canvas, x, y, width, height), color);
}

// Takes the buffer's own coordinates.
static void put(const Canvas *canvas, int64_t x, int64_t y, Pixel color) {
    if (!pixel_rect_contains(canvas->clip, x, y))
        return;
    pixels_row(canvas->buffer, (int32_t)y)[x] = color;
    if (!pixel_rect_contains(canvas->buffer->changed, x, y))
        pixels_mark_changed(canvas->buffer, pixel_rect(x, y, 1, 1));
}

void canvas_plot(const Canvas *canvas, int32_t x, int32_t y, Pixel color) {
    put(canvas, (int64_t)x + canvas->origin_x, (int64_t)y + canvas->origin_y, color);
}

void canvas_fill_rect(const Canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height, Pixel color) {
    fill(canvas, x, y, width, height, color);
}

void canvas_outline_rect(const Canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height, Pixel color) {
    if (width <= 0 || height <= 0)
        return;
    fill(canvas, x, y, width, 1, color);
    fill(canvas, x, (int64_t)y + height - 1, width, 1, color);
    fill(canvas, x, y, 1, height, color);
    fill(canvas, (int64_t)x + width - 1, y, 1, height, color);
}

// One pixel for each step along the longer axis, so only the steps inside the clip rectangle need be taken.
void canvas_line(const Canvas *canvas, int32_t x1, int32_t y1, int32_t x2, int32_t y2, Pixel color) {
    int64_t ends[2][2] = {{(int64_t)x1 + canvas->origin_x, (int64_t)y1 + canvas->origin_y},
                          {(int64_t)x2 + canvas->origin_x, (int64_t)y2 + canvas->origin_y}};
    bool is_steep = llabs(ends[1][1] - ends[0][1]) > llabs(ends[1][0] - ends[0][0]);
    int32_t along = is_steep, across = !is_steep;
    bool is_reversed = ends[1][along] < ends[0][along];
    const int64_t *from = ends[is_reversed], *to = ends[!is_reversed];
    double length = (double)(to[along] - from[along]), rise = (double)(to[across] - from[across]);
    int64_t first = is_steep ? canvas->clip.top : canvas->clip.left;
    int64_t past = is_steep ? canvas->clip.bottom : canvas->clip.right;
    for (int64_t step = from[along] > first ? from[along] : first; step <= to[along] && step < past; step++) {
        double offset = length > 0 ? (double)(step - from[along]) * rise / length : 0;
        int64_t side = from[across] + (int64_t)floor(offset + 0.5);
        put(canvas, is_steep ? side : step, is_steep ? step : side, color);
    }
}

// How many pixels at each end of a row have their centres outside the oval.
static int64_t oval_margin(int32_t width, int32_t height, int64_t row) {
    if (row < 0 || row >= height)
        return width;
    double rise = (double)(2 * row + 1 - height) / height;
    return (int64_t)floor(width * (1 - sqrt(1 - rise * rise)) / 2 + 0.5);
}

void canvas_oval(const Canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height, bool is_solid,
                 Pixel color) {
    PixelRect visible = visible_part(canvas, x, y, width, height);
    for (int32_t line = visible.top; line < visible.bottom; line++) {
        int64_t row = (int64_t)line - canvas->origin_y - y;
        int64_t margin = oval_margin(width, height, row), span = width - 2 * margin;
        int64_t rim = span;
        if (!is_solid) {
            // The rim reaches in as far as the narrower neighbouring row, so that it has no gaps.
            int64_t inset = oval_margin(width, height, 2 * row < height ? row - 1 : row + 1) - margin;
            rim = inset < 1 ? 1 : inset;
        }
        if (2 * rim >= span) {
            fill(canvas, x + margin, y + row, span, 1, color);
        } else {
            fill(canvas, x + margin, y + row, rim, 1, color);
            fill(canvas, x + margin + span - rim, y + row, rim, 1, color);
        }
    }
}

// A copy, clipped: the pixels written, and where the first of them comes from.
typedef struct {
    PixelRect target;
    int32_t source_x, source_y;
    bool is_backwards; // within one buffer, going forwards would overwrite pixels before they were read
} Transfer;

static Transfer begin_transfer(const Canvas *canvas, int64_t x, int64_t y, const PixelBuffer *source, PixelRect part) {
    PixelRect there = pixel_rect_intersect(part, pixels_bounds(source));
    int64_t shift_x = x - part.left, shift_y = y - part.top;
    PixelRect target = visible_part(canvas, there.left + shift_x, there.top + shift_y, there.right - there.left,
                                    there.bottom - there.top);
    if (pixel_rect_is_empty(target))
        return (Transfer){0};
    pixels_mark_changed(canvas->buffer, target);
    shift_x += canvas->origin_x;
    shift_y += canvas->origin_y;
    return (Transfer){target, (int32_t)(target.left - shift_x), (int32_t)(target.top - shift_y),
                      source == canvas->buffer && (shift_y > 0 || (shift_y == 0 && shift_x > 0))};
}

typedef struct {
    Pixel *to;
    const Pixel *from;
    int32_t width; // 0 past the last row
} TransferRow;

// Counts in the order in which the rows are to be copied.
static inline TransferRow transfer_row(const Transfer *transfer, const Canvas *canvas, const PixelBuffer *source,
                                       int32_t index) {
    PixelRect target = transfer->target;
    int32_t height = target.bottom - target.top, row = transfer->is_backwards ? height - 1 - index : index;
    if (index >= height)
        return (TransferRow){0};
    return (TransferRow){pixels_row(canvas->buffer, target.top + row) + target.left,
                         pixels_row(source, transfer->source_y + row) + transfer->source_x, target.right - target.left};
}

static void copy_opaque(Pixel *to, const Pixel *from, int32_t count) {
    for (; count >= 4; count -= 4, to += 4, from += 4)
        four_pixels_store(to, four_pixels_load(from) | PIXEL_OPAQUE);
    for (int32_t i = 0; i < count; i++)
        to[i] = from[i] | PIXEL_OPAQUE;
}

void canvas_copy(const Canvas *canvas, int64_t x, int64_t y, const PixelBuffer *source, PixelRect part) {
    Transfer transfer = begin_transfer(canvas, x, y, source, part);
    TransferRow row;
    for (int32_t i = 0; (row = transfer_row(&transfer, canvas, source, i)).width > 0; i++) {
        if (canvas->buffer->keeps_alpha || transfer.is_backwards)
            row.from = memmove(row.to, row.from, (size_t)row.width * sizeof(Pixel));
        if (!canvas->buffer->keeps_alpha)
            copy_opaque(row.to, row.from, row.width);
    }
}

static void draw_masked_pixel(const PixelBuffer *buffer, Pixel *to, Pixel pixel, Pixel mask) {
    if ((pixel & PIXEL_RGB) != mask)
        *to = pixel >= PIXEL_OPAQUE ? pixel : blend_over(buffer, *to, pixel, pixel >> 24);
}

// Four opaque pixels at a time need no branch each.
static void draw_masked_row(const PixelBuffer *buffer, Pixel *to, const Pixel *from, int32_t count, Pixel mask) {
    for (; count >= 4; count -= 4, to += 4, from += 4) {
        if ((from[0] & from[1] & from[2] & from[3]) >= PIXEL_OPAQUE) {
            FourPixels over = four_pixels_load(from), is_masked = (FourPixels)((over & PIXEL_RGB) == mask);
            four_pixels_store(to, (four_pixels_load(to) & is_masked) | (over & ~is_masked));
        } else {
            for (int32_t i = 0; i < 4; i++)
                draw_masked_pixel(buffer, &to[i], from[i], mask);
        }
    }
    for (int32_t i = 0; i < count; i++)
        draw_masked_pixel(buffer, &to[i], from[i], mask);
}

void canvas_draw_masked(const Canvas *canvas, int64_t x, int64_t y, const PixelBuffer *source, PixelRect part,
                        Pixel mask) {
    Transfer transfer = begin_transfer(canvas, x, y, source, part);
    TransferRow row;
    for (int32_t i = 0; (row = transfer_row(&transfer, canvas, source, i)).width > 0; i++) {
        if (!transfer.is_backwards)
            draw_masked_row(canvas->buffer, row.to, row.from, row.width, mask);
        for (int32_t column = row.width - 1; transfer.is_backwards && column >= 0; column--)
            draw_masked_pixel(canvas->buffer, &row.to[column], row.from[column], mask);
    }
}
