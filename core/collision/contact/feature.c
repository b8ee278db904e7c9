// Picks the face, side or point with which each kind of convex piece meets another.
#include "core/collision/contact/feature.h"

static void add_point(Feature *feature, Vec3 point, int32_t id) {
    feature->ids[feature->count] = (uint8_t)id;
    feature->points[feature->count++] = point;
}

static void mark_face(Feature *feature, Vec3 normal) {
    feature->is_face = true;
    feature->normal = normal;
}

static void box_feature(Vec3 half, Vec3 direction, Feature *feature) {
    Vec3 size = vec3_abs(direction);
    int32_t axis = vec3_greatest_axis(size);
    bool is_negative = vec3_component(direction, axis) < 0;
    for (int32_t i = 0; i < 4; i++) {
        int32_t id = HULL_BOX_CORNERS[8 * axis + 4 * is_negative + i];
        add_point(feature, box_vertex(half, id), id);
    }
    mark_face(feature, vec3_scale(vec3(axis == 0, axis == 1, axis == 2), is_negative ? -1 : 1));
}

// Of the farthest vertex's edges the most level is touching, if any is; of its faces, the one that faces best.
static int32_t supporting_face(const Hull *hull, Vec3 direction) {
    int32_t top = hull_support(hull, direction), best = 0;
    float least_slope = FLT_MAX;
    for (int32_t i = 0; i < hull->edge_count; i++) {
        HullEdge edge = hull->edges[i];
        if (edge.from != top && edge.to != top)
            continue;
        Vec3 along = vec3_sub(hull->vertices[edge.to], hull->vertices[edge.from]);
        float slope = fabsf(vec3_dot(vec3_normalize(along), direction));
        best = slope < least_slope ? i : best;
        least_slope = min_float(slope, least_slope);
    }
    HullEdge edge = hull->edges[best];
    return vec3_dot(hull->planes[edge.face].normal, direction) >=
                   vec3_dot(hull->planes[edge.twin_face].normal, direction)
               ? edge.face
               : edge.twin_face;
}

static void hull_feature(const Hull *hull, Vec3 direction, Feature *feature) {
    int32_t face = 0;
    while (face < hull->face_count && vec3_dot(hull->planes[face].normal, direction) < 0.999999f)
        face++;
    if (face == hull->face_count)
        face = supporting_face(hull, direction);
    for (int32_t i = hull->face_starts[face]; i < hull->face_starts[face + 1]; i++)
        add_point(feature, hull->vertices[hull->corners[i]], hull->corners[i]);
    mark_face(feature, hull->planes[face].normal);
}

// An octagon fixed to the cap, so that a standing shape keeps its points. When the cap tilts, the corner nearest the
// lowest point of the rim moves there, and the rim rolls smoothly.
static void cap_feature(const Convex *convex, Vec3 direction, Vec3 outward, Feature *feature) {
    const float diagonal = 0.70710678f;
    const Vec3 spokes[8] = {{0, 0, 1},  {diagonal, 0, diagonal},   {1, 0, 0},  {diagonal, 0, -diagonal},
                            {0, 0, -1}, {-diagonal, 0, -diagonal}, {-1, 0, 0}, {-diagonal, 0, diagonal}};
    float side = direction.y < 0 ? -1.0f : 1.0f;
    bool must_follow = vec3_dot(outward, direction) > 1e-3f;
    feature->disc_center = vec3(0, side * convex->half_height, 0);
    feature->disc_radius = convex->radius;
    for (int32_t i = 0; i < 8; i++) {
        Vec3 spoke = spokes[side > 0 ? i : 7 - i];
        if (must_follow && vec3_dot(spoke, outward) > 0.92387f) { // within half a side
            spoke = outward;
            must_follow = false;
        }
        add_point(feature, vec3_add_scaled(feature->disc_center, spoke, convex->radius), side > 0 ? 2 + i : 10 + i);
    }
    mark_face(feature, vec3(0, side, 0));
}

static void cylinder_or_cone_feature(const Convex *convex, Vec3 direction, Feature *feature) {
    Vec3 outward = vec3_normalize(vec3(direction.x, 0, direction.z));
    if (vec3_length_squared(outward) == 0)
        outward.x = 1;
    bool is_cone = convex->kind == CONVEX_CONE;
    Vec3 bottom = vec3_add_scaled(vec3(0, -convex->half_height, 0), outward, convex->radius);
    Vec3 top = vec3_add_scaled(vec3(0, convex->half_height, 0), outward, is_cone ? 0 : convex->radius);
    Vec3 side_normal =
        is_cone ? vec3_normalize(vec3_add_scaled(vec3(0, convex->radius, 0), outward, 2 * convex->half_height))
                : outward;
    if ((is_cone ? -direction.y : fabsf(direction.y)) > vec3_dot(direction, side_normal)) {
        cap_feature(convex, direction, outward, feature);
        return;
    }
    add_point(feature, bottom, 0);
    add_point(feature, top, 1);
}

