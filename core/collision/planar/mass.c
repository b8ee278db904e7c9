// What planar shapes measure: mass, bounds, extents and the area under water. Sums are in double precision, since an
// outline may lie far from its shape's origin.
#include "core/base/elementary.h"
#include "core/collision/planar/piece.h"
#include "core/collision/planar/planar.h"

// Integrals over an area, by Green's theorem, measured from some origin.
typedef struct {
    double area, x, y, xx, xy, yy;
} AreaMoments;

static void add_edge(AreaMoments *sum, Vec2 from, Vec2 to) {
    double x0 = from.x, y0 = from.y, x1 = to.x, y1 = to.y, cross = x0 * y1 - y0 * x1;
    sum->area += cross / 2;
    sum->x += cross * (x0 + x1) / 6;
    sum->y += cross * (y0 + y1) / 6;
    sum->xx += cross * (x0 * x0 + x0 * x1 + x1 * x1) / 12;
    sum->yy += cross * (y0 * y0 + y0 * y1 + y1 * y1) / 12;
    sum->xy += cross * (2 * x0 * y0 + x0 * y1 + x1 * y0 + 2 * x1 * y1) / 24;
}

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
        add_edge(&sum, vec2_sub(outline->points[i - 1], origin), vec2_sub(outline->points[i], origin));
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

// The water in a shape's space. Areas are measured from a point of its surface, so that the surface itself, which
// closes the wet part's outline, adds nothing.
typedef struct {
    Vec2 up, origin;
    AreaMoments wet;
} WetPart;

static void flood_edge(WetPart *flood, Vec2 from, Vec2 to) {
    from = vec2_sub(from, flood->origin);
    to = vec2_sub(to, flood->origin);
    float first = vec2_dot(flood->up, from), second = vec2_dot(flood->up, to);
    if (first > 0 && second > 0)
        return;
    Vec2 surface = first > 0 || second > 0 ? vec2_lerp(from, to, first / (first - second)) : from;
    add_edge(&flood->wet, first > 0 ? surface : from, second > 0 ? surface : to);
}

// A wet arc is its chord and the circular segment beyond that.
static void flood_arc(WetPart *flood, Vec2 center, float radius, double from_angle, double to_angle) {
    if (to_angle <= from_angle)
        return;
    SineCosine middle = exact_sincos((from_angle + to_angle) / 2), half = exact_sincos((to_angle - from_angle) / 2);
    Vec2 out = {(float)middle.cosine, (float)middle.sine};
    center = vec2_sub(center, flood->origin);
    Vec2 chord = vec2_add_scaled(center, out, radius * (float)half.cosine);
    Vec2 reach = vec2_scale(vec2_along(out), radius * (float)half.sine);
    add_edge(&flood->wet, vec2_sub(chord, reach), vec2_add(chord, reach));
    double area = (double)radius * radius * ((to_angle - from_angle) / 2 - half.sine * half.cosine);
    double width = radius * half.sine, moment = 2 * width * width * width / 3;
    flood->wet.area += area;
    flood->wet.x += area * center.x + moment * out.x;
    flood->wet.y += area * center.y + moment * out.y;
}

// Half a circle, from `start` radians on.
static void flood_round_end(WetPart *flood, Vec2 center, float radius, double start) {
    float height = vec2_dot(flood->up, vec2_sub(center, flood->origin));
    double down = exact_atan2(-flood->up.y, -flood->up.x), spread = exact_acos(clamp_float(height / radius, -1, 1));
    for (int32_t turn = -1; turn <= 1; turn++) {
        double low = down + turn * 2 * PI_DOUBLE - spread, high = low + 2 * spread;
        flood_arc(flood, center, radius, low > start ? low : start,
                  high < start + PI_DOUBLE ? high : start + PI_DOUBLE);
    }
}

static void flood_shape(WetPart *flood, const Shape *shape) {
    if (shape->kind == SHAPE_POLYGON) {
        const Outline *outline = shape->outline;
        for (int32_t i = 0; i < outline->count; i++)
            flood_edge(flood, outline->points[i], outline->points[outline_next(outline, i)]);
    } else if (shape->kind == SHAPE_RECT) {
        Piece piece;
        piece_of_shape(&piece, shape, 0, POSE2_IDENTITY);
        for (int32_t i = 0; i < piece.count; i++)
            flood_edge(flood, piece.points[i], piece.points[piece_next(&piece, i)]);
    } else {
        float radius = shape->radius, half = shape->kind == SHAPE_CIRCLE ? 0 : shape->half_height;
        flood_edge(flood, vec2(radius, -half), vec2(radius, half));
        flood_edge(flood, vec2(-radius, half), vec2(-radius, -half));
        flood_round_end(flood, vec2(0, half), radius, 0);
        flood_round_end(flood, vec2(0, -half), radius, -PI_DOUBLE);
    }
}

Submerged planar_submerged(const Shape *shape, Pose pose, HalfSpace water) {
    Submerged dry = {0, pose.position};
    if (shape_is_static_only(shape->kind))
        return dry;
    Pose2 flat = pose2_from_pose(pose);
    Vec2 up = pose2_unrotate(flat, vec2_from_vec3(water.normal));
    // A surface far above the shape is brought down to it, which changes nothing but the rounding.
    float level =
        min_float(water.offset - vec3_dot(water.normal, pose.position), planar_extents(shape, VEC3_ZERO).outer);
    WetPart flood = {.up = up, .origin = vec2_scale(up, level)};
    flood_shape(&flood, shape);
    if (flood.wet.area < 1e-12)
        return dry;
    Vec2 center = {(float)(flood.wet.x / flood.wet.area), (float)(flood.wet.y / flood.wet.area)};
    return (Submerged){(float)flood.wet.area, vec2_to_vec3(pose2_apply(flat, vec2_add(flood.origin, center)))};
}
