// The cylinder moves at right angles to its axis, so against flat faces the cast has a closed form. It rests on a
// triangle's plane if the point where it would touch that is inside the triangle. Otherwise it rests on an edge: cut
// the edge to the wheel's width and look along the axle, and that is a circle coming down on a line.
#include "core/dynamics/vehicle/wheel_cast.h"

#include "core/collision/query/query.h"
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

// Where the wheel would touch a plane, which lies `depth` under the hub along its unit normal.
static Vec3 touch_plane(const WheelCast *cast, Vec3 normal, float depth, float *lift) {
    float upright = sqrtf(normal.y * normal.y + normal.z * normal.z), reach = cast->radius / upright;
    *lift = (cast->radius * upright + cast->half_width * fabsf(normal.x) - depth) / normal.y;
    return vec3(normal.x > 0 ? -cast->half_width : cast->half_width, *lift - reach * normal.y, -reach * normal.z);
}

static bool is_over_triangle(const Vec3 corners[3], Vec3 point) {
    int32_t left = 0, right = 0;
    for (int32_t i = 0, before = 2; i < 3; before = i++) {
        Vec3 edge = vec3_sub(corners[i], corners[before]), to = vec3_sub(point, corners[before]);
        float side = edge.x * to.z - edge.z * to.x;
        left += side > 0;
        right += side < 0;
    }
    return left == 0 || right == 0;
}

static void lower_onto_edge(Lowering *lowering, Vec3 from, Vec3 to, Vec3 face) {
    const WheelCast *cast = &lowering->cast;
    Vec3 edge = vec3_sub(to, from);
    float first = 0, last = 1;
    if (min_float(from.x, to.x) > cast->half_width || max_float(from.x, to.x) < -cast->half_width)
        return;
    if (edge.x != 0) {
        float left = (-cast->half_width - from.x) / edge.x, right = (cast->half_width - from.x) / edge.x;
        first = max_float(min_float(left, right), 0);
        last = min_float(max_float(left, right), 1);
    }
    float share = edge.y > 0 ? last : first, length = sqrtf(edge.y * edge.y + edge.z * edge.z);
    if (edge.z != 0 && length > 0) {
        float tangent_z = cast->radius * (edge.z > 0 ? edge.y : -edge.y) / length;
        share = clamp_float((tangent_z - from.z) / edge.z, first, last);
    }
    Vec3 point = vec3_add_scaled(from, edge, share);
    float sine = point.z / cast->radius, cosine = sqrtf(max_float(1 - sine * sine, 0));
    float lift = point.y + cast->radius * cosine;
    if (!(cosine > WALL_COSINE && point.y <= cast->travel && lift > lowering->hit.lift))
        return;
    // Across the wheel the normal is the face's, so that a leaning wheel feels no kick from a seam.
    float upright = sqrtf(face.y * face.y + face.z * face.z);
    lowering->hit = (WheelHit){lift, {face.x, cosine * upright, -sine * upright}, face};
}

static bool lower_onto_triangle(void *context, const Vec3 corners[3], int32_t index) {
    (void)index;
    Lowering *lowering = context;
    const WheelCast *cast = &lowering->cast;
    Vec3 normal = vec3_normalize(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    if (lowering->is_two_sided && vec3_dot(normal, cast->place.axes.y) < 0)
        normal = vec3_negate(normal);
    Vec3 face = mat3_apply_transposed(cast->place.axes, normal);
    if (!(face.y > WALL_COSINE))
        return true;
    float lift;
    Vec3 point = touch_plane(cast, face, vec3_dot(normal, vec3_sub(cast->place.origin, corners[0])), &lift);
    // No part of a triangle holds the wheel higher than its plane does.
    if (!(lift > lowering->hit.lift))
        return true;
    Vec3 seen[3];
    for (int32_t i = 0; i < 3; i++)
        seen[i] = matrix_pose_unapply(&cast->place, corners[i]);
    if (!is_over_triangle(seen, point))
        for (int32_t i = 0, before = 2; i < 3; before = i++)
            lower_onto_edge(lowering, seen[before], seen[i], face);
    else if (point.y <= cast->travel)
        lowering->hit = (WheelHit){lift, face, face};
    return true;
}

static void lower_onto_plane(Lowering *lowering) {
    const WheelCast *cast = &lowering->cast;
    Vec3 face = mat3_apply_transposed(cast->place.axes, vec3(0, 1, 0));
    float lift;
    if (face.y > WALL_COSINE && touch_plane(cast, face, cast->place.origin.y, &lift).y <= cast->travel &&
        lift > lowering->hit.lift)
        lowering->hit = (WheelHit){lift, face, face};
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
    else if (shape_has_mesh(shape->kind) || shape->kind == SHAPE_BOX || shape->kind == SHAPE_HULL ||
             shape->kind == SHAPE_PARTS)
        shape_visit_triangles(shape, wheel_cast_bounds(&lowering.cast), lower_onto_triangle, &lowering);
    else
        lower_onto_curve(&lowering, shape);
    *hit = (WheelHit){lowering.hit.lift, mat3_apply(cast->place.axes, lowering.hit.normal),
                      mat3_apply(cast->place.axes, lowering.hit.face_normal)};
    return hit->lift > cast->least_lift;
}
