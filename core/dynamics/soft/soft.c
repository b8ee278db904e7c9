// A soft's life, sleep and pins.
#include <string.h>

#include "core/dynamics/internal.h"
#include "core/dynamics/soft/soft.h"

void soft_wake(World *world, int32_t id) {
    Soft *soft = world_soft(world, id);
    world->awake_soft_count += !soft->awake;
    soft->awake = true;
    soft->sleep_time = 0;
}

void softs_wake_all(World *world) {
    for (int32_t i = 0; i < world->soft_order.count; i++)
        soft_wake(world, world->soft_order.items[i]);
}

void softs_disturb(World *world, Bounds box) {
    for (int32_t i = 0; i < world->soft_order.count; i++) {
        const Soft *soft = world_soft(world, world->soft_order.items[i]);
        if (bounds_overlap(bounds_inflate(soft->bounds, soft->radius + COLLISION_MARGIN), box))
            soft_wake(world, world->soft_order.items[i]);
    }
}

void soft_disturb(World *world, int32_t id) {
    const Soft *soft = world_soft(world, id);
    softs_disturb(world, bounds_inflate(soft->bounds, soft->radius));
    const Particle *particles = soft_particles(world, soft);
    for (int32_t i = 0; i < soft->particles.count; i++)
        if (particles[i].pin_body != NO_ID)
            body_wake(world, particles[i].pin_body);
    Bounds box = bounds_inflate(soft->bounds, soft->radius + COLLISION_MARGIN);
    TreeQuery query;
    tree_query_begin(&query, &world->trees[BODY_DYNAMIC], box);
    for (int32_t shape; (shape = tree_query_next(&query)) != TREE_NONE;)
        if (bounds_overlap(box, world_shape(world, shape)->bounds))
            body_wake(world, world_shape(world, shape)->body);
}

static void close_gap(void *items, int32_t *count, SoftRange gap, size_t size) {
    *count -= gap.count;
    if (gap.count > 0)
        memmove((char *)items + (size_t)gap.first * size, (char *)items + (size_t)(gap.first + gap.count) * size,
                (size_t)(*count - gap.first) * size);
}

void soft_destroy(World *world, int32_t id) {
    Soft *soft = world_soft(world, id);
    soft_disturb(world, id);
    close_gap(world->particles.items, &world->particles.count, soft->particles, sizeof(Particle));
    close_gap(world->soft_links.items, &world->soft_links.count, soft->links, sizeof(SoftLink));
    close_gap(world->soft_faces.items, &world->soft_faces.count, soft->faces, sizeof(SoftFace));
    int32_t place = --world->soft_order.count;
    for (; world->soft_order.items[place] != id; place--) {
        Soft *later = world_soft(world, world->soft_order.items[place]);
        later->particles.first -= soft->particles.count;
        later->links.first -= soft->links.count;
        later->faces.first -= soft->faces.count;
    }
    memmove(&world->soft_order.items[place], &world->soft_order.items[place + 1],
            (size_t)(world->soft_order.count - place) * sizeof(int32_t));
    world->awake_soft_count -= soft->awake;
    world_free_handle(world, soft->handle);
    *soft = (Soft){0};
}

static bool is_in_body(const World *world, int32_t body, Vec3 point, float radius) {
    Shape ball = {.kind = world->planar ? SHAPE_CIRCLE : SHAPE_SPHERE, .radius = radius};
    Bounds box = bounds_inflate((Bounds){point, point}, radius);
    for (int32_t id = world_body(world, body)->first_shape; id != NO_ID; id = world_shape(world, id)->next) {
        const BodyShape *shape = world_shape(world, id);
        if (!shape->sensor && bounds_overlap(box, shape->bounds) &&
            shapes_overlap(&shape->geometry, body_shape_pose(world, shape), &ball, (Pose){point, QUAT_IDENTITY}))
            return true;
    }
    return false;
}

// It looks outward from a particle, since programs pin and unpin runs of neighbours.
static bool is_pinned_to(const World *world, const Soft *soft, int32_t body, int32_t from) {
    const Particle *particles = soft_particles(world, soft);
    for (int32_t low = from, high = from + 1; low >= 0 || high < soft->particles.count; low--, high++)
        if ((low >= 0 && particles[low].pin_body == body) ||
            (high < soft->particles.count && particles[high].pin_body == body))
            return true;
    return false;
}

