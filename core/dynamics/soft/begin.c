// The start of a step: sorts softs into bunches, wakes those that something disturbs, loads their points and finds their
// contacts. It goes by the softs' ages, so nothing depends on ids or trees.
#include <string.h>

#include "core/dynamics/soft/tuning.h"
#include "core/dynamics/soft/work.h"
#include "core/dynamics/step/stages.h"

// Softs that are all made in one place would otherwise cost the square of their number.
enum { MOST_LATER_PARTNERS = 32 };

SoftWork *soft_work(const World *world) {
    return world->host.workspace->softs;
}

void soft_work_free(SoftWork *work) {
    if (!work)
        return;
    for (int32_t i = 0; i < work->layouts.count; i++)
        soft_layout_free(&work->layouts.items[i]);
    void *arrays[] = {
        work->layouts.items,  work->softs.items,          work->members.items,         work->clusters.items,
        work->proxies.items,  work->points.items,         work->starts.items,          work->velocities.items,
        work->pushes.items,   work->gradients.items,      work->deviations.items,      work->needs.items,
        work->contacts.items, work->plain_groups.items,   work->shape_groups.items,    work->pair_groups.items,
        work->pins.items,     work->cables.items,         work->supports.items,        work->holds.items,
        work->overlaps.items, work->keys.items,           work->bunches.items,         work->roots.items,
        work->places.items,   work->found.items,          work->body_notes.items,      work->reaches.items,
        work->gaps.items,     work->point_contacts.items, work->sorted_contacts.items, work->pair_contacts.items,
        work->touched.items,  work->waters.items};
    for (int32_t i = 0; i < COUNT_OF(arrays); i++)
        memory_free(arrays[i]);
    colouring_free(&work->colouring);
    memory_free(work);
}

static Soft *soft_at(const World *world, int32_t age) {
    return world_soft(world, world->soft_order.items[age]);
}

static int32_t root_of(int32_t *roots, int32_t age) {
    while (roots[age] != age)
        age = roots[age] = roots[roots[age]];
    return age;
}

static uint64_t sorting_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

// The axis along which the softs' middles vary most. A sweep along any other might meet a whole row of them at once.
static int32_t widest_axis(const World *world) {
    Vec3 mean = VEC3_ZERO, spread = VEC3_ZERO;
    for (int32_t age = 0; age < world->soft_order.count; age++) {
        Vec3 middle = bounds_center(soft_at(world, age)->bounds), away = vec3_sub(middle, mean);
        mean = vec3_add_scaled(mean, away, 1 / (float)(age + 1));
        spread = vec3_add(spread, vec3_mul(away, vec3_sub(middle, mean)));
    }
    return vec3_greatest_axis(spread);
}

// Sweep and prune. Leaves in `roots` the way to each soft's oldest partner, however indirect.
static bool find_overlaps(const World *world, SoftWork *work) {
    int32_t count = world->soft_order.count;
    if (!ARRAY_RESIZE(&work->keys, count) || !ARRAY_RESIZE(&work->reaches, count) || !ARRAY_RESIZE(&work->roots, count))
        return false;
    float seconds = world->host.workspace->seconds, fall = vec3_length(world->gravity) * seconds * seconds;
    Bounds *reaches = work->reaches.items;
    int32_t axis = widest_axis(world);
    for (int32_t age = 0; age < count; age++) {
        const Soft *soft = soft_at(world, age);
        reaches[age] = bounds_inflate(soft->bounds, soft->radius + COLLISION_MARGIN + soft->top_speed * seconds + fall);
        work->keys.items[age] = sorting_bits(vec3_component(reaches[age].min, axis)) << 32 | (uint64_t)age;
        work->roots.items[age] = age;
    }
    keys_sort(&work->keys);
    work->overlaps.count = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t a = key_second(work->keys.items[i]);
        for (int32_t k = i + 1, partners = 0; k < count && partners < MOST_LATER_PARTNERS; k++) {
            int32_t b = key_second(work->keys.items[k]);
            if (vec3_component(reaches[b].min, axis) > vec3_component(reaches[a].max, axis))
                break;
            if (!bounds_overlap(reaches[a], reaches[b]) ||
                !filters_allow(world, soft_at(world, a)->filter, soft_at(world, b)->filter))
                continue;
            if (!ARRAY_PUSH(&work->overlaps, pair_key(a, b)))
                return false;
            int32_t first = root_of(work->roots.items, a), second = root_of(work->roots.items, b);
            work->roots.items[max_int(first, second)] = min_int(first, second);
            partners++;
        }
    }
    keys_sort(&work->overlaps);
    return true;
}

