// What the other graphics commands need of the screen. A function that returns NULL, false or 0 here has already
// refused the running command.
#pragma once

#include "core/render/canvas.h"
#include "core/render/font.h"
#include "core/render/screen.h"

// The current screen: 400 by 300 until Graphics or Graphics3D replaces it.
Screen *display_screen(void);
// Its size, without making it.
int32_t display_width(void);
int32_t display_height(void);
// screen_paint_3d on it. The painting is released in the end, also on failure.
bool display_paint_3d(bool clears_all, Painting painting);

// The buffer that SetBuffer chose, with its Origin and Viewport.
const Canvas *display_canvas(void);
// What Color chose.
Pixel display_color(void);
// What SetFont chose. NULL, without a refusal, if the default font is not installed: the user is warned once.
Font *display_font(void);
// The front buffer's pixels, 3D included: the frame that the last Flip showed.
const PixelBuffer *display_frame(void);

// The buffer's handle for SetBuffer, CopyRect and the rest, made on first use. The buffer must then stay where it is.
int32_t display_buffer_handle(PixelBuffer *buffer);
// Call before freeing a buffer that may have a handle. If it was being drawn on, drawing returns to the screen.
void display_forget_buffer(PixelBuffer *buffer);
