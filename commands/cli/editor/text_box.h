// Text for the editor's widgets: a line that is typed into, and labels that keep within their room.
#pragma once

#include "commands/cli/editor/controls.h"

typedef struct {
    char text[512];
    int32_t caret;
    bool is_selected; // all of it, so that typing replaces it
} TextBox;

void text_box_set(TextBox *box, const char *text);
// Takes the current event, if it is typing.
void text_box_type(TextBox *box, const Controls *controls);
void text_box_draw(const TextBox *box, PixelRect rect);

void text_fill(PixelRect rect, Pixel color);
// Centred from top to bottom, and cut off at the right.
void text_draw(PixelRect rect, Pixel color, const char *text);
// Broken into lines at spaces. Returns the y below the last.
int32_t text_draw_wrapped(PixelRect rect, Pixel color, const char *text);
