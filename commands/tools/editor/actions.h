// The top bar and the keys.
#pragma once

#include "commands/tools/editor/editor.h"

void actions_show_bar(Editor *editor, Pointer *pointer);
void actions_take_key(Editor *editor);
