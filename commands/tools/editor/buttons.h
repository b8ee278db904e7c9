// The window's panels and buttons.
#pragma once

#include "commands/tools/editor/editor.h"

// An opaque panel, which keeps presses from the scene, and a button that gives a hint.
void editor_backdrop(Pointer *pointer, PixelRect rect);
bool editor_button(Editor *editor, const Pointer *pointer, PixelRect rect, const char *label, const char *hint,
                   bool is_lit);

enum { SCROLL_BAR_WIDTH = 8 };
// Scrolls a list of rows, by the wheel and by a bar along its right side. `per_click` is in rows.
void editor_scroll(const Pointer *pointer, PixelRect list, int32_t *first, int32_t shown, int32_t total,
                   int32_t per_click);
