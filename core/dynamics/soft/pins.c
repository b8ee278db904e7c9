// Pins, and the ties that count them. A particle ignores only a body that its soft is tied to.
#include "core/dynamics/internal.h"
#include "core/dynamics/soft/soft.h"

static uint64_t tie_key(int32_t soft, int32_t body) {
    return (uint64_t)soft << 32 | (uint64_t)body;
}

static bool is_tied(const World *world, int32_t soft, int32_t body) {
    return key_map_has(&world->soft_tie_places, tie_key(soft, body));
}

static bool reserve_tie(World *world) {
    int32_t limit = world->soft_tie_ids.count + 1;
    return ARRAY_RESERVE(&world->soft_ties, limit) && id_set_reserve(&world->soft_tie_ids, limit) &&
           key_map_reserve(&world->soft_tie_places, limit);
}

// After reserve_tie.
static void count_pin(World *world, int32_t soft, int32_t body) {
    SoftTie *ties = world->soft_ties.items;
    int32_t id = key_map_get(&world->soft_tie_places, tie_key(soft, body)) - 1;
    if (id == NO_ID) {
        id = id_set_lowest_absent(&world->soft_tie_ids);
        id_set_add(&world->soft_tie_ids, id);
        world->soft_ties.count = max_int(world->soft_ties.count, id + 1);
        world_has_room(world, key_map_set(&world->soft_tie_places, tie_key(soft, body), id + 1));
        ties[id] = (SoftTie){soft, 0, NO_ID, world_body(world, body)->first_soft_tie - 1};
        if (ties[id].next != NO_ID)
            ties[ties[id].next].previous = id;
        world_body(world, body)->first_soft_tie = id + 1;
    }
    ties[id].pin_count++;
    world_soft(world, soft)->has_body_pins = true;
}

// Returns whether that was the soft's last pin to the body.
static bool discount_pin(World *world, int32_t soft, int32_t body) {
    SoftTie *ties = world->soft_ties.items;
    int32_t id = key_map_get(&world->soft_tie_places, tie_key(soft, body)) - 1;
    if (--ties[id].pin_count > 0)
        return false;
    if (ties[id].next != NO_ID)
        ties[ties[id].next].previous = ties[id].previous;
    if (ties[id].previous != NO_ID)
        ties[ties[id].previous].next = ties[id].next;
    else
        world_body(world, body)->first_soft_tie = ties[id].next + 1;
    key_map_remove(&world->soft_tie_places, tie_key(soft, body));
    id_set_remove(&world->soft_tie_ids, id);
    return true;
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

static void release(World *world, int32_t id, int32_t particle) {
    Soft *soft = world_soft(world, id);
    Particle *particles = soft_particles(world, soft);
    int32_t body = particles[particle].pin_body;
    particles[particle].pinned = false;
    particles[particle].pin_body = NO_ID;
    particles[particle].anchor = VEC3_ZERO;
    soft->pin_key = 0;
    soft_wake(world, id);
    if (body != NO_ID && discount_pin(world, id, body))
        for (int32_t i = 0; i < soft->particles.count; i++)
            if (particles[i].ignored_body == body)
                particles[i].ignored_body = NO_ID;
}

void soft_unpin(World *world, int32_t id, int32_t particle) {
    int32_t body = soft_particles(world, world_soft(world, id))[particle].pin_body;
    release(world, id, particle);
    if (body != NO_ID)
        body_wake(world, body);
}

bool soft_pin(World *world, int32_t id, int32_t particle, int32_t body) {
    if (body != NO_ID && !reserve_tie(world))
        return false;
    soft_unpin(world, id, particle);
    Soft *soft = world_soft(world, id);
    Particle *pinned = &soft_particles(world, soft)[particle];
    pinned->pinned = true;
    pinned->anchor = pinned->position;
    pinned->borrowed = 0;
    if (body == NO_ID)
        return true;
    if (!is_tied(world, id, body))
        ignore_where_inside(world, soft, body);
    if (soft->kind == SOFT_ROPE)
        ignore_beside_pin(world, soft, particle, body);
    pinned->pin_body = pinned->ignored_body = body;
    pinned->anchor = pose_unapply(world_body(world, body)->pose, pinned->position);
    count_pin(world, id, body);
    body_wake(world, body);
    return true;
}

void softs_wake_pinned_to(World *world, int32_t body) {
    for (int32_t tie = world_body(world, body)->first_soft_tie - 1; tie != NO_ID;
         tie = world->soft_ties.items[tie].next)
        soft_wake(world, world->soft_ties.items[tie].soft);
}

void softs_forget_body(World *world, int32_t body) {
    while (world_body(world, body)->first_soft_tie) {
        int32_t id = world->soft_ties.items[world_body(world, body)->first_soft_tie - 1].soft;
        const Soft *soft = world_soft(world, id);
        for (int32_t i = 0; i < soft->particles.count; i++)
            if (soft_particles(world, soft)[i].pin_body == body)
                release(world, id, i);
    }
}

void soft_untie(World *world, int32_t id) {
    const Soft *soft = world_soft(world, id);
    const Particle *particles = soft_particles(world, soft);
    for (int32_t i = 0; i < soft->particles.count; i++)
        if (particles[i].pin_body != NO_ID)
            discount_pin(world, id, particles[i].pin_body);
}

bool soft_rebuild_ties(World *world, int32_t id) {
    const Soft *soft = world_soft(world, id);
    const Particle *particles = soft_particles(world, soft);
    for (int32_t i = 0; i < soft->particles.count; i++) {
        int32_t body = particles[i].pin_body;
        if (body == NO_ID)
            continue;
        if (!particles[i].pinned || !world_body(world, body)->alive || !world_has_room(world, reserve_tie(world)))
            return false;
        count_pin(world, id, body);
    }
    for (int32_t i = 0; i < soft->particles.count; i++)
        if (particles[i].ignored_body != NO_ID && !is_tied(world, id, particles[i].ignored_body))
            return false;
    return true;
}
