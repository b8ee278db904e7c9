// Moving the view: to the scene, and with the pointer.
#pragma once

#include "commands/tools/editor/editor.h"

void editor_frame_scene(Editor *editor);
void viewing_handle_pointer(Editor *editor);
