// Rays against each kind of shape, in the shape's own space. A convex solid is the overlap of simple regions, so the
// ray's span inside it is narrowed by each in turn; it is hit where the span starts, if that is after the ray does.
#include "core/collision/contact/gap.h"
#include "core/collision/planar/planar.h"
#include "core/collision/query/cast.h"
#include "core/collision/shapes/mesh.h"
#include "core/collision/shapes/parts.h"

typedef struct {
    Vec3 origin, displacement;
} Ray;

typedef struct {
    float enter, leave;
    Vec3 normal; // at `enter`; of any length
} RaySpan;

static Vec3 ray_point(Ray ray, float fraction) {
    return vec3_add_scaled(ray.origin, ray.displacement, fraction);
}

static RaySpan whole_span(float max_fraction) {
    return (RaySpan){-FLT_MAX, max_fraction, VEC3_ZERO};
}

static bool span_hits(RaySpan span) {
    return span.enter >= 0 && span.enter <= span.leave;
}

// `height` is the origin's above a plane, and `rise` the displacement's.
static void narrow(RaySpan *span, float height, float rise, Vec3 normal) {
    if (rise > 0) {
        span->leave = min_float(span->leave, -height / rise);
    } else if (rise == 0) {
        span->leave = height > 0 ? -1 : span->leave;
    } else if (-height / rise > span->enter) {
        span->enter = -height / rise;
        span->normal = normal;
    }
}

static void narrow_to_slab(RaySpan *span, float origin, float along, float half, Vec3 axis) {
    narrow(span, origin - half, along, axis);
    narrow(span, -origin - half, -along, vec3_negate(axis));
}

// A ball about the origin. Measuring from the ray's nearest point keeps a distant ball exact.
IN_REGISTERS RaySpan ball_span(Ray ray, float radius, float max_fraction) {
    RaySpan span = whole_span(max_fraction);
    float length_squared = vec3_length_squared(ray.displacement);
    if (length_squared < 1e-30f) {
        span.leave = vec3_length_squared(ray.origin) > radius * radius ? -1 : span.leave;
        return span;
    }
    float middle = -vec3_dot(ray.origin, ray.displacement) / length_squared;
    Vec3 nearest = ray_point(ray, middle);
    float spread = radius * radius - vec3_length_squared(nearest);
    if (spread < 0)
        return whole_span(-1);
    spread = sqrtf(spread / length_squared);
    return (RaySpan){middle - spread, min_float(middle + spread, max_fraction),
                     vec3_add_scaled(nearest, ray.displacement, -spread)};
}

// An endless tube along Y.
IN_REGISTERS RaySpan tube_span(Ray ray, float radius, float max_fraction) {
    return ball_span((Ray){{ray.origin.x, 0, ray.origin.z}, {ray.displacement.x, 0, ray.displacement.z}}, radius,
                     max_fraction);
}

// All three slabs at once, and without branches: which face comes first is too hard to predict.
IN_REGISTERS RaySpan box_span(Quad origin, Quad along, Quad half, float max_fraction) {
    QuadMask is_level = along == 0;
    if (quad_bits(is_level & (quad_abs(origin) > half)))
        return whole_span(-1);
    Quad speed = quad_select(is_level, quad_splat(1), quad_abs(along)), ahead = quad_select(along > 0, -origin, origin);
    Quad enter = quad_select(is_level, quad_splat(-FLT_MAX), (ahead - half) / speed);
    Quad leave = quad_select(is_level, quad_splat(max_fraction), (ahead + half) / speed);
    int32_t axis = quad_greatest_lane(enter);
    static const Vec3 normals[4][2] = {{{1, 0, 0}, {-1, 0, 0}}, {{0, 1, 0}, {0, -1, 0}}, {{0, 0, 1}, {0, 0, -1}}};
    return (RaySpan){quad_greatest(enter), -quad_greatest(-leave), normals[axis][quad_bits(along > 0) >> axis & 1]};
}

