// What the image commands share.
#pragma once

#include "commands/command.h"
#include "core/media/image.h"
#include "core/render/smooth.h"

// False after refusing the running command.
static inline bool image_check_frame(const Image *image, int32_t frame) {
    if (frame >= 0 && frame < image->frame_count)
        return true;
    return command_fail("frame must be between 0 and %d for this image, not %d", image->frame_count - 1, frame);
}

// The point of an image that lies on its body.
static inline CanvasPoint image_pivot(const Image *image) {
    if (image->handle_x || image->handle_y)
        return (CanvasPoint){(float)image->handle_x, (float)image->handle_y};
    return (CanvasPoint){(float)image->frames->width / 2, (float)image->frames->height / 2};
}
