// Distances and casts between planar shapes, piece by piece, in the space of the first shape.
#include "core/collision/planar/piece.h"
#include "core/collision/planar/planar.h"

// A cast has arrived when the gap is this small.
#define CAST_TOLERANCE (0.01f * COLLISION_SLOP)
// A mover that closes by less than this share of its displacement is moving along the surface.
#define LEAST_CLOSING 1e-5f

enum { CAST_ITERATIONS = 32 };

bool planar_distance(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b, float max_distance,
                     ShapeDistance *result) {
    Pose2 frame = pose2_from_pose(pose_a);
    PieceGap best = {.gap = FLT_MAX};
    PiecePairWalk walk;
    piece_pairs_begin(&walk, a, b, pose2_relative(frame, pose2_from_pose(pose_b)), max_distance);
    while (best.gap > 0 && piece_pairs_next(&walk)) {
        PieceGap gap = pieces_gap(&walk.a, &walk.b);
        if (gap.gap < best.gap)
            best = gap;
        walk.margin = min_float(walk.margin, best.gap);
    }
    if (best.gap > max_distance || best.gap == FLT_MAX)
        return false;
    *result =
        (ShapeDistance){max_float(best.gap, 0), vec2_to_vec3(pose2_apply(frame, best.point_a)),
                        vec2_to_vec3(pose2_apply(frame, best.point_b)), vec2_to_vec3(pose2_rotate(frame, best.normal))};
    return true;
}

static bool skims_a_face(const Piece *target, const Piece *mover, Vec2 displacement, float level, CastManner manner) {
    float depth = manner == CAST_SLIDING ? 0.2f * COLLISION_SLOP : 2 * CAST_TOLERANCE;
    for (int32_t face = 0; face < piece_face_count(target); face++)
        if (!piece_hides(target, face) && vec2_dot(displacement, target->normals[face]) >= -level &&
            piece_face_gap(target, face, mover) - target->radius - mover->radius > -depth)
            return true;
    return false;
}

// Conservative advancement (Mirtich): the mover can always go as far as the line that now separates the two.
static bool cast_piece(const Piece *target, const Piece *start, Vec2 displacement, CastManner manner, float *fraction,
                       PieceGap *gap) {
    Piece mover = *start;
    float now = 0, least_closing = LEAST_CLOSING * vec2_length(displacement);
    for (int32_t iteration = 0;; iteration++) {
        *gap = pieces_gap(target, &mover);
        float closing = -vec2_dot(gap->normal, displacement);
        if (closing <= least_closing)
            return false;
        float next = now + gap->gap / closing;
        if (gap->gap <= CAST_TOLERANCE || next == now || iteration == CAST_ITERATIONS)
            break;
        if (next > *fraction)
            return false;
        // Stopping just short keeps the pieces apart, where the nearest points are well defined.
        now = max_float(now, next - 0.5f * CAST_TOLERANCE / closing);
        for (int32_t i = 0; i < mover.count; i++)
            mover.points[i] = vec2_add_scaled(start->points[i], displacement, now);
    }
    bool is_shown = piece_shows_normal(target, gap->normal) && piece_shows_normal(&mover, vec2_negate(gap->normal));
    bool is_buried = gap->gap < -COLLISION_SLOP && !target->is_one_sided && !mover.is_one_sided;
    if (piece_ignores(target, &mover) || piece_ignores(&mover, target) || !(is_shown || is_buried) ||
        skims_a_face(target, &mover, displacement, least_closing, manner))
        return false;
    *fraction = now;
    return true;
}

bool planar_cast(const Shape *target, Pose target_pose, const Shape *mover, Pose mover_pose, Vec3 displacement,
                 float max_fraction, CastManner manner, CastHit *hit) {
    Pose2 frame = pose2_from_pose(target_pose), mover_in_target = pose2_relative(frame, pose2_from_pose(mover_pose));
    Vec2 motion = pose2_unrotate(frame, vec2_from_vec3(displacement));
    bool found = false;
    for (int32_t k = 0; k < planar_piece_count(mover); k++) {
        Piece of_target, of_mover;
        PieceWalk walk;
        PieceGap gap;
        piece_of_shape(&of_mover, mover, k, mover_in_target);
        piece_walk_begin(&walk, target, piece_bounds(&of_mover, vec2_scale(motion, max_fraction), CAST_TOLERANCE));
        for (int32_t i; (i = piece_walk_next(&walk)) != TREE_NONE;) {
            piece_of_shape(&of_target, target, i, POSE2_IDENTITY);
            if (!cast_piece(&of_target, &of_mover, motion, manner, &max_fraction, &gap))
                continue;
            found = true;
            *hit = (CastHit){max_fraction, vec2_to_vec3(pose2_apply(frame, gap.point_a)),
                             vec2_to_vec3(pose2_rotate(frame, gap.normal)), i};
        }
    }
    return found;
}
