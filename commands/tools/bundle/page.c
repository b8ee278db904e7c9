#include "commands/tools/bundle/page.h"

#include <string.h>

#include "core/base/base64.h"
#include "core/base/encoding.h"
#include "core/base/scalar.h"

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
    enum { BYTES_AT_ONCE = 3 << 10 }; // whole groups of three, so only the last piece is padded
    char text[BYTES_AT_ONCE / 3 * 4];
    for (int32_t at = 0; at < bytes->count; at += BYTES_AT_ONCE) {
        size_t count = (size_t)min_int(bytes->count - at, BYTES_AT_ONCE);
        base64_encode(bytes->items + at, count, text);
        save_write(save, text, base64_length(count));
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
