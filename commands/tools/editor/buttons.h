// The window's panels and buttons.
#pragma once

#include "commands/tools/editor/editor.h"

// An opaque panel, which keeps presses from the scene, and a button that gives a hint.
void editor_backdrop(Pointer *pointer, PixelRect rect);
bool editor_button(Editor *editor, const Pointer *pointer, PixelRect rect, const char *label, const char *hint,
                   bool is_lit);
