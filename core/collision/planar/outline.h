// Polygons and chains: lists of points that never cross or touch themselves. A polygon's have positive area. A chain is
// solid on the side that its normals face, which is -Y where it runs towards +X.
#pragma once

#include "core/collision/planar/vector.h"
#include "core/collision/shapes/shape.h"
#include "core/collision/trees/tree.h"

enum { POLYGON_MAX_POINTS = 4096, CHAIN_MAX_POINTS = 1 << 20, PIECE_MAX_POINTS = 16 };

// Points closer than this, in metres, count as one.
#define OUTLINE_WELD_DISTANCE 1e-4f

struct Outline {
    ShapeData data;
    Vec2 *points;
    Vec2 *normals; // of the edge from each point to the next
    int32_t count;
    bool is_closed;
    Bounds bounds;
    // A polygon's convex pieces: piece i has the points corners[starts[i]] up to corners[starts[i + 1] - 1].
    // A chain's pieces are its edges, and it has no such lists.
    IntArray corners, starts;
    int32_t piece_count;
    Tree tree; // of the pieces
};

typedef enum {
    OUTLINE_OK,
    OUTLINE_NO_MEMORY,
    OUTLINE_OUT_OF_RANGE, // a coordinate is not finite, or is beyond SHAPE_MAX_COORDINATE
    OUTLINE_TOO_FEW_POINTS,
    OUTLINE_TOO_MANY_POINTS,
    OUTLINE_COLLINEAR,
    OUTLINE_CROSSES,
} OutlineError;

typedef struct {
    OutlineError error;
    int32_t edges[2][2]; // OUTLINE_CROSSES: the two edges that meet, each as the caller's indices of its ends
} OutlineResult;

// Both copy their points, leave out repeated ones, and on success give a shape that holds one reference.
// A polygon may have either winding and be concave.
OutlineResult outline_make_polygon(Shape *shape, const Vec2 *points, int32_t count);
OutlineResult outline_make_chain(Shape *shape, const Vec2 *points, int32_t count, bool is_loop, bool is_reversed);

// Fills in a polygon's corners, starts and piece_count.
OutlineError outline_split(Outline *outline);

static inline int32_t outline_next(const Outline *outline, int32_t point) {
    return point + 1 < outline->count ? point + 1 : 0;
}

static inline int32_t outline_previous(const Outline *outline, int32_t point) {
    return point ? point - 1 : outline->count - 1;
}

static inline int32_t outline_edge_count(const Outline *outline) {
    return outline->is_closed ? outline->count : outline->count - 1;
}