// About the origin, and along a unit axis.
IN_REGISTERS RaySpan capsule_span(Ray ray, Vec3 axis, float radius, float half_height, float max_fraction) {
    float start = vec3_dot(ray.origin, axis), rise = vec3_dot(ray.displacement, axis);
    RaySpan tube =
        ball_span((Ray){vec3_add_scaled(ray.origin, axis, -start), vec3_add_scaled(ray.displacement, axis, -rise)},
                  radius, max_fraction);
    if (tube.leave < 0 || tube.enter > tube.leave)
        return tube;
    float y = start + rise * max_float(tube.enter, 0);
    if (fabsf(y) <= half_height)
        return tube;
    ray.origin = vec3_add_scaled(ray.origin, axis, y > 0 ? -half_height : half_height);
    return ball_span(ray, radius, max_fraction);
}

// Between tip and base, the cone is where x^2 + z^2 - (slope * depth below the tip)^2 is not positive.
static RaySpan cone_span(Ray ray, float radius, float half_height, float max_fraction) {
    RaySpan span = tube_span(ray, radius * 1.001f, max_fraction);
    narrow_to_slab(&span, ray.origin.y, ray.displacement.y, half_height, vec3(0, 1, 0));
    float from = max_float(span.enter, 0);
    if (from > span.leave)
        return span;
    Vec3 start = vec3_sub(ray_point(ray, from), vec3(0, half_height, 0)), along = ray.displacement;
    double slope = (double)radius / (2 * (double)half_height), weight = -slope * slope;
    double x = (double)start.x, y = (double)start.y, z = (double)start.z;
    double dx = (double)along.x, dy = (double)along.y, dz = (double)along.z;
    double a = dx * dx + dz * dz + weight * dy * dy, b = x * dx + z * dz + weight * y * dy,
           c = x * x + z * z + weight * y * y;
    if (c <= 0)
        return span;
    // Rounding must not lose a ray that is aimed right at the tip.
    double discriminant = b * b - a * c, divisor = sqrt(discriminant > 0 ? discriminant : 0) - b;
    if (discriminant < -1e-9 * b * b || divisor <= 0 || c > divisor * (double)(span.leave - from))
        return whole_span(-1);
    Vec3 point = vec3_add_scaled(start, along, (float)(c / divisor)),
         outward = vec3_normalize(vec3(point.x, 0, point.z));
    return (RaySpan){min_float(from + (float)(c / divisor), span.leave), span.leave,
                     vec3_add(outward, vec3(0, (float)slope, 0))};
}

// Four faces at a time; the last is repeated to fill up.
static RaySpan hull_span(Ray ray, const Hull *hull, float max_fraction) {
    Quad enter = quad_splat(-FLT_MAX), leave = quad_splat(max_fraction);
    QuadMask index = {0, 1, 2, 3}, faces = {0};
    for (int32_t i = 0, last = hull->face_count - 1; i <= last; i += 4, index += 4) {
        const HalfSpace *a = &hull->planes[i], *b = &hull->planes[min_int(i + 1, last)];
        const HalfSpace *c = &hull->planes[min_int(i + 2, last)], *d = &hull->planes[min_int(i + 3, last)];
        Vec3Quad normals = {{a->normal.x, b->normal.x, c->normal.x, d->normal.x},
                            {a->normal.y, b->normal.y, c->normal.y, d->normal.y},
                            {a->normal.z, b->normal.z, c->normal.z, d->normal.z}};
        Quad depth = (Quad){a->offset, b->offset, c->offset, d->offset} - quad_dot(&normals, ray.origin);
        Quad rise = quad_dot(&normals, ray.displacement),
             crossing = depth / quad_select(rise == 0, quad_splat(1), rise);
        QuadMask enters = (rise < 0) & (crossing > enter);
        enter = quad_select(enters, crossing, enter);
        faces = quad_choose(enters, index, faces);
        leave = quad_select((rise > 0) | ((rise == 0) & (depth < 0)), quad_min(crossing, leave), leave);
    }
    int32_t lane = quad_greatest_lane(enter);
    return (RaySpan){enter[lane], -quad_greatest(-leave),
                     hull->planes[min_int(faces[lane], hull->face_count - 1)].normal};
}

