// Open addressing with Fibonacci hashing and linear probing. Removal shifts later keys back, so there are no tombstones.
#include "core/base/key_map.h"

#include <assert.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 16, SLOT_COUNT_LIMIT = 1 << 30 };

#define GOLDEN_RATIO_64 0x9E3779B97F4A7C15U

// A product's top bits depend on all of the key, so they pick the slot.
static uint32_t home_of(const KeyMap *map, uint64_t low, uint32_t high) {
    uint64_t hash = low * GOLDEN_RATIO_64;
    hash = (hash ^ hash >> 32 ^ high) * GOLDEN_RATIO_64;
    return (uint32_t)((hash >> 32) * (uint32_t)map->slots.count >> 32);
}

// The slot that holds the key, or the free one where it belongs.
static KeyMapSlot *find_slot(const KeyMap *map, WideKey key) {
    uint32_t mask = (uint32_t)map->slots.count - 1;
    for (uint32_t at = home_of(map, key.low, key.high);; at = (at + 1) & mask) {
        KeyMapSlot *slot = &map->slots.items[at];
        if (!slot->value || (slot->low == key.low && slot->high == key.high))
            return slot;
    }
}

void key_map_prefetch(const KeyMap *map, uint64_t key) {
    if (map->count > 0)
        __builtin_prefetch(&map->slots.items[home_of(map, key, 0)]);
}

bool key_map_reserve(KeyMap *map, int64_t count) {
    if (2 * count <= map->slots.count)
        return true;
    if (2 * count > SLOT_COUNT_LIMIT)
        return false;
    int32_t size = FIRST_SLOT_COUNT;
    while (size < 2 * count)
        size *= 2;
    KeyMap grown = {{memory_allocate_items((size_t)size, sizeof(KeyMapSlot)), size, size}, map->count};
    if (!grown.slots.items)
        return false;
    // A new page that is read before it is written faults twice, and the second time stops every thread.
    memset(grown.slots.items, 0, (size_t)size * sizeof(KeyMapSlot));
    for (int32_t i = 0; i < map->slots.count; i++) {
        KeyMapSlot slot = map->slots.items[i];
        if (slot.value)
            *find_slot(&grown, (WideKey){slot.low, slot.high}) = slot;
    }
    ARRAY_FREE(&map->slots);
    *map = grown;
    return true;
}

int32_t key_map_get_wide(const KeyMap *map, WideKey key) {
    return map->count ? find_slot(map, key)->value : 0;
}

bool key_map_set_wide(KeyMap *map, WideKey key, int32_t value) {
    assert(value > 0);
    bool is_full = 2 * map->count >= map->slots.count;
    if (is_full && !key_map_get_wide(map, key) && !key_map_reserve(map, (int64_t)map->count + 1))
        return false;
    KeyMapSlot *slot = find_slot(map, key);
    map->count += slot->value == 0;
    *slot = (KeyMapSlot){key.low, key.high, value};
    return true;
}

void key_map_remove_wide(KeyMap *map, WideKey key) {
    KeyMapSlot *slots = map->slots.items;
    uint32_t mask = (uint32_t)map->slots.count - 1, hole = (uint32_t)(find_slot(map, key) - slots);
    assert(slots[hole].value);
    for (uint32_t at = (hole + 1) & mask; slots[at].value; at = (at + 1) & mask) {
        // A key moves back unless that would put it before its home.
        if (((at - home_of(map, slots[at].low, slots[at].high)) & mask) >= ((at - hole) & mask)) {
            slots[hole] = slots[at];
            hole = at;
        }
    }
    slots[hole] = (KeyMapSlot){0};
    map->count--;
}

void key_map_clear(KeyMap *map) {
    if (map->count > 0)
        memset(map->slots.items, 0, (size_t)map->slots.count * sizeof *map->slots.items);
    map->count = 0;
}

void key_map_free(KeyMap *map) {
    ARRAY_FREE(&map->slots);
    map->count = 0;
}
