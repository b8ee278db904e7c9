// The exact outlines of a picture's islands and holes, along the cracks between its pixels.
#pragma once

#include "core/collision/planar/trace.h"

// A hole of fewer pixels is a speck, and is filled.
enum { LEAST_HOLE_AREA = 25 };

// NULL beyond the border.
static inline uint8_t *pixel_at(Silhouette silhouette, int32_t x, int32_t y) {
    bool is_within = x >= 0 && y >= 0 && x < silhouette.width && y < silhouette.height;
    return is_within ? &silhouette.solid[(size_t)y * (size_t)silhouette.width + (size_t)x] : NULL;
}

// Fills an empty region, and overwrites the silhouette's pixels. False without memory.
bool cracks_find_rings(Silhouette silhouette, Region *rings);
