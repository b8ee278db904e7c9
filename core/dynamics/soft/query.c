// Finding a soft's particles, casting at it, and asking what it touches.
#include "core/collision/shapes/pieces.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/soft/nearest.h"
#include "core/dynamics/soft/soft.h"

int32_t soft_nearest_particle(const World *world, const Soft *soft, Vec3 point) {
    const Particle *particles = soft_particles(world, soft);
    int32_t nearest = 0;
    float least = FLT_MAX;
    for (int32_t i = 0; i < soft->particles.count; i++) {
        float squared = vec3_length_squared(vec3_sub(particles[i].position, point));
        if (squared < least) {
            least = squared;
            nearest = i;
        }
    }
    return nearest;
}

static void keep_nearer(QueryHit *best, Vec3 point, Vec3 normal, float fraction) {
    if (fraction < best->fraction)
        *best = (QueryHit){NO_ID, point, normal, fraction};
}

static Shape capsule_between(const World *world, Vec3 from, Vec3 to, float radius, Pose *pose) {
    Vec3 along = vec3_sub(to, from), up = vec3_normalize(along.y < 0 ? vec3_negate(along) : along);
    float length = vec3_length(along);
    *pose =
        (Pose){vec3_lerp(from, to, 0.5f), length > SOFT_LEAST_LINK ? quat_between(vec3(0, 1, 0), up) : QUAT_IDENTITY};
    return (Shape){
        .kind = world->planar ? SHAPE_CAPSULE_2D : SHAPE_CAPSULE, .radius = radius, .half_height = length / 2};
}

static void cast_at_link(const World *world, const Soft *soft, Vec3 from, Vec3 to, const Cast *cast, QueryHit *best) {
    Pose pose;
    Shape capsule = capsule_between(world, from, to, soft->radius, &pose);
    CastHit hit;
    if (cast->shape ? shape_cast(&capsule, pose, cast->shape, cast->start, cast->displacement, 1, CAST_FREE, &hit)
                    : shape_ray_cast(&capsule, &pose, cast->start.position, cast->displacement, 1, &hit))
        keep_nearer(best, hit.point, hit.normal, hit.fraction);
}

// A shape is stopped here by its leading point. Its other parts meet the links.
static void cast_at_face(const Vec3 corners[3], const Cast *cast, QueryHit *best) {
    Vec3 normal = vec3_normalize(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    normal = vec3_dot(normal, cast->displacement) > 0 ? vec3_negate(normal) : normal;
    Vec3 from = cast->start.position;
    if (cast->shape && !vec3_equal(normal, VEC3_ZERO)) {
        Convex mover = convex_of_shape(cast->shape, matrix_pose_of(cast->start));
        from = convex_support(&mover, vec3_negate(normal));
    }
    float fraction;
    if (segment_pierces(from, cast->displacement, corners, &fraction))
        keep_nearer(best, vec3_add_scaled(from, cast->displacement, fraction), normal, fraction);
}

static Bounds bounds_at_start(const Cast *cast) {
    return cast->shape ? shape_bounds(cast->shape, cast->start) : (Bounds){cast->start.position, cast->start.position};
}

void softs_begin_cast(const World *world, const Cast *cast, TreeCast *walk) {
    Bounds box = bounds_at_start(cast);
    tree_cast_begin(walk, &world->soft_tree, bounds_center(box), cast->displacement,
                    vec3_scale(bounds_size(box), 0.5f));
}

bool soft_cast(const World *world, const Soft *soft, const Cast *cast, QueryHit *hit) {
    Bounds box = bounds_at_start(cast);
    box = bounds_union(box, (Bounds){vec3_add(box.min, cast->displacement), vec3_add(box.max, cast->displacement)});
    box = bounds_inflate(box, soft->radius);
    if (!bounds_overlap(box, soft->bounds))
        return false;
    const Particle *particles = soft_particles(world, soft);
    QueryHit best = {.fraction = FLT_MAX};
    for (int32_t i = 0; (cast->shape || soft->faces.count == 0) && i < soft->links.count; i++) {
        const SoftLink *link = &soft_links(world, soft)[i];
        Vec3 from = particles[link->ends[0]].position, to = particles[link->ends[1]].position;
        if (!link->cut && bounds_overlap(box, bounds_include((Bounds){from, from}, to)))
            cast_at_link(world, soft, from, to, cast, &best);
    }
    for (int32_t i = 0; i < soft->faces.count; i++) {
        const SoftFace *face = &soft_faces(world, soft)[i];
        const Vec3 corners[] = {particles[face->corners[0]].position, particles[face->corners[1]].position,
                                particles[face->corners[2]].position};
        if (!face->cut && bounds_overlap(box, points_bounds(corners, 3)))
            cast_at_face(corners, cast, &best);
    }
    *hit = best;
    return best.fraction <= 1;
}

static bool is_near_shape(const BodyShape *shape, Pose pose, const Shape *part, Pose part_pose) {
    return bounds_overlap(shape->bounds, shape_bounds(part, part_pose)) &&
           shapes_overlap(&shape->geometry, pose, part, part_pose);
}

// A convex shape may lie on a face and be clear of its links.
static bool face_touches(const World *world, const Soft *soft, const BodyShape *shape, Pose pose, float reach) {
    if (world->planar || shape_is_static_only(shape->geometry.kind))
        return false;
    const Particle *particles = soft_particles(world, soft);
    Bounds box = bounds_inflate(shape->bounds, reach);
    MatrixPose place = matrix_pose_of(pose);
    for (int32_t i = 0; i < soft->faces.count; i++) {
        const SoftFace *face = &soft_faces(world, soft)[i];
        Vec3 corners[3];
        for (int32_t k = 0; k < 3; k++)
            corners[k] = particles[face->corners[k]].position;
        if (face->cut || !bounds_overlap(box, points_bounds(corners, 3)))
            continue;
        for (int32_t k = 0; k < 3; k++)
            corners[k] = matrix_pose_unapply(&place, corners[k]);
        if (!soft_keeps_triangle(corners[0], corners[1], corners[2]))
            continue;
        Convex triangle = convex_of_triangle(corners);
        for (int32_t k = 0; k < solid_piece_count(&shape->geometry); k++) {
            Convex piece = solid_piece(&shape->geometry, k, MATRIX_POSE_IDENTITY);
            if (gap_between(&piece, &triangle, VEC3_ZERO, reach).separation <= reach)
                return true;
        }
    }
    return false;
}

bool soft_touches_shape(const World *world, const Soft *soft, int32_t id) {
    const BodyShape *shape = world_shape(world, id);
    float reach = soft->radius + (shape->sensor ? 0 : COLLISION_SLOP);
    if (!world_body(world, shape->body)->enabled || !filters_allow(world, soft->filter, shape->filter) ||
        !bounds_overlap(bounds_inflate(soft->bounds, reach), shape->bounds))
        return false;
    Pose pose = body_shape_pose(world, shape);
    const Particle *particles = soft_particles(world, soft);
    for (int32_t i = 0; i < soft->links.count; i++) {
        const SoftLink *link = &soft_links(world, soft)[i];
        Pose link_pose;
        Shape capsule = capsule_between(world, particles[link->ends[0]].position, particles[link->ends[1]].position,
                                        reach, &link_pose);
        if (!link->cut && is_near_shape(shape, pose, &capsule, link_pose))
            return true;
    }
    return face_touches(world, soft, shape, pose, reach);
}
