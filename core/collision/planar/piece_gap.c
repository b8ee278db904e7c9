// The gap between two pieces: by their faces where they overlap, and by their nearest points where they are apart.
#include "core/collision/planar/piece.h"

// Nearest points closer than this, in metres, give no direction worth trusting.
#define LEAST_DIRECTION 1e-5f

FaceGap piece_widest_gap(const Piece *piece, const Piece *other) {
    FaceGap widest = {-FLT_MAX, 0};
    for (int32_t face = 0; face < piece_face_count(piece); face++) {
        float gap = piece_face_gap(piece, face, other);
        if (gap > widest.gap)
            widest = (FaceGap){gap, face};
    }
    return widest;
}

static PieceGap swapped(PieceGap gap) {
    return (PieceGap){gap.gap, vec2_negate(gap.normal), gap.point_b, gap.point_a, gap.corner_b, gap.corner_a};
}

// The nearest that a point of B comes to the outline of A. The gap is squared, and there is no normal yet.
static PieceGap nearest_point_of_b(const Piece *a, const Piece *b) {
    PieceGap nearest = {.gap = FLT_MAX};
    for (int32_t i = 0; i < (a->count == 2 ? 1 : a->count); i++) {
        for (int32_t k = 0; k < b->count; k++) {
            Vec2 on_a = vec2_nearest_on_segment(b->points[k], a->points[i], a->points[piece_next(a, i)]);
            Vec2 between = vec2_sub(b->points[k], on_a);
            if (vec2_dot(between, between) < nearest.gap)
                nearest = (PieceGap){vec2_dot(between, between), {0, 0}, on_a, b->points[k], i, k};
        }
    }
    return nearest;
}

static PieceGap gap_at_face(const Piece *a, FaceGap face, const Piece *b) {
    Vec2 normal = a->normals[face.face];
    int32_t deepest = piece_farthest_point(b, vec2_negate(normal));
    Vec2 on_a = vec2_nearest_on_segment(b->points[deepest], a->points[face.face], a->points[piece_next(a, face.face)]);
    return (PieceGap){face.gap, normal, on_a, vec2_add_scaled(on_a, normal, face.gap), face.face, deepest};
}

// The gap with both radii left out. A face's own normal is used wherever it will do, since it has no rounding noise.
static PieceGap core_gap(const Piece *a, const Piece *b) {
    FaceGap of_a = piece_widest_gap(a, b), of_b = piece_widest_gap(b, a);
    float face_gap = max_float(of_a.gap, of_b.gap);
    // Faces cannot separate points and segments that lie on one line.
    bool may_be_apart =
        face_gap > 0 || (a->count < 3 && b->count < 3 && (face_gap > -LEAST_DIRECTION || face_gap == -FLT_MAX));
    if (may_be_apart) {
        PieceGap nearest = nearest_point_of_b(a, b), other = nearest_point_of_b(b, a);
        if (other.gap < nearest.gap)
            nearest = swapped(other);
        nearest.gap = sqrtf(nearest.gap);
        if (face_gap == -FLT_MAX || nearest.gap > max_float(face_gap, 0) + LEAST_DIRECTION)
            nearest.normal =
                nearest.gap > 1e-12f ? vec2_normalize(vec2_sub(nearest.point_b, nearest.point_a)) : vec2(0, -1);
        else
            nearest.normal = of_a.gap >= of_b.gap ? a->normals[of_a.face] : vec2_negate(b->normals[of_b.face]);
        return nearest;
    }
    return of_a.gap >= of_b.gap ? gap_at_face(a, of_a, b) : swapped(gap_at_face(b, of_b, a));
}

PieceGap pieces_gap(const Piece *a, const Piece *b) {
    PieceGap gap = core_gap(a, b);
    gap.gap -= a->radius + b->radius;
    gap.point_a = vec2_add_scaled(gap.point_a, gap.normal, a->radius);
    gap.point_b = vec2_add_scaled(gap.point_b, gap.normal, -b->radius);
    return gap;
}
