#include "tests/unit/collision/planar_support.h"

Pose flat_pose(float x, float y, float angle) {
    return (Pose){{x, y, 0}, quat_from_axis_angle(vec3(0, 0, 1), angle)};
}

Pose flat_random_pose(TestRandom *random, float reach) {
    Vec3 numbers = test_random_vec3(random, 1);
    return flat_pose(reach * numbers.x, reach * numbers.y, PI_FLOAT * numbers.z);
}

Shape flat_rect(float width, float height) {
    return (Shape){SHAPE_RECT, .half_size = {width / 2, height / 2, 0}};
}

Shape flat_circle(float radius) {
    return (Shape){SHAPE_CIRCLE, .radius = radius};
}

Shape flat_polygon(const Vec2 *points, int32_t count) {
    Shape shape;
    ASSERT(outline_make_polygon(&shape, points, count).error == OUTLINE_OK);
    return shape;
}

Shape flat_random_solid(TestRandom *random, bool may_be_concave) {
    float width = test_random_float(random, 0.2f, 0.6f), height = test_random_float(random, 0.2f, 0.6f);
    int32_t kind = test_random_int(random, 0, may_be_concave ? 4 : 3), count = test_random_int(random, 4, 14);
    if (kind == 0)
        return flat_rect(2 * width, 2 * height);
    if (kind < 3)
        return (Shape){kind == 1 ? SHAPE_CIRCLE : SHAPE_CAPSULE_2D, .radius = width, .half_height = height};
    Vec2 points[14];
    for (int32_t i = 0; i < count; i++) {
        float angle = 2 * PI_FLOAT * ((float)i + test_random_float(random, 0, 0.8f)) / (float)count;
        float reach = kind == 3 ? 1 : test_random_float(random, 0.4f, 1.6f);
        points[i] = vec2(width * reach * cosf(angle), height * reach * sinf(angle));
    }
    return flat_polygon(points, count);
}

float flat_signed_distance(const Shape *shape, Pose pose, Vec2 point) {
    point = vec2_from_vec3(pose_unapply(pose, vec2_to_vec3(point)));
    if (shape->kind == SHAPE_RECT) {
        float x = fabsf(point.x) - shape->half_size.x, y = fabsf(point.y) - shape->half_size.y;
        return x > 0 && y > 0 ? hypotf(x, y) : fmaxf(x, y);
    }
    if (shape->kind != SHAPE_POLYGON)
        return hypotf(point.x, fmaxf(fabsf(point.y) - (shape->kind == SHAPE_CIRCLE ? 0 : shape->half_height), 0)) -
               shape->radius;
    float least = FLT_MAX;
    bool is_inside = false;
    for (int32_t i = 0; i < shape->outline->count; i++) {
        Vec2 from = shape->outline->points[i], to = shape->outline->points[outline_next(shape->outline, i)];
        least = fminf(least, vec2_distance(point, vec2_nearest_on_segment(point, from, to)));
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y))
            is_inside = !is_inside;
    }
    return is_inside ? -least : least;
}

// Corners are enough for straight-sided shapes that are apart, and discs along its axis for a round one.
static float gap_from_points(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b) {
    bool is_round = b->kind == SHAPE_CIRCLE || b->kind == SHAPE_CAPSULE_2D;
    int32_t count = b->kind == SHAPE_POLYGON ? b->outline->count : b->kind == SHAPE_RECT ? 4 : 1;
    float least = FLT_MAX;
    for (int32_t i = 0; i < count; i++) {
        Vec2 ends[2];
        for (int32_t k = 0; k < 2; k++) {
            int32_t corner = (i + k) % count;
            if (is_round)
                ends[k] = vec2(0, b->kind == SHAPE_CIRCLE ? 0 : k ? b->half_height : -b->half_height);
            else if (b->kind == SHAPE_RECT)
                ends[k] =
                    vec2(corner % 3 ? b->half_size.x : -b->half_size.x, corner / 2 ? b->half_size.y : -b->half_size.y);
            else
                ends[k] = b->outline->points[corner];
        }
        for (int32_t step = 0, steps = is_round ? 60 : 6; step <= steps; step++) {
            Vec3 point = pose_apply(pose_b, vec2_to_vec3(vec2_lerp(ends[0], ends[1], (float)step / (float)steps)));
            least = fminf(least, flat_signed_distance(a, pose_a, vec2_from_vec3(point)) - (is_round ? b->radius : 0));
        }
    }
    return least;
}

float flat_sampled_gap(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b) {
    return fminf(gap_from_points(a, pose_a, b, pose_b), gap_from_points(b, pose_b, a, pose_a));
}
