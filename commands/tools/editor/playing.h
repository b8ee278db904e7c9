// Playing runs a second world that is built from the same lines, so the edited one is never disturbed.
#pragma once

#include "commands/tools/editor/editor.h"

void playing_toggle(Editor *editor);
void playing_step(Editor *editor);
void playing_advance(Editor *editor, double seconds);
void playing_handle_pointer(Editor *editor);
