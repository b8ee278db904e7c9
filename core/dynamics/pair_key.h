// An unordered pair of different ids as one number, for sorting and for a KeyMap.
#pragma once

#include <string.h>

#include "core/base/array.h"

// Sorts by the lower id, then by the higher.
static inline uint64_t pair_key(int32_t a, int32_t b) {
    return a < b ? (uint64_t)a << 32 | (uint64_t)b : (uint64_t)b << 32 | (uint64_t)a;
}

// Sorts by the value, then by the id, which is its second.
static inline uint64_t key_by_value(float value, int32_t id) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint64_t)(bits >> 31 ? ~bits : bits | 1U << 31) << 32 | (uint32_t)id;
}

typedef ARRAY(uint64_t) KeyArray;

static inline int32_t key_first(uint64_t key) {
    return (int32_t)(key >> 32);
}

static inline int32_t key_second(uint64_t key) {
    return (int32_t)(uint32_t)key;
}

// Ascending, and without allocating, which qsort may.
void keys_sort(KeyArray *keys);
// In sorted keys, the place of the first that is not below this one.
int32_t keys_place_of(const KeyArray *keys, uint64_t key);
