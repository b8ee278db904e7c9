#include "core/media/dds_picture.h"

#include <string.h>

// Places in the header.
enum {
    HEIGHT = 12,
    WIDTH = 16,
    FLAGS = 80,
    FOUR_LETTERS = 84,
    BITS = 88,
    MASKS = 92,
    HEADER_SIZE = 128,
    DX10_SIZE = 20
};
enum { HAS_ALPHA = 1, IS_COMPRESSED = 4, IS_GREY = 0x20000 };

typedef enum { BLOCKS_NONE, BLOCKS_COLOR, BLOCKS_LISTED_ALPHA, BLOCKS_BLENDED_ALPHA } BlockKind;

// The bits under a mask, from 0 to 255.
static uint32_t channel_of(uint32_t bits, uint32_t mask) {
    return mask ? (uint32_t)(((uint64_t)(bits & mask) * 255 + mask / 2) / mask) : 0;
}

static Pixel mix(Pixel a, Pixel b, uint32_t a_share, uint32_t b_share) {
    Pixel mixed = PIXEL_OPAQUE;
    for (int32_t shift = 0; shift < 24; shift += 8)
        mixed |= ((a >> shift & 255) * a_share + (b >> shift & 255) * b_share) / (a_share + b_share) << shift;
    return mixed;
}

// Two colours of 16 bits, and two bits a pixel to choose among those and two between them.
static void read_colors(const uint8_t *block, bool may_be_clear, Pixel pixels[16]) {
    Pixel colors[4];
    for (ptrdiff_t i = 0; i < 2; i++) {
        uint32_t bits = load_little_endian(block + 2 * i, 2);
        colors[i] =
            PIXEL_OPAQUE | channel_of(bits, 0xF800) << 16 | channel_of(bits, 0x7E0) << 8 | channel_of(bits, 0x1F);
    }
    bool has_clear = may_be_clear && load_little_endian(block, 2) <= load_little_endian(block + 2, 2);
    colors[2] = mix(colors[0], colors[1], has_clear ? 1 : 2, 1);
    colors[3] = has_clear ? 0 : mix(colors[0], colors[1], 1, 2);
    for (int32_t i = 0; i < 16; i++)
        pixels[i] = colors[block[4 + i / 4] >> i % 4 * 2 & 3];
}

// Two alphas, and three bits a pixel to choose among those and six between; or four between, clear and opaque.
static uint32_t blended_alpha(const uint8_t *block, int32_t pixel) {
    uint32_t choice = load_little_endian(block + (pixel < 8 ? 2 : 5), 3) >> pixel % 8 * 3 & 7;
    uint32_t steps = block[0] > block[1] ? 7 : 5;
    if (choice < 2)
        return block[choice];
    if (choice > steps)
        return choice == 6 ? 0 : 255;
    return (block[0] * (steps + 1 - choice) + block[1] * (choice - 1)) / steps;
}

static void read_blocks(PixelBuffer *buffer, const uint8_t *block, BlockKind kind) {
    int32_t across = (buffer->width + 3) / 4, size = kind == BLOCKS_COLOR ? 8 : 16;
    for (int32_t n = 0; n < across * ((buffer->height + 3) / 4); n++, block += size) {
        Pixel pixels[16];
        read_colors(block + size - 8, kind == BLOCKS_COLOR, pixels);
        for (int32_t i = 0; i < 16; i++) {
            int32_t x = n % across * 4 + i % 4, y = n / across * 4 + i / 4;
            uint32_t alpha = kind == BLOCKS_COLOR          ? pixels[i] >> 24
                             : kind == BLOCKS_LISTED_ALPHA ? (uint32_t)(block[i / 2] >> i % 2 * 4 & 15) * 17
                                                           : blended_alpha(block, i);
            if (x < buffer->width && y < buffer->height)
                buffer->pixels[y * buffer->width + x] = (pixels[i] & PIXEL_RGB) | alpha << 24;
        }
    }
}

static void read_plain(PixelBuffer *buffer, const uint8_t *header, int32_t pixel_size) {
    uint32_t flags = load_little_endian(header + FLAGS, 4), masks[4];
    for (ptrdiff_t i = 0; i < 4; i++)
        masks[i] = load_little_endian(header + MASKS + ((flags & IS_GREY) && i < 3 ? 0 : 4 * i), 4);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)buffer->width * buffer->height; i++) {
        uint32_t bits = load_little_endian(header + HEADER_SIZE + i * pixel_size, pixel_size);
        buffer->pixels[i] = (flags & HAS_ALPHA ? channel_of(bits, masks[3]) << 24 : PIXEL_OPAQUE) |
                            channel_of(bits, masks[0]) << 16 | channel_of(bits, masks[1]) << 8 |
                            channel_of(bits, masks[2]);
    }
}

static BlockKind block_kind(const uint8_t *bytes, bool is_extended) {
    enum { FIRST_BC1 = 70, LAST_BC3 = 78 }; // DXGI's numbers, three for each
    uint32_t number = is_extended ? load_little_endian(bytes + HEADER_SIZE, 4) : 0;
    if (number >= FIRST_BC1 && number <= LAST_BC3)
        return (BlockKind)(BLOCKS_COLOR + (number - FIRST_BC1) / 3);
    int32_t digit = memcmp(bytes + FOUR_LETTERS, "DXT", 3) == 0 ? bytes[FOUR_LETTERS + 3] - '0' : 0;
    return digit >= 1 && digit <= 5 ? (BlockKind)(BLOCKS_COLOR + digit / 2) : BLOCKS_NONE;
}

LoadResult dds_picture_decode(PixelBuffer *buffer, const uint8_t *bytes, int32_t size) {
    if (size < HEADER_SIZE)
        return LOAD_LACKS_PIXELS;
    int64_t width = load_little_endian(bytes + WIDTH, 4), height = load_little_endian(bytes + HEIGHT, 4);
    uint32_t bits = load_little_endian(bytes + BITS, 4);
    bool is_compressed = load_little_endian(bytes + FLAGS, 4) & IS_COMPRESSED;
    bool is_extended = size >= HEADER_SIZE + DX10_SIZE && memcmp(bytes + FOUR_LETTERS, "DX10", 4) == 0;
    BlockKind kind = is_compressed ? block_kind(bytes, is_extended) : BLOCKS_NONE;
    if (is_compressed ? kind == BLOCKS_NONE : bits % 8 != 0 || bits < 8 || bits > 32)
        return load_refuse("is a kind of DDS file that cannot be read; save it as DXT1, DXT3, DXT5 or PNG");
    int64_t start = HEADER_SIZE + (is_extended ? DX10_SIZE : 0);
    int64_t needed = is_compressed ? (width + 3) / 4 * ((height + 3) / 4) * (kind == BLOCKS_COLOR ? 8 : 16)
                                   : width * height * bits / 8;
    if (start + needed > size)
        return LOAD_LACKS_PIXELS;
    if (!pixels_create(buffer, (int32_t)width, (int32_t)height, 0))
        return LOAD_LACKS_MEMORY;
    if (is_compressed)
        read_blocks(buffer, bytes + start, kind);
    else
        read_plain(buffer, bytes, (int32_t)bits / 8);
    return LOADED;
}
