// The pictures in the scene's folder and those within it, to pick from by sight.
#pragma once

#include "commands/tools/editor/editor.h"

enum { BROWSER_CELL_WIDTH = 110, BROWSER_CELL_HEIGHT = 112 };

// True when a picture is clicked, whose name is then in the dialog's box.
bool browser_show(Editor *editor, const Pointer *pointer, PixelRect room);
// It lists the same folder afresh when it is next shown.
void browser_forget(Browser *browser);
