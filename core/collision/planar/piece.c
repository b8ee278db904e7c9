// Taking pieces from shapes, and measuring between two of them.
#include "core/collision/planar/piece.h"

#include <assert.h>

// Normals whose angle has a sine below this are the same.
#define NORMAL_TOLERANCE 1e-3f
// Nearest points closer than this, in metres, give no direction worth trusting.
#define LEAST_DIRECTION 1e-5f

static void start_piece(Piece *piece, int32_t count, float radius) {
    piece->count = count;
    piece->radius = radius;
    piece->hidden = 0;
    piece->is_one_sided = false;
}

void piece_of_disc(Piece *piece, Vec2 center, float radius) {
    start_piece(piece, 1, radius);
    piece->points[0] = center;
}

static void piece_of_segment(Piece *piece, Vec2 from, Vec2 to, Vec2 normal, float radius, Pose2 pose) {
    start_piece(piece, 2, radius);
    piece->points[0] = pose2_apply(pose, from);
    piece->points[1] = pose2_apply(pose, to);
    piece->normals[0] = pose2_rotate(pose, normal);
    piece->normals[1] = vec2_negate(piece->normals[0]);
}

static void piece_of_rect(Piece *piece, Vec3 half_size, Pose2 pose) {
    start_piece(piece, 4, 0);
    Vec2 x = pose.x_axis, y = vec2_along(x);
    Vec2 rising = vec2_add_scaled(vec2_scale(x, half_size.x), y, -half_size.y);
    Vec2 falling = vec2_add_scaled(vec2_scale(x, half_size.x), y, half_size.y);
    piece->points[0] = vec2_sub(pose.position, falling);
    piece->points[1] = vec2_add(pose.position, rising);
    piece->points[2] = vec2_add(pose.position, falling);
    piece->points[3] = vec2_sub(pose.position, rising);
    piece->normals[0] = vec2_negate(y);
    piece->normals[1] = x;
    piece->normals[2] = y;
    piece->normals[3] = vec2_negate(x);
}

// An open chain's ends are square.
static void piece_of_chain(Piece *piece, const Outline *outline, int32_t edge, Pose2 pose) {
    int32_t end = outline_next(outline, edge);
    Vec2 normal = outline->normals[edge], along = vec2_along(normal);
    piece_of_segment(piece, outline->points[edge], outline->points[end], normal, 0, pose);
    piece->hidden = 1 << 1;
    piece->is_one_sided = true;
    bool is_first = !outline->is_closed && edge == 0, is_last = !outline->is_closed && end == outline->count - 1;
    piece->arriving[0] =
        pose2_rotate(pose, is_first ? vec2_negate(along) : outline->normals[outline_previous(outline, edge)]);
    piece->leaving[0] = piece->arriving[1] = piece->normals[0];
    piece->leaving[1] = pose2_rotate(pose, is_last ? along : outline->normals[end]);
}

static void piece_of_polygon(Piece *piece, const Outline *outline, int32_t index, Pose2 pose) {
    const int32_t *corners = outline->corners.items + outline->starts.items[index];
    start_piece(piece, outline->starts.items[index + 1] - outline->starts.items[index], 0);
    for (int32_t i = 0; i < piece->count; i++) {
        int32_t from = corners[i], to = corners[piece_next(piece, i)];
        Vec2 normal = outline->normals[from];
        if (to != outline_next(outline, from)) {
            piece->hidden |= 1u << i;
            normal = vec2_outward(vec2_normalize(vec2_sub(outline->points[to], outline->points[from])));
        }
        piece->points[i] = pose2_apply(pose, outline->points[from]);
        piece->normals[i] = pose2_rotate(pose, normal);
    }
    piece->polygon_center = pose2_apply(pose, vec2_from_vec3(bounds_center(outline->bounds)));
    for (int32_t i = 0; i < piece->count && piece->hidden; i++) {
        piece->arriving[i] = pose2_rotate(pose, outline->normals[outline_previous(outline, corners[i])]);
        piece->leaving[i] = pose2_rotate(pose, outline->normals[corners[i]]);
    }
}

void piece_of_shape(Piece *piece, const Shape *shape, int32_t index, Pose2 pose) {
    if (shape->kind == SHAPE_RECT) {
        piece_of_rect(piece, shape->half_size, pose);
    } else if (shape->kind == SHAPE_POLYGON) {
        piece_of_polygon(piece, shape->outline, index, pose);
    } else if (shape->kind == SHAPE_CHAIN) {
        piece_of_chain(piece, shape->outline, index, pose);
    } else if (shape->kind == SHAPE_EDGE) {
        Vec2 from = {shape->edge.x1, shape->edge.y1}, to = {shape->edge.x2, shape->edge.y2};
        piece_of_segment(piece, from, to, vec2_outward(vec2_normalize(vec2_sub(to, from))), 0, pose);
    } else if (shape->kind == SHAPE_CAPSULE_2D && shape->half_height > 0) {
        piece_of_segment(piece, vec2(0, -shape->half_height), vec2(0, shape->half_height), vec2(1, 0), shape->radius,
                         pose);
    } else {
        piece_of_disc(piece, pose.position, shape->radius);
    }
}

