#include "core/dynamics/explosion.h"

static bool has_shape_in(const World *world, const Body *body, uint32_t mask) {
    for (int32_t id = body->first_shape; id != NO_ID; id = world_shape(world, id)->next)
        if (world_shape(world, id)->filter.category & mask)
            return true;
    return false;
}

void world_explode(World *world, Vec3 center, float radius, float speed, uint32_t mask) {
    for (int32_t id = NO_ID; (id = id_set_next(&world->body_ids, id)) != NO_ID;) {
        const Body *body = world_body(world, id);
        Vec3 away = vec3_sub(body->center, center);
        float distance = vec3_length(away);
        if (distance >= radius || !has_shape_in(world, body, mask))
            continue;
        // A body at the very centre has no outward, so it goes up.
        Vec3 direction = distance > 1e-6f ? vec3_scale(away, 1 / distance) : vec3(0, world->planar ? -1 : 1, 0);
        body_apply_impulse(world, id, vec3_scale(direction, body->mass * speed * (1 - distance / radius)), VEC3_ZERO);
    }
}
