#include "core/dynamics/explosion.h"

#include "core/dynamics/internal.h"
#include "core/dynamics/step/workspace.h"

// Lists the dynamic bodies whose centres may be in range, sorted and with repeats.
static bool list_nearby(World *world, Vec3 center, float radius, KeyArray *bodies) {
    bodies_refresh_extents(world);
    // The share is for rounding.
    float reach = 1.001f * (radius + world->farthest_center);
    TreeQuery query;
    tree_query_begin(&query, &world->trees[BODY_DYNAMIC], bounds_inflate((Bounds){center, center}, reach));
    bodies->count = 0;
    for (int32_t id; (id = tree_query_next(&query)) != TREE_NONE;)
        if (!ARRAY_PUSH(bodies, (uint64_t)world_shape(world, id)->body))
            return false;
    keys_sort(bodies);
    return true;
}

static bool has_shape_in(const World *world, const Body *body, uint32_t mask) {
    int32_t id = body->first_shape;
    while (id != NO_ID && !(world_shape(world, id)->filter.category & mask))
        id = world_shape(world, id)->next;
    return id != NO_ID;
}

void world_explode(World *world, Vec3 center, float radius, float speed, uint32_t mask) {
    KeyArray *bodies = &world->host.workspace->keys;
    if (!world_has_room(world, list_nearby(world, center, radius, bodies)))
        return;
    for (int32_t i = 0; i < bodies->count; i++) {
        int32_t id = (int32_t)bodies->items[i];
        const Body *body = world_body(world, id);
        Vec3 away = vec3_sub(body->center, center);
        float distance = vec3_length(away);
        if (distance >= radius || (i > 0 && bodies->items[i - 1] == bodies->items[i]) ||
            !has_shape_in(world, body, mask))
            continue;
        // A body at the very centre has no outward, so it goes up.
        Vec3 direction = distance > 1e-6f ? vec3_scale(away, 1 / distance) : vec3(0, world->planar ? -1 : 1, 0);
        body_apply_impulse(world, id, vec3_scale(direction, body->mass * speed * (1 - distance / radius)), VEC3_ZERO);
    }
}
