// Closed forms for the gap to a sphere or a capsule: the closest points of their cores and of the other piece. Those of a
// point serve between a triangle and a cylinder or cone too.
#include "core/collision/contact/gap.h"

enum { MAX_SIDE_STEPS = 16 };

typedef struct {
    Vec3 on_a, on_b;
} Closest;

// Half the slope of the squared distance to the box, going along the segment.
static float box_slope(Vec3 half_size, Vec3 from, Vec3 along, float t) {
    Vec3 point = vec3_add_scaled(from, along, t);
    return vec3_dot(vec3_sub(point, clamp_to_box(point, half_size)), along);
}

// The slope only rises, and is straight between the places where the segment crosses the planes of the box.
Vec3 segment_nearest_box(Vec3 from, Vec3 along, Vec3 half_size) {
    float low = 0, low_slope = box_slope(half_size, from, along, 0);
    float high = 1, high_slope = box_slope(half_size, from, along, 1), t = low_slope >= 0 ? 0 : 1;
    if (low_slope < 0 && high_slope > 0) {
        float starts[3] = {from.x, from.y, from.z}, steps[3] = {along.x, along.y, along.z};
        float halves[3] = {half_size.x, half_size.y, half_size.z};
        for (int32_t i = 0; i < 6; i++) {
            int32_t axis = i / 2;
            float crossing =
                steps[axis] != 0 ? ((i % 2 ? halves[axis] : -halves[axis]) - starts[axis]) / steps[axis] : 0;
            if (crossing <= low || crossing >= high)
                continue;
            float slope = box_slope(half_size, from, along, crossing);
            *(slope < 0 ? &low : &high) = crossing;
            *(slope < 0 ? &low_slope : &high_slope) = slope;
        }
        t = low + (high - low) * low_slope / (low_slope - high_slope);
    }
    return vec3_add_scaled(from, along, t);
}

static Closest closest_to_box(Vec3 half_size, Vec3 from, Vec3 along) {
    Vec3 point = segment_nearest_box(from, along, half_size);
    return (Closest){clamp_to_box(point, half_size), point};
}

static void keep_nearer(Closest *best, float *best_squared, Closest candidate) {
    float squared = vec3_length_squared(vec3_sub(candidate.on_b, candidate.on_a));
    if (squared < *best_squared) {
        *best = candidate;
        *best_squared = squared;
    }
}

static Closest closest_to_triangle(const Convex *triangle, Vec3 from, Vec3 along) {
    const Vec3 *corners = triangle->corners;
    float start = vec3_dot(vec3_sub(from, corners[0]), triangle->normal),
          end = start + vec3_dot(along, triangle->normal);
    float t = start * end < 0 ? start / (start - end) : fabsf(start) <= fabsf(end) ? 0 : 1;
    Vec3 lowest = vec3_add_scaled(from, along, t);
    Closest best = {vec3_add_scaled(lowest, triangle->normal, -(start + t * (end - start))), lowest};
    if (triangle_covers(corners, triangle->normal, lowest))
        return best;
    // Otherwise the segment only climbs as it passes over the triangle, so a side is nearest.
    float best_squared = FLT_MAX;
    for (int32_t i = 0, before = 2; i < 3; before = i++) {
        Vec3 outward = vec3_cross(vec3_sub(corners[i], corners[before]), triangle->normal);
        if (vec3_dot(outward, vec3_sub(from, corners[i])) + max_float(vec3_dot(outward, along), 0) < 0 &&
            (best_squared < FLT_MAX || i < 2))
            continue; // it is never beyond this side
        Closest side;
        segments_closest(corners[before], vec3_sub(corners[i], corners[before]), from, along, &side.on_a, &side.on_b);
        keep_nearer(&best, &best_squared, side);
    }
    return best;
}

