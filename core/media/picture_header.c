#include "core/media/picture_header.h"

#include <stb/stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/media/load.h"

enum { START_SIZE = 32 }; // holds the size of a picture in every format but JPEG

static PictureHeader read_bmp(const uint8_t *start) {
    enum { OS2_HEADER_SIZE = 12 };
    if (load_little_endian(start + 14, 4) == OS2_HEADER_SIZE)
        return (PictureHeader){PICTURE_IS_BMP, load_little_endian(start + 18, 2), load_little_endian(start + 20, 2),
                               false};
    // A negative height means that the top row comes first.
    return (PictureHeader){PICTURE_IS_BMP, load_little_endian(start + 18, 4),
                           llabs((int32_t)load_little_endian(start + 22, 4)), false};
}

// A chunk is a length, a tag, its contents and a checksum.
static PictureHeader read_png(const uint8_t *start, const uint8_t *bytes, int32_t size) {
    PictureHeader header = {PICTURE_IS_PNG, load_big_endian(start + 16, 4), load_big_endian(start + 20, 4), false};
    for (int64_t at = 8, length; at + 8 <= size && memcmp(bytes + at + 4, "IEND", 4) != 0; at += 12 + length) {
        length = load_big_endian(bytes + at, 4);
        const uint8_t *tag = bytes + at + 4;
        // A small first letter marks a chunk that the picture can do without.
        if (tag[0] < 'a')
            header.lacks_pixels |=
                at + 12 + length > size || crc32(0, tag, (uInt)length + 4) != load_big_endian(tag + 4 + length, 4);
    }
    return header;
}

static PictureHeader read_jpeg(const uint8_t *bytes, int32_t size) {
    int width = 0, height = 0;
    stbi_info_from_memory(bytes, size, &width, &height, NULL);
    return (PictureHeader){PICTURE_IS_JPEG, width, height, false};
}

static int64_t pcx_side(const uint8_t *first) {
    return (int64_t)(int16_t)load_little_endian(first + 4, 2) - (int16_t)load_little_endian(first, 2) + 1;
}

// A byte with its top two bits set is a count for the next. A picture of 256 colours has its palette last.
static PictureHeader read_pcx(const uint8_t *start, const uint8_t *bytes, int32_t size) {
    enum { HEADER_SIZE = 128, PALETTE_SIZE = 1 + 3 * 256, COUNT_MARK = 0xC0 };
    PictureHeader header = {PICTURE_IS_PCX, pcx_side(start + 4), pcx_side(start + 6), true};
    if (size < HEADER_SIZE)
        return header;
    int64_t at = HEADER_SIZE, left = header.height * bytes[65] * load_little_endian(bytes + 66, 2);
    while (left > 0 && at < size) {
        bool is_run = start[2] && bytes[at] >= COUNT_MARK;
        left -= is_run ? bytes[at] - COUNT_MARK : 1;
        at += 1 + is_run;
    }
    header.lacks_pixels = left > 0 || at + (start[3] == 8 && bytes[65] == 1 ? PALETTE_SIZE : 0) > size;
    return header;
}

enum { TGA_HEADER_SIZE = 18, TGA_PACKED = 8 };

// It has no signature, only fields with few possible values.
static bool is_tga(const uint8_t *start) {
    int32_t kind = start[2] & ~TGA_PACKED, bits = start[16];
    return start[1] <= 1 && kind >= 1 && kind <= 3 && (bits == 15 || (bits % 8 == 0 && bits >= 8 && bits <= 32));
}

static PictureHeader read_tga(const uint8_t *start, const uint8_t *bytes, int32_t size) {
    PictureHeader header = {PICTURE_IS_TGA, load_little_endian(start + 12, 2), load_little_endian(start + 14, 2),
                            false};
    int64_t left = header.width * header.height, pixel_size = (start[16] + 7) / 8;
    int64_t at = TGA_HEADER_SIZE + start[0] + (int64_t)load_little_endian(start + 5, 2) * ((start[7] + 7) / 8);
    // A packet is a count, and then that many pixels or one to repeat.
    while ((start[2] & TGA_PACKED) && left > 0 && at < size) {
        int32_t count = (bytes[at] & 127) + 1;
        at += 1 + (bytes[at] & 128 ? 1 : count) * pixel_size;
        left -= count;
    }
    header.lacks_pixels = at + (left > 0 ? left : 0) * pixel_size > size;
    return header;
}

PictureHeader picture_header_read(const uint8_t *bytes, int32_t size) {
    uint8_t start[START_SIZE] = {0};
    if (size > 0)
        memcpy(start, bytes, size < START_SIZE ? (size_t)size : START_SIZE);
    if (memcmp(start, "BM", 2) == 0)
        return read_bmp(start);
    if (memcmp(start, "\x89PNG", 4) == 0)
        return read_png(start, bytes, size);
    if (memcmp(start, "\xFF\xD8", 2) == 0)
        return read_jpeg(bytes, size);
    if (memcmp(start, "GIF8", 4) == 0)
        return (PictureHeader){PICTURE_IS_GIF, load_little_endian(start + 6, 2), load_little_endian(start + 8, 2),
                               false};
    if (memcmp(start, "DDS ", 4) == 0)
        return (PictureHeader){PICTURE_IS_DDS, load_little_endian(start + 16, 4), load_little_endian(start + 12, 4),
                               false};
    if (start[0] == 10 && start[1] == 5)
        return read_pcx(start, bytes, size);
    return is_tga(start) ? read_tga(start, bytes, size) : (PictureHeader){0};
}

bool picture_has_alpha_channel(const uint8_t *bytes, int32_t size) {
    enum { PNG_COLOR_TYPE = 25, PNG_ALPHA = 4, TGA_BITS = 16 };
    PictureKind kind = size > PNG_COLOR_TYPE ? picture_header_read(bytes, size).kind : PICTURE_IS_UNKNOWN;
    return (kind == PICTURE_IS_PNG && (bytes[PNG_COLOR_TYPE] & PNG_ALPHA)) ||
           (kind == PICTURE_IS_TGA && bytes[TGA_BITS] == 32) || kind == PICTURE_IS_DDS;
}
