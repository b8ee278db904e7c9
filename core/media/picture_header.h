// What a picture file says of itself, where its decoder would not tell in time. Both decoders make room for whatever
// size a file claims, SDL2_image fills in the missing end of a TGA or PCX without a word, and stb_image ignores a
// PNG's checksums.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    PICTURE_IS_UNKNOWN,
    PICTURE_IS_PNG,
    PICTURE_IS_JPEG,
    PICTURE_IS_GIF,
    PICTURE_IS_BMP,
    PICTURE_IS_TGA,
    PICTURE_IS_PCX,
    PICTURE_IS_DDS,
} PictureKind;

typedef struct {
    PictureKind kind;
    int64_t width, height; // 0 if they cannot be read
    bool lacks_pixels;     // false does not promise that it is whole
} PictureHeader;

PictureHeader picture_header_read(const uint8_t *bytes, int32_t size);
// Whether it has a place for alpha, however that is filled.
bool picture_has_alpha_channel(const uint8_t *bytes, int32_t size);
