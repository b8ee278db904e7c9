// The cylinder moves at right angles to its axis, so against flat faces the cast has a closed form. It rests on a
// triangle's plane if the point where it would touch that is inside the triangle. Otherwise it rests on an edge: cut
// the edge to the wheel's width and look along the axle, and that is a circle coming down on a line.
#include "core/dynamics/vehicle/wheel_cast.h"

#include "core/collision/query/query.h"
#include "core/collision/shapes/mesh.h"
#include "core/dynamics/vehicle/tuning.h"

// The cast is in the shape's space, and the hit in the wheel's.
typedef struct {
    WheelCast cast;
    bool is_two_sided;
    WheelHit hit;
} Lowering;

Bounds wheel_cast_bounds(const WheelCast *cast) {
    Bounds own = {{-cast->half_width, cast->least_lift - cast->radius, -cast->radius},
                  {cast->half_width, cast->travel, cast->radius}};
    return bounds_map(own, cast->place.axes, cast->place.origin);
}

// Where the wheel would touch planes, which lie `depth` under the hub along their unit normals.
IN_REGISTERS QuadVector touch_planes(const WheelCast *cast, QuadVector normal, Quad depth, Quad *lift) {
    Quad upright = quad_sqrt(normal.y * normal.y + normal.z * normal.z);
    Quad reach = cast->radius / quad_max(upright, quad_splat(WALL_COSINE));
    *lift = (cast->radius * upright + cast->half_width * quad_abs(normal.x) - depth) /
            quad_max(normal.y, quad_splat(WALL_COSINE));
    return (QuadVector){quad_select(normal.x > 0, quad_splat(-cast->half_width), quad_splat(cast->half_width)),
                        *lift - reach * normal.y, -reach * normal.z};
}

IN_REGISTERS QuadMask is_over_triangles(const QuadVector corners[3], QuadVector point) {
    QuadMask left = {0}, right = {0};
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        QuadVector edge = quad_vector_sub(corners[(i + 1) % 3], corners[i]), to = quad_vector_sub(point, corners[i]);
        Quad side = edge.x * to.z - edge.z * to.x;
        left |= side > 0;
        right |= side < 0;
    }
    return ~(left & right);
}

// The lane that holds the wheel highest, or -1 if none beats the hit so far.
IN_REGISTERS int32_t highest_lane(const Lowering *lowering, QuadMask holds, Quad lift) {
    holds &= lift > lowering->hit.lift;
    return quad_bits(holds) != 0 ? quad_greatest_lane(quad_select(holds, lift, quad_splat(-FLT_MAX))) : -1;
}

static void lower_onto_edges(Lowering *lowering, QuadMask lanes, const QuadVector *from, const QuadVector *to,
                             const QuadVector *faces) {
    const WheelCast *cast = &lowering->cast;
    lanes &= (quad_min(from->x, to->x) <= cast->half_width) & (quad_max(from->x, to->x) >= -cast->half_width);
    QuadVector edge = quad_vector_sub(*to, *from);
    Quad zero = quad_splat(0), one = quad_splat(1), across = quad_select(edge.x != 0, edge.x, one);
    Quad left = (-cast->half_width - from->x) / across, right = (cast->half_width - from->x) / across;
    Quad first = quad_select(edge.x != 0, quad_max(quad_min(left, right), zero), zero);
    Quad last = quad_select(edge.x != 0, quad_min(quad_max(left, right), one), one);
    Quad length = quad_sqrt(edge.y * edge.y + edge.z * edge.z);
    QuadMask runs = (edge.z != 0) & (length > 0);
    Quad tangent_z = cast->radius * quad_select(edge.z > 0, edge.y, -edge.y) / quad_select(runs, length, one);
    Quad share = quad_min(quad_max((tangent_z - from->z) / quad_select(runs, edge.z, one), first), last);
    share = quad_select(runs, share, quad_select(edge.y > 0, last, first));
    Quad y = from->y + edge.y * share, sine = (from->z + edge.z * share) / cast->radius;
    Quad cosine = quad_sqrt(quad_max(1 - sine * sine, zero)), lift = y + cast->radius * cosine;
    int32_t lane = highest_lane(lowering, lanes & (cosine > WALL_COSINE) & (y <= cast->travel), lift);
    if (lane < 0)
        return;
    // Across the wheel the normal is the face's, so that a leaning wheel feels no kick from a seam.
    Vec3 face = quad_vector_lane(faces, lane);
    float upright = sqrtf(face.y * face.y + face.z * face.z);
    lowering->hit = (WheelHit){lift[lane], {face.x, cosine[lane] * upright, -sine[lane] * upright}, face};
}

