// Whether two things touch. A touch state is worked out when asked for, by counting back from the pairs that touch now.
#include "core/dynamics/internal.h"
#include "core/dynamics/step/workspace.h"

// A list of events that is no longer than this is searched without an index.
enum { FEW_EVENTS = 64, KEYS_PER_EVENT = 4 };

static bool end_matches(ContactEnd end, TouchParty party) {
    return party.shape != NO_ID ? end.shape == party.shape : party.body == NO_ID || end.body == party.body;
}

static int32_t body_of(const World *world, TouchParty party) {
    return party.shape != NO_ID ? world_shape(world, party.shape)->body : party.body;
}

// A body, or one shape of it, may have thousands of contacts. The two parties' lists both hold every contact between
// them, so they are walked side by side, and the first to end has the answer. It stops early at `enough`.
static int32_t count_touching(const World *world, TouchParty a, TouchParty b, int32_t enough) {
    const TouchParty parties[2] = {a, b};
    int32_t sides = body_of(world, b) == NO_ID ? 1 : 2, ids[2], counts[2] = {0, 0};
    for (int32_t i = 0; i < sides; i++)
        ids[i] = contact_first_of(world, body_of(world, parties[i]), parties[i].shape);
    for (int32_t i = 0;; i = (i + 1) % sides) {
        if (ids[i] == NO_ID || counts[i] >= enough)
            return counts[i];
        int32_t body = body_of(world, parties[i]);
        const Contact *contact = world_contact(world, ids[i]);
        counts[i] += contact->touching && end_matches(contact->ends[1 - contact_side(contact, body)], parties[1 - i]);
        ids[i] = contact_next_of(world, ids[i], body, parties[i].shape);
    }
}

bool touch_now(const World *world, TouchParty a, TouchParty b) {
    return count_touching(world, a, b, 1) > 0;
}

static bool side_matches(const World *world, const Event *event, int32_t side, TouchParty party) {
    if (party.shape != NO_ID)
        return event->shapes[side].serial == world_shape(world, party.shape)->serial;
    return party.body == NO_ID || event->bodies[side].serial == world_body(world, party.body)->serial;
}

static bool ends_a_touch(const Event *event) {
    return event->type == EVENT_CONTACT_END || event->type == EVENT_SENSOR_END;
}

typedef struct {
    int32_t begins, ends;
} EventTally;

static void count_event(const World *world, const Event *event, TouchParty a, TouchParty b, EventTally *sum) {
    if ((side_matches(world, event, 0, a) && side_matches(world, event, 1, b)) ||
        (side_matches(world, event, 1, a) && side_matches(world, event, 0, b))) {
        sum->begins += event->type == EVENT_CONTACT_BEGIN || event->type == EVENT_SENSOR_BEGIN;
        sum->ends += ends_a_touch(event);
    }
}

// False without memory.
static bool refresh_index(const World *world, const EventArray *events, EventIndex *index) {
    if (index->keys.count == KEYS_PER_EVENT * (int64_t)events->count && index->step_count == world->step_count &&
        index->event_list == world->event_list)
        return true;
    if (!ARRAY_RESERVE(&index->keys, KEYS_PER_EVENT * (int64_t)events->count))
        return false;
    index->keys.count = 0;
    for (int32_t i = 0; i < events->count; i++)
        for (int32_t side = 0; side < 2; side++) {
            ARRAY_PUSH_RESERVED(&index->keys, (uint64_t)events->items[i].bodies[side].serial << 32 | (uint64_t)i);
            ARRAY_PUSH_RESERVED(&index->keys, (uint64_t)events->items[i].shapes[side].serial << 32 | (uint64_t)i);
        }
    keys_sort(&index->keys);
    index->step_count = world->step_count;
    index->event_list = world->event_list;
    return true;
}

typedef struct {
    int32_t first, end;
} KeyRange;

// 0 for "anything".
static uint32_t serial_of(const World *world, TouchParty party) {
    if (party.shape != NO_ID)
        return world_shape(world, party.shape)->serial;
    return party.body != NO_ID ? world_body(world, party.body)->serial : 0;
}