// Each key is the age of a bunch's oldest soft, and that of a member.
static bool list_bunches(const World *world, SoftWork *work) {
    int32_t count = world->soft_order.count;
    if (!ARRAY_RESIZE(&work->bunches, count) || !ARRAY_RESIZE(&work->places, count))
        return false;
    for (int32_t age = 0; age < count; age++) {
        work->bunches.items[age] = (uint64_t)root_of(work->roots.items, age) << 32 | (uint64_t)age;
        work->places.items[age] = NO_ID;
    }
    keys_sort(&work->bunches);
    return true;
}

// One that is only waiting to fall asleep does not count, or two neighbours would wake each other in turn for ever.
static bool is_stirring(const Body *body) {
    return body->awake && (body->type == BODY_DYNAMIC ? body->sleep_time == 0 : body_is_moving(body));
}

static bool has_link_in(const World *world, const Soft *soft, Bounds box) {
    const Particle *particles = soft_particles(world, soft);
    for (int32_t i = 0; i < soft->links.count; i++) {
        const SoftLink *link = &soft_links(world, soft)[i];
        Vec3 end = particles[link->ends[0]].position;
        if (bounds_overlap(bounds_inflate(box, link->length), (Bounds){end, end}))
            return true;
    }
    return false;
}

static bool is_disturbed(const World *world, const Soft *soft) {
    if (soft->awake || world->awake_bodies.count == 0)
        return soft->awake;
    float margin = soft->radius + COLLISION_MARGIN;
    for (BodyType type = BODY_KINEMATIC; type <= BODY_DYNAMIC; type++) {
        TreeQuery query;
        tree_query_begin(&query, &world->trees[type], bounds_inflate(soft->bounds, margin));
        for (int32_t id; (id = tree_query_next(&query)) != TREE_NONE;) {
            const BodyShape *shape = world_shape(world, id);
            if (is_stirring(world_body(world, shape->body)) && (!shape->sensor || shape->water_density > 0) &&
                filters_allow(world, soft->filter, shape->filter) &&
                has_link_in(world, soft, bounds_inflate(shape->fat_bounds, margin)))
                return true;
        }
    }
    const Particle *particles = soft_particles(world, soft);
    for (int32_t i = 0; soft->has_body_pins && i < soft->particles.count; i++)
        if (particles[i].pin_body != NO_ID && is_stirring(world_body(world, particles[i].pin_body)))
            return true;
    return false;
}

static SoftAir air_round(const World *world, Soft *soft, const SoftLayout *layout) {
    float seconds = world->host.workspace->seconds, speed = vec3_length(world->wind);
    float period = GUST_PERIOD * layout->size, phase = soft->gust_phase + speed * seconds / period;
    soft->gust_phase = phase - floorf(phase);
    Vec3 along = vec3_normalize(world->wind);
    Vec3 side = world->planar ? vec3(-along.y, along.x, 0) : vec3_perpendicular(along);
    bool is_body = layout->keeps_shape;
    return (SoftAir){.gravity = world->gravity,
                     .wind = world->wind,
                     .gusts = {vec3_scale(side, GUST_SHARE * speed),
                               world->planar ? VEC3_ZERO : vec3_scale(vec3_cross(along, side), GUST_SHARE * speed)},
                     .gust_rate = vec3_scale(along, 1 / period),
                     .gust_phase = soft->gust_phase,
                     .width = soft->kind == SOFT_ROPE ? 2 * soft->radius : layout->size,
                     // Only the half of a body that faces the wind feels it.
                     .drag = is_body ? AIR_DRAG / 2 : AIR_DRAG,
                     .greatest_sail = is_body                 ? BODY_GREATEST_SAIL
                                      : soft->faces.count > 0 ? CLOTH_GREATEST_SAIL
                                                              : ROPE_GREATEST_SAIL,
                     .calming = CALMING_RATE * seconds / (1 + CALMING_RATE * seconds),
                     .greatest_calming = (is_body ? BODY_CALMING_SHARE : 1) * GREATEST_CALMING * seconds,
                     .seconds = seconds};
}

static bool resize_points(SoftWork *work, int32_t count) {
    return ARRAY_RESIZE(&work->points, count) && ARRAY_RESIZE(&work->starts, count) &&
           ARRAY_RESIZE(&work->velocities, count) && ARRAY_RESIZE(&work->pushes, count) &&
           ARRAY_RESIZE(&work->needs, count) && ARRAY_RESIZE(&work->gradients, count / SOFT_GROUP) &&
           ARRAY_RESIZE(&work->deviations, count / SOFT_GROUP);
}

