// Integrals over an area, by Green's theorem, measured from some origin. They are in double precision, since an outline
// may lie far from its shape's origin.
#pragma once

#include "core/collision/planar/vector.h"

typedef struct {
    double area, x, y, xx, xy, yy;
} AreaMoments;

static inline void area_moments_add_edge(AreaMoments *sum, Vec2 from, Vec2 to) {
    double x0 = from.x, y0 = from.y, x1 = to.x, y1 = to.y, cross = x0 * y1 - y0 * x1;
    sum->area += cross / 2;
    sum->x += cross * (x0 + x1) / 6;
    sum->y += cross * (y0 + y1) / 6;
    sum->xx += cross * (x0 * x0 + x0 * x1 + x1 * x1) / 12;
    sum->yy += cross * (y0 * y0 + y0 * y1 + y1 * y1) / 12;
    sum->xy += cross * (2 * x0 * y0 + x0 * y1 + x1 * y0 + 2 * x1 * y1) / 24;
}
