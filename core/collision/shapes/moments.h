// Volume, centroid and inertia of a solid, summed from the triangles of its surface.
#pragma once

#include "core/collision/shapes/precise.h"
#include "core/collision/shapes/shape.h"

// Starts zeroed but for `origin`, which should be near the solid.
typedef struct {
    Vec3 origin;
    double volume;
    Precise first;
    Precise squares;  // xx, yy, zz
    Precise products; // yz, zx, xy
} Moments;

// Adds the tetrahedron between the origin and an outward triangle.
void moments_add(Moments *moments, const Vec3 corners[3]);
// Both have the same origin.
void moments_add_scaled(Moments *moments, const Moments *other, double factor);
// moments_add as a TriangleVisitor.
bool moments_visit(void *moments, const Vec3 corners[3], int32_t index);
// At density 1.
ShapeMass moments_mass(const Moments *moments);
