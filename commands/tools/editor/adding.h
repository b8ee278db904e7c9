// The tools that add shapes. Each makes a new body, or with Shift adds to the selected one.
#pragma once

#include "commands/tools/editor/editor.h"

const ShapeTool *adding_tools(const Editor *editor, int32_t *count);
void adding_handle_pointer(Editor *editor);
// Ends a polygon or a chain.
void adding_finish(Editor *editor, bool is_loop);
// Where a click would go.
Vec3 adding_point(const Editor *editor);
// Gives a picture to the selection's bodies or shapes, or with KIND_NONE makes a body of it at the point.
bool adding_image(Editor *editor, HandleKind takers, Vec3 point, const char *file);
