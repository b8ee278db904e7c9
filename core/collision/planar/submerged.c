// The part of a planar shape that is under water.
#include "core/base/elementary.h"
#include "core/collision/planar/area_moments.h"
#include "core/collision/planar/piece.h"
#include "core/collision/planar/planar.h"

// The water in a shape's space. Areas are measured from a point of its surface, so that the surface itself, which
// closes the wet part's outline, adds nothing.
typedef struct {
    Vec2 up, origin;
    AreaMoments wet;
} WetPart;

static void flood_edge(WetPart *flood, Vec2 from, Vec2 to) {
    from = vec2_sub(from, flood->origin);
    to = vec2_sub(to, flood->origin);
    float first = vec2_dot(flood->up, from), second = vec2_dot(flood->up, to);
    if (first > 0 && second > 0)
        return;
    Vec2 surface = first > 0 || second > 0 ? vec2_lerp(from, to, first / (first - second)) : from;
    area_moments_add_edge(&flood->wet, first > 0 ? surface : from, second > 0 ? surface : to);
}

// A wet arc is its chord and the circular segment beyond that.
static void flood_arc(WetPart *flood, Vec2 center, float radius, double from_angle, double to_angle) {
    if (to_angle <= from_angle)
        return;
    SineCosine middle = exact_sincos((from_angle + to_angle) / 2), half = exact_sincos((to_angle - from_angle) / 2);
    Vec2 out = {(float)middle.cosine, (float)middle.sine};
    center = vec2_sub(center, flood->origin);
    Vec2 chord = vec2_add_scaled(center, out, radius * (float)half.cosine);
    Vec2 reach = vec2_scale(vec2_along(out), radius * (float)half.sine);
    area_moments_add_edge(&flood->wet, vec2_sub(chord, reach), vec2_add(chord, reach));
    double area = (double)radius * radius * ((to_angle - from_angle) / 2 - half.sine * half.cosine);
    double width = radius * half.sine, moment = 2 * width * width * width / 3;
    flood->wet.area += area;
    flood->wet.x += area * center.x + moment * out.x;
    flood->wet.y += area * center.y + moment * out.y;
}

// Half a circle, from `start` radians on.
static void flood_round_end(WetPart *flood, Vec2 center, float radius, double start) {
    float height = vec2_dot(flood->up, vec2_sub(center, flood->origin));
    double down = exact_atan2(-flood->up.y, -flood->up.x), spread = exact_acos(clamp_float(height / radius, -1, 1));
    for (int32_t turn = -1; turn <= 1; turn++) {
        double low = down + turn * 2 * PI_DOUBLE - spread, high = low + 2 * spread;
        flood_arc(flood, center, radius, low > start ? low : start,
                  high < start + PI_DOUBLE ? high : start + PI_DOUBLE);
    }
}

static void flood_shape(WetPart *flood, const Shape *shape) {
    if (shape->kind == SHAPE_POLYGON) {
        const Outline *outline = shape->outline;
        for (int32_t i = 0; i < outline->count; i++)
            flood_edge(flood, outline->points[i], outline->points[outline_next(outline, i)]);
    } else if (shape->kind == SHAPE_RECT) {
        Piece piece;
        piece_of_shape(&piece, shape, 0, POSE2_IDENTITY);
        for (int32_t i = 0; i < piece.count; i++)
            flood_edge(flood, piece.points[i], piece.points[piece_next(&piece, i)]);
    } else {
        float radius = shape->radius, half = shape->kind == SHAPE_CIRCLE ? 0 : shape->half_height;
        flood_edge(flood, vec2(radius, -half), vec2(radius, half));
        flood_edge(flood, vec2(-radius, half), vec2(-radius, -half));
        flood_round_end(flood, vec2(0, half), radius, 0);
        flood_round_end(flood, vec2(0, -half), radius, -PI_DOUBLE);
    }
}

Submerged planar_submerged(const Shape *shape, Pose pose, HalfSpace water) {
    Submerged dry = {0, pose.position};
    if (shape_is_static_only(shape->kind))
        return dry;
    Pose2 flat = pose2_from_pose(pose);
    Vec2 up = pose2_unrotate(flat, vec2_from_vec3(water.normal));
    // A surface far above the shape is brought down to it, which changes nothing but the rounding.
    float level =
        min_float(water.offset - vec3_dot(water.normal, pose.position), planar_extents(shape, VEC3_ZERO).outer);
    WetPart flood = {.up = up, .origin = vec2_scale(up, level)};
    flood_shape(&flood, shape);
    if (flood.wet.area < 1e-12)
        return dry;
    Vec2 center = {(float)(flood.wet.x / flood.wet.area), (float)(flood.wet.y / flood.wet.area)};
    return (Submerged){(float)flood.wet.area, vec2_to_vec3(pose2_apply(flat, vec2_add(flood.origin, center)))};
}
