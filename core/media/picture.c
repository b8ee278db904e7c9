#include "core/media/picture.h"

#include <SDL.h>
#include <SDL_image.h>
#include <errno.h>

#include "core/media/dds_picture.h"
#include "core/media/stb_picture.h"
#include "core/os/path.h"
#include "core/os/save.h"

enum { JPEG_QUALITY = 92 };

static bool is_opaque(const PixelBuffer *buffer) {
    for (int32_t i = 0; i < buffer->width * buffer->height; i++)
        if (buffer->pixels[i] < PIXEL_OPAQUE)
            return false;
    return true;
}

static LoadResult check_size(int64_t width, int64_t height) {
    if (width < 1 || height < 1)
        return load_refuse("is damaged or cut short: it has no pixels");
    if (width > PIXELS_SIDE_LIMIT || height > PIXELS_SIDE_LIMIT)
        return load_refuse("is %lld by %lld pixels, and a side may be at most %d", (long long)width, (long long)height,
                           PIXELS_SIDE_LIMIT);
    return LOADED;
}

static LoadResult take_surface(PixelBuffer *buffer, SDL_Surface *surface) {
    if (!surface)
        return load_refuse_damaged(SDL_GetError());
    LoadResult result = check_size(surface->w, surface->h);
    SDL_Surface *plain = result.status ? NULL : SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(surface);
    if (!plain)
        return result.status ? result : load_refuse_damaged(SDL_GetError());
    const PixelBuffer rows = {.pixels = plain->pixels, .width = plain->pitch / 4, .height = plain->h};
    bool is_copied = pixels_create_copy(buffer, &rows, (PixelRect){0, 0, plain->w, plain->h});
    SDL_FreeSurface(plain);
    return is_copied ? LOADED : LOAD_LACKS_MEMORY;
}

// BMP and TGA have 32-bit pixels both with alpha and without, and programs that save them do not reliably say which.
static void ignore_unused_alpha(PixelBuffer *buffer) {
    int32_t count = buffer->width * buffer->height;
    for (int32_t i = 0; i < count; i++)
        if (buffer->pixels[i] & PIXEL_OPAQUE)
            return;
    for (int32_t i = 0; i < count; i++)
        buffer->pixels[i] |= PIXEL_OPAQUE;
}

static LoadResult decode(PixelBuffer *buffer, const uint8_t *bytes, int32_t size, PictureKind kind) {
    if (kind == PICTURE_IS_PNG || kind == PICTURE_IS_JPEG || kind == PICTURE_IS_GIF)
        return stb_picture_decode(buffer, bytes, size, kind);
    if (kind == PICTURE_IS_DDS)
        return dds_picture_decode(buffer, bytes, size);
    SDL_ClearError();
    const char *type = kind == PICTURE_IS_BMP ? "BMP" : kind == PICTURE_IS_TGA ? "TGA" : "PCX";
    LoadResult result = take_surface(buffer, IMG_LoadTyped_RW(SDL_RWFromConstMem(bytes, size), true, type));
    if (result.status == LOAD_DONE)
        ignore_unused_alpha(buffer);
    return result;
}

LoadResult picture_decode(PixelBuffer *buffer, const uint8_t *bytes, int32_t size, bool *has_alpha) {
    *buffer = (PixelBuffer){0};
    PictureHeader header = picture_header_read(bytes, size);
    if (header.kind == PICTURE_IS_UNKNOWN)
        return load_refuse("is not a BMP, PNG, JPEG, GIF, TGA, PCX or DDS picture");
    if (header.kind == PICTURE_IS_JPEG && header.width == 0)
        return load_refuse(
            "is damaged, cut short, or a JPEG of 12 bits or with arithmetic coding, which cannot be read");
    LoadResult result = check_size(header.width, header.height);
    if (result.status == LOAD_DONE)
        result = header.lacks_pixels ? LOAD_LACKS_PIXELS : decode(buffer, bytes, size, header.kind);
    if (result.status == LOAD_DONE && has_alpha)
        *has_alpha = !is_opaque(buffer);
    return result;
}

static LoadResult load_file(PixelBuffer *buffer, const char *path, bool *has_alpha, bool counts_opaque_channel) {
    *buffer = (PixelBuffer){0};
    ByteArray bytes = {0};
    LoadResult result = load_bytes(&bytes, path);
    if (result.status == LOAD_DONE)
        result = picture_decode(buffer, bytes.items, bytes.count, has_alpha);
    if (result.status == LOAD_DONE && counts_opaque_channel && !*has_alpha)
        *has_alpha = picture_has_alpha_channel(bytes.items, bytes.count);
    ARRAY_FREE(&bytes);
    return result;
}

LoadResult picture_load(PixelBuffer *buffer, const char *path, bool *has_alpha) {
    return load_file(buffer, path, has_alpha, false);
}

LoadResult picture_load_texture(PixelBuffer *buffer, const char *path, bool *has_alpha) {
    return load_file(buffer, path, has_alpha, true);
}

PictureFormat picture_format_of(const char *path) {
    if (path_has_extension(path, ".png"))
        return PICTURE_PNG;
    return path_has_extension(path, ".jpg") || path_has_extension(path, ".jpeg") ? PICTURE_JPEG : PICTURE_BMP;
}

bool picture_may_replace(const char *path) {
    FileStatus old = file_status(path);
    if (old.kind != FILE_ORDINARY || old.size == 0)
        return true;
    PixelBuffer picture;
    bool is_picture = picture_load(&picture, path, NULL).status == LOAD_DONE;
    pixels_free(&picture);
    return is_picture;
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

// SDL2_image's encoders overlook failed writes, but the save remembers them.
static size_t write_to_save(SDL_RWops *stream, const void *bytes, size_t size, size_t count) {
    return save_write(stream->hidden.unknown.data1, bytes, size * count) ? count : 0;
}

// A BMP's header is filled in last.
static Sint64 seek_in_save(SDL_RWops *stream, Sint64 offset, int whence) {
    Save *save = stream->hidden.unknown.data1;
    int origin = whence == RW_SEEK_SET ? SEEK_SET : whence == RW_SEEK_CUR ? SEEK_CUR : SEEK_END;
    return save_flush(save) && fseek(save->stream, (long)offset, origin) == 0 ? ftell(save->stream) : -1;
}

bool picture_save(const PixelBuffer *buffer, const char *path, PictureFormat format, Trouble *trouble) {
    Save save;
    if (save_begin(&save, path, SAVE_WHOLE)) {
        SDL_RWops stream = {.write = write_to_save, .seek = seek_in_save, .hidden.unknown.data1 = &save};
        if (!encode(buffer, &stream, format))
            trouble_set(&save.trouble, TROUBLE_SYSTEM, EIO);
        save_end(&save);
    }
    *trouble = save.trouble;
    return trouble->kind == TROUBLE_NONE;
}
