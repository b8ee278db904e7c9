// A hash map from 64-bit keys to positive ints. A zeroed map is empty. It cannot be walked, so it has no order.
#pragma once

#include "core/base/array.h"

typedef struct {
    struct KeyMapSlot *slots;
    int32_t count, capacity;
} KeyMap;

// 0 if the key is absent.
int32_t key_map_get(const KeyMap *map, uint64_t key);
// False without memory.
bool key_map_set(KeyMap *map, uint64_t key, int32_t value);
// Leaves it empty and ready for use.
void key_map_free(KeyMap *map);