// Keeps the points that are corners of their outline seen along `direction`, in order (Jarvis's gift wrapping).
static void wrap_points(const Vec3 *points, const uint8_t *ids, int32_t count, Vec3 direction, Feature *feature) {
    Vec3 sideways = vec3_perpendicular(direction);
    sideways = vec3_add_scaled(sideways, vec3_cross(direction, sideways), 0.37f);
    int32_t first = 0;
    for (int32_t i = 1; i < count; i++)
        first = vec3_dot(vec3_sub(points[i], points[first]), sideways) > 0 ? i : first;
    int32_t current = first;
    do {
        add_point(feature, points[current], ids[current]);
        int32_t next = current;
        for (int32_t i = 0; i < count; i++) {
            Vec3 best = vec3_sub(points[next], points[current]), trial = vec3_sub(points[i], points[current]);
            float turn = vec3_dot(vec3_cross(best, trial), direction);
            float straight = 1e-4f * vec3_length(best) * vec3_length(trial);
            if (turn < -straight || (turn <= straight && vec3_length_squared(trial) > vec3_length_squared(best)))
                next = i;
        }
        current = next;
    } while (current != first && feature->count < count);
}

// The tops of the spheres that are nearly level with the highest.
static void spheres_feature(const Convex *convex, Vec3 direction, Feature *feature) {
    const SphereHull *hull = convex->spheres;
    HullSphere highest = hull->spheres[spheres_support(hull->spheres, hull->count, direction)];
    Vec3 top = vec3_add_scaled(highest.center, direction, highest.radius), points[HULL_MAX_VERTICES];
    uint8_t ids[HULL_MAX_VERTICES];
    int32_t count = 0;
    for (int32_t i = 0; i < hull->count; i++) {
        Vec3 point = vec3_add_scaled(hull->spheres[i].center, direction, hull->spheres[i].radius);
        if (vec3_dot(vec3_sub(top, point), direction) <= 0.05f * vec3_distance(top, point)) {
            ids[count] = (uint8_t)i;
            points[count++] = point;
        }
    }
    if (count < 2) {
        add_point(feature, top, count == 1 ? ids[0] : 0);
        return;
    }
    wrap_points(points, ids, count, direction, feature);
    Vec3 area = VEC3_ZERO, origin = feature->points[0];
    for (int32_t i = 2; i < feature->count; i++)
        area =
            vec3_add(area, vec3_cross(vec3_sub(feature->points[i - 1], origin), vec3_sub(feature->points[i], origin)));
    feature->normal = vec3_normalize(area);
    feature->is_face = vec3_dot(feature->normal, direction) > 0.9f;
    for (int32_t i = 0; i < count; i++)
        feature->is_face &= vec3_dot(vec3_sub(points[i], origin), feature->normal) < tie_depth(convex->inner_radius);
}

void convex_feature(const Convex *convex, Vec3 direction, Feature *feature) {
    Vec3 local = mat3_apply_transposed(convex->place.axes, direction);
    feature->count = 0;
    feature->is_face = false;
    feature->normal = feature->disc_center = VEC3_ZERO;
    feature->disc_radius = 0;
    switch (convex->kind) {
    case CONVEX_TRIANGLE: {
        bool is_front = vec3_dot(local, convex->normal) >= 0;
        for (int32_t i = 0; i < 3; i++)
            add_point(feature, convex->corners[is_front ? i : 2 - i], is_front ? i : 2 - i);
        mark_face(feature, is_front ? convex->normal : vec3_negate(convex->normal));
        break;
    }
    case CONVEX_BOX: box_feature(convex->half_size, local, feature); break;
    case CONVEX_HULL: hull_feature(convex->hull, local, feature); break;
    case CONVEX_CYLINDER:
    case CONVEX_CONE: cylinder_or_cone_feature(convex, local, feature); break;
    case CONVEX_SPHERES: spheres_feature(convex, local, feature); break;
    case CONVEX_SEGMENT:
        add_point(feature, vec3_add_scaled(vec3(0, -convex->half_height, 0), local, convex->rounding), 0);
        add_point(feature, vec3_add_scaled(vec3(0, convex->half_height, 0), local, convex->rounding), 1);
        break;
    case CONVEX_POINT: add_point(feature, vec3_scale(local, convex->rounding), 0); break;
    case CONVEX_PLANE: break;
    }
    for (int32_t i = 0; i < feature->count; i++)
        feature->points[i] = matrix_pose_apply(&convex->place, feature->points[i]);
    if (feature->is_face)
        feature->normal = mat3_apply(convex->place.axes, feature->normal);
    if (feature->disc_radius > 0)
        feature->disc_center = matrix_pose_apply(&convex->place, feature->disc_center);
}