// Worked in the half plane through the axis and the point.
static Closest closest_to_cylinder_or_cone(const Convex *a, Vec3 point) {
    float across = sqrtf(point.x * point.x + point.z * point.z), radius = a->radius, half = a->half_height;
    Vec3 flat = {across, point.y, 0}, nearest = clamp_to_box(flat, vec3(radius, half, 0));
    Vec3 rim = {radius, -half, 0}, side = {-radius, 2 * half, 0};
    float along = vec3_dot(vec3_sub(flat, rim), side) / vec3_dot(side, side);
    if (a->kind == CONVEX_CONE && along > 0 && vec3_cross(vec3_sub(flat, rim), side).z > 0)
        nearest = vec3_add_scaled(rim, side, min_float(along, 1));
    else if (a->kind == CONVEX_CONE && point.y > -half)
        nearest = along > 0 || across < radius ? flat : rim;
    float scale = across > 1e-12f ? nearest.x / across : 0;
    return (Closest){{point.x * scale, nearest.y, point.z * scale}, point};
}

bool round_gap(const Convex *a, const Convex *b, Gap *gap) {
    if (b->kind != CONVEX_POINT && b->kind != CONVEX_SEGMENT)
        return false;
    Vec3 along = vec3_scale(mat3_apply_transposed(a->place.axes, b->place.axes.y), 2 * b->half_height);
    Vec3 from = vec3_add_scaled(matrix_pose_unapply(&a->place, b->place.origin), along, -0.5f);
    Closest closest;
    if (a->kind == CONVEX_BOX)
        closest = closest_to_box(a->half_size, from, along);
    else if (a->kind == CONVEX_TRIANGLE)
        closest = closest_to_triangle(a, from, along);
    else if (a->kind == CONVEX_SEGMENT || a->kind == CONVEX_POINT)
        segments_closest(vec3(0, -a->half_height, 0), vec3(0, 2 * a->half_height, 0), from, along, &closest.on_a,
                         &closest.on_b);
    else if (b->kind == CONVEX_POINT && (a->kind == CONVEX_CYLINDER || a->kind == CONVEX_CONE))
        closest = closest_to_cylinder_or_cone(a, from);
    else
        return false;
    Vec3 between = vec3_sub(closest.on_b, closest.on_a);
    float distance = vec3_length(between), rounding = a->rounding + b->rounding;
    // Rounding error grows with the distance from A's origin, and must stay small beside `between`.
    if (distance <= 0.01f * rounding + 1e-5f * vec3_length(closest.on_a))
        return false;
    Vec3 normal = vec3_scale(between, 1 / distance);
    if (a->kind == CONVEX_TRIANGLE && fabsf(vec3_dot(normal, a->normal)) > 0.999999f)
        normal = vec3_dot(normal, a->normal) > 0 ? a->normal : vec3_negate(a->normal);
    *gap = (Gap){mat3_apply(a->place.axes, normal), distance - rounding,
                 matrix_pose_apply(&a->place, vec3_add_scaled(closest.on_a, normal, a->rounding))};
    return true;
}

// A cylinder's side is a capsule's, wherever the normal is square to the axis and the ends are not the nearer way out.
static bool side_gap(const Convex *triangle, const Convex *cylinder, float limit, Gap *gap) {
    Convex capsule = {CONVEX_SEGMENT, cylinder->radius, cylinder->radius, cylinder->place,
                      .half_height = cylinder->half_height};
    if (!round_gap(triangle, &capsule, gap))
        return false;
    Vec3 axis = cylinder->place.axes.y;
    float from_end = cylinder->half_height - fabsf(vec3_dot(vec3_sub(gap->point, cylinder->place.origin), axis));
    return gap->separation > limit ||
           (fabsf(vec3_dot(gap->normal, axis)) < 1e-4f && gap->separation > -graze_depth(cylinder->inner_radius) &&
            -gap->separation < from_end);
}

