// Picture files. Paths are the system's own: Blitz-style lookup is the caller's.
#pragma once

#include "core/base/trouble.h"
#include "core/media/load.h"
#include "core/media/pixels.h"

// BMP, PNG, JPEG, GIF, TGA, PCX or DDS. `has_alpha`, which may be NULL, tells whether any pixel is less than opaque. On
// failure the buffer is zeroed.
LoadResult picture_load(PixelBuffer *buffer, const char *path, bool *has_alpha);
// The same, but as in Blitz3D an alpha channel counts even if it is opaque throughout.
LoadResult picture_load_texture(PixelBuffer *buffer, const char *path, bool *has_alpha);
// As picture_load, for a file's bytes, such as a texture inside a model.
LoadResult picture_decode(PixelBuffer *buffer, const uint8_t *bytes, int32_t size, bool *has_alpha);

typedef enum { PICTURE_BMP, PICTURE_PNG, PICTURE_JPEG } PictureFormat;

// By the name's ending; BMP for any that is not known.
PictureFormat picture_format_of(const char *path);
// Whether a picture saved there would cost nothing but an older picture.
bool picture_may_replace(const char *path);
bool picture_save(const PixelBuffer *buffer, const char *path, PictureFormat format, Trouble *trouble);
