// Rays against planar shapes, face by face, in the shape's space.
#include "core/collision/planar/piece.h"
#include "core/collision/planar/planar.h"

// A point this near to a cut between two pieces is inside them, however it is rounded.
#define CUT_WIDTH (0.01f * COLLISION_SLOP)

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
        if (widest.gap < (piece_hides(&piece, widest.face) ? CUT_WIDTH : 0))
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
