// Quick manifolds for the usual ways in which spheres and capsules meet each other and boxes. Anything delicate, such
// as cores that overlap or an edge that may be a join in the floor, is left to the general routine.
#include "core/collision/contact/clip.h"
#include "core/collision/contact/convex_contact.h"

// The segment inside a sphere or a capsule.
typedef struct {
    Vec3 from, along;
} Spine;

static Spine spine_of(const Shape *shape, Vec3 center, Quat rotation) {
    if (shape->kind == SHAPE_SPHERE)
        return (Spine){center, VEC3_ZERO};
    Vec3 half = vec3_scale(quat_to_matrix(rotation).y, shape->half_height);
    return (Spine){vec3_sub(center, half), vec3_scale(half, 2)};
}

static void set_single_point(Manifold *manifold, Vec3 normal, Vec3 on_core_b, float radius_b, float separation) {
    manifold->normal = normal;
    manifold->count = 1;
    manifold->points[0] =
        (ManifoldPoint){vec3_add_scaled(on_core_b, normal, -radius_b - 0.5f * separation), separation, ID_DEEPEST};
}

bool rounds_collide(const ShapePair *pair, Manifold *manifold) {
    const Shape *a = pair->a, *b = pair->b;
    Vec3 on_a = VEC3_ZERO, on_b = vec3_sub(pair->pose_b.position, pair->pose_a.position);
    float radii = a->radius + b->radius, reach = radii + pair->margin;
    bool is_parallel = false;
    if (b->kind == SHAPE_CAPSULE) {
        Spine first = spine_of(a, on_a, pair->pose_a.rotation), second = spine_of(b, on_b, pair->pose_b.rotation);
        segments_closest(first.from, first.along, second.from, second.along, &on_a, &on_b);
        is_parallel = sides_are_parallel(first.along, second.along);
    } else if (a->kind == SHAPE_CAPSULE) {
        Vec3 axis = quat_to_matrix(pair->pose_a.rotation).y;
        on_a = vec3_scale(axis, clamp_float(vec3_dot(on_b, axis), -a->half_height, a->half_height));
    }
    Vec3 between = vec3_sub(on_b, on_a);
    float squared = vec3_length_squared(between);
    float distance = sqrtf(squared);
    manifold_leave_empty(manifold, distance - radii);
    if (squared > reach * reach)
        return true;
    if (is_parallel || distance < 0.01f * radii)
        return false;
    set_single_point(manifold, vec3_scale(between, 1 / distance), vec3_add(on_b, pair->pose_a.position), b->radius,
                     distance - radii);
    return true;
}

// Narrows [low, high] to where the spine is within a slab.
static void clip_to_slab(float from, float along, float half, float *low, float *high) {
    if (along == 0)
        return;
    float first = (-half - from) / along, second = (half - from) / along;
    *low = max_float(*low, min_float(first, second));
    *high = min_float(*high, max_float(first, second));
}

// The ends of the stretch of a capsule that is over the face with this normal.
static void set_face_points(Manifold *manifold, Spine spine, Vec3 half_size, float radius, float margin, float tie) {
    Vec3 normal = manifold->normal, size = vec3_abs(normal);
    float low = 0, high = 1, offset = vec3_dot(size, half_size) + radius;
    clip_to_slab(spine.from.x, size.x == 0 ? spine.along.x : 0, half_size.x + tie, &low, &high);
    clip_to_slab(spine.from.y, size.y == 0 ? spine.along.y : 0, half_size.y + tie, &low, &high);
    clip_to_slab(spine.from.z, size.z == 0 ? spine.along.z : 0, half_size.z + tie, &low, &high);
    manifold->count = 0;
    for (uint32_t end = 0; end < 2; end++) {
        Vec3 point = vec3_add_scaled(spine.from, spine.along, end == 0 ? low : high);
        float separation = vec3_dot(point, normal) - offset;
        manifold->points[manifold->count] =
            (ManifoldPoint){vec3_add_scaled(point, normal, -radius - 0.5f * separation), separation, end};
        manifold->count += separation <= margin;
    }
}

// Whether a contact on an edge or a corner of the box may need a second point, or may be only skimming a face.
static bool is_delicate(Spine spine, Vec3 half_size, float radius, Vec3 normal, float graze) {
    Vec3 middle = vec3_abs(vec3_add_scaled(spine.from, spine.along, 0.5f)),
         half = vec3_scale(vec3_abs(spine.along), 0.5f);
    Vec3 clear = vec3_sub(vec3_sub(middle, half), half_size);
    if (vec3_greatest(clear) > radius - graze)
        return true;
    Vec3 edge = vec3(normal.x == 0, normal.y == 0, normal.z == 0), size = vec3_abs(normal);
    return vec3_length_squared(half) > 0 && (vec3_greatest(size) > 0.99f || sides_are_parallel(edge, half));
}

bool box_and_round_collide(const ShapePair *pair, Manifold *manifold) {
    Vec3 half_size = pair->a->half_size;
    float radius = pair->b->radius, reach = radius + pair->margin;
    MatrixPose box = matrix_pose_of(pair->pose_a);
    Spine spine = spine_of(pair->b, vec3_sub(pair->pose_b.position, box.origin), pair->pose_b.rotation);
    spine.from = mat3_apply_transposed(box.axes, spine.from);
    Vec3 on_core = spine.from;
    bool is_capsule = pair->b->kind == SHAPE_CAPSULE && pair->b->half_height > 0;
    if (is_capsule) {
        spine.along = mat3_apply_transposed(box.axes, spine.along);
        on_core = segment_nearest_box(spine.from, spine.along, half_size);
    }
    Vec3 between = vec3_sub(on_core, clamp_to_box(on_core, half_size));
    float squared = vec3_length_squared(between);
    float distance = sqrtf(squared);
    manifold_leave_empty(manifold, distance - radius);
    if (squared > reach * reach)
        return true;
    float graze = graze_depth(min_float(min_float(half_size.x, half_size.y), min_float(half_size.z, radius)));
    bool is_face = (between.x != 0) + (between.y != 0) + (between.z != 0) == 1;
    if (distance < 0.01f * radius ||
        (!is_face && is_delicate(spine, half_size, radius, vec3_scale(between, 1 / distance), graze)))
        return false;
    set_single_point(manifold, vec3(between.x / distance, between.y / distance, between.z / distance), on_core, radius,
                     distance - radius);
    if (is_face && is_capsule)
        set_face_points(manifold, spine, half_size, radius, pair->margin, 0.1f * graze);
    manifold_place(manifold, &box);
    return true;
}
