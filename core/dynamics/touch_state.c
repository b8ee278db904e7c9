// Whether two things touch. A touch state is worked out when asked for, by counting back from the pairs that touch now.
#include "core/dynamics/internal.h"
#include "core/dynamics/step/workspace.h"

// A list of events that is no longer than this is searched without an index.
enum { FEW_EVENTS = 64 };

static bool end_matches(ContactEnd end, TouchParty party) {
    return party.shape != NO_ID ? end.shape == party.shape : party.body == NO_ID || end.body == party.body;
}

static int32_t body_of(const World *world, TouchParty party) {
    return party.shape != NO_ID ? world_shape(world, party.shape)->body : party.body;
}

// A static body may have thousands of contacts and events, so the other's are the ones to look through.
static bool is_quieter(const World *world, TouchParty party, TouchParty other) {
    return body_of(world, party) != NO_ID && world_body(world, body_of(world, other))->type == BODY_STATIC;
}

static int32_t count_touching(const World *world, TouchParty a, TouchParty b) {
    bool swaps = is_quieter(world, b, a);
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

static void count_event(const World *world, const Event *event, TouchParty a, TouchParty b, EventTally *sum) {
    if ((side_matches(world, event, 0, a) && side_matches(world, event, 1, b)) ||
        (side_matches(world, event, 1, a) && side_matches(world, event, 0, b))) {
        sum->begins += event->type == EVENT_CONTACT_BEGIN || event->type == EVENT_SENSOR_BEGIN;
        sum->ends += event->type == EVENT_CONTACT_END || event->type == EVENT_SENSOR_END;
    }
}

// False without memory.
static bool refresh_index(const World *world, const EventArray *events, EventIndex *index) {
    if (index->keys.count == 2 * events->count && index->step_count == world->step_count &&
        index->event_list == world->event_list)
        return true;
    if (!ARRAY_RESIZE(&index->keys, 2 * events->count))
        return false;
    for (int32_t i = 0; i < index->keys.count; i++)
        index->keys.items[i] = (uint64_t)events->items[i / 2].bodies[i % 2].serial << 32 | (uint64_t)(i / 2);
    keys_sort(&index->keys);
    index->step_count = world->step_count;
    index->event_list = world->event_list;
    return true;
}

// `index` may be NULL.
static EventTally tally(const World *world, const EventArray *events, EventIndex *index, TouchParty a, TouchParty b) {
    EventTally sum = {0, 0};
    if (!index || events->count <= FEW_EVENTS || !refresh_index(world, events, index)) {
        for (int32_t i = 0; i < events->count; i++)
            count_event(world, &events->items[i], a, b, &sum);
        return sum;
    }
    uint64_t serial = world_body(world, body_of(world, is_quieter(world, b, a) ? b : a))->serial;
    const uint64_t *keys = index->keys.items;
    int32_t place = keys_place_of(&index->keys, serial << 32);
    for (; place < index->keys.count && keys[place] >> 32 == serial; place++)
        count_event(world, &events->items[key_high_id(keys[place])], a, b, &sum);
    return sum;
}

TouchState touch_state(const World *world, TouchParty a, TouchParty b) {
    int32_t after = count_touching(world, a, b);
    if (world->event_list - world_body(world, body_of(world, a))->event_list > 1)
        return after > 0 ? TOUCH_STAY : TOUCH_NONE;
    after += tally(world, &world->pending_events, NULL, a, b).ends;
    EventIndex *indexes = world->host.workspace->event_indexes;
    EventTally last = tally(world, &world->events, &indexes[0], a, b);
    int32_t before = after - last.begins + last.ends;
    if (before > 0)
        return after > 0 ? TOUCH_STAY : TOUCH_EXIT;
    if (last.begins > 0)
        return TOUCH_ENTER;
    EventTally earlier = tally(world, &world->previous_events, &indexes[1], a, b);
    return earlier.begins > 0 && earlier.begins == earlier.ends ? TOUCH_EXIT : TOUCH_NONE;
}
