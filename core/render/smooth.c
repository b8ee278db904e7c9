// Polygons are covered by exact area, summed along each row as in libart. Round things are covered by their distance
// from each pixel's centre. Nothing here allocates.
#include "core/render/smooth.h"

#include <string.h>

#include "core/base/scalar.h"
#include "core/media/blend.h"

// In the buffer's own coordinates. Doubles hold the square of any float.
typedef struct {
    double x, y;
} Spot;

static Spot spot_of(const Canvas *canvas, CanvasPoint point) {
    return (Spot){(double)point.x + canvas->origin_x, (double)point.y + canvas->origin_y};
}

static double lesser(double a, double b) {
    return a < b ? a : b;
}

static double greater(double a, double b) {
    return a > b ? a : b;
}

static double within(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

// The pixels of the canvas that a box touches.
static PixelRect touched(const Canvas *canvas, Spot low, Spot high) {
    PixelRect clip = canvas->clip;
    return (PixelRect){(int32_t)within(low.x, clip.left, clip.right), (int32_t)within(low.y, clip.top, clip.bottom),
                       (int32_t)ceil(within(high.x, clip.left, clip.right)),
                       (int32_t)ceil(within(high.y, clip.top, clip.bottom))};
}

// Marks those pixels as changed. Empty if the box is not finite.
static PixelRect begin_shape(const Canvas *canvas, Spot low, Spot high, double margin) {
    if (!isfinite(low.x + low.y + high.x + high.y + margin))
        return (PixelRect){0};
    PixelRect area = touched(canvas, (Spot){low.x - margin, low.y - margin}, (Spot){high.x + margin, high.y + margin});
    if (pixel_rect_is_empty(area))
        return (PixelRect){0};
    pixels_mark_changed(canvas->buffer, area);
    return area;
}

static inline void cover(const Canvas *canvas, Pixel *pixel, Pixel color, double coverage) {
    uint32_t alpha = (uint32_t)(within(coverage, 0, 1) * (color >> 24) + 0.5);
    *pixel = alpha == 255 ? color : blend_over(canvas->buffer, *pixel, color, alpha);
}

// Adds the piece of an edge that crosses one row, `height` tall and signed by its direction. Each cell holds how much
// more of its pixel is covered than of the pixel to its left.
static void add_crossing(float *cells, int32_t width, double left, double right, double height) {
    if (left >= width)
        return;
    if (right <= 0 || right - left < 1e-6) {
        double x = greater(left, 0), share = x - floor(x);
        cells[(int32_t)x] += (float)(height * (1 - share));
        cells[(int32_t)x + 1] += (float)(height * share);
        return;
    }
    double slope = height / (right - left), x = greater(left, 0);
    cells[0] += (float)((x - left) * slope);
    for (int32_t cell = (int32_t)x; cell < width && x < right; cell++) {
        double next = lesser(cell + 1, right), rise = (next - x) * slope, share = (x + next) / 2 - cell;
        cells[cell] += (float)(rise * (1 - share));
        cells[cell + 1] += (float)(rise * share);
        x = next;
    }
}

static void add_edge(float *cells, PixelRect area, int32_t y, Spot from, Spot to) {
    double start = within(from.y, y, y + 1), end = within(to.y, y, y + 1);
    if (start == end)
        return;
    double run = (to.x - from.x) / (to.y - from.y);
    double a = from.x + (start - from.y) * run - area.left, b = from.x + (end - from.y) * run - area.left;
    add_crossing(cells, area.right - area.left, lesser(a, b), greater(a, b), end - start);
}

void smooth_polygon_rows(const Canvas *canvas, const CanvasPoint *points, int32_t count, RowPainter *paint,
                         void *context) {
    Spot low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int32_t i = 0; i < count; i++) {
        Spot spot = spot_of(canvas, points[i]);
        if (!isfinite(spot.x + spot.y))
            return;
        low = (Spot){lesser(low.x, spot.x), lesser(low.y, spot.y)};
        high = (Spot){greater(high.x, spot.x), greater(high.y, spot.y)};
    }
    PixelRect area = begin_shape(canvas, low, high, 0);
    int32_t width = area.right - area.left;
    float cells[PIXELS_SIDE_LIMIT + SMOOTH_SPARE_CELLS];
    for (int32_t y = area.top; y < area.bottom; y++) {
        memset(cells, 0, (size_t)(width + 1) * sizeof *cells);
        for (int32_t i = 0, before = count - 1; i < count; before = i++)
            add_edge(cells, area, y, spot_of(canvas, points[before]), spot_of(canvas, points[i]));
        float coverage = 0;
        for (int32_t x = 0; x < width; x++) {
            coverage += cells[x];
            cells[x] = min_float(fabsf(coverage), 1);
        }
        paint(context, y, area.left, width, cells);
    }
}

