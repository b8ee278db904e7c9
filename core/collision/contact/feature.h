// The part of a convex piece's surface that faces a direction: a point, a segment or a convex polygon.
#pragma once

#include "core/collision/shapes/convex.h"

typedef struct {
    int32_t count;
    bool is_face;      // flat, with at least three points wound about `normal`
    Vec3 normal;       // outward
    float disc_radius; // above 0 if the points only sample a round cap
    Vec3 disc_center;
    uint8_t ids[HULL_MAX_VERTICES]; // lasting names for the points
    Vec3 points[HULL_MAX_VERTICES];
} Feature;

// In the working space. It always holds the farthest point along the unit vector. A plane has none.
void convex_feature(const Convex *convex, Vec3 direction, Feature *feature);
