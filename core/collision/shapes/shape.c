// Shared data, and the measures of a shape: mass, bounds and extents.
#include "core/collision/planar/outline.h"
#include "core/collision/planar/planar.h"
#include "core/collision/shapes/convex.h"
#include "core/collision/shapes/mesh.h"
#include "core/collision/shapes/parts.h"

void *shape_data_allocate(size_t size) {
    ShapeData *data = memory_allocate(size);
    if (data)
        atomic_init(&data->references, 1);
    return data;
}

const ShapeData *shape_data(const Shape *shape) {
    bool is_shared = shape->kind == SHAPE_HULL || shape->kind == SHAPE_SPHERE_HULL || shape_is_composite(shape->kind);
    return is_shared ? shape->data : NULL;
}

void shape_retain(const Shape *shape) {
    if (shape_data(shape))
        atomic_fetch_add_explicit(&shape->data->references, 1, memory_order_relaxed);
}

void shape_release(const Shape *shape) {
    if (!shape_data(shape) || atomic_fetch_sub_explicit(&shape->data->references, 1, memory_order_acq_rel) > 1)
        return;
    if (shape->data->destroy)
        shape->data->destroy(shape->data);
    memory_free(shape->data);
}

bool shape_is_concave(const Shape *shape) {
    return shape->kind == SHAPE_PARTS ? shape->parts->count > 1
                                      : shape->kind == SHAPE_POLYGON && shape->outline->piece_count > 1;
}

// `across` and `along` are the inertia for each kilogram, about X or Z and about Y.
static ShapeMass upright_mass(float volume, float center_y, float across, float along) {
    return (ShapeMass){volume, {0, center_y, 0}, mat3_diagonal(vec3_scale(vec3(across, along, across), volume))};
}

static ShapeMass capsule_mass(float radius, float half) {
    float r2 = radius * radius, tube = 2 * PI_FLOAT * r2 * half, ball = 4 * PI_FLOAT / 3 * r2 * radius;
    float tube_share = tube / (tube + ball), ball_share = 1 - tube_share;
    float across =
        tube_share * (r2 / 4 + half * half / 3) + ball_share * (0.4f * r2 + half * half + 0.75f * half * radius);
    return upright_mass(tube + ball, 0, across, (tube_share * 0.5f + ball_share * 0.4f) * r2);
}

static ShapeMass unit_mass(const Shape *shape) {
    switch (shape->kind) {
    case SHAPE_BOX: {
        Vec3 half = shape->half_size, s = vec3_mul(half, half);
        float volume = 8 * half.x * half.y * half.z;
        return (ShapeMass){volume, VEC3_ZERO,
                           mat3_diagonal(vec3_scale(vec3(s.y + s.z, s.x + s.z, s.x + s.y), volume / 3))};
    }
    case SHAPE_SPHERE: return capsule_mass(shape->radius, 0);
    case SHAPE_CAPSULE: return capsule_mass(shape->radius, shape->half_height);
    case SHAPE_CYLINDER:
    case SHAPE_CONE: {
        float r2 = shape->radius * shape->radius, half = shape->half_height, tube = 2 * PI_FLOAT * r2 * half;
        return shape->kind == SHAPE_CYLINDER ? upright_mass(tube, 0, r2 / 4 + half * half / 3, r2 / 2)
                                             : upright_mass(tube / 3, -half / 2, 0.15f * (r2 + half * half), 0.3f * r2);
    }
    case SHAPE_HULL: return shape->hull->unit_mass;
    case SHAPE_SPHERE_HULL: return shape->sphere_hull->unit_mass;
    case SHAPE_PARTS: return shape->parts->weight.unit_mass;
    default: return (ShapeMass){0};
    }
}

ShapeMass shape_mass(const Shape *shape, float density) {
    if (shape_is_planar(shape->kind))
        return planar_mass(shape, density);
    ShapeMass unit = unit_mass(shape);
    return (ShapeMass){unit.mass * density, unit.center, mat3_scale(unit.inertia, density)};
}

// A level plane has bounds that end at its surface, so bodies above it do not pair with it.
static Bounds plane_bounds(Pose pose) {
    Vec3 up = quat_rotate(pose.rotation, vec3(0, 1, 0)), at = pose.position;
    Bounds bounds = bounds_inflate((Bounds){VEC3_ZERO, VEC3_ZERO}, SHAPE_PLANE_REACH);
    if (up.x == 0 && up.z == 0)
        *(up.y > 0 ? &bounds.max.y : &bounds.min.y) = at.y;
    return bounds;
}

