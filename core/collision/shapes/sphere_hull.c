// Builds hulls of spheres, and weighs them by a fine tessellation.
#include "core/collision/shapes/sphere_hull.h"

#include <string.h>

#include "core/base/elementary.h"
#include "core/collision/shapes/moments.h"
#include "core/collision/shapes/surface.h"

enum { WEIGHING_RINGS = 64, SAMPLE_DIRECTIONS = 1024 };

// Spreads directions evenly over the sphere, along a golden-angle spiral.
static Vec3 spiral_direction(int32_t index, int32_t count) {
    double y = 1 - (2.0 * index + 1) / count, across = sqrt(1 - y * y);
    SineCosine turn = exact_sincos(index * 2.399963229728653);
    return precise_round((Precise){across * turn.cosine, y, across * turn.sine});
}

// The nearest plane of the tessellation finds flat sides, which sampled directions would miss.
static bool find_inner_radius(void *context, const Vec3 corners[3], int32_t index) {
    (void)index;
    SphereHull *hull = context;
    Vec3 normal = triangle_normal(corners);
    if (vec3_length_squared(normal) > 0.5f) {
        HullSphere top = hull->spheres[spheres_support(hull->spheres, hull->count, normal)];
        float reach = vec3_dot(vec3_sub(top.center, hull->unit_mass.center), normal) + top.radius;
        hull->inner_radius = min_float(hull->inner_radius, max_float(reach, 1e-6f));
    }
    return true;
}

ShapeError sphere_hull_assemble(Shape *shape, const HullSphere *spheres, int32_t count) {
    SphereHull *hull = shape_data_allocate(sizeof *hull + (size_t)count * sizeof *spheres);
    if (!hull)
        return SHAPE_NO_MEMORY;
    memcpy(hull->spheres, spheres, (size_t)count * sizeof *spheres);
    hull->count = count;
    hull->least_radius = spheres[0].radius;
    for (int32_t i = 1; i < count; i++)
        hull->least_radius = min_float(hull->least_radius, spheres[i].radius);
    Shape made = {SHAPE_SPHERE_HULL, .sphere_hull = hull};
    Convex convex = convex_of_shape(&made, MATRIX_POSE_IDENTITY);
    Moments moments = {.origin = spheres[0].center};
    surface_visit_triangles(&convex, WEIGHING_RINGS, moments_visit, &moments);
    hull->unit_mass = moments_mass(&moments);
    if (!(hull->unit_mass.mass > 0)) {
        memory_free(hull);
        return SHAPE_COPLANAR;
    }
    hull->inner_radius = SHAPE_MAX_COORDINATE;
    surface_visit_triangles(&convex, WEIGHING_RINGS / 4, find_inner_radius, hull);
    *shape = made;
    return SHAPE_OK;
}

static void keep_once(HullSphere sphere, HullSphere *kept, int32_t *kept_count) {
    for (int32_t i = 0; i < *kept_count; i++)
        if (vec3_equal(kept[i].center, sphere.center) && kept[i].radius == sphere.radius)
            return;
    kept[(*kept_count)++] = sphere;
}

// Of too many spheres, keeps those that are outermost in evenly spread directions.
static int32_t choose_spheres(const HullSphere *spheres, int32_t count, HullSphere *kept) {
    int32_t kept_count = 0;
    for (int32_t i = 0; i < count && count <= HULL_MAX_VERTICES; i++)
        keep_once(spheres[i], kept, &kept_count);
    for (int32_t i = 0; i < SAMPLE_DIRECTIONS && count > HULL_MAX_VERTICES && kept_count < HULL_MAX_VERTICES; i++) {
        // Every fourth direction comes first, so the whole sphere is covered before the room runs out.
        int32_t index = i % HULL_MAX_VERTICES * (SAMPLE_DIRECTIONS / HULL_MAX_VERTICES) + i / HULL_MAX_VERTICES;
        Vec3 direction = spiral_direction(index, SAMPLE_DIRECTIONS);
        keep_once(spheres[spheres_support(spheres, count, direction)], kept, &kept_count);
    }
    return kept_count;
}

ShapeError shape_make_sphere_hull(Shape *shape, const Vec3 *centers, const float *radii, int32_t count) {
    bool is_round = false;
    for (int32_t i = 0; i < count; i++) {
        if (!(radii[i] >= 0 && radii[i] <= SHAPE_MAX_COORDINATE))
            return SHAPE_OUT_OF_RANGE;
        is_round |= radii[i] > 0;
    }
    if (!is_round)
        return shape_make_hull(shape, centers, count);
    if (!points_are_in_range(centers, count))
        return SHAPE_OUT_OF_RANGE;
    HullSphere *spheres = memory_allocate_items((size_t)count, sizeof *spheres);
    if (!spheres)
        return SHAPE_NO_MEMORY;
    for (int32_t i = 0; i < count; i++)
        spheres[i] = (HullSphere){centers[i], radii[i]};
    HullSphere kept[HULL_MAX_VERTICES];
    int32_t kept_count = choose_spheres(spheres, count, kept);
    memory_free(spheres);
    return sphere_hull_assemble(shape, kept, kept_count);
}
