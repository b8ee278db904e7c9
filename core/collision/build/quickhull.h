// The convex hull of points, as triangles.
#pragma once

#include "core/collision/shapes/hull.h"
#include "core/collision/shapes/precise.h"

typedef struct {
    int32_t corners[3];    // indices into `points`
    int32_t neighbours[3]; // across the side from each corner to the next
    Precise normal;
    double area;
    int32_t first_outside, farthest; // the list of points still above this triangle, and the highest; or -1
    double height;                   // of the highest
    bool alive;
} QuickhullTriangle;

typedef struct {
    Vec3 position; // moved by a few millionths of the whole size, onto a grid
    int32_t cell[3];
    int32_t next_outside;
    int32_t new_triangle; // while a point is added: the triangle whose side on the horizon starts here
} QuickhullPoint;

// Starts zeroed, and may be used again and again.
typedef struct {
    ARRAY(QuickhullPoint) points;
    ARRAY(QuickhullTriangle) triangles; // those that are not alive are to be skipped
    IntArray visible, spare;
    double tolerance; // points nearer than this to the surface were left out
} Quickhull;

// Adds the farthest point first, and stops at `max_vertices`. The points must be in range.
ShapeError quickhull_run(Quickhull *hull, const Vec3 *points, int32_t count, int32_t max_vertices);
void quickhull_free(Quickhull *hull);