Bounds shape_bounds(const Shape *shape, Pose pose) {
    if (shape_is_planar(shape->kind))
        return planar_bounds(shape, pose);
    switch (shape->kind) {
    case SHAPE_SPHERE: return bounds_inflate((Bounds){pose.position, pose.position}, shape->radius);
    case SHAPE_BOX: return bounds_at_pose(bounds_around(VEC3_ZERO, shape->half_size), pose);
    case SHAPE_CAPSULE: {
        Vec3 end = vec3_abs(vec3_scale(quat_to_matrix(pose.rotation).y, shape->half_height));
        return bounds_inflate(bounds_around(pose.position, end), shape->radius);
    }
    case SHAPE_HULL: {
        MatrixPose place = matrix_pose_of(pose);
        return hull_bounds(shape->hull, &place);
    }
    case SHAPE_MESH:
    case SHAPE_HEIGHTFIELD: return bounds_at_pose(shape->mesh->bounds, pose);
    case SHAPE_PLANE: return plane_bounds(pose);
    case SHAPE_PARTS: {
        Bounds bounds = BOUNDS_EMPTY;
        MatrixPose place = matrix_pose_of(pose);
        for (int32_t i = 0; i < shape->parts->count; i++)
            bounds = bounds_union(bounds, hull_bounds(shape->parts->hulls[i], &place));
        return bounds;
    }
    default: {
        Convex convex = convex_of_shape(shape, matrix_pose_of(pose));
        return convex_bounds(&convex);
    }
    }
}

static float farthest_corner(Bounds bounds, Vec3 center) {
    return vec3_length(vec3_max(vec3_sub(bounds.max, center), vec3_sub(center, bounds.min)));
}

static float farthest_vertex(const Hull *hull, Vec3 center) {
    float farthest = 0;
    for (int32_t i = 0; i < hull->vertex_count; i++)
        farthest = max_float(farthest, vec3_distance(hull->vertices[i], center));
    return farthest;
}

static float farthest_on_rim(float radius, float y, Vec3 center) {
    return vec3_length(vec3(radius + vec3_length(vec3(center.x, 0, center.z)), y - center.y, 0));
}

static float outer_radius(const Shape *shape, Vec3 center) {
    float farthest = 0;
    switch (shape->kind) {
    case SHAPE_BOX: return farthest_corner(bounds_around(VEC3_ZERO, shape->half_size), center);
    case SHAPE_SPHERE: return vec3_length(center) + shape->radius;
    case SHAPE_CAPSULE:
        return farthest_corner(bounds_around(VEC3_ZERO, vec3(0, shape->half_height, 0)), center) + shape->radius;
    case SHAPE_CYLINDER:
    case SHAPE_CONE:
        return max_float(farthest_on_rim(shape->radius, -shape->half_height, center),
                         farthest_on_rim(shape->kind == SHAPE_CONE ? 0 : shape->radius, shape->half_height, center));
    case SHAPE_HULL: return farthest_vertex(shape->hull, center);
    case SHAPE_SPHERE_HULL:
        for (int32_t i = 0; i < shape->sphere_hull->count; i++) {
            HullSphere sphere = shape->sphere_hull->spheres[i];
            farthest = max_float(farthest, vec3_distance(sphere.center, center) + sphere.radius);
        }
        return farthest;
    case SHAPE_PARTS:
        for (int32_t i = 0; i < shape->parts->count; i++)
            farthest = max_float(farthest, farthest_vertex(shape->parts->hulls[i], center));
        return farthest;
    case SHAPE_PLANE: return SHAPE_MAX_COORDINATE;
    default: return farthest_corner(shape->mesh->bounds, center);
    }
}

ShapeExtents shape_extents(const Shape *shape, Vec3 center) {
    if (shape_is_planar(shape->kind))
        return planar_extents(shape, center);
    float inner = shape->kind == SHAPE_PARTS        ? shape->parts->inner_radius
                  : shape->kind == SHAPE_PLANE      ? SHAPE_MAX_COORDINATE
                  : shape_is_composite(shape->kind) ? 0
                                                    : convex_of_shape(shape, MATRIX_POSE_IDENTITY).inner_radius;
    return (ShapeExtents){inner, outer_radius(shape, center)};
}
