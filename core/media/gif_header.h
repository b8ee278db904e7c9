// A GIF file's first frame, which is all that is loaded. SDL2_image 2.6 crashes on codes that are out of order or run
// out early, so they are all followed here, though only to count their pixels.
#pragma once

#include "core/media/picture_header.h"

PictureHeader gif_header_read(const uint8_t *bytes, int32_t size);