static bool load_soft(World *world, SoftWork *work, int32_t id, int32_t bunch, Vec3 origin) {
    Soft *soft = world_soft(world, id);
    SoftLayout *layout = &work->layouts.items[id];
    if (!soft->awake)
        soft_wake(world, id);
    ActiveSoft active = {id, work->points.count, bunch, .leader = bunch, .origin = origin};
    if (!soft_layout_update(layout, world, soft) ||
        !resize_points(work, active.first_point + layout->group_count * SOFT_GROUP))
        return false;
    SoftArrays arrays = soft_arrays(world, &active);
    const Particle *particles = soft_particles(world, soft);
    for (int32_t i = 0; i < soft->particles.count; i++) {
        const Particle *particle = &particles[i];
        arrays.points[i] = (SoftPoint){vec3_sub(particle->position, origin),
                                       particle->pinned ? 0 : 1 / (particle->mass + particle->borrowed)};
        arrays.velocities[i] = (SoftPoint){particle->velocity, 0};
        active.drift = vec3_add(active.drift, particle->velocity);
    }
    for (int32_t i = soft->particles.count; i <= layout_spare_point(layout); i++)
        arrays.points[i] = arrays.velocities[i] = (SoftPoint){VEC3_ZERO, 0};
    memset(work->needs.items + active.first_point, 0, (size_t)layout->group_count * SOFT_GROUP * sizeof(float));
    memset(arrays.deviations, 0, (size_t)layout->group_count * sizeof(Vec3Group));
    active.drift = vec3_scale(active.drift, 1 / (float)soft->particles.count);
    SoftAir air = air_round(world, soft, layout);
    SIMD_CHOOSE(world->host.simd, particle_kernels)->blow(&arrays, &air);
    return soft_find_shape_contacts(world, &active) && soft_find_water(world, &active) &&
           ARRAY_PUSH(&work->softs, active);
}

static bool load_bunch(World *world, SoftWork *work, const uint64_t *members, int32_t count) {
    int32_t bunch = work->softs.count, first_point = work->points.count;
    Vec3 origin = bounds_center(soft_at(world, key_second(members[0]))->bounds);
    for (int32_t i = 0; i < count; i++) {
        work->places.items[key_second(members[i])] = work->softs.count;
        if (!load_soft(world, work, world->soft_order.items[key_second(members[i])], bunch, origin))
            return false;
    }
    work->pair_contacts.count = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t age = key_second(members[i]);
        ActiveSoft *active = &work->softs.items[bunch + i];
        if (soft_at(world, age)->self_collide && !soft_find_pair_contacts(world, active, active))
            return false;
        for (int32_t k = keys_place_of(&work->overlaps, (uint64_t)age << 32);
             k < work->overlaps.count && key_first(work->overlaps.items[k]) == age; k++)
            if (!soft_find_pair_contacts(world, active,
                                         &work->softs.items[work->places.items[key_second(work->overlaps.items[k])]]))
                return false;
    }
    return soft_group_pair_contacts(work, &work->softs.items[bunch], work->points.count - first_point);
}

static bool load_disturbed_bunches(World *world, SoftWork *work) {
    const uint64_t *members = work->bunches.items;
    for (int32_t first = 0, end = 0; first < work->bunches.count; first = end) {
        bool is_loaded = work->places.items[key_second(members[first])] != NO_ID, wakes = false;
        for (; end < work->bunches.count && key_first(members[end]) == key_first(members[first]); end++)
            wakes = wakes || (!is_loaded && is_disturbed(world, soft_at(world, key_second(members[end]))));
        if (wakes && !load_bunch(world, work, members + first, end - first))
            return false;
    }
    return true;
}

bool softs_take_in_woken(World *world) {
    SoftWork *work = world->host.workspace->softs;
    // A soft wakes the bodies that it touches, and they may disturb others.
    for (int32_t awake = -1; work && awake != world->awake_bodies.count;) {
        awake = world->awake_bodies.count;
        if (!world_has_room(world, load_disturbed_bunches(world, work)))
            return false;
    }
    return true;
}

static bool begin(World *world, SoftWork *work) {
    while (work->layouts.count < world->softs.count)
        if (!ARRAY_PUSH(&work->layouts, (SoftLayout){0}))
            return false;
    return find_overlaps(world, work) && list_bunches(world, work) && softs_take_in_woken(world);
}

bool softs_begin_step(World *world) {
    Workspace *workspace = world->host.workspace;
    if (!workspace->softs && world->soft_order.count > 0)
        workspace->softs = memory_allocate(sizeof(SoftWork));
    SoftWork *work = workspace->softs;
    if (!work)
        return world_has_room(world, world->soft_order.count == 0);
    work->softs.count = work->clusters.count = work->proxies.count = work->points.count = work->contacts.count = 0;
    work->plain_groups.count = work->shape_groups.count = work->pair_groups.count = work->pins.count = 0;
    work->cables.count = work->supports.count = work->holds.count = work->touched.count = work->waters.count = 0;
    return world_has_room(world, begin(world, work));
}
