#include "core/dynamics/contact_lists.h"

#include <string.h>

#include "core/dynamics/internal.h"
#include "core/dynamics/step/workspace.h"

void contact_lists_free(ContactLists *lists) {
    key_map_free(&lists->places);
    ARRAY_FREE(&lists->lists);
    ARRAY_FREE(&lists->ids);
}

static ContactLists *current_lists(const World *world) {
    ContactLists *lists = &world->host.workspace->contact_lists;
    if (lists->is_current && lists->revision == world->touch_revision)
        return lists;
    for (int32_t i = 0; i < lists->lists.count; i++)
        key_map_remove(&lists->places, (uint64_t)lists->lists.items[i].body);
    lists->lists.count = lists->ids.count = 0;
    lists->is_current = true;
    lists->revision = world->touch_revision;
    return lists;
}

// A body's list is in order of these.
static uint64_t key_in_list(const World *world, int32_t id, int32_t body) {
    const Contact *contact = world_contact(world, id);
    return (uint64_t)contact->ends[1 - contact_side(contact, body)].shape << 32 | (uint64_t)id;
}

static bool add_list(const World *world, ContactLists *lists, int32_t body) {
    KeyArray *keys = &world->host.workspace->keys;
    keys->count = 0;
    for (int32_t id = world_body(world, body)->first_contact; id != NO_ID; id = contact_next_of_body(world, id, body))
        if (world_contact(world, id)->touching && !ARRAY_PUSH(keys, key_in_list(world, id, body)))
            return false;
    if (!ARRAY_RESERVE(&lists->ids, (int64_t)lists->ids.count + keys->count + 1) ||
        !ARRAY_RESERVE(&lists->lists, lists->lists.count + 1) ||
        !key_map_set(&lists->places, (uint64_t)body, lists->lists.count + 1))
        return false;
    ContactList list = {body, lists->ids.count, keys->count};
    ARRAY_PUSH_RESERVED(&lists->lists, list);
    keys_sort(keys);
    for (int32_t i = 0; i < keys->count; i++)
        ARRAY_PUSH_RESERVED(&lists->ids, key_second(keys->items[i]));
    return true;
}

const IntArray *contacts_of_body(World *world, int32_t body) {
    ContactLists *lists = current_lists(world);
    if (!key_map_has(&lists->places, (uint64_t)body) && !add_list(world, lists, body))
        return NULL;
    ContactList list = lists->lists.items[key_map_get(&lists->places, (uint64_t)body) - 1];
    lists->answer = (IntArray){.items = lists->ids.items + list.first, .count = list.count};
    return &lists->answer;
}

// The shorter side closes the gap, so emptying a list from either end moves nothing.
static void remove_from_list(const World *world, const ContactLists *lists, ContactList *list, int32_t id) {
    int32_t *ids = lists->ids.items + list->first, place = 0;
    uint64_t key = key_in_list(world, id, list->body);
    for (int32_t high = list->count - 1; place < high;) {
        int32_t middle = place + (high - place) / 2;
        if (key_in_list(world, ids[middle], list->body) < key)
            place = middle + 1;
        else
            high = middle;
    }
    list->count--;
    if (place < list->count - place) {
        memmove(ids + 1, ids, (size_t)place * sizeof *ids);
        list->first++;
    } else {
        memmove(ids + place, ids + place + 1, (size_t)(list->count - place) * sizeof *ids);
    }
}

void contact_unlist(World *world, int32_t id) {
    const ContactLists *lists = current_lists(world);
    for (int32_t side = 0; side < 2; side++) {
        int32_t place = key_map_get(&lists->places, (uint64_t)world_contact(world, id)->ends[side].body);
        if (place)
            remove_from_list(world, lists, &lists->lists.items[place - 1], id);
    }
}
