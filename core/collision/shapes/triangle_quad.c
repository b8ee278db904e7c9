#include "core/collision/shapes/triangle_quad.h"

// Where the sine of a triangle's first angle, squared, is less, floats lose too much of its normal.
#define SLIVER_SINE_SQUARED 1e-3f

QuadVector triangle_quad_normals(const TriangleQuad *quad) {
    const QuadVector *corners = quad->corners;
    QuadVector first = quad_vector_sub(corners[1], corners[0]), second = quad_vector_sub(corners[2], corners[0]);
    QuadVector area = quad_vector_cross(first, second);
    Quad squared = quad_vector_dot(area, area), length = quad_sqrt(quad_max(squared, quad_splat(FLT_MIN)));
    QuadVector normals = {area.x / length, area.y / length, area.z / length};
    Quad least = SLIVER_SINE_SQUARED * quad_vector_dot(first, first) * quad_vector_dot(second, second);
    for (uint32_t bits = quad_bits(squared <= least + 1e-30f); bits != 0; bits &= bits - 1) {
        int32_t lane = __builtin_ctz(bits);
        QuadVector exact = quad_vector_splat(
            triangle_normal((Vec3[]){quad_vector_lane(&corners[0], lane), quad_vector_lane(&corners[1], lane),
                                     quad_vector_lane(&corners[2], lane)}));
        QuadMask is_it = (QuadMask){0, 1, 2, 3} == lane;
        normals = (QuadVector){quad_select(is_it, exact.x, normals.x), quad_select(is_it, exact.y, normals.y),
                               quad_select(is_it, exact.z, normals.z)};
    }
    return normals;
}

Quad convex_quad_reach(const Convex *convex, const QuadVector *directions) {
    if (convex->kind >= CONVEX_SEGMENT)
        return quad_abs(quad_vector_along(*directions, convex->place.axes.y)) * convex->half_height + convex->rounding;
    QuadVector local = quad_vector_in_axes(&convex->place.axes, *directions);
    Quad reach = quad_splat(-FLT_MAX);
    switch (convex->kind) {
    case CONVEX_BOX:
        return quad_vector_along((QuadVector){quad_abs(local.x), quad_abs(local.y), quad_abs(local.z)},
                                 convex->half_size);
    case CONVEX_HULL:
        for (int32_t i = 0; i < convex->hull->vertex_count; i++)
            reach = quad_max(quad_vector_along(local, convex->hull->vertices[i]), reach);
        return reach;
    case CONVEX_SPHERES:
        for (const HullSphere *sphere = convex->spheres->spheres;
             sphere < convex->spheres->spheres + convex->spheres->count; sphere++)
            reach = quad_max(quad_vector_along(local, sphere->center) + sphere->radius, reach);
        return reach;
    default: {
        Quad rim = quad_sqrt(local.x * local.x + local.z * local.z) * convex->radius;
        Quad top = local.y * convex->half_height;
        return convex->kind == CONVEX_CONE ? quad_max(rim - top, top) : rim + quad_abs(top);
    }
    }
}
