// What planar shapes measure: mass, bounds and extents.
#include "core/base/elementary.h"
#include "core/collision/planar/area_moments.h"
#include "core/collision/planar/piece.h"
#include "core/collision/planar/planar.h"

// A flat sheet, from its second moments about its centre.
static ShapeMass sheet(float density, double area, Vec2 center, double xx, double xy, double yy) {
    float about_x = (float)(density * yy), about_y = (float)(density * xx), product = (float)(-density * xy);
    return (ShapeMass){(float)(density * area),
                       vec2_to_vec3(center),
                       {{about_x, product, 0}, {product, about_y, 0}, {0, 0, about_x + about_y}}};
}

static ShapeMass polygon_mass(const Outline *outline, float density) {
    Vec2 origin = outline->points[0];
    AreaMoments sum = {0};
    for (int32_t i = 2; i < outline->count; i++)
        area_moments_add_edge(&sum, vec2_sub(outline->points[i - 1], origin), vec2_sub(outline->points[i], origin));
    if (sum.area <= 0)
        return (ShapeMass){.center = vec2_to_vec3(origin)};
    double x = sum.x / sum.area, y = sum.y / sum.area;
    return sheet(density, sum.area, vec2_add(origin, vec2((float)x, (float)y)), sum.xx - sum.x * x, sum.xy - sum.x * y,
                 sum.yy - sum.y * y);
}

static ShapeMass capsule_mass(double radius, double half_height, float density) {
    double disc = PI_DOUBLE * radius * radius, band = 4 * radius * half_height, own = disc * radius * radius / 4;
    double ends = own + disc * half_height * (half_height + 8 * radius / (3 * PI_DOUBLE));
    return sheet(density, disc + band, vec2(0, 0), own + band * radius * radius / 3, 0,
                 ends + band * half_height * half_height / 3);
}

ShapeMass planar_mass(const Shape *shape, float density) {
    switch (shape->kind) {
    case SHAPE_RECT: {
        double x = shape->half_size.x, y = shape->half_size.y, area = 4 * x * y;
        return sheet(density, area, vec2(0, 0), area * x * x / 3, 0, area * y * y / 3);
    }
    case SHAPE_CIRCLE: return capsule_mass(shape->radius, 0, density);
    case SHAPE_CAPSULE_2D: return capsule_mass(shape->radius, shape->half_height, density);
    case SHAPE_POLYGON: return polygon_mass(shape->outline, density);
    default: return (ShapeMass){0};
    }
}

Bounds planar_bounds(const Shape *shape, Pose pose) {
    Pose2 flat = pose2_from_pose(pose);
    if (shape->kind == SHAPE_RECT) {
        float cosine = fabsf(flat.x_axis.x), sine = fabsf(flat.x_axis.y);
        Vec3 half = shape->half_size;
        return bounds_around(vec2_to_vec3(flat.position),
                             vec3(cosine * half.x + sine * half.y, sine * half.x + cosine * half.y, 0));
    }
    if (!planar_has_outline(shape) || (shape->kind == SHAPE_CHAIN && flat.x_axis.y == 0))
        return planar_quick_bounds(shape, flat, 0);
    Bounds box = BOUNDS_EMPTY;
    for (int32_t i = 0; i < shape->outline->count; i++)
        box = bounds_include(box, vec2_to_vec3(pose2_apply(flat, shape->outline->points[i])));
    return box;
}

// For one in several pieces, area over perimeter stands in: it is half the thickness of a strip of any bend.
static float polygon_half_thickness(const Outline *outline) {
    ShapeMass mass = polygon_mass(outline, 1);
    float least = FLT_MAX, perimeter = 0;
    for (int32_t i = 0; i < outline->count; i++) {
        perimeter += vec2_distance(outline->points[i], outline->points[outline_next(outline, i)]);
        least =
            min_float(least, vec2_dot(outline->normals[i], vec2_sub(outline->points[i], vec2_from_vec3(mass.center))));
    }
    return outline->piece_count == 1 ? max_float(least, 0) : mass.mass / perimeter;
}

static float reach_of(const Vec2 *points, int32_t count, Vec3 center) {
    float reach = 0;
    for (int32_t i = 0; i < count; i++)
        reach = max_float(reach, vec2_distance(points[i], vec2_from_vec3(center)));
    return reach;
}

ShapeExtents planar_extents(const Shape *shape, Vec3 center) {
    if (planar_has_outline(shape))
        return (ShapeExtents){shape->kind == SHAPE_POLYGON ? polygon_half_thickness(shape->outline) : 0,
                              reach_of(shape->outline->points, shape->outline->count, center)};
    Piece piece;
    piece_of_shape(&piece, shape, 0, POSE2_IDENTITY);
    return (ShapeExtents){shape->kind == SHAPE_RECT ? min_float(shape->half_size.x, shape->half_size.y) : piece.radius,
                          reach_of(piece.points, piece.count, center) + piece.radius};
}
