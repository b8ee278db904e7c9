// Pictures as other programs save them.
#include <zlib.h>

#include "core/base/memory.h"
#include "core/replay/bytes.h"
#include "tests/unit/screen/fixture.h"

enum { BACKDROP = 0x0000FF, SHOWN_WIDTH = 8 };

static int32_t load(const void *bytes, size_t size) {
    screen_test_graphics(16, 16);
    int32_t image = LoadImage(scratch_write("picture", bytes, size));
    ASSERT(image);
    return image;
}

static int32_t drawn_at(int32_t image, int32_t x, int32_t y) {
    ClsColor(0, 0, 255);
    Cls();
    DrawImage(image, 0, 0, 0);
    return color_at(x, y, 0);
}

static void put_big_endian(ByteWriter *out, uint32_t number) {
    put_u32(out, __builtin_bswap32(number));
}

static void put_png_chunk(ByteWriter *out, const char *tag, const void *bytes, size_t size) {
    put_big_endian(out, (uint32_t)size);
    put_bytes(out, tag, 4);
    put_bytes(out, bytes, size);
    put_big_endian(out, (uint32_t)crc32(0, out->bytes.items + out->bytes.count - size - 4, (uInt)size + 4));
}

typedef struct {
    uint8_t bits, color_type;
    uint8_t key[6], key_size;
    uint8_t row[1 + 6 * SHOWN_WIDTH], row_size; // the key, then `shown`, then black
    int32_t shown;
} KeyedPng;

static const KeyedPng KEYED[] = {
    {8, 2, {0, 255, 0, 0, 0, 255}, 6, {0, 255, 0, 255, 200, 100, 50}, 25, 0xC86432},
    {16, 2, {1, 2, 3, 4, 5, 6}, 6, {0, 1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 7}, 49, 0x010305},
    {8, 0, {0, 77}, 2, {0, 77, 78}, 9, 0x4E4E4E},
    {16, 0, {77, 1}, 2, {0, 77, 1, 77, 2}, 17, 0x4D4D4D},
    {2, 0, {0, 1}, 2, {0, 0x60}, 3, 0xAAAAAA},
    {8, 3, {255, 0}, 2, {0, 1, 2}, 9, 0x646464}, // the key's colour is in the palette twice
};

static int32_t load_keyed(const KeyedPng *png) {
    uint8_t packed[128];
    uLongf packed_size = sizeof packed;
    ASSERT(compress(packed, &packed_size, png->row, png->row_size) == Z_OK);
    ByteWriter out = {0};
    put_bytes(&out, "\x89PNG\r\n\x1A\n", 8);
    put_png_chunk(&out, "IHDR", (uint8_t[13]){0, 0, 0, SHOWN_WIDTH, 0, 0, 0, 1, png->bits, png->color_type}, 13);
    if (png->color_type == 3)
        put_png_chunk(&out, "PLTE", (uint8_t[]){0, 0, 0, 100, 100, 100, 100, 100, 100}, 9);
    put_png_chunk(&out, "tRNS", png->key, png->key_size);
    put_png_chunk(&out, "IDAT", packed, packed_size);
    put_png_chunk(&out, "IEND", "", 0);
    int32_t image = load(out.bytes.items, (size_t)out.bytes.count);
    byte_writer_free(&out);
    return image;
}

TEST_EACH(a_pngs_colour_key_hides_that_colour_alone, COUNT_OF(KEYED)) {
    int32_t image = load_keyed(&KEYED[_i]);
    ck_assert_int_eq(drawn_at(image, 0, 0), BACKDROP);
    ck_assert_int_eq(drawn_at(image, 1, 0), KEYED[_i].shown);
}

TEST(a_picture_with_its_own_transparency_keeps_its_black_until_it_is_masked) {
    int32_t image = load_keyed(&KEYED[0]), copy = CopyImage(image),
            cell = LoadAnimImage(scratch_path("picture"), 4, 1, 1, 1);
    for (int32_t x = 2; x < SHOWN_WIDTH; x++)
        ASSERT(drawn_at(image, x, 0) == 0 && ImageRectCollide(image, 0, 0, 0, x, 0, 1, 1));
    ASSERT(drawn_at(cell, 0, 0) == 0);
    RotateImage(copy, 45);
    HandleImage(copy, 0, 0);
    ASSERT(drawn_at(copy, 4, 4) == 0 && drawn_at(copy, 0, 5) == BACKDROP);
    MaskImage(image, 0, 0, 0);
    ASSERT(drawn_at(image, 0, 0) == BACKDROP && drawn_at(image, 5, 0) == BACKDROP);
}

TEST_EACH(the_fourth_byte_of_a_tga_or_bmp_is_alpha_unless_it_is_always_0, 4) {
    uint8_t tga[18 + 8] = {0, 0, 2, [12] = 2, 0, 1, 0, 32, 0, 50, 100, 200, 0, 1, 2, 3};
    // A version 4 header, which has masks for all four channels.
    uint8_t bmp[122 + 8] = {'B',        'M',       130,      [10] = 122, [14] = 108, [18] = 2,   [22] = 1,
                            [26] = 1,   [28] = 32, [30] = 3, [56] = 255, [59] = 255, [62] = 255, [69] = 255,
                            [122] = 50, 100,       200,      0,          1,          2,          3};
    bool has_alpha = _i / 2;
    tga[sizeof tga - 1] = bmp[sizeof bmp - 1] = has_alpha ? 255 : 0;
    int32_t image = _i % 2 ? load(bmp, sizeof bmp) : load(tga, sizeof tga);
    ck_assert_int_eq(drawn_at(image, 0, 0), has_alpha ? BACKDROP : 0xC86432);
    ck_assert_int_eq(drawn_at(image, 1, 0), 0x030201);
}

// One flat block in each of four inks, which Adobe's programs store inverted.
TEST(a_cmyk_jpeg_has_its_colours) {
    static const uint8_t adobe[] = {0xFF, 0xD8, 0xFF, 0xEE, 0, 14, 'A', 'd', 'o', 'b', 'e', 0, 100, 0, 0, 0, 0, 0};
    static const uint8_t steps[69] = {0xFF, 0xDB, 0, 67, 0, 8};
    static const uint8_t frame[] = {0xFF, 0xC0, 0, 20,   8, 0, 8,    0, 8, 4,    1,
                                    0x11, 0,    2, 0x11, 0, 3, 0x11, 0, 4, 0x11, 0};
    // Each table has one code, the bit 0: "a level of 7 bits follows", and "the block ends".
    static const uint8_t codes[] = {0xFF, 0xC4, 0, 38, 0, 1, [21] = 7, 0x10, 1, [39] = 0};
    static const uint8_t scan[] = {0xFF, 0xDA, 0, 14, 4, 1, 0, 2, 0, 3, 0, 4, 0, 0, 63, 0};
    // The levels are 128 plus 72, 100, -78 and 127.
    static const uint8_t blocks[] = {0x48, 0x32, 0x0C, 0x4F, 0xEF, 0xFF, 0xD9};
    ByteWriter out = {0};
    put_bytes(&out, adobe, sizeof adobe);
    put_bytes(&out, steps, sizeof steps);
    put_bytes(&out, frame, sizeof frame);
    put_bytes(&out, codes, sizeof codes);
    put_bytes(&out, scan, sizeof scan);
    put_bytes(&out, blocks, sizeof blocks);
    ck_assert_int_eq(drawn_at(load(out.bytes.items, (size_t)out.bytes.count), 3, 3), 0xC8E432);
    byte_writer_free(&out);
}
