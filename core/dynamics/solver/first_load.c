#include "core/dynamics/solver/first_load.h"

#include "core/dynamics/step/stages.h"

typedef struct {
    Patch *patch;
    int32_t upper, lower; // `lower` is NO_ID if it cannot be pushed
    float cosine;
} Support;

static Support support_of(const World *world, const ContactLink *link, Vec3 up) {
    Patch *patch = world_patch(world, link->patch);
    float cosine = vec3_dot(patch->normal, up);
    if (link->firm)
        return (Support){patch, link->bodies[1], NO_ID, cosine};
    return (Support){patch, link->bodies[cosine > 0], link->bodies[!(cosine > 0)], fabsf(cosine)};
}

static bool touches(const Patch *patch, int32_t point) {
    return patch->points[point].separation < TOUCH_BEGIN_GAP;
}

// Their places among the islands' contacts, lowest body first.
static bool list_supports(const World *world, Islands *islands, Vec3 up, KeyArray *keys) {
    keys->count = 0;
    for (int32_t i = 0; i < islands->contacts.count; i++) {
        const ContactLink *link = &islands->contacts.items[i];
        if (!island_of(islands, link->bodies[1])->is_newly_built)
            continue;
        Support support = support_of(world, link, up);
        if (!(support.cosine > LEVEL_COSINE))
            continue;
        const Body *body = world_body(world, support.upper);
        if (!ARRAY_PUSH(keys, key_by_value(vec3_dot(body->center, up), i)))
            return false;
        islands->burdens.items[support.upper] =
            (Burden){.weight = max_float(-vec3_dot(world->gravity, up) * body->gravity_scale * body->mass, 0)};
        if (support.lower != NO_ID)
            islands->burdens.items[support.lower].supports = 0;
    }
    keys_sort(keys);
    return true;
}

// What is falling holds nothing up.
static bool is_grounded(const Islands *islands, Support support) {
    return support.lower == NO_ID || islands->burdens.items[support.lower].supports > 0;
}

static void pass_down(Islands *islands, const ContactLink *link, Support support) {
    Burden burden = islands->burdens.items[support.upper];
    for (int32_t point = 0; point < support.patch->count; point++) {
        if (!touches(support.patch, point))
            continue;
        float force = min_float(burden.weight / burden.supports, GREATEST_FORCE);
        if (!link->was_touching)
            support.patch->forces[point] = force;
        if (support.lower != NO_ID)
            islands->burdens.items[support.lower].weight += force * support.cosine;
    }
}

// The direct solver finds a slender island's forces at once, and a joint may bear any share of a weight.
static bool judge_islands(const Islands *islands) {
    bool is_any_new = false;
    for (int32_t i = 0; i < islands->islands.count; i++) {
        Island *island = &islands->islands.items[i];
        is_any_new |= island->is_newly_built =
            !island->is_slender && island->joint_count == 0 && island->fresh_count > island->touching_count;
    }
    return is_any_new;
}

// Patches across a gap are not about to touch, and may stay so for ever.
static void discount_gaps(const World *world, const Islands *islands) {
    for (int32_t i = 0; i < islands->contacts.count; i++) {
        const ContactLink *link = &islands->contacts.items[i];
        Island *island = island_of(islands, link->bodies[1]);
        if (island->is_newly_built && !link->was_touching)
            island->fresh_count -= !contact_is_within(world, world_contact(world, link->contact), TOUCH_BEGIN_GAP);
    }
}

bool first_load_guess(World *world, Islands *islands) {
    if (!judge_islands(islands))
        return true;
    discount_gaps(world, islands);
    if (!judge_islands(islands))
        return true;
    Vec3 up = vec3_negate(vec3_normalize(world->gravity));
    KeyArray *keys = &world->host.workspace->keys;
    if (!ARRAY_RESIZE(&islands->burdens, world->bodies.count) || !list_supports(world, islands, up, keys))
        return false;
    int32_t grounded = 0;
    for (int32_t i = 0; i < keys->count; i++) {
        Support support = support_of(world, &islands->contacts.items[key_second(keys->items[i])], up);
        if (!is_grounded(islands, support))
            continue;
        keys->items[grounded++] = keys->items[i];
        for (int32_t point = 0; point < support.patch->count; point++)
            if (touches(support.patch, point))
                islands->burdens.items[support.upper].supports += support.cosine;
    }
    while (grounded-- > 0) {
        const ContactLink *link = &islands->contacts.items[key_second(keys->items[grounded])];
        pass_down(islands, link, support_of(world, link, up));
    }
    return true;
}
