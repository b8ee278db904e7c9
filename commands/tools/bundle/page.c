#include "commands/tools/bundle/page.h"

#include <string.h>

#include "core/base/encoding.h"

static void write_markup(Save *save, const char *markup) {
    save_write(save, markup, strlen(markup));
}

// All but letters and digits go by number, so a name is text both in an element and in an attribute.
static void write_text(Save *save, const char *text) {
    for (size_t at = 0, length = strlen(text); at < length;) {
        uint32_t character = encoding_next(text, length, &at);
        bool is_plain =
            (character >= '0' && character <= '9') || ((character | ' ') >= 'a' && (character | ' ') <= 'z');
        char written[16];
        snprintf(written, sizeof written, is_plain ? "%c" : "&#%d;", (int)character);
        write_markup(save, written);
    }
}

static void write_base64(Save *save, const ByteArray *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    enum { PADDING = 64 };
    char written[4096];
    size_t length = 0;
    for (int32_t at = 0; at < bytes->count; at += 3) {
        int32_t left = bytes->count - at;
        const uint8_t *three = bytes->items + at;
        int32_t bits = three[0] << 16 | (left > 1 ? three[1] << 8 : 0) | (left > 2 ? three[2] : 0);
        for (int32_t i = 0; i < 4; i++)
            written[length++] = digits[i <= left ? bits >> (18 - 6 * i) & 63 : PADDING];
        if (length == sizeof written || left <= 3) {
            save_write(save, written, length);
            length = 0;
        }
    }
}

void page_write_ending(Save *save, const Bundle *bundle, const ByteArray *packed, const ByteArray *icon) {
    write_markup(save, "<title>");
    write_text(save, bundle->name);
    write_markup(save, "</title>\n<link id=\"icon\" rel=\"icon\" href=\"data:image/png;base64,");
    write_base64(save, icon);
    write_markup(save, "\">\n<script id=\"bundle\" type=\"application/octet-stream\" data-storage=\"");
    write_text(save, bundle->kind == BUNDLE_PROGRAM ? bundle->folder : "");
    write_markup(save, "\">");
    write_base64(save, packed);
    write_markup(save, "</script>\n<!--" BUNDLE_MARK "-->\n");
}
