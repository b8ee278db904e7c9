#include "core/media/image.h"

#include "core/base/memory.h"
#include "core/base/scalar.h"

static Image *allocate_image(int32_t frame_count) {
    Image *image = memory_allocate(sizeof *image);
    PixelBuffer *frames = memory_allocate_items((size_t)frame_count, sizeof *frames);
    if (!image || !frames) {
        memory_free(image);
        memory_free(frames);
        return NULL;
    }
    *image = (Image){.frames = frames, .frame_count = frame_count};
    return image;
}

static Image *abandon(Image *image) {
    image_free(image);
    return NULL;
}

Image *image_create(int32_t width, int32_t height, int32_t frame_count) {
    Image *image = allocate_image(frame_count);
    for (int32_t i = 0; image && i < frame_count; i++)
        if (!pixels_create(&image->frames[i], width, height, PIXEL_OPAQUE))
            return abandon(image);
    return image;
}

Image *image_copy(const Image *image) {
    Image *copy = allocate_image(image->frame_count);
    if (!copy)
        return NULL;
    for (int32_t i = 0; i < image->frame_count; i++)
        if (!pixels_create_copy(&copy->frames[i], &image->frames[i], pixels_bounds(&image->frames[i])))
            return abandon(copy);
    copy->handle_x = image->handle_x;
    copy->handle_y = image->handle_y;
    copy->mask = image->mask;
    return copy;
}

Image *image_from_cells(const PixelBuffer *sheet, int32_t width, int32_t height, int32_t first, int32_t count) {
    Image *image = allocate_image(count);
    int32_t columns = sheet->width / width;
    for (int32_t i = 0; image && i < count; i++) {
        int32_t column = (first + i) % columns, row = (first + i) / columns;
        if (!pixels_create_copy(&image->frames[i], sheet, pixel_rect(column * width, row * height, width, height)))
            return abandon(image);
    }
    return image;
}

void image_free(Image *image) {
    if (!image)
        return;
    for (int32_t i = 0; i < image->frame_count; i++)
        pixels_free(&image->frames[i]);
    memory_free(image->frames);
    memory_free(image);
}

Pixel image_sample(const Image *image, int32_t frame, double x, double y) {
    const PixelBuffer *source = &image->frames[frame];
    if (!(x > -0.5 && y > -0.5 && x < source->width + 0.5 && y < source->height + 0.5))
        return 0;
    // In 256ths of a pixel, from the centre of the pixel before the first.
    int32_t across = (int32_t)(x * 256 + 128.5), down = (int32_t)(y * 256 + 128.5);
    uint32_t total = 0, red = 0, green = 0, blue = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        int32_t column = across / 256 - 1 + corner % 2, row = down / 256 - 1 + corner / 2;
        if (!pixel_rect_contains(pixels_bounds(source), column, row))
            continue;
        Pixel pixel = pixels_row(source, row)[column];
        if ((pixel & PIXEL_RGB) == image->mask)
            continue;
        int32_t share = (corner % 2 ? across % 256 : 256 - across % 256) * (corner / 2 ? down % 256 : 256 - down % 256);
        uint32_t weight = (uint32_t)share * (pixel >> 24);
        total += weight;
        red += weight * (pixel >> 16 & 255);
        green += weight * (pixel >> 8 & 255);
        blue += weight * (pixel & 255);
    }
    if (total == 0)
        return 0;
    uint32_t half = total / 2;
    return (total + 32768) >> 16 << 24 | (red + half) / total << 16 | (green + half) / total << 8 |
           (blue + half) / total;
}

PixelRect image_bounds(PlacedImage placed) {
    const PixelBuffer *frame = &placed.image->frames[placed.frame];
    return pixel_rect((int64_t)placed.x - placed.image->handle_x, (int64_t)placed.y - placed.image->handle_y,
                      frame->width, frame->height);
}

// The point lies within the image's bounds.
static bool is_solid_at(PlacedImage placed, int32_t x, int32_t y) {
    const Image *image = placed.image;
    int64_t column = (int64_t)x - placed.x + image->handle_x, row = (int64_t)y - placed.y + image->handle_y;
    return image_pixel_is_solid(image, pixels_row(&image->frames[placed.frame], (int32_t)row)[column]);
}

// Whether some pixel in `rect` is solid in `placed`, and in `other` too if there is one.
static bool has_solid_pixel(PlacedImage placed, PixelRect rect, const PlacedImage *other) {
    PixelRect shared = pixel_rect_intersect(image_bounds(placed), rect);
    for (int32_t y = shared.top; y < shared.bottom; y++)
        for (int32_t x = shared.left; x < shared.right; x++)
            if (is_solid_at(placed, x, y) && (!other || is_solid_at(*other, x, y)))
                return true;
    return false;
}

bool image_touches_rect(PlacedImage placed, PixelRect rect) {
    return has_solid_pixel(placed, rect, NULL);
}

bool image_touches_image(PlacedImage a, PlacedImage b) {
    return has_solid_pixel(a, image_bounds(b), &b);
}
