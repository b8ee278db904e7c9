// The screen's side of OpenGL: the 3D target, the picture kept from the last flip, and drawing 2D layers over either.
// The context must be current. No function assumes any OpenGL state.
#pragma once

#include <glad/gl.h>

#include "core/media/pixels.h"

typedef struct {
    GLuint framebuffer, texture;
} ColorTarget;

// All zero until compositor_start.
typedef struct {
    int32_t screen_width, screen_height;
    GLuint program, vertex_array, layer_texture;
    // All zero until compositor_make_targets.
    int32_t width, height;
    bool is_multisampled;
    GLuint back, back_color, back_depth;
    ColorTarget front, resolved; // as large as the back one
    ColorTarget readable;        // as large as the screen, with its top row first
} Compositor;

// Both return NULL, or what went wrong.
const char *compositor_start(Compositor *compositor, int32_t screen_width, int32_t screen_height);
// Replaces any that there were. They start black.
const char *compositor_make_targets(Compositor *compositor, int32_t width, int32_t height, bool is_multisampled);
void compositor_stop(Compositor *compositor);

// In these, a layer is drawn only within `extent`, and is blended if it is premultiplied.
void compositor_draw_on_back(const Compositor *compositor, const PixelBuffer *layer, PixelRect extent);
void compositor_flip(const Compositor *compositor);
// Replaces the layer's pixels with those of the 3D picture with the layer over it.
void compositor_merge(const Compositor *compositor, bool is_front, PixelBuffer *layer, PixelRect extent);
// Draws the front layer, over the front picture if it has one, in `area` of the window's framebuffer.
void compositor_draw_window(const Compositor *compositor, const PixelBuffer *layer, PixelRect extent, PixelRect area);
