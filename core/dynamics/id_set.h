// A set of small non-negative ints, as bits. Walking it gives ascending order, whatever order filled it.
#pragma once

#include "core/base/array.h"

enum { NO_ID = -1 };

typedef struct {
    ARRAY(uint64_t) words;
    int32_t count;           // of members
    int32_t first_open_word; // all words before this one are full
} IdSet;

// Makes room for ids below `limit`. False without memory.
bool id_set_reserve(IdSet *set, int32_t limit);
// The lowest id that is not a member. Ids are dealt this way so that no free list need be saved.
int32_t id_set_lowest_absent(IdSet *set);
void id_set_clear(IdSet *set);
// Replaces `list` with the members. False without memory.
bool id_set_list(const IdSet *set, IntArray *list);
typedef enum { IDS_ALSO_IN, IDS_NOT_IN } IdTest;
// The same for the members that are, or are not, in another set.
bool id_set_list_where(const IdSet *set, IdTest test, const IdSet *other, IntArray *list);
// Adds the members of `from`, for which there must be room.
void id_set_add_all(IdSet *set, const IdSet *from);
void id_set_free(IdSet *set);

static inline bool id_set_has(const IdSet *set, int32_t id) {
    return id >> 6 < set->words.count && (set->words.items[id >> 6] >> (id & 63) & 1);
}

// The room must have been reserved.
static inline void id_set_add(IdSet *set, int32_t id) {
    set->count += !id_set_has(set, id);
    set->words.items[id >> 6] |= (uint64_t)1 << (id & 63);
}

static inline void id_set_remove(IdSet *set, int32_t id) {
    if (!id_set_has(set, id))
        return;
    set->count--;
    set->words.items[id >> 6] &= ~((uint64_t)1 << (id & 63));
    if (id >> 6 < set->first_open_word)
        set->first_open_word = id >> 6;
}

// The lowest member above `after`, or NO_ID. Start with NO_ID. The set may change between calls.
static inline int32_t id_set_next(const IdSet *set, int32_t after) {
    int32_t from = after + 1;
    uint64_t mask = ~(uint64_t)0 << (from & 63);
    for (int32_t word = from >> 6; set->count > 0 && word < set->words.count; word++, mask = ~(uint64_t)0)
        if (set->words.items[word] & mask)
            return word * 64 + __builtin_ctzll(set->words.items[word] & mask);
    return NO_ID;
}
