// Text that keeps within its room, and the plain fills behind it.
#pragma once

#include "commands/tools/stage/widgets.h"

#define SELECTED_FACE 0xFF2B66A8u

void fill_rect(PixelRect rect, Pixel color);
// Centred from top to bottom, and cut off at the right.
void text_draw(PixelRect rect, Pixel color, const char *text);
// The same, but it starts at `x`.
void text_draw_from(PixelRect rect, int32_t x, Pixel color, const char *text);
// Broken into lines at spaces. Returns the y below the last.
int32_t text_draw_wrapped(PixelRect rect, Pixel color, const char *text);
