// Finding a soft's particles, and casting at it.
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

static void cast_at_link(const World *world, const Soft *soft, Vec3 from, Vec3 to, const Cast *cast, QueryHit *best) {
    Vec3 along = vec3_sub(to, from);
    float length = vec3_length(along);
    Shape capsule = {
        .kind = world->planar ? SHAPE_CAPSULE_2D : SHAPE_CAPSULE, .radius = soft->radius, .half_height = length / 2};
    Vec3 up = vec3_normalize(along.y < 0 ? vec3_negate(along) : along);
    Pose pose = {vec3_lerp(from, to, 0.5f), length > SOFT_LEAST_LINK ? quat_between(vec3(0, 1, 0), up) : QUAT_IDENTITY};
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

bool soft_cast(const World *world, const Soft *soft, const Cast *cast, QueryHit *hit) {
    Bounds box =
        cast->shape ? shape_bounds(cast->shape, cast->start) : (Bounds){cast->start.position, cast->start.position};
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
