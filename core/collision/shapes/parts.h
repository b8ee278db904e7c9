// A concave solid as convex hulls, all in the shape's space.
#pragma once

#include "core/collision/shapes/hull.h"

// The most that a mesh is split into; past it, the parts fit more loosely.
enum { PARTS_MAX_COUNT = 128 };

typedef struct {
    ShapeMass unit_mass;
    Submerged displaced; // when it is all under water, in the shape's space; sealed cavities count
} PartsWeight;

struct ConvexParts {
    ShapeData data;
    Bounds bounds;
    PartsWeight weight;
    Submerged hulls_together; // which only come near the solid that they stand for
    bool has_own_weight;      // rather than that of the hulls
    float inner_radius;       // of the thinnest part
    int32_t count;
    Hull *hulls[];
};

// Takes over the hulls, and frees them if it fails.
ShapeError parts_assemble(Shape *shape, Hull *const *hulls, int32_t count);
// For parts that have just been assembled. False, and nothing changes, if no solid of their size could weigh that.
bool parts_set_weight(ConvexParts *parts, PartsWeight weight);
void parts_free_hulls(Hull *const *hulls, int32_t count);
