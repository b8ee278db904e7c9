// The ids of bodies or of joints, oldest first. Removing one leaves a hole until the list is next read, so that freeing
// many does not move the rest each time.
#pragma once

#include "core/base/array.h"

typedef struct World World;

typedef struct {
    IntArray slots; // an id, or for a hole the complement of the serial that stood there
    int32_t hole_count, first_hole, last_hole;
} AgeList;

// The ids without holes. Closing up changes nothing that a reader can see, so a const list will do.
const IntArray *age_list_ids(const AgeList *list);
// One of those ids. Holes that stand together are stepped over, so a list may be read and emptied from either end.
int32_t age_list_at(const AgeList *list, int32_t place);
// The id must be in the list, and `serial_of` must still know it.
void age_list_remove(AgeList *list, const World *world, int32_t id, uint32_t (*serial_of)(const World *, int32_t id));
