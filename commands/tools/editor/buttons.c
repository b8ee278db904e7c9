#include "commands/tools/editor/buttons.h"

#include <stdio.h>

void editor_backdrop(Pointer *pointer, PixelRect rect) {
    fill_rect(rect, EDITOR_BACKDROP);
    if (pixel_rect_contains(rect, pointer->x, pointer->y)) {
        pointer->is_over_panel = true;
        pointer->press_is_claimed |= pointer->was_pressed;
    }
}

bool editor_button(Editor *editor, const Pointer *pointer, PixelRect rect, const char *label, const char *hint,
                   bool is_lit) {
    if (pixel_rect_contains(rect, pointer->x, pointer->y))
        snprintf(editor->hint, sizeof editor->hint, "%s", hint);
    return widget_button(pointer, rect, label, is_lit);
}
