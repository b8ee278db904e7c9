#include "commands/tools/editor/labels.h"

#include "commands/graphics/display.h"

void fill_rect(PixelRect rect, Pixel color) {
    canvas_fill_rect(display_canvas(), rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top, color);
}

static void draw_within(PixelRect rect, int32_t x, int32_t y, Pixel color, StringView text) {
    Canvas canvas = *display_canvas();
    canvas.clip = pixel_rect_intersect(canvas.clip, rect);
    if (display_font() && !pixel_rect_is_empty(canvas.clip))
        font_draw(display_font(), &canvas, x, y, text, color);
}

void text_draw_from(PixelRect rect, int32_t x, Pixel color, const char *text) {
    draw_within(rect, x, (rect.top + rect.bottom - widget_line_height()) / 2, color, string_view(text));
}

void text_draw(PixelRect rect, Pixel color, const char *text) {
    text_draw_from(rect, rect.left, color, text);
}

int32_t text_draw_wrapped(PixelRect rect, Pixel color, const char *text) {
    int32_t y = rect.top;
    for (; *text; y += widget_line_height()) {
        int32_t length = (int32_t)strcspn(text, " \n");
        while (text[length] == ' ') {
            int32_t longer = length + 1 + (int32_t)strcspn(text + length + 1, " \n");
            if (widget_text_width((StringView){text, longer}) > rect.right - rect.left)
                break;
            length = longer;
        }
        draw_within(rect, rect.left, y, color, (StringView){text, length});
        text += length + (text[length] != '\0');
    }
    return y;
}
