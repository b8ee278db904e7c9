// The gap between a triangle and a cylinder or cone, from the closed form for a point: the triangle's nearest corner is
// tried, and then one of its sides.
#include "core/collision/contact/closest.h"

enum { MAX_SIDE_STEPS = 16 };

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
