#include "core/media/texture_pixels.h"

#include "core/base/memory.h"
#include "core/base/scalar.h"

static int32_t texture_side(int32_t wanted) {
    int32_t side = 1;
    while (side < wanted && side < TEXTURE_SIDE_LIMIT)
        side *= 2;
    return side;
}

int64_t texture_pixel_count(int32_t width, int32_t height, int32_t frame_count) {
    return (int64_t)texture_side(width) * texture_side(height) * frame_count;
}

static void free_frames(TexturePixels *pixels) {
    for (int32_t i = 0; i < pixels->frame_count; i++) {
        if (pixels->before_free)
            pixels->before_free(&pixels->frames[i].buffer);
        pixels_free(&pixels->frames[i].buffer);
    }
    memory_free(pixels);
}

static Texture *abandon(Texture *texture) {
    texture_release(texture);
    return NULL;
}

static Texture *create_without_buffers(int32_t width, int32_t height, int32_t frame_count, int32_t flags) {
    bool keeps_size = (flags & TEXTURE_SHARP) && max_int(width, height) <= TEXTURE_SIDE_LIMIT;
    Texture *texture = texture_create(keeps_size ? width : texture_side(width),
                                      keeps_size ? height : texture_side(height), frame_count, flags);
    if (!texture)
        return NULL;
    texture->free_pixels = free_frames;
    texture->pixels = memory_allocate(sizeof(TexturePixels) + (size_t)frame_count * sizeof(TextureFrame));
    if (!texture->pixels)
        return abandon(texture);
    texture->pixels->frame_count = frame_count;
    return texture;
}

static bool wants_alpha(int32_t flags) {
    return (flags & (TEXTURE_ALPHA | TEXTURE_MASKED)) != 0;
}

Texture *texture_create_black(int32_t width, int32_t height, int32_t frame_count, int32_t flags) {
    Texture *texture = create_without_buffers(width, height, frame_count, flags);
    for (int32_t i = 0; texture && i < frame_count; i++) {
        PixelBuffer *buffer = &texture->pixels->frames[i].buffer;
        if (!pixels_create(buffer, texture->width, texture->height, PIXEL_OPAQUE))
            return abandon(texture);
        buffer->keeps_alpha = wants_alpha(flags);
    }
    return texture;
}

static Pixel flagged_pixel(Pixel pixel, bool has_alpha, int32_t flags) {
    Pixel color = pixel & PIXEL_RGB;
    if (flags & TEXTURE_MASKED)
        return color ? pixel : 0;
    if (!(flags & TEXTURE_ALPHA))
        return color | PIXEL_OPAQUE;
    if (has_alpha)
        return pixel;
    Pixel alpha = ((color >> 16) + (color >> 8 & 255) + (color & 255)) / 3;
    // Alpha asked for without colour makes a white stencil.
    return alpha << 24 | (flags & TEXTURE_COLOR ? color : PIXEL_RGB);
}

static bool cut_frame(PixelBuffer *frame, const Texture *texture, const PixelBuffer *picture, bool has_alpha,
                      PixelRect cell) {
    PixelBuffer part;
    if (!pixels_create_copy(&part, picture, cell))
        return false;
    for (size_t i = 0; i < (size_t)part.width * (size_t)part.height; i++)
        part.pixels[i] = flagged_pixel(part.pixels[i], has_alpha, texture->flags);
    bool worked = true;
    if (part.width == texture->width && part.height == texture->height) {
        *frame = part;
    } else {
        worked = pixels_create_resized(frame, &part, texture->width, texture->height);
        pixels_free(&part);
    }
    frame->keeps_alpha = wants_alpha(texture->flags);
    return worked;
}

Texture *texture_from_picture(const PixelBuffer *picture, bool has_alpha, TextureCells cells, int32_t flags) {
    Texture *texture = create_without_buffers(cells.width, cells.height, cells.count, flags);
    int32_t columns = picture->width / cells.width;
    for (int32_t i = 0; texture && i < cells.count; i++) {
        int32_t column = (cells.first + i) % columns, row = (cells.first + i) / columns;
        PixelRect cell = pixel_rect(column * cells.width, row * cells.height, cells.width, cells.height);
        if (!cut_frame(&texture->pixels->frames[i].buffer, texture, picture, has_alpha, cell))
            return abandon(texture);
    }
    return texture;
}

TextureFrame *texture_frame(const Texture *texture, int32_t frame) {
    return &texture->pixels->frames[clamp_int(frame, 0, texture->frame_count - 1)];
}
