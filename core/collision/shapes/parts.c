// Joins convex hulls into one shape.
#include "core/collision/shapes/parts.h"

#include "core/collision/shapes/moments.h"

void parts_free_hulls(Hull *const *hulls, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        memory_free(hulls[i]);
}

static void destroy_parts(ShapeData *data) {
    ConvexParts *parts = (ConvexParts *)data;
    parts_free_hulls(parts->hulls, parts->count);
}

ShapeError parts_assemble(Shape *shape, Hull *const *hulls, int32_t count) {
    ConvexParts *parts = shape_data_allocate(sizeof *parts + (size_t)count * sizeof(Hull *));
    if (!parts) {
        parts_free_hulls(hulls, count);
        return SHAPE_NO_MEMORY;
    }
    parts->data.destroy = destroy_parts;
    parts->count = count;
    parts->bounds = BOUNDS_EMPTY;
    parts->inner_radius = FLT_MAX;
    Moments moments = {.origin = hulls[0]->unit_mass.center};
    for (int32_t i = 0; i < count; i++) {
        parts->hulls[i] = hulls[i];
        parts->bounds = bounds_union(parts->bounds, hulls[i]->bounds);
        parts->inner_radius = min_float(parts->inner_radius, hulls[i]->inner_radius);
        hull_visit_triangles(hulls[i], moments_visit, &moments);
    }
    // A sliver among the parts must not make the whole body count as thin, and so as always fast.
    parts->inner_radius = max_float(parts->inner_radius, 0.005f * vec3_length(bounds_size(parts->bounds)));
    ShapeMass mass = moments_mass(&moments);
    parts->hulls_together = (Submerged){mass.mass, mass.center};
    parts->weight = (PartsWeight){mass, parts->hulls_together};
    *shape = (Shape){SHAPE_PARTS, .parts = parts};
    return SHAPE_OK;
}

static bool is_within(Bounds bounds, Vec3 point) {
    return points_are_in_range(&point, 1) && bounds_overlap(bounds, (Bounds){point, point});
}

// Symmetric, positive definite by Sylvester's criterion, and no more than the mass would have at that distance.
static bool is_inertia_of(Mat3 inertia, float mass, float reach) {
    Precise x = precise(inertia.x), y = precise(inertia.y), z = precise(inertia.z);
    return x.y == y.x && x.z == z.x && y.z == z.y && x.x > 0 && x.x * y.y > x.y * x.y &&
           precise_dot(x, precise_cross(y, z)) > 0 &&
           x.x + y.y + z.z <= 2 * (double)mass * (double)reach * (double)reach;
}

bool parts_set_weight(ConvexParts *parts, PartsWeight weight) {
    Vec3 size = bounds_size(parts->bounds);
    ShapeMass mass = weight.unit_mass;
    if (!(mass.mass >= FLT_MIN && mass.mass <= weight.displaced.volume &&
          weight.displaced.volume <= PARTS_MAX_COUNT * size.x * size.y * size.z &&
          is_within(parts->bounds, mass.center) && is_within(parts->bounds, weight.displaced.center) &&
          is_inertia_of(mass.inertia, mass.mass, vec3_length(size))))
        return false;
    parts->weight = weight;
    parts->has_own_weight = true;
    return true;
}
