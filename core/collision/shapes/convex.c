// What each kind of convex piece answers for itself: its farthest points, bounds and flat faces.
#include "core/collision/shapes/convex.h"

#include <assert.h>

Convex convex_of_hull(const Hull *hull, MatrixPose place) {
    return (Convex){CONVEX_HULL, 0, hull->inner_radius, place, .hull = hull};
}

Convex convex_of_shape(const Shape *shape, MatrixPose place) {
    switch (shape->kind) {
    case SHAPE_BOX: {
        Vec3 half = shape->half_size;
        return (Convex){CONVEX_BOX, 0, vec3_least(half), place, .half_size = half};
    }
    case SHAPE_SPHERE: return (Convex){CONVEX_POINT, shape->radius, shape->radius, place, .half_height = 0};
    case SHAPE_CAPSULE:
        return (Convex){shape->half_height > 0 ? CONVEX_SEGMENT : CONVEX_POINT, shape->radius, shape->radius, place,
                        .half_height = shape->half_height};
    case SHAPE_CYLINDER:
    case SHAPE_CONE: {
        bool is_cone = shape->kind == SHAPE_CONE;
        float inner = min_float(shape->radius, shape->half_height) * (is_cone ? 0.5f : 1);
        return (Convex){is_cone ? CONVEX_CONE : CONVEX_CYLINDER, 0, inner, place, .radius = shape->radius,
                        .half_height = shape->half_height};
    }
    case SHAPE_HULL: return convex_of_hull(shape->hull, place);
    case SHAPE_SPHERE_HULL:
        return (Convex){CONVEX_SPHERES, shape->sphere_hull->least_radius, shape->sphere_hull->inner_radius, place,
                        .spheres = shape->sphere_hull};
    default: assert(shape->kind == SHAPE_PLANE); return (Convex){CONVEX_PLANE, 0, FLT_MAX, place, .hull = NULL};
    }
}

Convex convex_of_triangle(const Vec3 corners[3]) {
    Vec3 normal = triangle_normal(corners);
    return (Convex){CONVEX_TRIANGLE, 0, FLT_MAX, MATRIX_POSE_IDENTITY, .corners = {corners[0], corners[1], corners[2]},
                    .normal = normal};
}

static Vec3 rim_support(float radius, float y, Vec3 direction) {
    float across = sqrtf(direction.x * direction.x + direction.z * direction.z);
    float scale = across > 1e-12f ? radius / across : 0;
    return vec3(direction.x * scale, y, direction.z * scale);
}

static float towards(float direction, float length) {
    return direction < 0 ? -length : length;
}

Vec3 convex_local_support(const Convex *convex, Vec3 direction) {
    switch (convex->kind) {
    case CONVEX_TRIANGLE: {
        const Vec3 *corners = convex->corners;
        float second = vec3_dot(vec3_sub(corners[1], corners[0]), direction);
        float third = vec3_dot(vec3_sub(corners[2], corners[0]), direction);
        return corners[max_float(second, third) <= 0 ? 0 : second >= third ? 1 : 2];
    }
    case CONVEX_BOX:
        return vec3(towards(direction.x, convex->half_size.x), towards(direction.y, convex->half_size.y),
                    towards(direction.z, convex->half_size.z));
    case CONVEX_HULL: return convex->hull->vertices[hull_support(convex->hull, direction)];
    case CONVEX_CYLINDER: return rim_support(convex->radius, towards(direction.y, convex->half_height), direction);
    case CONVEX_CONE: {
        Vec3 rim = rim_support(convex->radius, -convex->half_height, direction);
        return vec3_dot(rim, direction) >= convex->half_height * direction.y ? rim : vec3(0, convex->half_height, 0);
    }
    case CONVEX_SPHERES: {
        const SphereHull *hull = convex->spheres;
        HullSphere top = hull->spheres[spheres_support(hull->spheres, hull->count, direction)];
        return vec3_add_scaled(top.center, direction, top.radius - convex->rounding);
    }
    case CONVEX_SEGMENT: return vec3(0, towards(direction.y, convex->half_height), 0);
    default: return VEC3_ZERO;
    }
}

Vec3 convex_center(const Convex *convex) {
    switch (convex->kind) {
    case CONVEX_TRIANGLE: return matrix_pose_apply(&convex->place, triangle_center(convex->corners));
    case CONVEX_HULL: return matrix_pose_apply(&convex->place, convex->hull->unit_mass.center);
    case CONVEX_CONE: return matrix_pose_apply(&convex->place, vec3(0, -0.5f * convex->half_height, 0));
    case CONVEX_SPHERES: return matrix_pose_apply(&convex->place, convex->spheres->unit_mass.center);
    default: return convex->place.origin;
    }
}

Bounds convex_bounds(const Convex *convex) {
    const MatrixPose *place = &convex->place;
    switch (convex->kind) {
    case CONVEX_BOX: return bounds_map(bounds_around(VEC3_ZERO, convex->half_size), place->axes, place->origin);
    case CONVEX_HULL: return hull_bounds(convex->hull, place);
    case CONVEX_POINT:
    case CONVEX_SEGMENT:
        return bounds_inflate(bounds_around(place->origin, vec3_scale(vec3_abs(place->axes.y), convex->half_height)),
                              convex->rounding);
    default:
        return (Bounds){{-convex_reach(convex, vec3(-1, 0, 0)), -convex_reach(convex, vec3(0, -1, 0)),
                         -convex_reach(convex, vec3(0, 0, -1))},
                        {convex_reach(convex, vec3(1, 0, 0)), convex_reach(convex, vec3(0, 1, 0)),
                         convex_reach(convex, vec3(0, 0, 1))}};
    }
}

int32_t convex_face_count(const Convex *convex) {
    switch (convex->kind) {
    case CONVEX_PLANE:
    case CONVEX_CONE: return 1;
    case CONVEX_TRIANGLE:
    case CONVEX_CYLINDER: return 2;
    case CONVEX_BOX: return 6;
    case CONVEX_HULL: return convex->hull->face_count;
    default: return 0;
    }
}

HalfSpace convex_local_face(const Convex *convex, int32_t face) {
    float sign = face % 2 ? -1.0f : 1.0f;
    switch (convex->kind) {
    case CONVEX_TRIANGLE: {
        Vec3 normal = vec3_scale(convex->normal, sign);
        return (HalfSpace){normal, vec3_dot(normal, convex->corners[0])};
    }
    case CONVEX_BOX:
        return (HalfSpace){{face / 2 == 0 ? sign : 0, face / 2 == 1 ? sign : 0, face / 2 == 2 ? sign : 0},
                           vec3_component(convex->half_size, face / 2)};
    case CONVEX_HULL: return convex->hull->planes[face];
    case CONVEX_CYLINDER: return (HalfSpace){{0, sign, 0}, convex->half_height};
    case CONVEX_CONE: return (HalfSpace){{0, -1, 0}, convex->half_height};
    default: return (HalfSpace){{0, 1, 0}, 0};
    }
}

HalfSpace convex_face(const Convex *convex, int32_t face) {
    HalfSpace local = convex_local_face(convex, face);
    Vec3 normal = mat3_apply(convex->place.axes, local.normal);
    return (HalfSpace){normal, local.offset + vec3_dot(normal, convex->place.origin)};
}
