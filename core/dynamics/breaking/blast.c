// A blast pushes outward on whatever it can see. Each shape is sampled by rays toward patches of the box round it, so a
// small or distant one gets as many as a large one. A ray that meets that shape first gives it the impulse for the area
// that the patch covers there, seen from the blast.
#include "core/dynamics/breaking/breaking.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/soft/tuning.h"

// A face is halved at least and at most so many times each way, until a patch is narrower than this share of its distance.
enum { LEAST_HALVINGS = 3, MOST_PATCH_HALVINGS = 24 };
#define PATCH_SHARE 0.125f
// In m/s: no particle is thrown faster, since the air would stop cloth at once.
#define GREATEST_BLOWN_SPEED 40.0f

typedef struct {
    int32_t body;
    Vec3 impulse, moment;
} Shove;

typedef struct {
    World *world;
    Vec3 center;
    float radius, impulse;
    int32_t shape;
    Shove shove;
} Blast;

static bool first_hit(const Blast *blast, Vec3 displacement, QueryHit *hit) {
    Cast ray = {NULL, {blast->center, QUAT_IDENTITY}, displacement, CAST_FREE};
    return query_cast_nearest(blast->world, &ray, &(QueryFilter){.mask = UINT32_MAX, .ignore_body = NO_ID}, hit);
}

// `facing` is the patch's area times its normal.
static void sample(Blast *blast, Vec3 middle, Vec3 facing) {
    Vec3 way = vec3_sub(middle, blast->center), direction = vec3_normalize(way);
    QueryHit hit;
    if (vec3_equal(direction, VEC3_ZERO) || !first_hit(blast, vec3_scale(direction, blast->radius), &hit) ||
        hit.shape != blast->shape)
        return;
    float scale = hit.fraction * blast->radius / vec3_length(way);
    float area = fabsf(vec3_dot(facing, direction)) * (blast->world->planar ? scale : scale * scale);
    Vec3 impulse = vec3_scale(direction, blast->impulse * area * (1 - hit.fraction));
    blast->shove.impulse = vec3_add(blast->shove.impulse, impulse);
    blast->shove.moment =
        vec3_add(blast->shove.moment,
                 vec3_cross(vec3_sub(hit.point, world_body(blast->world, blast->shove.body)->center), impulse));
}

// A patch reaches from its middle by `u` and `v` either way. In a planar world `v` is half a metre along Z.
static void cover_patch(Blast *blast, Vec3 middle, Vec3 u, Vec3 v, int32_t halvings) {
    bool is_planar = blast->world->planar;
    float along = vec3_length(u), across = is_planar ? 0 : vec3_length(v),
          distance = vec3_distance(middle, blast->center);
    int32_t ways = is_planar ? 1 : 2;
    bool is_fine =
        halvings >= ways * (LEAST_HALVINGS + is_planar) && 2 * max_float(along, across) < PATCH_SHARE * distance;
    if (is_fine || halvings >= ways * MOST_PATCH_HALVINGS) {
        sample(blast, middle, vec3_scale(vec3_cross(u, v), 4));
        return;
    }
    bool halves_u = along >= across;
    Vec3 half = vec3_scale(halves_u ? u : v, 0.5f);
    cover_patch(blast, vec3_sub(middle, half), halves_u ? half : u, halves_u ? v : half, halvings + 1);
    cover_patch(blast, vec3_add(middle, half), halves_u ? half : u, halves_u ? v : half, halvings + 1);
}

// The faces that look toward the blast, or all of them if it is inside the box.
static void cover_shape(Blast *blast, int32_t id) {
    const BodyShape *shape = world_shape(blast->world, id);
    Pose pose = body_shape_pose(blast->world, shape);
    Bounds box = shape_bounds(&shape->geometry, POSE_IDENTITY);
    Vec3 half = vec3_scale(bounds_size(box), 0.5f), middle = pose_apply(pose, bounds_center(box));
    Vec3 local = vec3_sub(pose_unapply(pose, blast->center), bounds_center(box));
    bool is_planar = blast->world->planar;
    half.z = is_planar ? 0.5f : half.z;
    const Vec3 reaches[] = {quat_rotate(pose.rotation, vec3(half.x, 0, 0)),
                            quat_rotate(pose.rotation, vec3(0, half.y, 0)),
                            quat_rotate(pose.rotation, vec3(0, 0, half.z))};
    bool is_inside = vec3_greatest(vec3_sub(vec3_abs(local), half)) < 0;
    blast->shape = id;
    for (int32_t face = 0; face < (is_planar ? 4 : 6); face++) {
        int32_t axis = face / 2;
        float side = face % 2 ? 1 : -1;
        if (is_inside || side * vec3_component(local, axis) > vec3_component(half, axis))
            cover_patch(blast, vec3_add_scaled(middle, reaches[axis], side), reaches[axis == 0],
                        reaches[axis == 2 ? 1 : 2], 0);
    }
}

