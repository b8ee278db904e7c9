// Closed forms for the gap to a sphere or a capsule: the closest points of their cores and of the other piece.
#include "core/collision/contact/closest.h"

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
