// The surfaces of solid convex pieces as triangles, for the sums that have no closed form.
#pragma once

#include "core/collision/shapes/convex.h"

enum { SURFACE_MAX_RINGS = 64 };

// Visits outward triangles, in the piece's own space, that close up. Boxes and hulls are exact. Round kinds get
// 2 * rings corners around Y, and some of their triangles have no area.
void surface_visit_triangles(const Convex *convex, int32_t rings, TriangleVisitor *visit, void *context);
