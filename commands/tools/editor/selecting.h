// The pointer while no tool is chosen: picking things, and dragging them and their grips.
#pragma once

#include "commands/tools/editor/editor.h"

void selecting_handle_pointer(Editor *editor);
