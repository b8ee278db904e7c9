// The lists of events. A touch state is worked out when asked for, by counting back from the pairs that touch now.
#include "core/dynamics/internal.h"

EventObject event_body(const World *world, int32_t body) {
    if (body == NO_ID)
        return EVENT_OBJECT_NONE;
    return (EventObject){body, world_body(world, body)->serial, world_body(world, body)->handle};
}

static void note_bodies(World *world, const Event *event) {
    for (int32_t side = 0; side < 2; side++) {
        int32_t id = event->bodies[side].id;
        if (id >= 0 && id < world->bodies.count)
            world_body(world, id)->event_list = world->event_list;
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
}

void contact_set_touching(World *world, int32_t id, bool touching) {
    Contact *contact = world_contact(world, id);
    if (contact->touching == touching)
        return;
    contact->touching = touching;
    world->touch_revision++;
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

static bool end_matches(ContactEnd end, TouchParty party) {
    return party.shape != NO_ID ? end.shape == party.shape : party.body == NO_ID || end.body == party.body;
}

static int32_t body_of(const World *world, TouchParty party) {
    return party.shape != NO_ID ? world_shape(world, party.shape)->body : party.body;
}

static int32_t count_touching(const World *world, TouchParty a, TouchParty b) {
    // A static body may have thousands of contacts, so the other's list is the one to walk.
    bool swaps = body_of(world, b) != NO_ID && world_body(world, body_of(world, a))->type == BODY_STATIC;
    TouchParty own = swaps ? b : a, other = swaps ? a : b;
    int32_t body = body_of(world, own), count = 0;
    for (int32_t id = world_body(world, body)->first_contact; id != NO_ID; id = contact_next_of_body(world, id, body)) {
        const Contact *contact = world_contact(world, id);
        int32_t side = contact_side(contact, body);
        count +=
            contact->touching && end_matches(contact->ends[side], own) && end_matches(contact->ends[1 - side], other);
    }
    return count;
}

bool touch_now(const World *world, TouchParty a, TouchParty b) {
    return count_touching(world, a, b) > 0;
}

static bool side_matches(const World *world, const Event *event, int32_t side, TouchParty party) {
    if (party.shape != NO_ID)
        return event->shapes[side].serial == world_shape(world, party.shape)->serial;
    return party.body == NO_ID || event->bodies[side].serial == world_body(world, party.body)->serial;
}

typedef struct {
    int32_t begins, ends;
} EventTally;

static EventTally tally(const World *world, const EventArray *events, TouchParty a, TouchParty b) {
    EventTally sum = {0, 0};
    for (int32_t i = 0; i < events->count; i++) {
        const Event *event = &events->items[i];
        if ((side_matches(world, event, 0, a) && side_matches(world, event, 1, b)) ||
            (side_matches(world, event, 1, a) && side_matches(world, event, 0, b))) {
            sum.begins += event->type == EVENT_CONTACT_BEGIN || event->type == EVENT_SENSOR_BEGIN;
            sum.ends += event->type == EVENT_CONTACT_END || event->type == EVENT_SENSOR_END;
        }
    }
    return sum;
}

TouchState touch_state(const World *world, TouchParty a, TouchParty b) {
    int32_t after = count_touching(world, a, b) + tally(world, &world->pending_events, a, b).ends;
    if (world->event_list - world_body(world, body_of(world, a))->event_list > 1)
        return after > 0 ? TOUCH_STAY : TOUCH_NONE;
    EventTally last = tally(world, &world->events, a, b);
    int32_t before = after - last.begins + last.ends;
    if (before > 0)
        return after > 0 ? TOUCH_STAY : TOUCH_EXIT;
    if (last.begins > 0)
        return TOUCH_ENTER;
    EventTally earlier = tally(world, &world->previous_events, a, b);
    return earlier.begins > 0 && earlier.begins == earlier.ends ? TOUCH_EXIT : TOUCH_NONE;
}
