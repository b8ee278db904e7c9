// Starting, saving and closing a scene, which may each ask the user something, and what the answers do.
#pragma once

#include "commands/tools/editor/editor.h"

// For a file that has no world yet.
bool editor_start_scene(Editor *editor, bool is_planar);
void editor_save(Editor *editor, bool closes_after);
void editor_ask_to_close(Editor *editor);
// Acts on what dialog_show returned. What goes wrong is shown in the same dialog.
void questions_answer(Editor *editor, int32_t button);
