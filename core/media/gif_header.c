#include "core/media/gif_header.h"

#include "core/media/load.h"

enum { FILE_HEADER_SIZE = 13, FRAME_HEADER_SIZE = 10, CODE_BITS_LIMIT = 12, CODE_LIMIT = 1 << CODE_BITS_LIMIT };

// Data comes in blocks, each with its length before it, and ends with an empty one.
typedef struct {
    const uint8_t *bytes;
    int64_t size, at;
    int32_t left_in_block;
    uint32_t bits;
    int32_t bit_count;
} Cursor;

// -1 at the end.
static int32_t take_byte(Cursor *cursor) {
    if (cursor->left_in_block == 0 && cursor->at < cursor->size)
        cursor->left_in_block = cursor->bytes[cursor->at++];
    if (cursor->left_in_block == 0 || cursor->at + cursor->left_in_block > cursor->size)
        return -1;
    cursor->left_in_block--;
    return cursor->bytes[cursor->at++];
}

static int32_t take_code(Cursor *cursor, int32_t width) {
    for (; cursor->bit_count < width; cursor->bit_count += 8) {
        int32_t byte = take_byte(cursor);
        if (byte < 0)
            return -1;
        cursor->bits |= (uint32_t)byte << cursor->bit_count;
    }
    int32_t code = (int32_t)(cursor->bits & ((1u << width) - 1));
    cursor->bits >>= width;
    cursor->bit_count -= width;
    return code;
}

// Lempel, Ziv and Welch's codes: a colour, "clear", "end", or an earlier run of pixels with one more.
static bool holds_pixels(Cursor *cursor, int32_t color_bits, int64_t count) {
    uint16_t lengths[CODE_LIMIT] = {0};
    int32_t clear = 1 << color_bits, width = color_bits + 1, next = clear + 2, last_length = 0;
    while (count > 0) {
        int32_t code = take_code(cursor, width);
        if (code == clear) {
            width = color_bits + 1;
            next = clear + 2;
            last_length = 0;
            continue;
        }
        if (last_length > 0 && next < CODE_LIMIT)
            lengths[next++] = (uint16_t)(last_length + 1);
        if (code < 0 || code == clear + 1 || code >= next)
            return false;
        last_length = code < clear ? 1 : lengths[code];
        count -= last_length;
        width += next == 1 << width && width < CODE_BITS_LIMIT;
    }
    return true;
}

static int64_t palette_size(uint8_t flags) {
    return flags & 0x80 ? 3 << ((flags & 7) + 1) : 0;
}

// Passes the extensions. False unless a frame's header and its first byte of data follow.
static bool find_frame(Cursor *cursor) {
    const uint8_t *bytes = cursor->bytes;
    while (cursor->at + FRAME_HEADER_SIZE < cursor->size && bytes[cursor->at] != ',') {
        if (bytes[cursor->at++] != '!')
            continue;
        cursor->at++;
        // An extension has at least one block.
        if (take_byte(cursor) < 0)
            return false;
        while (take_byte(cursor) >= 0)
            continue;
    }
    return cursor->at + FRAME_HEADER_SIZE < cursor->size && cursor->left_in_block == 0;
}

PictureHeader gif_header_read(const uint8_t *bytes, int32_t size) {
    PictureHeader header = {.format = "GIF", .lacks_pixels = true};
    Cursor cursor = {bytes, size, .at = FILE_HEADER_SIZE + (size > FILE_HEADER_SIZE ? palette_size(bytes[10]) : 0)};
    if (!find_frame(&cursor))
        return header;
    const uint8_t *frame = bytes + cursor.at;
    header.width = load_little_endian(frame + 5, 2);
    header.height = load_little_endian(frame + 7, 2);
    cursor.at += FRAME_HEADER_SIZE + palette_size(frame[9]);
    int32_t color_bits = cursor.at < size ? bytes[cursor.at++] : 0;
    header.lacks_pixels =
        color_bits < 1 || color_bits > 8 || !holds_pixels(&cursor, color_bits, header.width * header.height);
    return header;
}