// The keys of a party's events. Those of "anything" are all of them.
static KeyRange range_of(const World *world, const KeyArray *keys, TouchParty party) {
    if (body_of(world, party) == NO_ID)
        return (KeyRange){0, keys->count};
    uint64_t serial = serial_of(world, party);
    return (KeyRange){keys_place_of(keys, serial << 32), keys_place_of(keys, serial << 32 | UINT32_MAX)};
}

// `index` may be NULL.
static EventTally tally(const World *world, const EventArray *events, EventIndex *index, TouchParty a, TouchParty b) {
    EventTally sum = {0, 0};
    if (!index || events->count <= FEW_EVENTS || !refresh_index(world, events, index)) {
        for (int32_t i = 0; i < events->count; i++)
            count_event(world, &events->items[i], a, b, &sum);
        return sum;
    }
    KeyRange of_a = range_of(world, &index->keys, a), of_b = range_of(world, &index->keys, b);
    KeyRange fewer = of_b.end - of_b.first < of_a.end - of_a.first ? of_b : of_a;
    for (int32_t place = fewer.first; place < fewer.end; place++)
        count_event(world, &events->items[key_second(index->keys.items[place])], a, b, &sum);
    return sum;
}

static uint64_t serials_key(uint32_t a, uint32_t b) {
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

// Counts it under each way of naming its two sides. False without memory.
static bool count_end(KeyMap *counts, const Event *event) {
    const uint32_t names[2][3] = {{event->bodies[0].serial, event->shapes[0].serial, 0},
                                  {event->bodies[1].serial, event->shapes[1].serial, 0}};
    for (int32_t i = 0; i < 3 * 3; i++) {
        uint64_t key = serials_key(names[0][i / 3], names[1][i % 3]);
        if (!key_map_set(counts, key, key_map_get(counts, key) + 1))
            return false;
    }
    return true;
}

// Commands add to the pending events between two calls, so these have running counts in place of a sorted index.
static int32_t count_pending_ends(const World *world, TouchParty a, TouchParty b) {
    const EventArray *events = &world->pending_events;
    PendingEnds *ends = &world->host.workspace->pending_ends;
    bool is_counted = events->count > FEW_EVENTS;
    if (is_counted && (ends->counted == 0 || ends->pending_list != world->pending_list)) {
        key_map_free(&ends->counts);
        *ends = (PendingEnds){.pending_list = world->pending_list};
    }
    while (is_counted && ends->counted < events->count) {
        const Event *event = &events->items[ends->counted];
        is_counted = !ends_a_touch(event) || count_end(&ends->counts, event);
        ends->counted = is_counted ? ends->counted + 1 : 0;
    }
    return is_counted ? key_map_get(&ends->counts, serials_key(serial_of(world, a), serial_of(world, b)))
                      : tally(world, events, NULL, a, b).ends;
}

static bool may_have_events(const World *world, TouchParty party) {
    int32_t body = body_of(world, party);
    return body == NO_ID || world->event_list - world_body(world, body)->event_list <= 1;
}

static bool may_have_pending(const World *world, TouchParty party) {
    int32_t body = body_of(world, party);
    return body == NO_ID || world_body(world, body)->pending_list == world->pending_list;
}

TouchState touch_state(const World *world, TouchParty a, TouchParty b) {
    bool is_pending = may_have_pending(world, a) && may_have_pending(world, b);
    int32_t after = is_pending ? count_pending_ends(world, a, b) : 0;
    if (!may_have_events(world, a) || !may_have_events(world, b))
        return after > 0 || touch_now(world, a, b) ? TOUCH_STAY : TOUCH_NONE;
    EventIndex *indexes = world->host.workspace->event_indexes;
    EventTally last = tally(world, &world->events, &indexes[0], a, b);
    after += count_touching(world, a, b, last.begins + 1);
    int32_t before = after - last.begins + last.ends;
    if (before > 0)
        return after > 0 ? TOUCH_STAY : TOUCH_EXIT;
    if (last.begins > 0)
        return TOUCH_ENTER;
    EventTally earlier = tally(world, &world->previous_events, &indexes[1], a, b);
    return earlier.begins > 0 && earlier.begins == earlier.ends ? TOUCH_EXIT : TOUCH_NONE;
}
