// The tools that make joints and ropes: a click for A, and a click for B.
#pragma once

#include "commands/tools/editor/editor.h"

void joining_handle_pointer(Editor *editor);
const char *joining_hint(const Editor *editor);
// For a press with the rope tool.
void joining_tie_rope(Editor *editor);
