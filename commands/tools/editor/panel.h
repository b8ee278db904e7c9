// The right side of the window: every setting of the selection, laid out from the declarations.
#pragma once

#include "commands/tools/editor/editor.h"

void panel_show(Editor *editor, Pointer *pointer);
