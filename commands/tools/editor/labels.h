// Text that keeps within its room, and the plain fills behind it. Both are placed in points. A line of text is 16 points
// tall, so on a dense display, where the font is made larger, all else grows with it and stays sharp.
#pragma once

#include "commands/tools/stage/widgets.h"

#define SELECTED_FACE 0xFF2B66A8u

enum { LINE_POINTS = 16 };

// Pixels for each point, and the window's size in points.
float ui_scale(void);
int32_t ui_width(void);
int32_t ui_height(void);
PixelRect ui_to_pixels(PixelRect rect);
Pointer ui_pointer(const Pointer *in_pixels);

int32_t text_width(StringView text);
int32_t label_width(const char *text);
void label_draw(int32_t x, int32_t y, Pixel color, const char *text);
void fill_rect(PixelRect rect, Pixel color);
// Centred from top to bottom, and cut off at the right.
void text_draw(PixelRect rect, Pixel color, const char *text);
// The same, but it starts at `x`.
void text_draw_from(PixelRect rect, int32_t x, Pixel color, const char *text);
// Broken into lines at spaces. Returns the y below the last.
int32_t text_draw_wrapped(PixelRect rect, Pixel color, const char *text);