typedef struct {
    const Canvas *canvas;
    Pixel color;
} PlainFill;

static void fill_row(void *context, int32_t y, int32_t left, int32_t count, float *coverage) {
    const PlainFill fill = *(const PlainFill *)context;
    Pixel *row = pixels_row(fill.canvas->buffer, y) + left;
    for (int32_t x = 0; x < count; x++)
        cover(fill.canvas, &row[x], fill.color, (double)coverage[x]);
}

void smooth_polygon(const Canvas *canvas, const CanvasPoint *points, int32_t count, Pixel color) {
    smooth_polygon_rows(canvas, points, count, fill_row, &(PlainFill){canvas, color});
}

void smooth_rect(const Canvas *canvas, float x, float y, float width, float height, Pixel color) {
    const CanvasPoint corners[] = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    smooth_polygon(canvas, corners, 4, color);
}

// How much of a pixel is covered by a band whose middle is `distance` from the pixel's centre.
static double band_coverage(double distance, double half_width) {
    return lesser(half_width + 0.5 - distance, 2 * half_width);
}

void smooth_line(const Canvas *canvas, CanvasPoint from, CanvasPoint to, float thickness, Pixel color) {
    Spot a = spot_of(canvas, from), b = spot_of(canvas, to), along = {b.x - a.x, b.y - a.y};
    double half_width = (double)thickness / 2, reach = half_width + 0.5;
    double length_squared = along.x * along.x + along.y * along.y;
    if (!isfinite(length_squared))
        return;
    double inverse = length_squared > 1e-12 ? 1 / length_squared : 0;
    PixelRect area = begin_shape(canvas, (Spot){lesser(a.x, b.x), lesser(a.y, b.y)},
                                 (Spot){greater(a.x, b.x), greater(a.y, b.y)}, reach);
    for (int32_t y = area.top; y < area.bottom; y++) {
        // Only the stretch of the line that comes within reach of this row matters.
        double down = y + 0.5 - a.y, start = 0, end = along.x;
        if (fabs(along.y) > 1e-6) {
            start = along.x * within((down - reach) / along.y, 0, 1);
            end = along.x * within((down + reach) / along.y, 0, 1);
        }
        PixelRect span =
            touched(canvas, (Spot){a.x + lesser(start, end) - reach, y}, (Spot){a.x + greater(start, end) + reach, y});
        Pixel *row = pixels_row(canvas->buffer, y);
        for (int32_t x = span.left; x < span.right; x++) {
            double right = x + 0.5 - a.x, share = within((right * along.x + down * along.y) * inverse, 0, 1);
            Spot gap = {right - along.x * share, down - along.y * share};
            cover(canvas, &row[x], color, band_coverage(sqrt(gap.x * gap.x + gap.y * gap.y), half_width));
        }
    }
}

void smooth_outline(const Canvas *canvas, const CanvasPoint *points, int32_t count, bool is_closed, float thickness,
                    Pixel color) {
    for (int32_t i = 1; i < count; i++)
        smooth_line(canvas, points[i - 1], points[i], thickness, color);
    if (is_closed && count > 2)
        smooth_line(canvas, points[count - 1], points[0], thickness, color);
}

static void draw_ring(const Canvas *canvas, Spot centre, double radius, double half_width, Pixel color) {
    double outer = radius + half_width + 0.5, hole = greater(radius - half_width - 0.5, 0);
    PixelRect area = begin_shape(canvas, centre, centre, outer);
    for (int32_t y = area.top; y < area.bottom; y++) {
        double down = y + 0.5 - centre.y, chord = sqrt(greater(outer * outer - down * down, 0));
        PixelRect span = touched(canvas, (Spot){centre.x - chord, y}, (Spot){centre.x + chord, y});
        Pixel *row = pixels_row(canvas->buffer, y);
        for (int32_t x = span.left; x < span.right; x++) {
            double right = x + 0.5 - centre.x, squared = right * right + down * down;
            if (squared >= hole * hole)
                cover(canvas, &row[x], color, band_coverage(fabs(sqrt(squared) - radius), half_width));
        }
    }
}

void smooth_disc(const Canvas *canvas, CanvasPoint centre, float radius, Pixel color) {
    draw_ring(canvas, spot_of(canvas, centre), 0, (double)radius, color);
}

void smooth_circle(const Canvas *canvas, CanvasPoint centre, float radius, float thickness, Pixel color) {
    draw_ring(canvas, spot_of(canvas, centre), (double)radius, (double)thickness / 2, color);
}