Bounds piece_bounds(const Piece *piece, Vec2 displacement, float margin) {
    assert(piece->count > 0);
    Vec2 low = piece->points[0], high = low;
    for (int32_t i = 1; i < piece->count; i++) {
        low = vec2(min_float(low.x, piece->points[i].x), min_float(low.y, piece->points[i].y));
        high = vec2(max_float(high.x, piece->points[i].x), max_float(high.y, piece->points[i].y));
    }
    float reach = piece->radius + margin;
    return (Bounds){{low.x + min_float(displacement.x, 0) - reach, low.y + min_float(displacement.y, 0) - reach, 0},
                    {high.x + max_float(displacement.x, 0) + reach, high.y + max_float(displacement.y, 0) + reach, 0}};
}

Bounds planar_quick_bounds(const Shape *shape, Pose2 pose, float margin) {
    Piece piece;
    if (planar_piece_count(shape) > 1) {
        Bounds own = shape->outline->bounds;
        pose.position = pose2_apply(pose, vec2_from_vec3(bounds_center(own)));
        piece_of_rect(&piece, vec3_scale(bounds_size(own), 0.5f), pose);
    } else {
        piece_of_shape(&piece, shape, 0, pose);
    }
    return piece_bounds(&piece, vec2(0, 0), margin);
}

Vec2 piece_center(const Piece *piece) {
    Vec2 sum = piece->points[0];
    for (int32_t i = 1; i < piece->count; i++)
        sum = vec2_add(sum, piece->points[i]);
    return vec2_scale(sum, 1 / (float)piece->count);
}

static int32_t farthest_point(const Piece *piece, Vec2 direction) {
    int32_t best = 0;
    for (int32_t i = 1; i < piece->count; i++)
        if (vec2_dot(direction, vec2_sub(piece->points[i], piece->points[best])) > 0)
            best = i;
    return best;
}

bool piece_shows_normal(const Piece *piece, Vec2 normal) {
    if (!piece->hidden)
        return true;
    for (int32_t face = 0; face < piece->count; face++)
        if (!piece_hides(piece, face) && vec2_dot(piece->normals[face], normal) > 0 &&
            fabsf(vec2_cross(piece->normals[face], normal)) < NORMAL_TOLERANCE)
            return true;
    int32_t corner = farthest_point(piece, normal);
    Vec2 arriving = piece->arriving[corner], leaving = piece->leaving[corner];
    return vec2_cross(arriving, leaving) > 0 && vec2_cross(arriving, normal) > -NORMAL_TOLERANCE &&
           vec2_cross(normal, leaving) > -NORMAL_TOLERANCE && vec2_dot(vec2_add(arriving, leaving), normal) > 0;
}

static bool is_behind(const Piece *piece, Vec2 point) {
    return vec2_dot(piece->normals[0], vec2_sub(point, piece->points[0])) < 0;
}

bool piece_ignores(const Piece *piece, const Piece *other) {
    return piece->is_one_sided && is_behind(piece, piece_center(other)) &&
           (!other->hidden || other->is_one_sided || is_behind(piece, other->polygon_center));
}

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
    int32_t deepest = farthest_point(b, vec2_negate(normal));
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

void piece_walk_begin(PieceWalk *walk, const Shape *shape, Bounds box) {
    walk->only = 0;
    walk->uses_tree = planar_piece_count(shape) > 1;
    if (walk->uses_tree)
        tree_query_begin(&walk->query, &shape->outline->tree, box);
}

int32_t piece_walk_next(PieceWalk *walk) {
    if (walk->uses_tree)
        return tree_query_next(&walk->query);
    int32_t piece = walk->only;
    walk->only = TREE_NONE;
    return piece;
}

void piece_pairs_begin(PiecePairWalk *walk, const Shape *a, const Shape *b, Pose2 b_in_a, float margin) {
    walk->shape_a = a;
    walk->shape_b = b;
    walk->b_in_a = b_in_a;
    walk->a_in_b = pose2_relative(b_in_a, POSE2_IDENTITY);
    walk->margin = margin;
    walk->index_a = TREE_NONE;
    piece_walk_begin(&walk->walk_a, a,
                     planar_piece_count(a) > 1 ? planar_quick_bounds(b, b_in_a, margin) : BOUNDS_EMPTY);
}

bool piece_pairs_next(PiecePairWalk *walk) {
    while (walk->index_a == TREE_NONE || (walk->index_b = piece_walk_next(&walk->walk_b)) == TREE_NONE) {
        walk->index_a = piece_walk_next(&walk->walk_a);
        if (walk->index_a == TREE_NONE)
            return false;
        Bounds box = BOUNDS_EMPTY;
        if (planar_piece_count(walk->shape_b) > 1) {
            piece_of_shape(&walk->a, walk->shape_a, walk->index_a, walk->a_in_b);
            box = piece_bounds(&walk->a, vec2(0, 0), walk->margin);
        }
        piece_walk_begin(&walk->walk_b, walk->shape_b, box);
        piece_of_shape(&walk->a, walk->shape_a, walk->index_a, POSE2_IDENTITY);
    }
    piece_of_shape(&walk->b, walk->shape_b, walk->index_b, walk->b_in_a);
    return true;
}
