// Anti-aliased drawing, blended by the colour's alpha. Coordinates are continuous: pixel (0, 0) is the square from
// (0, 0) to (1, 1). Shapes may reach any distance outside the canvas; one with a non-finite number is not drawn.
#pragma once

#include "core/media/image.h"
#include "core/render/canvas.h"

typedef struct {
    float x, y;
} CanvasPoint;

// Any simple outline, concave too, in either winding.
void smooth_polygon(const Canvas *canvas, const CanvasPoint *points, int32_t count, Pixel color);
void smooth_rect(const Canvas *canvas, float x, float y, float width, float height, Pixel color);
// Has round ends, so a thick one is a capsule.
void smooth_line(const Canvas *canvas, CanvasPoint from, CanvasPoint to, float thickness, Pixel color);
void smooth_outline(const Canvas *canvas, const CanvasPoint *points, int32_t count, bool is_closed, float thickness,
                    Pixel color);
void smooth_disc(const Canvas *canvas, CanvasPoint centre, float radius, Pixel color);
// The line is centred on the radius.
void smooth_circle(const Canvas *canvas, CanvasPoint centre, float radius, float thickness, Pixel color);

// Is told how much of each of a row's pixels is covered, from 0 to 1, in the buffer's own coordinates. It may overwrite
// those numbers, and a few more after them.
enum { SMOOTH_SPARE_CELLS = 8 };
typedef void RowPainter(void *context, int32_t y, int32_t left, int32_t count, float *coverage);
void smooth_polygon_rows(const Canvas *canvas, const CanvasPoint *points, int32_t count, RowPainter *paint,
                         void *context);
