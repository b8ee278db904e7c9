// Outlines of the solid pixels of a picture. Coordinates are in pixels, with (0, 0) the first pixel's outer corner.
#pragma once

#include "core/collision/planar/outline.h"

typedef struct {
    uint8_t *solid; // 1 or 0 for each pixel, row by row; at least one is 1
    int32_t width, height;
} Silhouette;

// Each outline makes a valid polygon. Outline i has the points from ends[i - 1], or 0, up to ends[i].
typedef struct {
    ARRAY(Vec2) points;
    IntArray ends;
} Tracing;

void tracing_free(Tracing *tracing);

// Both fill an empty tracing, to within about a pixel.
OutlineError trace_hull(Silhouette silhouette, Tracing *tracing);
// One outline for each island, leaving out specks. Holes are filled, and the silhouette's pixels are overwritten.
OutlineError trace_islands(Silhouette silhouette, Tracing *tracing);
