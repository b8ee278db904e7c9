// Times of impact between turning planar shapes, by conservative advancement (Mirtich) on each pair of pieces.
#include "core/collision/planar/piece.h"
#include "core/collision/planar/planar.h"

enum { SWEEP_ITERATIONS = 40 };

// One piece of a swept shape.
typedef struct {
    const Shape *shape;
    const Sweep *sweep;
    int32_t index;
    bool is_only_middle; // its centre stands in for it
} SweptPiece;

typedef struct {
    SweptPiece target, mover;
    float allowed_depth; // sinking no deeper is left to the contact solver
    float max_fraction;
    float highest_step; // see shapes_look_ahead
} SweptPair;

static void piece_at(Piece *piece, const SweptPiece *swept, float fraction) {
    piece_of_shape(piece, swept->shape, swept->index, pose2_from_pose(sweep_pose(swept->sweep, fraction)));
    if (swept->is_only_middle)
        piece_of_disc(piece, piece_center(piece), 0);
}

static Vec2 travel_of(const Sweep *sweep) {
    return vec2_from_vec3(vec3_sub(sweep->to.position, sweep->from.position));
}

// The fastest that a blend of the sweep's two quaternions turns, in radians a sweep.
static float turn_rate(const Sweep *sweep) {
    Vec2 from = {sweep->from.rotation.z, sweep->from.rotation.w}, to = {sweep->to.rotation.z, sweep->to.rotation.w};
    float apart = vec2_distance(from, to), opposed = vec2_length(vec2_add(from, to));
    return 4 * min_float(apart, opposed) / max_float(apart, opposed);
}

// How fast turning can move the surface of a piece that is at the start of its sweep.
static float turning_speed(const Piece *piece, const Sweep *sweep) {
    float reach = 0;
    for (int32_t i = 0; i < piece->count; i++)
        reach = max_float(reach, vec2_distance(piece->points[i], vec2_from_vec3(sweep->from.position)));
    return reach * turn_rate(sweep);
}

// How far turning can bend the path of a mover's point, as the target sees it, away from a straight line.
static float greatest_bow(const SweptPair *pair, const Piece *mover) {
    const Sweep *own = pair->mover.sweep, *other = pair->target.sweep;
    float turning = turning_speed(mover, own) + turning_speed(mover, other);
    return (turn_rate(own) + turn_rate(other)) * turning / 8 +
           turn_rate(other) * vec2_distance(travel_of(own), travel_of(other)) / 2;
}

// Whether the mover stays outside one face of the target, or nearly so.
static bool stays_outside(const SweptPair *pair, const Piece *target, const Piece *mover) {
    Piece last_target, last_mover;
    piece_at(&last_target, &pair->target, 1);
    piece_at(&last_mover, &pair->mover, 1);
    float least =
        target->radius + mover->radius + greatest_bow(pair, mover) - min_float(pair->allowed_depth, pair->highest_step);
    for (int32_t face = 0; face < piece_face_count(target); face++)
        if (piece_face_gap(target, face, mover) > least && piece_face_gap(&last_target, face, &last_mover) > least)
            return true;
    return false;
}

// Finds when the gap between the pieces comes down to `goal`, which is an overlap if it is negative.
static bool advance(const SweptPair *pair, float goal, CastHit *hit) {
    Piece target, mover;
    piece_at(&target, &pair->target, 0);
    piece_at(&mover, &pair->mover, 0);
    Vec2 travel = vec2_sub(travel_of(pair->mover.sweep), travel_of(pair->target.sweep));
    float turning = turning_speed(&target, pair->target.sweep) + turning_speed(&mover, pair->mover.sweep), now = 0;
    PieceGap gap = pieces_gap(&target, &mover);
    float tolerance = min_float(0.25f * COLLISION_SLOP, 0.25f * (gap.gap - goal));
    for (int32_t iteration = 0; gap.gap > goal + tolerance && iteration < SWEEP_ITERATIONS; iteration++) {
        float closing = turning - vec2_dot(gap.normal, travel);
        if (closing * (pair->max_fraction - now) <= gap.gap - goal)
            return false;
        now += (gap.gap - goal) / closing;
        piece_at(&target, &pair->target, now);
        piece_at(&mover, &pair->mover, now);
        gap = pieces_gap(&target, &mover);
    }
    // The faces within a polygon must not stop what is already inside it, which is on its way out.
    if (now == 0 || piece_ignores(&target, &mover) || piece_ignores(&mover, &target) ||
        !(target.is_one_sided || piece_shows_normal(&target, gap.normal)))
        return false;
    *hit = (CastHit){now, vec2_to_vec3(gap.point_a), vec2_to_vec3(gap.normal), pair->target.index};
    return true;
}

