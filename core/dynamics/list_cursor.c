#include "core/dynamics/list_cursor.h"

#include <stdlib.h>

#include "core/dynamics/world.h"

// Milestone n, from 1, is the item at n times this place.
enum { MILESTONE_SPACING = 16 };

typedef struct {
    int32_t item, place;
} ListPlace;

static ListPlace walk(const World *world, const LinkedList *list, ListPlace at, int32_t place) {
    for (int32_t direction = place > at.place ? 1 : -1; at.place != place; at.place += direction)
        at.item = list->neighbour(world, at.item, direction);
    return at;
}

static WideKey milestone_key(const LinkedList *list, int32_t number) {
    return wide_key(list->kind, (uint32_t)list->body, (uint32_t)number);
}

// The last milestone up to a place, after laying those that are missing. Without memory it is an earlier one.
static ListPlace milestone_before(World *world, ListCursor *cursor, const LinkedList *list, int32_t place) {
    int32_t wanted = place / MILESTONE_SPACING, number = min_int(wanted, cursor->milestone_count);
    ListPlace at = {number > 0 ? key_map_get_wide(&world->milestones, milestone_key(list, number)) - 1 : list->first,
                    number * MILESTONE_SPACING};
    while (number < wanted) {
        at = walk(world, list, at, ++number * MILESTONE_SPACING);
        if (!key_map_set_wide(&world->milestones, milestone_key(list, number), at.item + 1))
            break;
        cursor->milestone_count = number;
    }
    return at;
}

int32_t cursor_seek(World *world, ListCursor *cursor, const LinkedList *list, int32_t place) {
    ListPlace at = {list->last, list->count - 1};
    if (cursor->place > 0 && abs(cursor->place - place) < at.place - place)
        at = (ListPlace){cursor->item, cursor->place};
    if (abs(at.place - place) > min_int(place, MILESTONE_SPACING))
        at = milestone_before(world, cursor, list, place);
    at = walk(world, list, at, place);
    cursor->item = at.item;
    cursor->place = at.place;
    return at.item;
}

void cursor_step_back(ListCursor *cursor, int32_t leaving, int32_t previous) {
    int32_t before = cursor->place - 1;
    *cursor = before >= 0 && cursor->item == leaving
                  ? (ListCursor){previous, before, min_int(cursor->milestone_count, before / MILESTONE_SPACING)}
                  : (ListCursor){0};
}
