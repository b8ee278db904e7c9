// Outlines of the solid pixels of a picture. Coordinates are in pixels, with (0, 0) the first pixel's outer corner.
#pragma once

#include "core/collision/planar/region.h"

typedef struct {
    uint8_t *solid; // 1 or 0 for each pixel, row by row; at least one is 1
    int32_t width, height;
} Silhouette;

// Both fill an empty region, to within about a pixel. Each of its rings makes a valid polygon.
OutlineError trace_hull(Silhouette silhouette, Region *tracing);
// One ring for each island, or several where it is cut through its holes. Specks of either kind are left out. The
// silhouette's pixels are overwritten.
OutlineError trace_islands(Silhouette silhouette, Region *tracing);