// Pieces that touch already may sink a little deeper in each step, but the mover's middle never goes in.
static bool sweep_touching(SweptPair pair, const Piece *target, const Piece *mover, float gap, CastHit *hit) {
    bool found = advance(&pair, min_float(gap, 0) - pair.allowed_depth, hit);
    Piece middle;
    piece_of_disc(&middle, piece_center(mover), 0);
    float room = pieces_gap(target, &middle).gap;
    pair.mover.is_only_middle = true;
    if (found)
        pair.max_fraction = hit->fraction;
    return (room > 0 && advance(&pair, min_float(pair.allowed_depth, 0.5f * room), hit)) || found;
}

static bool sweep_pieces(const SweptPair *pair, CastHit *hit) {
    Piece target, mover;
    piece_at(&target, &pair->target, 0);
    piece_at(&mover, &pair->mover, 0);
    if (piece_ignores(&target, &mover) || piece_ignores(&mover, &target) || stays_outside(pair, &target, &mover))
        return false;
    float gap = pieces_gap(&target, &mover).gap;
    if (gap >= COLLISION_SLOP && advance(pair, 0.5f * COLLISION_SLOP, hit))
        return true;
    // A piece that is first met at a hidden face is touched through its neighbour.
    return (gap < COLLISION_SLOP || target.hidden) && sweep_touching(*pair, &target, &mover, gap, hit);
}

// A box in the target's space around all that a piece of the mover passes through.
static Bounds swept_bounds(const SweptPair *pair) {
    const Sweep *target = pair->target.sweep, *mover = pair->mover.sweep;
    Pose2 frame = pose2_from_pose(sweep_pose(target, 0));
    Vec2 travel = vec2_sub(travel_of(mover), travel_of(target));
    Piece piece;
    piece_at(&piece, &pair->mover, 0);
    float own = turning_speed(&piece, mover);
    float margin = COLLISION_SLOP + own + turning_speed(&piece, target) +
                   turn_rate(target) * (vec2_length(travel) + own + piece.radius);
    for (int32_t i = 0; i < piece.count; i++)
        piece.points[i] = pose2_unapply(frame, piece.points[i]);
    return piece_bounds(&piece, pose2_unrotate(frame, vec2_scale(travel, pair->max_fraction)), margin);
}

bool planar_time_of_impact(const Shape *target, const Sweep *target_sweep, const Shape *mover, const Sweep *mover_sweep,
                           float max_fraction, float highest_step, CastHit *hit) {
    SweptPair pair = {
        {target, target_sweep, 0, false},
        {mover, mover_sweep, 0, false},
        clamp_float(0.5f * planar_extents(mover, VEC3_ZERO).inner, 0.1f * COLLISION_SLOP, 2 * COLLISION_MARGIN),
        max_fraction,
        highest_step};
    bool found = false;
    for (; pair.mover.index < planar_piece_count(mover); pair.mover.index++) {
        PieceWalk walk;
        piece_walk_begin(&walk, target, planar_piece_count(target) > 1 ? swept_bounds(&pair) : BOUNDS_EMPTY);
        while ((pair.target.index = piece_walk_next(&walk)) != TREE_NONE) {
            if (sweep_pieces(&pair, hit)) {
                pair.max_fraction = hit->fraction;
                found = true;
            }
        }
    }
    return found;
}