// Of a point's distance from a cylinder or cone, as the point goes along a line.
static float distance_slope(Closest closest, Vec3 along) {
    return vec3_dot(vec3_normalize(vec3_sub(closest.on_b, closest.on_a)), along);
}

// The distance is convex along a side, so false position (in its Illinois form) finds where its slope is zero.
static Closest closest_along_side(const Convex *b, Closest start, Closest end, float tolerance) {
    Vec3 along = vec3_sub(end.on_b, start.on_b);
    float places[2] = {0, 1}, slopes[2] = {distance_slope(start, along), distance_slope(end, along)};
    Closest closest = start;
    for (int32_t i = 0, last_end = 2; i < MAX_SIDE_STEPS && slopes[0] < 0 && slopes[1] > 0; i++) {
        float place = places[0] + (places[1] - places[0]) * slopes[0] / (slopes[0] - slopes[1]);
        closest = closest_to_cylinder_or_cone(b, vec3_add_scaled(start.on_b, along, place));
        float slope = distance_slope(closest, along);
        if (fabsf(slope) <= tolerance)
            break;
        int32_t moved = slope > 0 ? 1 : 0;
        if (moved == last_end)
            slopes[1 - moved] /= 2;
        last_end = moved;
        places[moved] = place;
        slopes[moved] = slope;
    }
    return closest;
}

// How far the foremost corner lies ahead of a point of the triangle, towards B. With none ahead, that point is nearest.
static float lead_of(const Closest corners[3], Closest closest, int32_t *foremost) {
    Vec3 normal = vec3_normalize(vec3_sub(closest.on_a, closest.on_b));
    float lead = 0;
    for (int32_t i = 0; i < 3; i++) {
        float ahead = vec3_dot(vec3_sub(corners[i].on_b, closest.on_b), normal);
        *foremost = ahead > lead ? i : *foremost;
        lead = max_float(ahead, lead);
    }
    return lead;
}

static bool is_triangle_and_curve(const Convex *a, const Convex *b) {
    return a->kind == CONVEX_TRIANGLE && (b->kind == CONVEX_CYLINDER || b->kind == CONVEX_CONE);
}

bool curved_border_gap(const Convex *a, const Convex *b, Vec3 shift, float limit, Gap *gap) {
    if (!is_triangle_and_curve(a, b))
        return false;
    Closest corners[3], nearest = {VEC3_ZERO, VEC3_ZERO};
    float least_squared = FLT_MAX, size = b->radius + b->half_height, tolerance = 3e-5f * size;
    for (int32_t i = 0; i < 3; i++) {
        Vec3 corner = vec3_sub(matrix_pose_apply(&a->place, a->corners[i]), shift);
        corners[i] = closest_to_cylinder_or_cone(b, matrix_pose_unapply(&b->place, corner));
        keep_nearer(&nearest, &least_squared, corners[i]);
    }
    int32_t foremost = 0;
    float lead = lead_of(corners, nearest, &foremost);
    if (lead > 0 && sqrtf(least_squared) - lead <= limit) {
        nearest = closest_along_side(b, nearest, corners[foremost], tolerance);
        lead = lead_of(corners, nearest, &foremost);
    }
    Vec3 between = vec3_sub(nearest.on_a, nearest.on_b);
    float distance = vec3_length(between);
    // Rounding error must stay small beside the distance.
    if (!(distance > 1e-3f * size))
        return false;
    *gap = (Gap){mat3_apply(b->place.axes, vec3_scale(between, 1 / distance)), distance - lead,
                 vec3_add(matrix_pose_apply(&b->place, nearest.on_b), shift)};
    return lead <= tolerance || gap->separation > limit;
}

bool curved_triangle_gap(const Convex *a, const Convex *b, float limit, Gap *gap) {
    return curved_border_gap(a, b, VEC3_ZERO, limit, gap) ||
           (is_triangle_and_curve(a, b) && b->kind == CONVEX_CYLINDER && side_gap(a, b, limit, gap));
}
