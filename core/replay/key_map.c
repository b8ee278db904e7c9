#include "core/replay/key_map.h"

#include <assert.h>

typedef struct KeyMapSlot {
    uint64_t key;
    int32_t value; // 0 in a free slot
} Slot;

enum { FIRST_CAPACITY = 16 };

// Fibonacci hashing and linear probing. At least half of the slots are free.
static Slot *find_slot(const KeyMap *map, uint64_t key) {
    uint32_t mask = (uint32_t)map->capacity - 1;
    uint32_t at = (uint32_t)(((key ^ key >> 32) * 0x9E3779B97F4A7C15U) >> 32) & mask;
    while (map->slots[at].value && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static bool grow(KeyMap *map) {
    if (map->capacity > INT32_MAX / 2)
        return false;
    KeyMap grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : FIRST_CAPACITY};
    grown.slots = memory_allocate_items((size_t)grown.capacity, sizeof(Slot));
    if (!grown.slots)
        return false;
    for (int32_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value)
            *find_slot(&grown, map->slots[i].key) = map->slots[i];
    memory_free(map->slots);
    *map = grown;
    return true;
}

int32_t key_map_get(const KeyMap *map, uint64_t key) {
    return map->count ? find_slot(map, key)->value : 0;
}

bool key_map_set(KeyMap *map, uint64_t key, int32_t value) {
    assert(value > 0);
    if (map->count >= map->capacity / 2 && !grow(map))
        return false;
    Slot *slot = find_slot(map, key);
    map->count += slot->value == 0;
    *slot = (Slot){key, value};
    return true;
}

void key_map_free(KeyMap *map) {
    memory_free(map->slots);
    *map = (KeyMap){0};
}
