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
    parts->unit_mass = moments_mass(&moments);
    *shape = (Shape){SHAPE_PARTS, .parts = parts};
    return SHAPE_OK;
}
