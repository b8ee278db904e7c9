// The part of a shape under water. Its surface is cut at the water line and summed as tetrahedra from a point on that
// line, so the flat top of the cut adds nothing and need not be found.
#include "core/collision/planar/planar.h"
#include "core/collision/shapes/parts.h"
#include "core/collision/shapes/precise.h"
#include "core/collision/shapes/surface.h"

enum { RINGS = 8 };

typedef struct {
    Vec3 up;              // in the shape's space
    Vec3 apex;            // on the water
    double whole, volume; // six times over
    Precise first;        // about the apex, 24 times over
} Immersion;

static double six_volumes(Precise a, Precise b, Precise c) {
    return precise_dot(a, precise_cross(b, c));
}

static bool immerse_triangle(void *context, const Vec3 corners[3], int32_t index) {
    (void)index;
    Immersion *immersion = context;
    Precise points[3], wet[4];
    double heights[3];
    for (int32_t i = 0; i < 3; i++) {
        points[i] = precise_sub(precise(corners[i]), precise(immersion->apex));
        heights[i] = precise_dot(points[i], precise(immersion->up));
    }
    immersion->whole += six_volumes(points[0], points[1], points[2]);
    int32_t count = 0;
    for (int32_t i = 0, before = 2; i < 3; before = i++) {
        if ((heights[before] < 0) != (heights[i] < 0))
            wet[count++] = precise_add_scaled(points[before], precise_sub(points[i], points[before]),
                                              heights[before] / (heights[before] - heights[i]));
        if (heights[i] < 0)
            wet[count++] = points[i];
    }
    for (int32_t i = 2; i < count; i++) {
        double volume = six_volumes(wet[0], wet[i - 1], wet[i]);
        immersion->volume += volume;
        immersion->first =
            precise_add_scaled(immersion->first, precise_add(precise_add(wet[0], wet[i - 1]), wet[i]), volume);
    }
    return true;
}

// A spherical cap, `depth` deep.
static Submerged submerged_ball(float radius, Vec3 center, HalfSpace water) {
    float depth = clamp_float(radius - half_space_height(water, center), 0, 2 * radius);
    float below = 0.75f * (2 * radius - depth) * (2 * radius - depth) / (3 * radius - depth);
    return (Submerged){PI_FLOAT / 3 * depth * depth * (3 * radius - depth),
                       vec3_add_scaled(center, water.normal, -below)};
}

// In the shape's space.
static Submerged wholly_submerged(const Shape *shape) {
    if (shape->kind == SHAPE_PARTS)
        return shape->parts->weight.displaced;
    ShapeMass mass = shape_mass(shape, 1);
    return (Submerged){mass.mass, mass.center};
}

Submerged shape_submerged(const Shape *shape, Pose pose, HalfSpace water) {
    if (shape_is_planar(shape->kind))
        return planar_submerged(shape, pose, water);
    if (shape->kind == SHAPE_SPHERE)
        return submerged_ball(shape->radius, pose.position, water);
    Submerged whole = wholly_submerged(shape);
    Vec3 center = pose_apply(pose, whole.center);
    float height = half_space_height(water, center), reach = shape_extents(shape, whole.center).outer;
    if (whole.volume == 0 || fabsf(height) >= reach)
        return (Submerged){height < 0 ? whole.volume : 0, center};

    Immersion immersion = {.up = quat_unrotate(pose.rotation, water.normal)};
    immersion.apex = vec3_add_scaled(whole.center, immersion.up, -height);
    if (shape->kind == SHAPE_PARTS) {
        for (int32_t i = 0; i < shape->parts->count; i++)
            hull_visit_triangles(shape->parts->hulls[i], immerse_triangle, &immersion);
    } else {
        Convex convex = convex_of_shape(shape, MATRIX_POSE_IDENTITY);
        surface_visit_triangles(&convex, RINGS, immerse_triangle, &immersion);
    }
    if (!(immersion.volume > 1e-9 * immersion.whole && immersion.whole > 0))
        return (Submerged){0, center};
    // As a share of the tessellation, so that what it shaves off a round shape cancels out.
    Vec3 offset = precise_round(precise_scale(immersion.first, 0.25 / immersion.volume));
    float share = min_float((float)(immersion.volume / immersion.whole), 1);
    if (shape->kind == SHAPE_PARTS) // so that the lift comes to act at the solid's own centre as it goes under
        offset = vec3_add_scaled(offset, vec3_sub(whole.center, shape->parts->hulls_together.center), share);
    return (Submerged){whole.volume * share, pose_apply(pose, vec3_add(immersion.apex, offset))};
}
