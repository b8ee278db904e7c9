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

typedef struct {
    Vec2 origin, displacement;
    float fraction; // the limit, and then the nearest hit's
    Vec2 normal;
    int32_t part; // TREE_NONE until there is a hit
} Ray2;

static void offer_hit(Ray2 *ray, float fraction, Vec2 normal, int32_t part) {
    if (fraction >= 0 && fraction <= ray->fraction) {
        ray->fraction = fraction;
        ray->normal = normal;
        ray->part = part;
    }
}

// The ends are tested by their sides of the ray, which two faces that share one cannot disagree about.
static void ray_at_face(Ray2 *ray, Vec2 from, Vec2 to, Vec2 normal, int32_t part) {
    float closing = -vec2_dot(normal, ray->displacement);
    if (closing > 0 && vec2_cross(ray->displacement, vec2_sub(from, ray->origin)) >= 0 &&
        vec2_cross(ray->displacement, vec2_sub(to, ray->origin)) <= 0)
        offer_hit(ray, vec2_dot(normal, vec2_sub(ray->origin, from)) / closing, normal, part);
}

static void ray_at_disc(Ray2 *ray, Vec2 center, float radius) {
    Vec2 direction = vec2_normalize(ray->displacement), offset = vec2_sub(center, ray->origin);
    float aside = vec2_cross(direction, offset), ahead = vec2_dot(direction, offset);
    if (ahead <= 0 || fabsf(aside) > radius)
        return;
    float inside = sqrtf(radius * radius - aside * aside);
    Vec2 normal = vec2_normalize(vec2_add_scaled(vec2_scale(vec2_outward(direction), aside), direction, -inside));
    offer_hit(ray, (ahead - inside) / vec2_length(ray->displacement), normal, 0);
}

static void ray_at_piece(Ray2 *ray, const Piece *piece, int32_t part) {
    for (int32_t face = 0; face < piece_face_count(piece); face++) {
        Vec2 normal = piece->normals[face], out = vec2_scale(normal, piece->radius);
        if (!piece_hides(piece, face))
            ray_at_face(ray, vec2_add(piece->points[face], out), vec2_add(piece->points[piece_next(piece, face)], out),
                        normal, part);
    }
    for (int32_t i = 0; i < piece->count && piece->radius > 0; i++)
        ray_at_disc(ray, piece->points[i], piece->radius);
}

// Only capsules and split polygons need asking: a ray from inside any other solid meets no face from its front.
static bool starts_inside(const Shape *shape, Vec2 origin) {
    if (shape->kind == SHAPE_CAPSULE_2D)
        return vec2_distance(origin, vec2(0, clamp_float(origin.y, -shape->half_height, shape->half_height))) <
               shape->radius;
    if (shape->kind != SHAPE_POLYGON || shape->outline->piece_count == 1)
        return false;
    Piece point, piece;
    PieceWalk walk;
    piece_of_disc(&point, origin, 0);
    piece_walk_begin(&walk, shape, piece_bounds(&point, vec2(0, 0), 0));
    for (int32_t i; (i = piece_walk_next(&walk)) != TREE_NONE;) {
        piece_of_shape(&piece, shape, i, POSE2_IDENTITY);
        FaceGap widest = piece_widest_gap(&piece, &point);
        if (widest.gap < (piece_hides(&piece, widest.face) ? CAST_TOLERANCE : 0))
            return true;
    }
    return false;
}

bool planar_ray_cast(const Shape *shape, Pose pose, Vec3 origin, Vec3 displacement, float max_fraction, CastHit *hit) {
    Pose2 frame = pose2_from_pose(pose);
    Ray2 ray = {.origin = pose2_unapply(frame, vec2_from_vec3(origin)),
                .displacement = pose2_unrotate(frame, vec2_from_vec3(displacement)),
                .fraction = max_fraction,
                .part = TREE_NONE};
    Piece piece;
    if (planar_piece_count(shape) == 1) {
        piece_of_shape(&piece, shape, 0, POSE2_IDENTITY);
        ray_at_piece(&ray, &piece, 0);
    } else {
        TreeCast cast;
        tree_cast_begin(&cast, &shape->outline->tree, vec2_to_vec3(ray.origin), vec2_to_vec3(ray.displacement),
                        VEC3_ZERO);
        for (int32_t i; (i = tree_cast_next(&cast, ray.fraction)) != TREE_NONE;) {
            piece_of_shape(&piece, shape, i, POSE2_IDENTITY);
            ray_at_piece(&ray, &piece, i);
        }
    }
    if (ray.part == TREE_NONE || starts_inside(shape, ray.origin))
        return false;
    *hit = (CastHit){ray.fraction, vec3_add_scaled(origin, displacement, ray.fraction),
                     vec2_to_vec3(pose2_rotate(frame, ray.normal)), ray.part};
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
