// Every planar shape is one or more pieces: convex polygons, segments or points, thickened by a radius. A piece of a
// larger outline knows which of its faces are hidden and how the outline turns at its corners, so that nothing catches
// on the joins.
#pragma once

#include "core/collision/planar/outline.h"

typedef struct {
    int32_t count;
    float radius;
    uint32_t hidden; // a bit for each face that is inside a polygon, or is a chain's back
    bool is_one_sided;
    Vec2 points[PIECE_MAX_POINTS];
    Vec2 normals[PIECE_MAX_POINTS]; // of the face from each point to the next; a segment has two, a point none
    // Only if a face is hidden: the normals of the whole outline's edges that arrive at and leave each point.
    Vec2 arriving[PIECE_MAX_POINTS], leaving[PIECE_MAX_POINTS];
    Vec2 polygon_center; // only for a piece of a split polygon
} Piece;

void piece_of_shape(Piece *piece, const Shape *shape, int32_t index, Pose2 pose);
void piece_of_disc(Piece *piece, Vec2 center, float radius);
Bounds piece_bounds(const Piece *piece, Vec2 displacement, float margin);
// The mean of its points.
Vec2 piece_center(const Piece *piece);

// Whether the whole outline has this outward normal where the piece does.
bool piece_shows_normal(const Piece *piece, Vec2 normal);
// Whether `other` is on a side from which `piece` is not solid. A piece of a split polygon is so only if the
// polygon's centre is too.
bool piece_ignores(const Piece *piece, const Piece *other);

static inline int32_t piece_next(const Piece *piece, int32_t point) {
    return point + 1 < piece->count ? point + 1 : 0;
}

static inline int32_t piece_face_count(const Piece *piece) {
    return piece->count > 1 ? piece->count : 0;
}

static inline bool piece_hides(const Piece *piece, int32_t face) {
    return piece->hidden >> face & 1;
}

static inline int32_t piece_farthest_point(const Piece *piece, Vec2 direction) {
    int32_t best = 0;
    for (int32_t i = 1; i < piece->count; i++)
        if (vec2_dot(direction, vec2_sub(piece->points[i], piece->points[best])) > 0)
            best = i;
    return best;
}

// How far the nearest of the points of `other` is in front of a face, leaving out both radii.
static inline float piece_face_gap(const Piece *piece, int32_t face, const Piece *other) {
    float least = FLT_MAX;
    for (int32_t i = 0; i < other->count; i++)
        least = min_float(least, vec2_dot(piece->normals[face], vec2_sub(other->points[i], piece->points[face])));
    return least;
}

typedef struct {
    float gap; // as piece_face_gap; -FLT_MAX if there is no face
    int32_t face;
} FaceGap;

// The face that `other` is farthest in front of: the separating axis test.
FaceGap piece_widest_gap(const Piece *piece, const Piece *other);

typedef struct {
    float gap;   // between the surfaces; negative by the depth of an overlap
    Vec2 normal; // from A to B
    Vec2 point_a, point_b;
    int32_t corner_a, corner_b; // the nearest points, or the starts of the nearest faces
} PieceGap;

PieceGap pieces_gap(const Piece *a, const Piece *b);

// The pieces of a shape that may meet a box in the shape's space, in an order that depends on the shape alone.
typedef struct {
    int32_t only; // what is left to give of a shape of one piece
    bool uses_tree;
    TreeQuery query;
} PieceWalk;

void piece_walk_begin(PieceWalk *walk, const Shape *shape, Bounds box);
// TREE_NONE at the end.
int32_t piece_walk_next(PieceWalk *walk);

// The pairs of pieces of two shapes that may be within a margin of each other.
typedef struct {
    Piece a, b; // the current pair, in A's space
    int32_t index_a, index_b;
    const Shape *shape_a, *shape_b;
    Pose2 b_in_a, a_in_b;
    float margin; // may be lowered during the walk
    PieceWalk walk_a, walk_b;
} PiecePairWalk;

void piece_pairs_begin(PiecePairWalk *walk, const Shape *a, const Shape *b, Pose2 b_in_a, float margin);
bool piece_pairs_next(PiecePairWalk *walk);

static inline bool planar_has_outline(const Shape *shape) {
    return shape->kind == SHAPE_POLYGON || shape->kind == SHAPE_CHAIN;
}

static inline int32_t planar_piece_count(const Shape *shape) {
    return planar_has_outline(shape) ? shape->outline->piece_count : 1;
}

// A box around a posed shape: exact for one piece, and otherwise around its own turned box.
Bounds planar_quick_bounds(const Shape *shape, Pose2 pose, float margin);
