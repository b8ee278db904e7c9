// The lists of events.
#include "core/dynamics/internal.h"

EventObject event_body(const World *world, int32_t body) {
    if (body == NO_ID)
        return EVENT_OBJECT_NONE;
    return (EventObject){body, world_body(world, body)->serial, world_body(world, body)->handle};
}

static void note_bodies(World *world, const Event *event) {
    for (int32_t side = 0; side < 2; side++) {
        int32_t id = event->bodies[side].id;
        if (id < 0 || id >= world->bodies.count)
            continue;
        world_body(world, id)->event_list = world->event_list;
        if (!world->stepping)
            world_body(world, id)->pending_list = world->pending_list;
    }
}

void event_add(World *world, Event event) {
    note_bodies(world, &event);
    world_has_room(world, ARRAY_PUSH(world->stepping ? &world->events : &world->pending_events, event));
}

void events_start_list(World *world) {
    EventArray spare = world->previous_events;
    world->previous_events = world->events;
    world->events = spare;
    world->events.count = 0;
    world->event_list++;
}

void events_publish_pending(World *world) {
    for (int32_t i = 0; i < world->pending_events.count; i++)
        event_add(world, world->pending_events.items[i]);
    world->pending_events.count = 0;
    world->pending_list++;
}

void contact_set_touching(World *world, int32_t id, bool touching) {
    Contact *contact = world_contact(world, id);
    if (contact->touching == touching)
        return;
    contact->touching = touching;
    if (touching || world->stepping)
        world->touch_revision++;
    else
        contact_unlist(world, id);
    Event event = {.joint = EVENT_OBJECT_NONE};
    if (contact->sensor)
        event.type = touching ? EVENT_SENSOR_BEGIN : EVENT_SENSOR_END;
    else
        event.type = touching ? EVENT_CONTACT_BEGIN : EVENT_CONTACT_END;
    for (int32_t side = 0; side < 2; side++) {
        const BodyShape *shape = world_shape(world, contact->ends[side].shape);
        event.bodies[side] = event_body(world, shape->body);
        event.shapes[side] = (EventObject){contact->ends[side].shape, shape->serial, shape->handle};
    }
    ContactSummary summary = contact_summarise(world, contact);
    event.point = summary.point;
    event.normal = summary.normal;
    event.speed = touching ? summary.approach_speed : 0;
    event.impulse = touching ? summary.impulse : 0;
    event_add(world, event);
}
