// Where things are: rulers along a 2D scene's sides, and the point under the pointer.
#pragma once

#include "commands/tools/editor/editor.h"

void rulers_draw(const Editor *editor);
// As "120, 340". False if the pointer is not on the scene.
bool rulers_describe_pointer(const Editor *editor, char *text, size_t size);
