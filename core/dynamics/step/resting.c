// Puts to sleep the islands that have been still for long enough.
#include "core/dynamics/step/stages.h"

static bool may_sleep(const Body *body) {
    return body->allow_sleep && !body_is_driven(body);
}

void islands_fall_asleep(World *world) {
    Islands *islands = &world->host.workspace->islands;
    if (!world->allow_sleep)
        return;
    for (int32_t id = NO_ID; (id = id_set_next(&world->kinematic_bodies, id)) != NO_ID;) {
        const Body *body = world_body(world, id);
        if (body->awake && !body_is_moving(body) && may_sleep(body))
            body_fall_asleep(world, id);
    }
    for (int32_t i = 0; i < islands->bodies.count; i++) {
        const Body *body = world_body(world, islands->bodies.items[i]);
        Island *island = island_of(islands, islands->bodies.items[i]);
        island->is_restless = island->is_restless || body->sleep_time < SLEEP_SECONDS || !may_sleep(body);
    }
    for (int32_t i = 0; i < islands->links.count; i++)
        island_of(islands, islands->first_link_node + i)->is_restless |= islands->links.items[i].is_restless;
    for (int32_t i = 0; i < islands->links.count; i++) {
        const ConstraintLink *link = &islands->links.items[i];
        if (constraint_classes[link->type].fall_asleep &&
            !island_of(islands, islands->first_link_node + i)->is_restless)
            constraint_classes[link->type].fall_asleep(world, link->id);
    }
    for (int32_t i = 0; i < islands->bodies.count; i++)
        if (!island_of(islands, islands->bodies.items[i])->is_restless)
            body_fall_asleep(world, islands->bodies.items[i]);
}
