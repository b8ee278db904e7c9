#include "commands/tools/stage/widgets.h"

#include <stdlib.h>

#include "commands/graphics/display.h"
#include "core/base/scalar.h"
#include "core/render/smooth.h"
#include "tumble/graphics.h"

#define PANEL 0xD81A1E28u
#define FACE 0xFF343B4Cu
#define HOVERED_FACE 0xFF46506Au
#define LIT_FACE 0xFF2B66A8u

enum { LEFT_BUTTON = 1, RIGHT_BUTTON, MIDDLE_BUTTON };
enum { CLICK_SLACK = 4, NOTE_PADDING = 8, FALLBACK_LINE_HEIGHT = 16 };

void pointer_read(Pointer *pointer) {
    int32_t x = MouseX(), y = MouseY();
    bool was_down = pointer->is_down;
    pointer->dx = x - pointer->x;
    pointer->dy = y - pointer->y;
    pointer->x = x;
    pointer->y = y;
    pointer->wheel = MouseZSpeed();
    pointer->was_pressed = MouseHit(LEFT_BUTTON) > 0;
    pointer->is_down = MouseDown(LEFT_BUTTON) || pointer->was_pressed;
    pointer->was_released = was_down && !pointer->is_down;
    pointer->is_panning = MouseDown(RIGHT_BUTTON) || MouseDown(MIDDLE_BUTTON);
    pointer->is_over_panel = false;
    if (pointer->was_pressed) {
        pointer->press_x = x;
        pointer->press_y = y;
        pointer->press_is_claimed = false;
    }
}

static bool has_moved(const Pointer *pointer) {
    return abs(pointer->x - pointer->press_x) > CLICK_SLACK || abs(pointer->y - pointer->press_y) > CLICK_SLACK;
}

bool pointer_clicked_scene(const Pointer *pointer) {
    return pointer->was_released && !pointer->press_is_claimed && !has_moved(pointer);
}

bool pointer_drags_scene(const Pointer *pointer) {
    return pointer->is_down && !pointer->press_is_claimed && has_moved(pointer);
}

static void fill(PixelRect rect, Pixel color) {
    smooth_rect(display_canvas(), (float)rect.left, (float)rect.top, (float)(rect.right - rect.left),
                (float)(rect.bottom - rect.top), color);
}

void widget_panel(Pointer *pointer, PixelRect rect) {
    fill(rect, PANEL);
    if (pointer && pixel_rect_contains(rect, pointer->x, pointer->y)) {
        pointer->is_over_panel = true;
        pointer->press_is_claimed |= pointer->was_pressed;
    }
}

int32_t widget_line_height(void) {
    return display_font() ? font_height(display_font()) : FALLBACK_LINE_HEIGHT;
}

int32_t widget_text_width(StringView text) {
    return display_font() ? font_text_width(display_font(), text) : 0;
}

static int32_t draw_text(int32_t x, int32_t y, Pixel color, StringView text) {
    if (display_font())
        font_draw(display_font(), display_canvas(), x, y, text, color);
    return widget_text_width(text);
}

int32_t widget_label_width(const char *text) {
    return widget_text_width(string_view(text));
}

int32_t widget_label(int32_t x, int32_t y, Pixel color, const char *text) {
    return draw_text(x, y, color, string_view(text));
}

bool widget_button(const Pointer *pointer, PixelRect rect, const char *label, bool is_lit) {
    bool is_hovered = pixel_rect_contains(rect, pointer->x, pointer->y);
    fill(rect, is_lit ? LIT_FACE : is_hovered ? HOVERED_FACE : FACE);
    widget_label((rect.left + rect.right - widget_label_width(label)) / 2,
                 (rect.top + rect.bottom - widget_line_height()) / 2, WIDGET_TEXT, label);
    return is_hovered && pointer->was_pressed;
}

bool widget_slider(const Pointer *pointer, PixelRect rect, float *fraction) {
    fill(rect, FACE);
    if (!pointer->is_down || !pixel_rect_contains(rect, pointer->press_x, pointer->press_y))
        return false;
    *fraction = clamp_float((float)(pointer->x - rect.left) / (float)(rect.right - rect.left - 1), 0, 1);
    return true;
}

bool widget_row(const Pointer *pointer, PixelRect rect, bool is_lit) {
    bool is_hovered = pixel_rect_contains(rect, pointer->x, pointer->y);
    if (is_lit || is_hovered)
        fill(rect, is_lit ? LIT_FACE : FACE);
    return is_hovered && pointer->was_pressed;
}

int32_t widget_scroll(Pointer *pointer, PixelRect rect, int32_t first, int32_t visible, int32_t count) {
    enum { ROWS_PER_CLICK = 3, BAR_WIDTH = 3 };
    if (pixel_rect_contains(rect, pointer->x, pointer->y)) {
        first -= pointer->wheel * ROWS_PER_CLICK;
        pointer->wheel = 0;
    }
    first = clamp_int(first, 0, max_int(count - visible, 0));
    int64_t height = rect.bottom - rect.top;
    if (count > visible)
        fill(pixel_rect(rect.right - BAR_WIDTH, rect.top + (int32_t)(height * first / count), BAR_WIDTH,
                        max_int((int32_t)(height * visible / count), BAR_WIDTH)),
             WIDGET_FAINT);
    return first;
}

void widget_text_within(PixelRect rect, Pixel color, StringView text) {
    Canvas canvas = *display_canvas();
    canvas.clip = pixel_rect_intersect(canvas.clip, rect);
    if (display_font() && !pixel_rect_is_empty(canvas.clip))
        font_draw(display_font(), &canvas, rect.left, (rect.top + rect.bottom - widget_line_height()) / 2, text, color);
}

// Moves `lines` on to the next.
static StringView take_line(const char **lines) {
    StringView line = {*lines, (int32_t)strcspn(*lines, "\n")};
    *lines += line.length + ((*lines)[line.length] == '\n');
    return line;
}

void widget_note(Pointer *pointer, int32_t x, int32_t y, const char *lines) {
    int32_t width = 0, height = 0;
    for (const char *rest = lines; *rest; height += widget_line_height())
        width = max_int(width, widget_text_width(take_line(&rest)));
    widget_panel(pointer, pixel_rect(x, y, width + 2 * NOTE_PADDING, height + 2 * NOTE_PADDING));
    for (int32_t top = 0; *lines; top += widget_line_height())
        draw_text(x + NOTE_PADDING, y + NOTE_PADDING + top, top == 0 ? WIDGET_ACCENT : WIDGET_TEXT, take_line(&lines));
}
