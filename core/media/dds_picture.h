// DirectDraw Surface files: the largest picture in one, stored plainly or as DXT1 to DXT5 (BC1 to BC3).
#pragma once

#include "core/media/load.h"
#include "core/media/pixels.h"

// The size in its header must have been checked.
LoadResult dds_picture_decode(PixelBuffer *buffer, const uint8_t *bytes, int32_t size);