static void lower_onto_quad(Lowering *lowering, const TriangleQuad *quad) {
    const WheelCast *cast = &lowering->cast;
    QuadVector normal = triangle_quad_normals(quad), hub = quad_vector_splat(cast->place.origin);
    if (lowering->is_two_sided)
        normal = quad_vector_negate_where(quad_vector_along(normal, cast->place.axes.y) < 0, normal);
    QuadVector faces = quad_vector_in_axes(&cast->place.axes, normal), seen[3];
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++)
        seen[i] = quad_vector_in_axes(&cast->place.axes, quad_vector_sub(quad->corners[i], hub));
    Quad lift;
    QuadVector point =
        touch_planes(cast, faces, quad_vector_dot(normal, quad_vector_sub(hub, quad->corners[0])), &lift);
    QuadMask is_ground = faces.y > WALL_COSINE, is_over = is_over_triangles(seen, point);
    int32_t lane = highest_lane(lowering, is_ground & is_over & (point.y <= cast->travel), lift);
    if (lane >= 0)
        lowering->hit = (WheelHit){lift[lane], quad_vector_lane(&faces, lane), quad_vector_lane(&faces, lane)};
    // No part of a triangle holds the wheel higher than its plane does.
    QuadMask may_hold = is_ground & ~is_over & (lift > lowering->hit.lift);
    for (int32_t i = 0; i < 3 && quad_bits(may_hold) != 0; i++)
        lower_onto_edges(lowering, may_hold, &seen[i], &seen[(i + 1) % 3], &faces);
}

static bool lower_onto_triangles(void *context, const ListedTriangle *triangles, int32_t count) {
    for (int32_t first = 0; first < count; first += 4) {
        TriangleQuad quad;
        triangle_quad_load(&quad, triangles + first, count - first);
        lower_onto_quad(context, &quad);
    }
    return true;
}

// A solid's triangles come one at a time, and wait here until there are four.
typedef struct {
    Lowering *lowering;
    int32_t count;
    ListedTriangle triangles[4];
} Waiting;

static bool add_triangle(void *context, const Vec3 corners[3], int32_t index) {
    Waiting *waiting = context;
    waiting->triangles[waiting->count++] = (ListedTriangle){{{corners[0], 0}, {corners[1], 0}, {corners[2], 0}}, index};
    if (waiting->count == COUNT_OF(waiting->triangles)) {
        lower_onto_triangles(waiting->lowering, waiting->triangles, waiting->count);
        waiting->count = 0;
    }
    return true;
}

static void lower_onto_solid(Lowering *lowering, const Shape *shape) {
    Waiting waiting = {.lowering = lowering};
    shape_visit_triangles(shape, wheel_cast_bounds(&lowering->cast), add_triangle, &waiting);
    lower_onto_triangles(lowering, waiting.triangles, waiting.count);
}

static void lower_onto_plane(Lowering *lowering) {
    const WheelCast *cast = &lowering->cast;
    Vec3 face = mat3_apply_transposed(cast->place.axes, vec3(0, 1, 0));
    Quad lift;
    QuadVector point = touch_planes(cast, quad_vector_splat(face), quad_splat(cast->place.origin.y), &lift);
    if (face.y > WALL_COSINE && point.y[0] <= cast->travel && lift[0] > lowering->hit.lift)
        lowering->hit = (WheelHit){lift[0], face, face};
}

// A round shape that is much smaller than the wheel is an edge to it, and one that is much larger is a face.
static void lower_onto_curve(Lowering *lowering, const Shape *shape) {
    const WheelCast *cast = &lowering->cast;
    const Mat3 *axes = &cast->place.axes;
    Shape wheel = {SHAPE_CYLINDER, .radius = cast->radius, .half_height = cast->half_width};
    float top = cast->travel + cast->radius, drop = top - cast->least_lift;
    Pose start = {vec3_add_scaled(cast->place.origin, axes->y, top),
                  quat_from_matrix((Mat3){vec3_negate(axes->y), axes->x, axes->z})};
    CastHit found;
    if (!shape_cast(shape, POSE_IDENTITY, &wheel, start, vec3_scale(axes->y, -drop), 1, CAST_FREE, &found))
        return;
    Vec3 normal = mat3_apply_transposed(*axes, found.normal);
    if (found.fraction > 0 && normal.y > WALL_COSINE &&
        matrix_pose_unapply(&cast->place, found.point).y <= cast->travel)
        lowering->hit = (WheelHit){
            top - found.fraction * drop, normal,
            vec3_normalize(vec3_add_scaled(vec3(0, cast->radius, 0), normal, shape_extents(shape, VEC3_ZERO).inner))};
}

bool wheel_cast(const WheelCast *cast, const Shape *shape, Pose pose, WheelHit *hit) {
    Lowering lowering = {*cast, shape->kind == SHAPE_MESH, {.lift = cast->least_lift}};
    Mat3 into_shape = quat_to_matrix(quat_conjugate(pose.rotation));
    lowering.cast.place = (MatrixPose){mat3_mul(into_shape, cast->place.axes),
                                       mat3_apply(into_shape, vec3_sub(cast->place.origin, pose.position))};
    if (shape->kind == SHAPE_PLANE)
        lower_onto_plane(&lowering);
    else if (shape_has_mesh(shape->kind))
        mesh_list_box(shape->mesh, wheel_cast_bounds(&lowering.cast), NULL, lower_onto_triangles, &lowering);
    else if (shape->kind == SHAPE_BOX || shape->kind == SHAPE_HULL || shape->kind == SHAPE_PARTS)
        lower_onto_solid(&lowering, shape);
    else
        lower_onto_curve(&lowering, shape);
    *hit = (WheelHit){lowering.hit.lift, mat3_apply(cast->place.axes, lowering.hit.normal),
                      mat3_apply(cast->place.axes, lowering.hit.face_normal)};
    return hit->lift > cast->least_lift;
}
