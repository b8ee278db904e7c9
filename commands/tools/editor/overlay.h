// What is drawn over the scene: the grid, the selection and its grips, joints, and the shape that is being added.
#pragma once

#include "commands/tools/editor/editor.h"

// Before the stage is drawn, and after.
void overlay_draw_floor(Editor *editor);
void overlay_draw(const Editor *editor);
