// A line of text that is typed into.
#pragma once

#include "commands/tools/editor/controls.h"

typedef struct {
    char text[512];
    int32_t caret;
    bool is_selected; // all of it, so that typing replaces it
} TextBox;

void text_box_set(TextBox *box, const char *text);
// Takes the current event, if it is typing.
void text_box_type(TextBox *box, const Controls *controls);
void text_box_draw(const TextBox *box, PixelRect rect);
