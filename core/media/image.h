// Blitz3D's images: frames of one size, a colour that is not drawn, and the point by which they are placed.
#pragma once

#include "core/media/pixels.h"

enum { IMAGE_PIXEL_LIMIT = PIXELS_SIDE_LIMIT * PIXELS_SIDE_LIMIT }; // in all its frames

#define IMAGE_NO_MASK (PIXEL_RGB + 1) // no colour equals it

typedef struct Image {
    PixelBuffer *frames; // they never move, and a transform changes them in place
    int32_t frame_count;
    int32_t handle_x, handle_y; // the pixel that is put at the position drawn at
    Pixel mask;                 // without alpha, or IMAGE_NO_MASK
    int32_t handle;             // the command layer's name for it, or 0
} Image;

// Whether a pixel counts for collisions and outlines: it is neither masked nor mostly transparent.
static inline bool image_pixel_is_solid(const Image *image, Pixel pixel) {
    return pixel >> 24 >= 128 && (pixel & PIXEL_RGB) != image->mask;
}

// A pixel that is not drawn.
static inline Pixel image_blank_pixel(const Image *image) {
    return image->mask == IMAGE_NO_MASK ? 0 : image->mask | PIXEL_OPAQUE;
}

// Each returns NULL if there is no memory.
Image *image_create(int32_t width, int32_t height, int32_t frame_count);
Image *image_copy(const Image *image);
// Frames from a sheet's cells, which count along each row from the top left and must all be there.
Image *image_from_cells(const PixelBuffer *sheet, int32_t width, int32_t height, int32_t first, int32_t count);
void image_free(Image *image);

// The colour at a point, where pixel centres lie at halves, from the four pixels around it. Masked pixels and those
// outside the frame lower its alpha and lend it none of their colour.
Pixel image_sample(const Image *image, int32_t frame, double x, double y);

// One frame of an image, with its handle at x, y.
typedef struct {
    const Image *image;
    int32_t frame, x, y;
} PlacedImage;

PixelRect image_bounds(PlacedImage placed);
bool image_touches_rect(PlacedImage placed, PixelRect rect);
bool image_touches_image(PlacedImage a, PlacedImage b);

// About the handle: x becomes xx * x + xy * y, and y becomes yx * x + yy * y.
typedef struct {
    double xx, xy, yx, yy;
} ImageTransform;

typedef enum { IMAGE_TRANSFORMED, IMAGE_TOO_LARGE, IMAGE_NO_MEMORY } ImageTransformStatus;

// Redraws every frame at the size that it then needs. On failure nothing has changed.
ImageTransformStatus image_transform(Image *image, ImageTransform transform, bool is_filtered);
