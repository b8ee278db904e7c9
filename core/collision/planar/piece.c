// Taking pieces from shapes, and which of their sides are solid.
#include "core/collision/planar/piece.h"

#include <assert.h>

// Normals whose angle has a sine below this are the same.
#define NORMAL_TOLERANCE 1e-3f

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

bool piece_shows_normal(const Piece *piece, Vec2 normal) {
    if (!piece->hidden)
        return true;
    for (int32_t face = 0; face < piece->count; face++)
        if (!piece_hides(piece, face) && vec2_dot(piece->normals[face], normal) > 0 &&
            fabsf(vec2_cross(piece->normals[face], normal)) < NORMAL_TOLERANCE)
            return true;
    int32_t corner = piece_farthest_point(piece, normal);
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