static RaySpan parts_span(Ray ray, const ConvexParts *parts, float max_fraction, int32_t *part) {
    RaySpan best = whole_span(max_fraction);
    for (int32_t i = 0; i < parts->count; i++) {
        Bounds box = parts->hulls[i]->bounds;
        float limit = span_hits(best) ? best.enter : max_fraction;
        RaySpan span = box_span(quad_of(vec3_sub(ray.origin, bounds_center(box))), quad_of(ray.displacement),
                                quad_of(vec3_scale(bounds_size(box), 0.501f)), limit);
        if (span.enter > span.leave || span.leave < 0)
            continue;
        span = hull_span(ray, parts->hulls[i], limit);
        if (span.enter < 0 && span.leave > 0)
            return span; // it starts inside
        if (span_hits(span)) {
            best = span;
            *part = i;
        }
    }
    return best;
}

static RaySpan sphere_hull_span(Ray ray, const Shape *shape, float max_fraction) {
    Convex solid = convex_of_shape(shape, MATRIX_POSE_IDENTITY);
    Convex point = {CONVEX_POINT, 0, FLT_MAX, {MAT3_IDENTITY, ray.origin}, .half_height = 0};
    CastHit hit = {.fraction = max_fraction};
    if (!convex_cast(&solid, point, ray.displacement, CAST_SLIDING, &hit) ||
        (hit.fraction == 0 && gap_between(&solid, &point, VEC3_ZERO, 0).separation < 0))
        return whole_span(-1);
    return (RaySpan){hit.fraction, max_fraction, hit.normal};
}

typedef struct {
    Ray ray;
    Vec3 across, up; // at right angles to the ray, and to each other
    bool is_one_sided;
    RaySpan span; // its `leave` comes down to the nearest hit so far
    int32_t triangle;
} MeshRay;

// Each side's test is worked out the same way by both triangles that share it, so no ray slips between them (Woop,
// Benthin and Wald, "Watertight Ray/Triangle Intersection").
static bool meet_triangle(void *context, const Vec3 corners[3], int32_t index) {
    MeshRay *cast = context;
    double x[3], y[3];
    for (int32_t i = 0; i < 3; i++) {
        Vec3 offset = vec3_sub(corners[i], cast->ray.origin);
        x[i] = (double)vec3_dot(offset, cast->across);
        y[i] = (double)vec3_dot(offset, cast->up);
    }
    double u = x[1] * y[2] - x[2] * y[1], v = x[2] * y[0] - x[0] * y[2], w = x[0] * y[1] - x[1] * y[0];
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0))
        return true;
    Vec3 normal = triangle_normal(corners);
    float rise = vec3_dot(normal, cast->ray.displacement);
    if (u + v + w == 0 || rise == 0 || (rise > 0 && cast->is_one_sided))
        return true;
    float fraction = vec3_dot(normal, vec3_sub(corners[0], cast->ray.origin)) / rise;
    if (fraction >= 0 && fraction <= cast->span.leave) {
        cast->span = (RaySpan){fraction, fraction, rise > 0 ? vec3_negate(normal) : normal};
        cast->triangle = index;
    }
    return true;
}

static RaySpan mesh_span(Ray ray, const Shape *shape, float max_fraction, int32_t *triangle) {
    Vec3 forward = vec3_normalize(ray.displacement), across = vec3_perpendicular(forward);
    MeshRay cast = {
        ray, across, vec3_cross(forward, across), shape->kind == SHAPE_HEIGHTFIELD, whole_span(max_fraction), 0};
    mesh_visit_path(shape->mesh, (Bounds){ray.origin, ray.origin}, ray.displacement, &cast.span.leave, meet_triangle,
                    &cast);
    *triangle = cast.triangle;
    return cast.span;
}