// Sorted keys: each a fragile body that may be in range, and one of its solid shapes.
static bool list_fragile(const World *world, Vec3 center, float radius, uint32_t mask, KeyArray *shapes) {
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++) {
        TreeQuery query;
        tree_query_begin(&query, &world->trees[type], bounds_inflate((Bounds){center, center}, radius));
        for (int32_t id; (id = tree_query_next(&query)) != TREE_NONE;) {
            const BodyShape *shape = world_shape(world, id);
            if (world_body(world, shape->body)->fragile_speed > 0 && (shape->filter.category & mask) &&
                !shape->sensor && !ARRAY_PUSH(shapes, (uint64_t)shape->body << 32 | (uint64_t)id))
                return false;
        }
    }
    keys_sort(shapes);
    return true;
}

// What it would weigh if it were dynamic. A mesh counts as its bounds.
static float loose_mass(const World *world, const Body *body) {
    if (body->type == BODY_DYNAMIC || body->custom_mass > 0)
        return body->type == BODY_DYNAMIC ? body->mass : body->custom_mass;
    float mass = 0;
    for (int32_t id = body->first_shape; id != NO_ID; id = world_shape(world, id)->next) {
        const BodyShape *shape = world_shape(world, id);
        Vec3 size = bounds_size(shape->bounds);
        if (!shape->sensor)
            mass += shape_is_static_only(shape->geometry.kind) ? shape->density * size.x * size.y * size.z
                                                               : shape_mass(&shape->geometry, shape->density).mass;
    }
    return mass;
}

// All are weighed before any breaks, so that each shields the same as it would have.
static bool shatter_fragile(Blast *blast, uint32_t mask) {
    World *world = blast->world;
    KeyArray shapes = {0};
    ARRAY(Shove) shoves = {0};
    bool has_room =
        list_fragile(world, blast->center, blast->radius, mask, &shapes) && ARRAY_RESERVE(&shoves, shapes.count);
    for (int32_t i = 0; has_room && i < shapes.count;) {
        blast->shove = (Shove){.body = key_first(shapes.items[i])};
        bool can_break = body_can_shatter(world, blast->shove.body) == BREAK_OK;
        for (; i < shapes.count && key_first(shapes.items[i]) == blast->shove.body; i++)
            if (can_break)
                cover_shape(blast, key_second(shapes.items[i]));
        if (!vec3_equal(blast->shove.impulse, VEC3_ZERO))
            ARRAY_PUSH_RESERVED(&shoves, blast->shove);
    }
    for (int32_t i = 0; i < shoves.count; i++)
        body_shatter_in_blast(world, shoves.items[i].body, blast->center,
                              vec3_length(shoves.items[i].impulse) /
                                  max_float(loose_mass(world, world_body(world, shoves.items[i].body)), NEGLIGIBLE));
    ARRAY_FREE(&shapes);
    ARRAY_FREE(&shoves);
    return has_room && !world->out_of_memory;
}

void bodies_shatter_in_explosion(World *world, Vec3 center, float radius, float speed, uint32_t mask) {
    KeyArray shapes = {0};
    bool has_room = world_has_room(world, list_fragile(world, center, radius, mask, &shapes));
    for (int32_t i = 0; has_room && i < shapes.count; i++) {
        int32_t id = key_first(shapes.items[i]);
        if (i > 0 && id == key_first(shapes.items[i - 1]))
            continue;
        const Body *body = world_body(world, id);
        Vec3 middle = body->type == BODY_DYNAMIC ? body->center : bounds_center(body_bounds(world, id));
        body_shatter_in_blast(world, id, center, fabsf(speed) * (1 - vec3_distance(middle, center) / radius));
    }
    ARRAY_FREE(&shapes);
}

static bool shove_bodies(Blast *blast, uint32_t mask) {
    World *world = blast->world;
    KeyArray shapes = {0};
    bool has_room = true;
    TreeQuery query;
    tree_query_begin(&query, &world->trees[BODY_DYNAMIC],
                     bounds_inflate((Bounds){blast->center, blast->center}, blast->radius));
    for (int32_t id; has_room && (id = tree_query_next(&query)) != TREE_NONE;)
        if ((world_shape(world, id)->filter.category & mask) && !world_shape(world, id)->sensor)
            has_room = ARRAY_PUSH(&shapes, (uint64_t)id);
    keys_sort(&shapes);
    // An impulse moves nothing until the next step, so the order changes nothing that a ray sees.
    for (int32_t i = 0; has_room && i < shapes.count; i++) {
        blast->shove = (Shove){.body = world_shape(world, (int32_t)shapes.items[i])->body};
        cover_shape(blast, (int32_t)shapes.items[i]);
        if (!vec3_equal(blast->shove.impulse, VEC3_ZERO) && vec3_is_finite(blast->shove.moment))
            body_apply_impulse(world, blast->shove.body, blast->shove.impulse, blast->shove.moment);
    }
    ARRAY_FREE(&shapes);
    return has_room;
}

