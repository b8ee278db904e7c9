#include "commands/tools/editor/text_box.h"

#include <stdio.h>
#include <string.h>

#include "commands/tools/editor/labels.h"
#include "core/base/encoding.h"
#include "core/base/scalar.h"

#define BOX_FACE 0xFF0E1118u

enum { PADDING = 4 };

void text_box_set(TextBox *box, const char *text) {
    snprintf(box->text, sizeof box->text, "%s", text);
    box->caret = (int32_t)strlen(box->text);
    box->is_selected = true;
}

// The start of the character before or after the caret's.
static int32_t beside_caret(const TextBox *box, int32_t direction) {
    int32_t at = box->caret;
    if (direction < 0 ? at == 0 : !box->text[at])
        return at;
    do {
        at += direction;
    } while (at > 0 && (box->text[at] & 0xC0) == 0x80);
    return at;
}

static void splice(TextBox *box, int32_t from, int32_t to, const char *bytes, size_t size) {
    size_t length = strlen(box->text);
    if (box->is_selected) {
        from = 0;
        to = (int32_t)length;
    }
    if (length - (size_t)(to - from) + size >= sizeof box->text)
        return;
    memmove(box->text + from + size, box->text + to, length - (size_t)to + 1);
    memcpy(box->text + from, bytes, size);
    box->caret = from + (int32_t)size;
}

void text_box_type(TextBox *box, const Controls *controls) {
    char bytes[UTF8_LENGTH_LIMIT];
    box->is_selected |= controls->shortcut == 'a';
    switch (controls->character) {
    case CHARACTER_BACKSPACE: splice(box, beside_caret(box, -1), box->caret, "", 0); break;
    case CHARACTER_DELETE: splice(box, box->caret, beside_caret(box, 1), "", 0); break;
    case CHARACTER_LEFT: box->caret = beside_caret(box, -1); break;
    case CHARACTER_RIGHT: box->caret = beside_caret(box, 1); break;
    case CHARACTER_HOME: box->caret = 0; break;
    case CHARACTER_END: box->caret = (int32_t)strlen(box->text); break;
    default:
        if (controls->character < ' ')
            return;
        splice(box, box->caret, box->caret, bytes, encoding_write_utf8((uint32_t)controls->character, bytes));
    }
    box->is_selected = false;
}

void text_box_draw(const TextBox *box, PixelRect rect) {
    int32_t before = text_width((StringView){box->text, box->caret});
    int32_t caret = min_int(rect.left + PADDING + before, rect.right - PADDING);
    fill_rect(rect, WIDGET_ACCENT);
    rect = (PixelRect){rect.left + 1, rect.top + 1, rect.right - 1, rect.bottom - 1};
    fill_rect(rect, BOX_FACE);
    if (box->is_selected)
        fill_rect((PixelRect){rect.left + PADDING - 1, rect.top + 1, caret, rect.bottom - 1}, SELECTED_FACE);
    text_draw_from(rect, caret - before, WIDGET_TEXT, box->text);
    fill_rect((PixelRect){caret, rect.top + 1, caret + 1, rect.bottom - 1}, WIDGET_TEXT);
}
