// The panel's fields: one for each argument, of the sort that its declaration calls for.
#pragma once

#include "commands/tools/editor/editor.h"

enum { PANEL_TOP = SCENE_TOP + 30, PANEL_ROW = 22 };

// One pass down the panel.
typedef struct {
    Editor *editor;
    const Pointer *pointer;
    int32_t y;
    int32_t ordinal; // how many fields that can be typed into have gone by
} Sheet;

// Whether a row at the sheet's y is wholly in view.
bool sheet_shows_row(const Sheet *sheet);
void field_show(Sheet *sheet, PixelRect rect, const PanelField *field);
// Before the widgets. True if it used the current key.
bool fields_take_typing(Editor *editor);
