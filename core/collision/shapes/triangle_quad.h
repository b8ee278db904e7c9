// Triangles four at a time. Most of those near a shape turn out not to matter, and which do is too hard for the processor
// to guess, so they are listed first and then tested in lanes.
#pragma once

#include "core/collision/shapes/convex.h"
#include "core/collision/shapes/quad_vector.h"

typedef struct ListedTriangle {
    struct {
        Vec3 at;
        uint32_t outside; // free for whoever keeps the list
    } corners[3];
    int32_t index;
} ListedTriangle;

// Is given at least one triangle. Returns false to stop.
typedef bool TriangleListVisitor(void *context, const ListedTriangle *triangles, int32_t count);

static inline void listed_triangle_corners(const ListedTriangle *triangle, Vec3 corners[3]) {
    for (int32_t i = 0; i < 3; i++)
        corners[i] = triangle->corners[i].at;
}

typedef struct {
    QuadVector corners[3];
    uint32_t lanes; // as bits; the rest repeat the last triangle
} TriangleQuad;

// The first four of a list, or as many as it has.
IN_REGISTERS void triangle_quad_load(TriangleQuad *quad, const ListedTriangle *triangles, int32_t count) {
    const ListedTriangle *second = triangles + (count > 1), *third = second + (count > 2), *last = third + (count > 3);
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++)
        quad->corners[i] = quad_vector_transpose(quad_load(&triangles->corners[i]), quad_load(&second->corners[i]),
                                                 quad_load(&third->corners[i]), quad_load(&last->corners[i]));
    quad->lanes = (1u << min_int(count, 4)) - 1;
}

// As triangle_normal, to within about 3e-6.
QuadVector triangle_quad_normals(const TriangleQuad *quad);
// As convex_reach, less how far the piece's origin is along each direction. Not for planes or triangles.
Quad convex_quad_reach(const Convex *convex, const QuadVector *directions);
