// Any 3D shape as convex pieces, so that a query is written once for them all.
#pragma once

#include "core/collision/shapes/convex.h"
#include "core/collision/shapes/parts.h"

// Returns false to stop. The piece is in its shape's space.
typedef bool PieceVisitor(void *context, const Convex *piece, int32_t index);

// Visits at least the pieces that meet a box in the shape's space.
void pieces_visit_box(const Shape *shape, Bounds box, PieceVisitor *visit, void *context);
// The same for a moving box. The visitor may lower `*max_fraction`.
void pieces_visit_path(const Shape *shape, Bounds box, Vec3 displacement, const float *max_fraction,
                       PieceVisitor *visit, void *context);

// The same for those within reach of a box. The visitor may lower `*reach`.
void pieces_visit_near(const Shape *shape, Bounds box, const float *reach, PieceVisitor *visit, void *context);

// The pieces of a shape that is not static-only.
static inline int32_t solid_piece_count(const Shape *shape) {
    return shape->kind == SHAPE_PARTS ? shape->parts->count : 1;
}

static inline Convex solid_piece(const Shape *shape, int32_t index, MatrixPose place) {
    return shape->kind == SHAPE_PARTS ? convex_of_hull(shape->parts->hulls[index], place)
                                      : convex_of_shape(shape, place);
}
