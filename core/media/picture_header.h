// What a picture file says of itself. SDL2_image makes room for whatever size a file claims before it reads a pixel,
// and fills in the missing end of some formats without a word, so both are looked at first.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *format; // as IMG_LoadTyped_RW names it; NULL unless it is a BMP, PNG, JPEG, GIF, TGA or PCX file
    int64_t width, height;
    bool lacks_pixels; // false does not promise that it is whole
} PictureHeader;

PictureHeader picture_header_read(const uint8_t *bytes, int32_t size);