static RaySpan uncommon_span(const Shape *shape, Ray ray, float max_fraction, int32_t *part) {
    RaySpan span = whole_span(max_fraction);
    switch (shape->kind) {
    case SHAPE_CYLINDER:
        span = tube_span(ray, shape->radius, max_fraction);
        narrow_to_slab(&span, ray.origin.y, ray.displacement.y, shape->half_height, vec3(0, 1, 0));
        return span;
    case SHAPE_CONE: return cone_span(ray, shape->radius, shape->half_height, max_fraction);
    case SHAPE_HULL: return hull_span(ray, shape->hull, max_fraction);
    case SHAPE_SPHERE_HULL: return sphere_hull_span(ray, shape, max_fraction);
    case SHAPE_PARTS: return parts_span(ray, shape->parts, max_fraction, part);
    case SHAPE_PLANE: narrow(&span, ray.origin.y, ray.displacement.y, vec3(0, 1, 0)); return span;
    default: return mesh_span(ray, shape, max_fraction, part);
    }
}

// `normal` is of unit length, and in the world's axes.
IN_REGISTERS bool report_hit(float enter, const Ray *ray, Vec3 normal, int32_t part, CastHit *hit) {
    *hit = (CastHit){fabsf(enter), ray_point(*ray, enter), normal, part};
    return true;
}

// Kept out of line, so that the commonest shapes do not pay for its stack.
__attribute__((noinline)) static bool cast_at_uncommon(const Shape *shape, const Pose *pose, const Ray *ray,
                                                       float max_fraction, CastHit *hit) {
    if (shape_is_planar(shape->kind))
        return planar_ray_cast(shape, *pose, ray->origin, ray->displacement, max_fraction, hit);
    Ray local = {pose_unapply(*pose, ray->origin), quat_unrotate(pose->rotation, ray->displacement)};
    int32_t part = 0;
    RaySpan span = uncommon_span(shape, local, max_fraction, &part);
    return span_hits(span) &&
           report_hit(span.enter, ray, quat_rotate(pose->rotation, vec3_normalize(span.normal)), part, hit);
}

IN_REGISTERS Quad quad_cross(Quad a, Quad b) {
    Quad turned = a * __builtin_shufflevector(b, b, 1, 2, 0, 3) - __builtin_shufflevector(a, a, 1, 2, 0, 3) * b;
    return __builtin_shufflevector(turned, turned, 1, 2, 0, 3);
}

// As quat_unrotate.
IN_REGISTERS Quad quad_unrotate(const Quat *rotation, Quad v) {
    Quad axis = quad_load(rotation), doubled = quad_cross(v, axis) * 2;
    return v + doubled * rotation->w + quad_cross(doubled, axis);
}

bool shape_ray_cast(const Shape *shape, const Pose *pose, Vec3 origin, Vec3 displacement, float max_fraction,
                    CastHit *hit) {
    Ray ray = {origin, displacement}, local = {vec3_sub(origin, pose->position), displacement};
    RaySpan span;
    switch (shape->kind) {
    case SHAPE_BOX:
        span = box_span(quad_unrotate(&pose->rotation, quad_of(local.origin)),
                        quad_unrotate(&pose->rotation, quad_of(displacement)), quad_of(shape->half_size), max_fraction);
        return span_hits(span) && report_hit(span.enter, &ray, quat_rotate(pose->rotation, span.normal), 0, hit);
    case SHAPE_SPHERE: span = ball_span(local, shape->radius, max_fraction); break;
    case SHAPE_CAPSULE:
        span = capsule_span(local, quat_to_matrix(pose->rotation).y, shape->radius, shape->half_height, max_fraction);
        break;
    default: return cast_at_uncommon(shape, pose, &(Ray){origin, displacement}, max_fraction, hit);
    }
    return span_hits(span) && report_hit(span.enter, &ray, vec3_normalize(span.normal), 0, hit);
}
