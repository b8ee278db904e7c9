// Questions that hold up the rest of the window. Enter is the first button, Esc the last, and so is each one's initial
// unless there is text to type.
#pragma once

#include "commands/tools/editor/editor.h"

void dialog_open(Editor *editor, DialogKind kind, const char *text);

bool dialog_has_text_box(DialogKind kind);

enum { DIALOG_UNANSWERED = -2, DIALOG_DISMISSED = -1 };

// Returns the index of the button that was pressed, but DIALOG_DISMISSED for the last, or else DIALOG_UNANSWERED.
// Picking something counts as the first button.
int32_t dialog_show(Editor *editor, const Pointer *pointer);
