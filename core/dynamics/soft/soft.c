// A soft's life, its sleep, and its place in the world's arrays and tree.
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
    TreeQuery query;
    tree_query_begin(&query, &world->soft_tree, box);
    for (int32_t id; (id = tree_query_next(&query)) != TREE_NONE;) {
        const Soft *soft = world_soft(world, id);
        if (bounds_overlap(bounds_inflate(soft->bounds, soft->radius + COLLISION_MARGIN), box))
            soft_wake(world, id);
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

// Moves a run down to follow the `*kept` rows before it.
static void pack_run(void *rows, size_t row_size, SoftRange *run, int32_t *kept) {
    if (run->count > 0 && run->first != *kept)
        memmove((char *)rows + (size_t)*kept * row_size, (char *)rows + (size_t)run->first * row_size,
                (size_t)run->count * row_size);
    run->first = *kept;
    *kept += run->count;
}

static void close_gaps(World *world) {
    world->particles.count = world->soft_links.count = world->soft_faces.count = 0;
    world->freed_particles = world->freed_soft_links = world->freed_soft_faces = 0;
    for (int32_t age = 0; age < world->soft_order.count; age++) {
        Soft *soft = world_soft(world, world->soft_order.items[age]);
        pack_run(world->particles.items, sizeof(Particle), &soft->particles, &world->particles.count);
        pack_run(world->soft_links.items, sizeof(SoftLink), &soft->links, &world->soft_links.count);
        pack_run(world->soft_faces.items, sizeof(SoftFace), &soft->faces, &world->soft_faces.count);
    }
}

void softs_pack(const World *world) {
    if (world->freed_particles > 0)
        close_gaps((World *)world);
}

static int32_t age_of(const World *world, const Soft *soft) {
    int32_t age = 0;
    for (int32_t high = world->soft_order.count - 1; age < high;) {
        int32_t middle = age + (high - age) / 2;
        if (soft_is_older(world_soft(world, world->soft_order.items[middle]), soft))
            age = middle + 1;
        else
            high = middle;
    }
    return age;
}

void soft_destroy(World *world, int32_t id) {
    Soft *soft = world_soft(world, id);
    soft_disturb(world, id);
    soft_untie(world, id);
    tree_remove(&world->soft_tree, id);
    id_set_remove(&world->soft_ids, id);
    int32_t *order = world->soft_order.items, age = age_of(world, soft);
    memmove(order + age, order + age + 1, (size_t)(--world->soft_order.count - age) * sizeof *order);
    world->freed_particles += soft->particles.count;
    world->freed_soft_links += soft->links.count;
    world->freed_soft_faces += soft->faces.count;
    world->awake_soft_count -= soft->awake;
    world_free_handle(world, soft->handle);
    *soft = (Soft){0};
    // Waiting until half is gap means that no more rows are ever moved than have been freed.
    if (2 * (world->freed_particles + world->freed_soft_links + world->freed_soft_faces) >
        world->particles.count + world->soft_links.count + world->soft_faces.count)
        close_gaps(world);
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

Bounds soft_tree_box(const Soft *soft) {
    // Far from the origin, rounding in the callers' own tests is wider than the margin.
    float rounding = 8 * FLT_EPSILON * vec3_greatest(vec3_max(vec3_abs(soft->bounds.min), vec3_abs(soft->bounds.max)));
    return bounds_inflate(soft->bounds, soft->radius + COLLISION_MARGIN + rounding);
}

void soft_note_motion(World *world, int32_t id) {
    Soft *soft = world_soft(world, id);
    soft_measure(world, soft);
    tree_update(&world->soft_tree, id, soft_tree_box(soft));
}

Vec3 particle_draw_position(const World *world, const Soft *soft, const Particle *particle) {
    if (!world->interpolating || !soft->awake)
        return particle->position;
    return vec3_lerp(particle->previous, particle->position,
                     min_float((float)world->carried_time / world->update_step, 1));
}
