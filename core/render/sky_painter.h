// Paints a camera's sky: a gradient from the horizon up, behind all that the camera sees.
#pragma once

#include "core/render/draw_list.h"

// Zeroed at first.
typedef struct {
    GLuint program, vertex_array;
} SkyPainter;

// Fills the bound framebuffer's viewport, and leaves its depth alone. False if the driver refuses the shader.
bool sky_painter_paint(SkyPainter *painter, const Sky *sky, const DrawPass *pass);
void sky_painter_free(SkyPainter *painter);