// A rope is often tied to the middle of a body, and the part that runs inside must not fight its way out. What merely
// lies on the body still collides with it.
static void ignore_where_inside(World *world, Soft *soft, int32_t body) {
    Particle *particles = soft_particles(world, soft);
    for (int32_t i = 0; i < soft->particles.count; i++)
        if (is_in_body(world, body, particles[i].position, soft->radius / 2))
            particles[i].ignored_body = body;
}

// The stretch of a thick rope that leads up to its pin cannot get clear of the body either.
static void ignore_beside_pin(World *world, Soft *soft, int32_t pin, int32_t body) {
    Particle *particles = soft_particles(world, soft);
    for (int32_t way = -1; way <= 1; way += 2)
        for (int32_t i = pin + way; i >= 0 && i < soft->particles.count &&
                                    is_in_body(world, body, particles[i].position, 0.95f * soft->radius);
             i += way)
            particles[i].ignored_body = body;
}

void soft_unpin(World *world, int32_t id, int32_t particle) {
    Soft *soft = world_soft(world, id);
    Particle *particles = soft_particles(world, soft);
    int32_t body = particles[particle].pin_body;
    particles[particle].pinned = false;
    particles[particle].pin_body = NO_ID;
    particles[particle].anchor = VEC3_ZERO;
    soft->pin_key = 0;
    soft_wake(world, id);
    if (body == NO_ID)
        return;
    body_wake(world, body);
    if (!is_pinned_to(world, soft, body, particle))
        for (int32_t i = 0; i < soft->particles.count; i++)
            if (particles[i].ignored_body == body)
                particles[i].ignored_body = NO_ID;
}

void soft_pin(World *world, int32_t id, int32_t particle, int32_t body) {
    soft_unpin(world, id, particle);
    Soft *soft = world_soft(world, id);
    Particle *pinned = &soft_particles(world, soft)[particle];
    pinned->pinned = true;
    pinned->anchor = pinned->position;
    pinned->borrowed = 0;
    if (body == NO_ID)
        return;
    if (!is_pinned_to(world, soft, body, particle))
        ignore_where_inside(world, soft, body);
    if (soft->kind == SOFT_ROPE)
        ignore_beside_pin(world, soft, particle, body);
    pinned->pin_body = pinned->ignored_body = body;
    soft->has_body_pins = true;
    pinned->anchor = pose_unapply(world_body(world, body)->pose, pinned->position);
    world_body(world, body)->holds_soft = true;
    body_wake(world, body);
}

void softs_wake_pinned_to(World *world, int32_t body) {
    for (int32_t i = 0; world_body(world, body)->holds_soft && i < world->soft_order.count; i++)
        if (is_pinned_to(world, world_soft(world, world->soft_order.items[i]), body, 0))
            soft_wake(world, world->soft_order.items[i]);
}

void softs_forget_body(World *world, int32_t body) {
    for (int32_t i = 0; world_body(world, body)->holds_soft && i < world->soft_order.count; i++) {
        int32_t id = world->soft_order.items[i];
        Soft *soft = world_soft(world, id);
        Particle *particles = soft_particles(world, soft);
        for (Particle *particle = particles; particle < particles + soft->particles.count; particle++) {
            if (particle->ignored_body == body)
                particle->ignored_body = NO_ID;
            if (particle->pin_body != body)
                continue;
            particle->pin_body = NO_ID;
            soft_unpin(world, id, (int32_t)(particle - particles));
        }
    }
}

void soft_measure(const World *world, Soft *soft) {
    const Particle *particles = soft_particles(world, soft);
    Bounds bounds = BOUNDS_EMPTY;
    float fastest = 0;
    for (int32_t i = 0; i < soft->particles.count; i++) {
        bounds = bounds_include(bounds, particles[i].position);
        fastest = max_float(vec3_length_squared(particles[i].velocity), fastest);
    }
    soft->bounds = bounds;
    soft->top_speed = sqrtf(fastest);
}

Vec3 particle_draw_position(const World *world, const Soft *soft, const Particle *particle) {
    if (!world->interpolating || !soft->awake)
        return particle->position;
    return vec3_lerp(particle->previous, particle->position,
                     min_float((float)world->carried_time / world->update_step, 1));
}