// Shares the push on a face or link among its corners, unless it is out of range or shielded.
static void blow_patch(const Blast *blast, Particle *particles, const int32_t *corners, int32_t count, Vec3 middle,
                       float area) {
    Vec3 way = vec3_sub(middle, blast->center);
    float fading = 1 - vec3_length(way) / blast->radius;
    QueryHit hit;
    if (!(fading > 0 && area > 0) || first_hit(blast, way, &hit))
        return;
    for (int32_t i = 0; i < count; i++) {
        Particle *particle = &particles[corners[i]];
        float speed = clamp_float(blast->impulse * area * fading / ((float)count * particle->mass), -GREATEST_SPEED,
                                  GREATEST_SPEED);
        particle->velocity =
            limit_length(vec3_add_scaled(particle->velocity, vec3_normalize(way), speed),
                         clamp_float(vec3_length(particle->velocity), GREATEST_BLOWN_SPEED, GREATEST_PARTICLE_SPEED));
    }
}

// A soft body is hit on both sides by half, since its near side alone would be driven through it.
static void blow_soft(const Blast *blast, const Soft *soft) {
    const World *world = blast->world;
    Particle *particles = soft_particles(world, soft);
    float share = soft->kind == SOFT_BODY ? 0.5f : 1;
    for (int32_t i = 0; i < soft->faces.count; i++) {
        const SoftFace *face = &soft_faces(world, soft)[i];
        Vec3 a = particles[face->corners[0]].position, b = particles[face->corners[1]].position,
             c = particles[face->corners[2]].position;
        Vec3 middle = vec3_scale(vec3_add(vec3_add(a, b), c), 1.0f / 3),
             facing = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
        if (!face->cut)
            blow_patch(blast, particles, face->corners, 3, middle,
                       share * fabsf(vec3_dot(facing, vec3_normalize(vec3_sub(middle, blast->center)))) / 2);
    }
    for (int32_t i = 0; soft->faces.count == 0 && i < soft->links.count; i++) {
        const SoftLink *link = &soft_links(world, soft)[i];
        Vec3 a = particles[link->ends[0]].position, b = particles[link->ends[1]].position,
             middle = vec3_lerp(a, b, 0.5f);
        float length = vec3_length(vec3_cross(vec3_sub(b, a), vec3_normalize(vec3_sub(middle, blast->center))));
        if (!link->cut)
            blow_patch(blast, particles, link->ends, 2, middle,
                       share * length * (world->planar ? 1 : 2 * soft->radius));
    }
}

// The next soft from a query of the world's soft_tree that the blast reaches, or TREE_NONE. Each is thrown by itself, so
// their order reaches no result.
static int32_t next_soft_in_range(const World *world, TreeQuery *query, Vec3 center, float radius, uint32_t mask) {
    for (int32_t id; (id = tree_query_next(query)) != TREE_NONE;) {
        const Soft *soft = world_soft(world, id);
        if ((soft->filter.category & mask) &&
            vec3_distance(center, vec3_min(vec3_max(center, soft->bounds.min), soft->bounds.max)) < radius)
            return id;
    }
    return TREE_NONE;
}

static void note_thrown(World *world, int32_t id) {
    soft_measure(world, world_soft(world, id));
    soft_wake(world, id);
}

void world_blast(World *world, Vec3 center, float radius, float impulse, uint32_t mask) {
    Blast blast = {world, center, radius, .impulse = impulse};
    if (!world_has_room(world, shatter_fragile(&blast, mask) && shove_bodies(&blast, mask)))
        return;
    TreeQuery query;
    tree_query_begin(&query, &world->soft_tree, bounds_inflate((Bounds){center, center}, radius));
    for (int32_t id; (id = next_soft_in_range(world, &query, center, radius, mask)) != TREE_NONE;) {
        blow_soft(&blast, world_soft(world, id));
        note_thrown(world, id);
    }
}

void softs_explode(World *world, Vec3 center, float radius, float speed, uint32_t mask) {
    TreeQuery query;
    tree_query_begin(&query, &world->soft_tree, bounds_inflate((Bounds){center, center}, radius));
    for (int32_t id; (id = next_soft_in_range(world, &query, center, radius, mask)) != TREE_NONE;) {
        const Soft *soft = world_soft(world, id);
        Particle *particles = soft_particles(world, soft);
        for (Particle *particle = particles; particle < particles + soft->particles.count; particle++) {
            Vec3 away = vec3_sub(particle->position, center);
            float gain = speed * max_float(1 - vec3_length(away) / radius, 0);
            particle->velocity =
                limit_length(vec3_add_scaled(particle->velocity, vec3_normalize(away), gain), GREATEST_PARTICLE_SPEED);
        }
        note_thrown(world, id);
    }
}
