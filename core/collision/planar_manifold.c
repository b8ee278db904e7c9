// Manifolds between planar shapes: the contacts of their pieces, gathered by normal. The work is done in A's space,
// where coordinates are small.
#include "core/collision/planar.h"
#include "core/collision/planar_contact.h"

// Contacts share a manifold if the sine between their normals is below this.
#define SAME_NORMAL 2e-3f
// A point between two others is kept only if it is deeper than the line between them by this much.
#define LEAST_DENT (0.1f * COLLISION_SLOP)

static float place_along(const Manifold *manifold, int32_t i) {
    return vec2_cross(vec2_from_vec3(manifold->normal),
                      vec2_from_vec3(vec3_sub(manifold->points[i].point, manifold->points[0].point)));
}

// Keeps the two outermost points and the one that dents the line between them most.
static void reduce(Manifold *manifold) {
    const ManifoldPoint *points = manifold->points;
    int32_t low = 0, high = 0, deepest = 0, dent = -1;
    for (int32_t i = 1; i < manifold->count; i++) {
        low = place_along(manifold, i) < place_along(manifold, low) ? i : low;
        high = place_along(manifold, i) > place_along(manifold, high) ? i : high;
        deepest = points[i].separation < points[deepest].separation ? i : deepest;
    }
    float start = place_along(manifold, low), width = place_along(manifold, high) - start, greatest = LEAST_DENT;
    if (width < LEAST_DENT) {
        *manifold = (Manifold){manifold->normal, 1, {points[deepest]}};
        return;
    }
    for (int32_t i = 0; i < manifold->count; i++) {
        float share = (place_along(manifold, i) - start) / width;
        float depth = (1 - share) * points[low].separation + share * points[high].separation - points[i].separation;
        if (depth > greatest) {
            greatest = depth;
            dent = i;
        }
    }
    *manifold = (Manifold){manifold->normal, dent < 0 ? 2 : 3, {points[low], points[high], points[max_int(dent, 0)]}};
}

static bool add_contact(ManifoldScratch *scratch, const PieceContact *contact, Pose2 frame, uint32_t pieces_id) {
    Vec2 normal = pose2_rotate(frame, contact->normal);
    Manifold *manifold = NULL;
    for (int32_t i = 0; i < scratch->manifolds.count && !manifold; i++) {
        Vec2 other = vec2_from_vec3(scratch->manifolds.items[i].normal);
        if (vec2_dot(normal, other) > 0 && fabsf(vec2_cross(normal, other)) < SAME_NORMAL)
            manifold = &scratch->manifolds.items[i];
    }
    bool is_shared = manifold;
    if (!is_shared) {
        if (!ARRAY_PUSH(&scratch->manifolds, (Manifold){.normal = vec2_to_vec3(normal)}))
            return false;
        manifold = &scratch->manifolds.items[scratch->manifolds.count - 1];
    }
    for (int32_t i = 0; i < contact->count; i++) {
        manifold->points[manifold->count++] =
            (ManifoldPoint){vec2_to_vec3(pose2_apply(frame, contact->points[i].point)), contact->points[i].separation,
                            pieces_id << PIECE_FEATURE_BITS | contact->points[i].id};
        if (is_shared)
            reduce(manifold);
    }
    return true;
}

// For a piece whose centre is buried in a piece of a polygon, among hidden faces: the shortest way out of the polygon.
static PieceContact way_out(const Shape *polygon, Pose2 pose, const Piece *piece, const Piece *buried) {
    Piece center;
    piece_of_disc(&center, piece_center(buried), 0);
    if (!piece->hidden || piece->is_one_sided || piece_widest_gap(piece, &center).gap > 0)
        return (PieceContact){0};
    const Outline *outline = polygon->outline;
    Vec2 inside = pose2_unapply(pose, center.points[0]), way = {0, 0};
    float least = FLT_MAX;
    for (int32_t i = 0; i < outline->count; i++) {
        Vec2 nearest = vec2_nearest_on_segment(inside, outline->points[i], outline->points[outline_next(outline, i)]);
        float distance = vec2_distance(nearest, inside);
        if (distance < least) {
            least = distance;
            way = distance > COLLISION_SLOP ? vec2_normalize(vec2_sub(nearest, inside)) : outline->normals[i];
        }
    }
    return (PieceContact){pose2_rotate(pose, way), 1, {{center.points[0], -least - buried->radius, 0}}};
}

static PieceContact collide(const ShapePair *pair, const Piece *a, const Piece *b, Pose2 b_in_a, Vec2 motion) {
    if (piece_ignores(a, b) || piece_ignores(b, a))
        return (PieceContact){0};
    PieceContact contact = pieces_collide(a, b, pair->margin, motion);
    if (!contact.count && a->hidden)
        contact = way_out(pair->a, POSE2_IDENTITY, a, b);
    if (!contact.count && b->hidden) {
        contact = way_out(pair->b, b_in_a, b, a);
        contact.normal = vec2_negate(contact.normal);
    }
    return contact;
}

bool planar_collide(const ShapePair *pair, PairCache *cache, ManifoldScratch *scratch) {
    (void)cache;
    if (shape_is_static_only(pair->a->kind) && shape_is_static_only(pair->b->kind))
        return true;
    Pose2 frame = pose2_from_pose(pair->pose_a), other_frame = pose2_from_pose(pair->pose_b);
    Pose2 b_in_a = pose2_relative(frame, other_frame), a_in_b = pose2_relative(other_frame, frame);
    Vec2 motion = pose2_unrotate(frame, vec2_from_vec3(pair->motion));
    bool a_is_split = planar_piece_count(pair->a) > 1, b_is_split = planar_piece_count(pair->b) > 1;
    PieceWalk walk_a, walk_b;
    piece_walk_begin(&walk_a, pair->a, a_is_split ? planar_quick_bounds(pair->b, b_in_a, pair->margin) : BOUNDS_EMPTY);
    for (int32_t i; (i = piece_walk_next(&walk_a)) != TREE_NONE;) {
        Piece a, b;
        if (b_is_split)
            piece_of_shape(&a, pair->a, i, a_in_b);
        piece_walk_begin(&walk_b, pair->b, b_is_split ? piece_bounds(&a, vec2(0, 0), pair->margin) : BOUNDS_EMPTY);
        piece_of_shape(&a, pair->a, i, POSE2_IDENTITY);
        for (int32_t k; (k = piece_walk_next(&walk_b)) != TREE_NONE;) {
            piece_of_shape(&b, pair->b, k, b_in_a);
            PieceContact contact = collide(pair, &a, &b, b_in_a, motion);
            uint32_t pieces_id = (uint32_t)i * (POLYGON_MAX_POINTS + 1) + (uint32_t)k;
            if (contact.count && !add_contact(scratch, &contact, frame, pieces_id))
                return false;
        }
    }
    return true;
}
