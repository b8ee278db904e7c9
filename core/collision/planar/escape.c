// Along each direction, B jumps to where the pieces that overlap now have all parted, until no others overlap.
#include "core/collision/planar/escape.h"

// A way out that needs more jumps than this is taken to end there; the next step looks again.
enum { JUMP_LIMIT = 24 };

// How far `other` must go in a direction to be in front of one of a piece's faces.
static float distance_past_faces(const Piece *piece, const Piece *other, Vec2 direction) {
    float least = FLT_MAX;
    for (int32_t face = 0; face < piece_face_count(piece); face++) {
        float rate = vec2_dot(piece->normals[face], direction);
        if (rate > 1e-3f)
            least = min_float(least, (piece->radius + other->radius - piece_face_gap(piece, face, other)) / rate);
    }
    return least;
}

static float distance_to_part(const Piece *a, const Piece *b, Vec2 direction) {
    float beyond = 0;
    for (int32_t i = 0; i < a->count; i++)
        for (int32_t k = 0; k < b->count; k++)
            beyond =
                max_float(beyond, vec2_dot(direction, vec2_sub(a->points[i], b->points[k])) + a->radius + b->radius);
    return min_float(
        beyond, min_float(distance_past_faces(a, b, direction), distance_past_faces(b, a, vec2_negate(direction))));
}

static float next_jump(const Shape *a, const Shape *b, Pose2 b_in_a, Vec2 direction) {
    float jump = 0;
    PiecePairWalk walk;
    piece_pairs_begin(&walk, a, b, b_in_a, 0);
    while (piece_pairs_next(&walk))
        if (pieces_gap(&walk.a, &walk.b).gap < -0.1f * COLLISION_SLOP)
            jump = max_float(jump, distance_to_part(&walk.a, &walk.b, direction));
    return jump;
}

static void try_direction(const Shape *a, const Shape *b, Pose2 b_in_a, Vec2 direction, Escape *best) {
    float distance = 0, jump = 1;
    for (int32_t i = 0; i < JUMP_LIMIT && jump > 0 && distance < best->distance; i++) {
        jump =
            next_jump(a, b, (Pose2){vec2_add_scaled(b_in_a.position, direction, distance), b_in_a.x_axis}, direction);
        distance += jump;
    }
    if (distance < best->distance)
        *best = (Escape){direction, distance};
}

Escape planar_find_escape(const Shape *a, const Shape *b, Pose2 b_in_a, const Vec2 *hints, int32_t hint_count) {
    static const Vec2 quadrant[] = {
        {1, 0}, {0.9238795f, 0.3826834f}, {0.7071068f, 0.7071068f}, {0.3826834f, 0.9238795f}};
    Escape best = {{0, -1}, FLT_MAX};
    for (int32_t i = 0; i < hint_count; i++)
        try_direction(a, b, b_in_a, hints[i], &best);
    for (int32_t i = 0; i < COUNT_OF(quadrant); i++) {
        Vec2 direction = quadrant[i];
        for (int32_t turn = 0; turn < 4; turn++, direction = vec2_along(direction))
            try_direction(a, b, b_in_a, direction, &best);
    }
    return best;
}
