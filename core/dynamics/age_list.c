#include "core/dynamics/age_list.h"

#include <string.h>

static void close_holes(AgeList *list) {
    int32_t *slots = list->slots.items, kept = list->first_hole, place = kept;
    for (; list->hole_count > 0; place++)
        if (slots[place] < 0)
            list->hole_count--;
        else
            slots[kept++] = slots[place];
    memmove(slots + kept, slots + place, (size_t)(list->slots.count - place) * sizeof *slots);
    list->slots.count -= place - kept;
}

const IntArray *age_list_ids(const AgeList *list) {
    if (list->hole_count > 0)
        close_holes((AgeList *)list);
    return &list->slots;
}

int32_t age_list_at(const AgeList *list, int32_t place) {
    if (list->hole_count > 0 && list->last_hole - list->first_hole >= list->hole_count)
        close_holes((AgeList *)list);
    return list->slots.items[place < list->first_hole ? place : place + list->hole_count];
}

void age_list_remove(AgeList *list, const World *world, int32_t id, uint32_t (*serial_of)(const World *, int32_t id)) {
    int32_t *slots = list->slots.items, place = 0;
    uint32_t serial = serial_of(world, id);
    for (int32_t high = list->slots.count - 1; place < high;) {
        int32_t middle = place + (high - place) / 2;
        if ((slots[middle] < 0 ? (uint32_t)~slots[middle] : serial_of(world, slots[middle])) < serial)
            place = middle + 1;
        else
            high = middle;
    }
    // Serials rise with age and fit in a hole, except in a file that was made to say otherwise.
    while (slots[place] != id)
        place = (place + 1) % list->slots.count;
    slots[place] = ~(int32_t)(serial & INT32_MAX);
    if (list->hole_count == 0 || place > list->last_hole)
        list->last_hole = place;
    if (list->hole_count++ == 0 || place < list->first_hole)
        list->first_hole = place;
    if (list->hole_count > list->slots.count / 2)
        close_holes(list);
}
