#include "commands/physics/vehicle/wheel_entities.h"

#include "core/scene/transform.h"

static void remove_link(WheelLinks *links, int32_t place) {
    key_map_remove(&links->places, (uint64_t)links->links.items[place].wheel);
    key_map_remove(&links->places, (uint64_t)links->links.items[place].entity);
    ARRAY_REMOVE_SWAP(&links->links, place);
    if (place == links->links.count)
        return;
    key_map_set(&links->places, (uint64_t)links->links.items[place].wheel, place + 1);
    key_map_set(&links->places, (uint64_t)links->links.items[place].entity, place + 1);
}

static void remove_link_of(WheelLinks *links, int32_t handle) {
    int32_t place = key_map_get(&links->places, (uint64_t)handle);
    if (place)
        remove_link(links, place - 1);
}

// An entity that has been freed never comes back, so its link is dropped before the list grows.
bool wheel_entities_reserve(WheelLinks *links, int32_t count) {
    if (links->links.count + count > links->links.capacity) {
        for (int32_t place = links->links.count - 1; place >= 0; place--)
            if (!handle_find(links->links.items[place].entity).object)
                remove_link(links, place);
        if (!ARRAY_RESERVE(&links->links, 2 * (links->links.count + count)))
            return false;
    }
    return key_map_reserve(&links->places, 2 * (int64_t)(links->links.count + count));
}

void wheel_entity_set(PhysicsWorld *world, const Wheel *wheel, Entity *entity, Pose offset) {
    WheelLinks *links = &world->wheel_entities;
    remove_link_of(links, wheel->handle);
    if (!entity)
        return;
    remove_link_of(links, entity->handle);
    ARRAY_PUSH_RESERVED(&links->links, (WheelLink){wheel->handle, entity->handle, offset});
    key_map_set(&links->places, (uint64_t)wheel->handle, links->links.count);
    key_map_set(&links->places, (uint64_t)entity->handle, links->links.count);
    entity_make_rigid(entity);
}

static const WheelLink *link_of(const PhysicsWorld *world, const Wheel *wheel) {
    int32_t place = key_map_get(&world->wheel_entities.places, (uint64_t)wheel->handle);
    return place ? &world->wheel_entities.links.items[place - 1] : NULL;
}

Entity *wheel_entity_of(const PhysicsWorld *world, const Wheel *wheel) {
    const WheelLink *link = link_of(world, wheel);
    return link ? handle_find(link->entity).object : NULL;
}

void wheel_entity_straighten(Entity *entity) {
    if (!entity->is_rigid)
        return;
    entity->local.pose.rotation = entity->fitted_rotation;
    entity_mark_stale(entity);
}

void wheel_entities_follow(const PhysicsWorld *world, int32_t body, Pose pose, float fraction) {
    const Vehicle *vehicle = world->wheel_entities.links.count ? vehicle_of_body(world->core, body) : NULL;
    for (int32_t id = vehicle ? vehicle->first_wheel : NO_ID; id != NO_ID; id = world_wheel(world->core, id)->next) {
        const Wheel *wheel = world_wheel(world->core, id);
        const WheelLink *link = link_of(world, wheel);
        Entity *entity = link ? handle_find(link->entity).object : NULL;
        if (entity && !entity->body)
            entity_follow_body(entity, pose_mul(pose_mul(pose, wheel_local_pose(wheel, fraction)), link->offset));
    }
}
