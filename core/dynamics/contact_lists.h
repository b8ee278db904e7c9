// The lists that contacts_of_body has given out. All are kept until a step starts or ends a touch, so that a program may
// go back and forth between bodies, and free what it finds.
#pragma once

#include "core/base/key_map.h"

typedef struct {
    int32_t body;
    int32_t first, count; // in `ids`
} ContactList;

typedef struct {
    bool is_current; // if the revision is still the world's
    uint64_t revision;
    KeyMap places; // from a body to its place in `lists` plus 1
    ARRAY(ContactList) lists;
    IntArray ids;
    IntArray answer; // a view into `ids`
} ContactLists;

void contact_lists_free(ContactLists *lists);
