// Paints a scene's coloured lines. What is hidden still shows faintly, since the lines are there to explain things.
#pragma once

#include "core/render/draw_list.h"

// Zeroed at first.
typedef struct {
    GLuint program, vertex_array, buffer;
} LinePainter;

// Into the bound framebuffer and viewport. False if the driver refuses the shader.
bool line_painter_paint(LinePainter *painter, const DrawList *list, const DrawPass *pass);
void line_painter_free(LinePainter *painter);
