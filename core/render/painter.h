// Paints draw lists with OpenGL. It assumes nothing of the context's state, which it shares with the screen.
#pragma once

#include "core/render/line_painter.h"
#include "core/render/screen.h"
#include "core/render/shadow_maps.h"
#include "core/render/sky_painter.h"
#include "core/render/surface_program.h"

// Zeroed at first. It makes what it needs in the current context when it first paints.
typedef struct {
    SurfacePrograms programs;
    LinePainter lines;
    SkyPainter sky;
    ShadowMaps shadow_maps;
    GLuint vertex_array, instance_buffer, bone_texture;
    int64_t pass_count;
} Painter;

// False if there is no memory, or if the driver refuses a shader.
bool painter_paint(Painter *painter, const DrawList *list, const RenderTarget *target);
// Makes no OpenGL calls if nothing was painted.
void painter_free(Painter *painter);
