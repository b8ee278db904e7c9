#include "commands/tools/editor/labels.h"

#include "commands/graphics/display.h"

float ui_scale(void) {
    return (float)widget_line_height() / LINE_POINTS;
}

static int32_t to_pixels(int32_t points) {
    return (int32_t)((int64_t)points * widget_line_height() / LINE_POINTS);
}

static int32_t to_points(int32_t pixels) {
    return (int32_t)((int64_t)pixels * LINE_POINTS / widget_line_height());
}

// Rounded up, so that the panels reach the window's sides.
int32_t ui_width(void) {
    return to_points(display_width() - 1) + 1;
}

int32_t ui_height(void) {
    return to_points(display_height() - 1) + 1;
}

PixelRect ui_to_pixels(PixelRect rect) {
    return (PixelRect){to_pixels(rect.left), to_pixels(rect.top), to_pixels(rect.right), to_pixels(rect.bottom)};
}

Pointer ui_pointer(const Pointer *in_pixels) {
    Pointer pointer = *in_pixels;
    pointer.x = to_points(pointer.x);
    pointer.y = to_points(pointer.y);
    pointer.press_x = to_points(pointer.press_x);
    pointer.press_y = to_points(pointer.press_y);
    return pointer;
}

int32_t text_width(StringView text) {
    return to_points(widget_text_width(text));
}

int32_t label_width(const char *text) {
    return text_width(string_view(text));
}

void label_draw(int32_t x, int32_t y, Pixel color, const char *text) {
    widget_label(to_pixels(x), to_pixels(y), color, text);
}

void fill_rect(PixelRect rect, Pixel color) {
    rect = ui_to_pixels(rect);
    canvas_fill_rect(display_canvas(), rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top, color);
}

static void draw_within(PixelRect rect, int32_t x, int32_t y, Pixel color, StringView text) {
    Canvas canvas = *display_canvas();
    canvas.clip = pixel_rect_intersect(canvas.clip, ui_to_pixels(rect));
    if (display_font() && !pixel_rect_is_empty(canvas.clip))
        font_draw(display_font(), &canvas, to_pixels(x), to_pixels(y), text, color);
}

void text_draw_from(PixelRect rect, int32_t x, Pixel color, const char *text) {
    draw_within(rect, x, (rect.top + rect.bottom - LINE_POINTS) / 2, color, string_view(text));
}

void text_draw(PixelRect rect, Pixel color, const char *text) {
    text_draw_from(rect, rect.left, color, text);
}

int32_t text_draw_wrapped(PixelRect rect, Pixel color, const char *text) {
    int32_t y = rect.top;
    for (; *text; y += LINE_POINTS) {
        int32_t length = (int32_t)strcspn(text, " \n");
        while (text[length] == ' ') {
            int32_t longer = length + 1 + (int32_t)strcspn(text + length + 1, " \n");
            if (text_width((StringView){text, longer}) > rect.right - rect.left)
                break;
            length = longer;
        }
        draw_within(rect, rect.left, y, color, (StringView){text, length});
        text += length + (text[length] != '\0');
    }
    return y;
}
