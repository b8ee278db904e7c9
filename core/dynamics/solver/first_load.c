#include "core/dynamics/solver/first_load.h"

#include <string.h>

#include "core/dynamics/step/stages.h"

// A patch holds a body up if the cosine between its normal and the vertical is above this.
#define LEVEL_COSINE 0.9f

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

// Bits that sort as the numbers do.
static uint32_t sortable(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

// Their places among the islands' contacts, lowest body first.
static bool list_supports(const World *world, Islands *islands, Vec3 up, KeyArray *keys) {
    keys->count = 0;
    for (int32_t i = 0; i < islands->contacts.count; i++) {
        const ContactLink *link = &islands->contacts.items[i];
        if (!island_is_newly_built(island_of(islands, link->bodies[1])))
            continue;
        Support support = support_of(world, link, up);
        if (!(support.cosine > LEVEL_COSINE))
            continue;
        const Body *body = world_body(world, support.upper);
        if (!ARRAY_PUSH(keys, (uint64_t)sortable(vec3_dot(body->center, up)) << 32 | (uint32_t)i))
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

bool first_load_guess(World *world, Islands *islands) {
    bool is_needed = false;
    for (int32_t i = 0; i < islands->islands.count && !is_needed; i++)
        is_needed = island_is_newly_built(&islands->islands.items[i]);
    if (!is_needed)
        return true;
    Vec3 up = vec3_negate(vec3_normalize(world->gravity));
    KeyArray *keys = &world->host.workspace->keys;
    if (!ARRAY_RESIZE(&islands->burdens, world->bodies.count) || !list_supports(world, islands, up, keys))
        return false;
    int32_t grounded = 0;
    for (int32_t i = 0; i < keys->count; i++) {
        Support support = support_of(world, &islands->contacts.items[key_high_id(keys->items[i])], up);
        if (!is_grounded(islands, support))
            continue;
        keys->items[grounded++] = keys->items[i];
        for (int32_t point = 0; point < support.patch->count; point++)
            if (touches(support.patch, point))
                islands->burdens.items[support.upper].supports += support.cosine;
    }
    while (grounded-- > 0) {
        const ContactLink *link = &islands->contacts.items[key_high_id(keys->items[grounded])];
        pass_down(islands, link, support_of(world, link, up));
    }
    return true;
}
