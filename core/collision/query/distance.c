// The distance between two shapes: the least gap between their pieces.
#include "core/collision/contact/gap.h"
#include "core/collision/planar/planar.h"
#include "core/collision/query/query.h"
#include "core/collision/shapes/pieces.h"

typedef struct {
    const Convex *other;
    Gap best; // its separation starts as the limit
    bool is_found;
} NearestPiece;

static bool measure_piece(void *context, const Convex *piece, int32_t index) {
    (void)index;
    NearestPiece *nearest = context;
    Gap gap = gap_between(piece, nearest->other, VEC3_ZERO, max_float(nearest->best.separation, 0));
    if (nearest->is_found ? gap.separation < nearest->best.separation : gap.separation <= nearest->best.separation) {
        nearest->best = gap;
        nearest->is_found = true;
    }
    return !nearest->is_found || nearest->best.separation > 0;
}

bool shapes_distance(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b, float max_distance,
                     ShapeDistance *result) {
    if (shape_is_static_only(a->kind) && shape_is_static_only(b->kind))
        return false;
    if (shape_is_planar(a->kind))
        return planar_distance(a, pose_a, b, pose_b, max_distance, result);
    bool is_swapped = shape_is_static_only(b->kind);
    const Shape *host = is_swapped ? b : a, *guest = is_swapped ? a : b;
    Pose pose = is_swapped ? pose_b : pose_a;
    MatrixPose place = matrix_pose_between(pose, is_swapped ? pose_a : pose_b);
    NearestPiece nearest = {.best.separation = min_float(max_distance, SHAPE_PLANE_REACH)};
    for (int32_t i = 0; i < solid_piece_count(guest) && !(nearest.is_found && nearest.best.separation <= 0); i++) {
        Convex piece = solid_piece(guest, i, place);
        nearest.other = &piece;
        pieces_visit_near(host, convex_bounds(&piece), &nearest.best.separation, measure_piece, &nearest);
    }
    if (!nearest.is_found)
        return false;
    Gap gap = is_swapped ? gap_reverse(nearest.best) : nearest.best;
    *result = (ShapeDistance){max_float(gap.separation, 0), pose_apply(pose, gap.point),
                              pose_apply(pose, gap_reverse(gap).point), quat_rotate(pose.rotation, gap.normal)};
    return true;
}

bool shapes_overlap(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b) {
    ShapeDistance distance;
    return shapes_distance(a, pose_a, b, pose_b, 0, &distance);
}
