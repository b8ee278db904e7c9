// The surfaces of solid convex pieces as triangles, for the sums that have no closed form.
#pragma once

#include "core/base/elementary.h"
#include "core/collision/shapes/convex.h"

enum { SURFACE_MAX_RINGS = 64 };

// The farthest point along a unit vector, both in the piece's own space.
static inline Vec3 surface_point(const Convex *convex, Vec3 direction) {
    return vec3_add_scaled(convex_local_support(convex, direction), direction, convex->rounding);
}

// Fills `count` angles evenly spaced round a circle, starting half a step from 0.
void divide_circle(SineCosine *angles, int32_t count);

// Visits outward triangles, in the piece's own space, that close up. Boxes and hulls are exact. Round kinds get
// 2 * rings corners around Y, and some of their triangles have no area.
void surface_visit_triangles(const Convex *convex, int32_t rings, TriangleVisitor *visit, void *context);
