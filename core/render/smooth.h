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

// Draws a frame with the image's point `pivot` at `position`, scaled and then turned clockwise about it.
void smooth_image(const Canvas *canvas, const Image *image, int32_t frame, CanvasPoint pivot, CanvasPoint position,
                  float radians, float scale);
