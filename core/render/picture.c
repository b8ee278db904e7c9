#include "core/render/picture.h"

#include <SDL.h>
#include <SDL_image.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/path.h"

enum { JPEG_QUALITY = 92 };

static PictureStatus take_surface(PixelBuffer *buffer, SDL_Surface *surface, bool *has_alpha) {
    *buffer = (PixelBuffer){0};
    bool fits = surface && surface->w >= 1 && surface->h >= 1 && surface->w <= PIXELS_SIDE_LIMIT &&
                surface->h <= PIXELS_SIDE_LIMIT;
    SDL_Surface *plain = fits ? SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(surface);
    if (!plain)
        return PICTURE_UNREADABLE;
    const PixelBuffer rows = {.pixels = plain->pixels, .width = plain->pitch / 4, .height = plain->h};
    bool is_copied = pixels_create_copy(buffer, &rows, (PixelRect){0, 0, plain->w, plain->h});
    SDL_FreeSurface(plain);
    if (!is_copied)
        return PICTURE_NO_MEMORY;
    if (has_alpha) {
        *has_alpha = false;
        for (int32_t i = 0; i < buffer->width * buffer->height && !*has_alpha; i++)
            *has_alpha = buffer->pixels[i] < PIXEL_OPAQUE;
    }
    return PICTURE_LOADED;
}

PictureStatus picture_load(PixelBuffer *buffer, const char *path, bool *has_alpha) {
    return take_surface(buffer, path_kind(path) == PATH_FILE ? IMG_Load(path) : NULL, has_alpha);
}

PictureStatus picture_decode(PixelBuffer *buffer, const void *bytes, size_t size, bool *has_alpha) {
    SDL_RWops *stream = size <= INT_MAX ? SDL_RWFromConstMem(bytes, (int)size) : NULL;
    return take_surface(buffer, stream ? IMG_Load_RW(stream, true) : NULL, has_alpha);
}

PictureFormat picture_format_of(const char *path) {
    if (path_has_extension(path, ".png"))
        return PICTURE_PNG;
    return path_has_extension(path, ".jpg") || path_has_extension(path, ".jpeg") ? PICTURE_JPEG : PICTURE_BMP;
}

static bool is_opaque(const PixelBuffer *buffer) {
    for (int32_t i = 0; i < buffer->width * buffer->height; i++)
        if (buffer->pixels[i] < PIXEL_OPAQUE)
            return false;
    return true;
}

static bool encode(const PixelBuffer *buffer, SDL_RWops *stream, PictureFormat format) {
    SDL_Surface *view = SDL_CreateRGBSurfaceWithFormatFrom(buffer->pixels, buffer->width, buffer->height, 32,
                                                           buffer->width * 4, SDL_PIXELFORMAT_ARGB8888);
    bool keeps_alpha = format == PICTURE_PNG && !is_opaque(buffer);
    SDL_Surface *surface =
        view ? SDL_ConvertSurfaceFormat(view, keeps_alpha ? SDL_PIXELFORMAT_RGBA32 : SDL_PIXELFORMAT_RGB24, 0) : NULL;
    SDL_FreeSurface(view);
    if (!surface)
        return false;
    int status = format == PICTURE_PNG    ? IMG_SavePNG_RW(surface, stream, false)
                 : format == PICTURE_JPEG ? IMG_SaveJPG_RW(surface, stream, false, JPEG_QUALITY)
                                          : SDL_SaveBMP_RW(surface, stream, false);
    SDL_FreeSurface(surface);
    return status == 0;
}

// SDL2_image's encoders overlook failed writes, so the file itself is asked.
static bool write_file(const PixelBuffer *buffer, const char *path, PictureFormat format) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    errno = 0;
    SDL_RWops *stream = SDL_RWFromFP(file, SDL_FALSE);
    bool is_written = stream && encode(buffer, stream, format) && !ferror(file);
    if (stream)
        SDL_RWclose(stream);
    is_written = fclose(file) == 0 && is_written;
    if (!is_written && errno == 0)
        errno = EIO;
    return is_written;
}

bool picture_save(const PixelBuffer *buffer, const char *path, PictureFormat format) {
    // A link, pipe or device is written through, not replaced.
    struct stat existing;
    if (lstat(path, &existing) == 0 && !S_ISREG(existing.st_mode))
        return write_file(buffer, path, format);
    char temporary[PATH_MAX];
    if (snprintf(temporary, sizeof temporary, "%s.%d.part", path, (int)getpid()) >= (int)sizeof temporary) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (write_file(buffer, temporary, format) && rename(temporary, path) == 0)
        return true;
    int reason = errno;
    remove(temporary);
    errno = reason;
    return false;
}
