// A concave solid as convex hulls, all in the shape's space.
#pragma once

#include "core/collision/shapes/hull.h"

// The most that a mesh is split into; past it, the parts fit more loosely.
enum { PARTS_MAX_COUNT = 128 };

struct ConvexParts {
    ShapeData data;
    Bounds bounds;
    ShapeMass unit_mass;
    float inner_radius; // of the thinnest part
    int32_t count;
    Hull *hulls[];
};

// Takes over the hulls, and frees them if it fails.
ShapeError parts_assemble(Shape *shape, Hull *const *hulls, int32_t count);
void parts_free_hulls(Hull *const *hulls, int32_t count);
