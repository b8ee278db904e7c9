// Changing a setting, for all that is selected.
#pragma once

#include "commands/tools/editor/editor.h"

// Sets `count` arguments, from the field's on. Both of these commit.
void changing_set(Editor *editor, const PanelField *field, const Value *values, int32_t count);
// Takes a setting out of the scene.
void changing_clear(Editor *editor, const SceneLine *stored);
