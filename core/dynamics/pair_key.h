// An unordered pair of different ids as one number, for sorting and for a KeyMap.
#pragma once

#include "core/base/array.h"

// Sorts by the lower id, then by the higher.
static inline uint64_t pair_key(int32_t a, int32_t b) {
    return a < b ? (uint64_t)a << 32 | (uint64_t)b : (uint64_t)b << 32 | (uint64_t)a;
}

typedef ARRAY(uint64_t) KeyArray;

static inline int32_t key_low_id(uint64_t key) {
    return (int32_t)(key >> 32);
}

static inline int32_t key_high_id(uint64_t key) {
    return (int32_t)(uint32_t)key;
}

// Ascending, and without allocating, which qsort may.
void keys_sort(KeyArray *keys);
// In sorted keys, the place of the first that is not below this one.
int32_t keys_place_of(const KeyArray *keys, uint64_t key);
