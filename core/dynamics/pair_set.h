// A hash set of unordered pairs of different ids. A zeroed set is empty. It cannot be walked, so it has no order.
#pragma once

#include "core/base/array.h"

typedef struct {
    ARRAY(uint64_t) slots; // a power of two of them, at most half in use; 0 is free
    int32_t count;
} PairSet;

// Sorts by the lower id, then by the higher.
static inline uint64_t pair_key(int32_t a, int32_t b) {
    return a < b ? (uint64_t)a << 32 | (uint64_t)b : (uint64_t)b << 32 | (uint64_t)a;
}

bool pair_set_has(const PairSet *set, uint64_t key);
// The key must be absent. False without memory.
bool pair_set_add(PairSet *set, uint64_t key);
// The key must be present.
void pair_set_remove(PairSet *set, uint64_t key);

typedef ARRAY(uint64_t) KeyArray;

static inline int32_t key_low_id(uint64_t key) {
    return (int32_t)(key >> 32);
}

static inline int32_t key_high_id(uint64_t key) {
    return (int32_t)(uint32_t)key;
}

// Ascending, and without allocating, which qsort may.
void keys_sort(KeyArray *keys);
