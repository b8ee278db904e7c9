// Copying within a scene, and between scenes. Joints among the copied bodies, or from them to the world, are copied too.
#pragma once

#include "commands/tools/editor/model/edits.h"

// Replaces each object in the list with its copy. Pending until model_commit.
void edit_duplicate(Model *model, IntArray *objects);

// For a scene that is to be saved as `scene`: has its pictures' names lead to the same files from there. Pending too.
// True if any is changed.
bool edit_name_pictures_from(Model *model, const char *scene);

// The clipboard is a file that holds a small scene, so it outlasts the editor that wrote it. Both set the model's message
// when they are false. A shape stands for its body.
bool clipboard_copy(Model *model, const IntArray *objects, const char *clipboard);
// Pending too. The new bodies replace the list.
bool clipboard_paste(Model *model, IntArray *objects, const char *clipboard);
