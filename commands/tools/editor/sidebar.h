// The left side of the window: the tools, and a list of all that is in the scene.
#pragma once

#include "commands/tools/editor/editor.h"

void sidebar_show(Editor *editor, Pointer *pointer);
