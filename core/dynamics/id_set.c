#include "core/dynamics/id_set.h"

#include <string.h>

bool id_set_reserve(IdSet *set, int32_t limit) {
    int32_t had = set->words.count, needed = limit / 64 + 1;
    if (needed <= had)
        return true;
    if (!ARRAY_RESIZE(&set->words, needed))
        return false;
    memset(set->words.items + had, 0, (size_t)(needed - had) * sizeof(uint64_t));
    return true;
}

int32_t id_set_lowest_absent(IdSet *set) {
    while (set->first_open_word < set->words.count && set->words.items[set->first_open_word] == UINT64_MAX)
        set->first_open_word++;
    int32_t word = set->first_open_word;
    return word * 64 + (word < set->words.count ? __builtin_ctzll(~set->words.items[word]) : 0);
}

void id_set_clear(IdSet *set) {
    if (set->count > 0)
        memset(set->words.items, 0, (size_t)set->words.count * sizeof(uint64_t));
    set->count = set->first_open_word = 0;
}

bool id_set_list(const IdSet *set, IntArray *list) {
    return id_set_list_where(set, IDS_ALSO_IN, set, list);
}

bool id_set_list_where(const IdSet *set, IdTest test, const IdSet *other, IntArray *list) {
    list->count = 0;
    if (set->count == 0 || (test == IDS_ALSO_IN && other->count == 0))
        return true;
    if (!ARRAY_RESERVE(list, set->count))
        return false;
    int32_t count = 0;
    for (int32_t word = 0; word < set->words.count; word++) {
        uint64_t others = word < other->words.count ? other->words.items[word] : 0;
        for (uint64_t bits = set->words.items[word] & (test == IDS_ALSO_IN ? others : ~others); bits; bits &= bits - 1)
            list->items[count++] = word * 64 + __builtin_ctzll(bits);
    }
    list->count = count;
    return true;
}

void id_set_add_all(IdSet *set, const IdSet *from) {
    for (int32_t word = 0; from->count > 0 && word < from->words.count; word++) {
        if (!from->words.items[word])
            continue;
        uint64_t added = from->words.items[word] & ~set->words.items[word];
        set->words.items[word] |= added;
        set->count += __builtin_popcountll(added);
    }
}

void id_set_free(IdSet *set) {
    ARRAY_FREE(&set->words);
    *set = (IdSet){0};
}
