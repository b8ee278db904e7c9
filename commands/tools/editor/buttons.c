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
    bool is_pointed = pixel_rect_contains(rect, pointer->x, pointer->y);
    if (is_pointed)
        snprintf(editor->hint, sizeof editor->hint, "%s", hint);
    rect = ui_to_pixels(rect);
    return widget_button(
        &(Pointer){.x = is_pointed ? rect.left : INT32_MIN, .y = rect.top, .was_pressed = pointer->was_pressed}, rect,
        label, is_lit);
}

void editor_scroll(const Pointer *pointer, PixelRect list, int32_t *first, int32_t shown, int32_t total,
                   int32_t per_click) {
    enum { SHORTEST_THUMB = 20 };
    PixelRect track = {list.right - SCROLL_BAR_WIDTH, list.top, list.right, list.bottom};
    int32_t spare = max_int(total - shown, 0), height = list.bottom - list.top;
    int32_t thumb = max_int(height * shown / max_int(total, 1), SHORTEST_THUMB);
    if (pixel_rect_contains(list, pointer->x, pointer->y))
        *first -= pointer->wheel * per_click;
    bool is_held = pointer->is_down && pixel_rect_contains(track, pointer->press_x, pointer->press_y);
    if (is_held && thumb < height)
        *first =
            (int32_t)(((int64_t)(pointer->y - list.top - thumb / 2) * spare + (height - thumb) / 2) / (height - thumb));
    *first = clamp_int(*first, 0, spare);
    if (spare > 0)
        fill_rect(pixel_rect(track.left + 2, list.top + (int64_t)(height - thumb) * *first / spare,
                             SCROLL_BAR_WIDTH - 3, thumb),
                  is_held ? WIDGET_ACCENT : WIDGET_FAINT);
}
