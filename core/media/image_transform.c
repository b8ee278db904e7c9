// Redrawing an image turned, scaled or sheared. Each new pixel is looked up in the old frame. The nearest old pixel
// alone decides whether it is masked, so filtering leaves no fringe of the mask's colour.
#include "core/media/image.h"

#include "core/base/scalar.h"

// One axis of the new frames.
typedef struct {
    double start; // of the first pixel, measured from the handle
    double step;  // from one pixel to the next
    double size;
} Extent;

// The axis whose coordinate is `from_x` times the old x plus `from_y` times the old y.
static Extent extent_of(const Image *image, double from_x, double from_y) {
    double width = from_x * image->frames[0].width, height = from_y * image->frames[0].height;
    double start = -from_x * image->handle_x - from_y * image->handle_y;
    start += (width < 0 ? width : 0) + (height < 0 ? height : 0);
    double length = fabs(width) + fabs(height);
    if (from_x == 0 || from_y == 0) {
        // Its sides stay upright, so they are fitted to whole pixels.
        double size = length < 1 ? 1 : floor(length + 0.5);
        return (Extent){start, length / size, size};
    }
    return (Extent){floor(start), 1, ceil(start + length) - floor(start)};
}

static Pixel look_up(const Image *image, int32_t frame, double x, double y, bool is_filtered) {
    const PixelBuffer *source = &image->frames[frame];
    if (!(x >= 0 && y >= 0 && x < source->width && y < source->height))
        return image_blank_pixel(image);
    Pixel nearest = pixels_row(source, (int32_t)y)[(int32_t)x];
    if (!is_filtered || (nearest & PIXEL_RGB) == image->mask)
        return nearest;
    Pixel filtered = image_sample(image, frame, x, y);
    if ((filtered & PIXEL_RGB) == image->mask)
        return nearest;
    return nearest >= PIXEL_OPAQUE ? filtered | PIXEL_OPAQUE : filtered;
}

static void redraw(PixelBuffer *target, const Image *image, int32_t frame, ImageTransform transform,
                   const Extent extents[2], bool is_filtered) {
    double determinant = transform.xx * transform.yy - transform.xy * transform.yx;
    if (determinant == 0)
        return;
    for (int32_t row = 0; row < target->height; row++) {
        double y = extents[1].start + (row + 0.5) * extents[1].step;
        for (int32_t column = 0; column < target->width; column++) {
            double x = extents[0].start + (column + 0.5) * extents[0].step;
            double old_x = (transform.yy * x - transform.xy * y) / determinant + image->handle_x;
            double old_y = (transform.xx * y - transform.yx * x) / determinant + image->handle_y;
            pixels_row(target, row)[column] = look_up(image, frame, old_x, old_y, is_filtered);
        }
    }
}

static bool is_within_limits(Extent extent) {
    return extent.size >= 1 && extent.size <= PIXELS_SIDE_LIMIT && fabs(extent.start) < INT32_MAX;
}

ImageTransformStatus image_transform(Image *image, ImageTransform transform, bool is_filtered) {
    const Extent extents[] = {extent_of(image, transform.xx, transform.xy),
                              extent_of(image, transform.yx, transform.yy)};
    if (!is_within_limits(extents[0]) || !is_within_limits(extents[1]) ||
        extents[0].size * extents[1].size * image->frame_count > IMAGE_PIXEL_LIMIT)
        return IMAGE_TOO_LARGE;
    Image *result = image_create((int32_t)extents[0].size, (int32_t)extents[1].size, image->frame_count);
    if (!result)
        return IMAGE_NO_MEMORY;
    for (int32_t i = 0; i < image->frame_count; i++) {
        PixelBuffer drawn = result->frames[i];
        pixels_fill(&drawn, pixels_bounds(&drawn), image_blank_pixel(image));
        redraw(&drawn, image, i, transform, extents, is_filtered);
        drawn.handle = image->frames[i].handle;
        result->frames[i] = image->frames[i];
        image->frames[i] = drawn;
    }
    image_free(result);
    image->handle_x = (int32_t)floor(-extents[0].start + 0.001);
    image->handle_y = (int32_t)floor(-extents[1].start + 0.001);
    return IMAGE_TRANSFORMED;
}
