// The convex hull of spheres. It is known by its farthest point in each direction, and never built as a surface.
#pragma once

#include "core/collision/shapes/shape.h"

typedef struct {
    Vec3 center;
    float radius;
} HullSphere;

struct SphereHull {
    ShapeData data;
    ShapeMass unit_mass;
    float inner_radius; // from the centre of mass to the nearest surface
    float least_radius;
    int32_t count;
    HullSphere spheres[];
};

// From 1 to HULL_MAX_VERTICES spheres that are in range.
ShapeError sphere_hull_assemble(Shape *shape, const HullSphere *spheres, int32_t count);

// The first of the spheres that reach farthest along a unit vector.
static inline int32_t spheres_support(const HullSphere *spheres, int32_t count, Vec3 direction) {
    int32_t best = 0;
    float reach = -FLT_MAX;
    for (int32_t i = 0; i < count; i++) {
        float along = vec3_dot(spheres[i].center, direction) + spheres[i].radius;
        best = along > reach ? i : best;
        reach = max_float(along, reach);
    }
    return best;
}
