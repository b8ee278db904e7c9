// Open addressing with linear probing. Removal shifts later keys back, so there are no tombstones.
#include "core/dynamics/pair_set.h"

enum { FIRST_SLOT_COUNT = 64 };

static uint32_t home_of(const PairSet *set, uint64_t key) {
    return (uint32_t)(key * 0x9E3779B97F4A7C15u >> 33) & (uint32_t)(set->slots.count - 1);
}

// The slot that holds the key, or the free one where it belongs.
static uint32_t slot_of(const PairSet *set, uint64_t key) {
    uint32_t slot = home_of(set, key);
    while (set->slots.items[slot] && set->slots.items[slot] != key)
        slot = (slot + 1) & (uint32_t)(set->slots.count - 1);
    return slot;
}

static bool grow(PairSet *set) {
    if (set->slots.count > INT32_MAX / 2)
        return false;
    int32_t size = set->slots.count ? 2 * set->slots.count : FIRST_SLOT_COUNT;
    PairSet grown = {{memory_allocate_items((size_t)size, sizeof(uint64_t)), size, size}, set->count};
    if (!grown.slots.items)
        return false;
    for (int32_t i = 0; i < set->slots.count; i++)
        if (set->slots.items[i])
            grown.slots.items[slot_of(&grown, set->slots.items[i])] = set->slots.items[i];
    ARRAY_FREE(&set->slots);
    *set = grown;
    return true;
}

bool pair_set_has(const PairSet *set, uint64_t key) {
    return set->count > 0 && set->slots.items[slot_of(set, key)] == key;
}

bool pair_set_add(PairSet *set, uint64_t key) {
    if (set->count >= set->slots.count / 2 && !grow(set))
        return false;
    set->slots.items[slot_of(set, key)] = key;
    set->count++;
    return true;
}

void pair_set_remove(PairSet *set, uint64_t key) {
    uint64_t *slots = set->slots.items;
    uint32_t mask = (uint32_t)(set->slots.count - 1), hole = slot_of(set, key);
    for (uint32_t slot = (hole + 1) & mask; slots[slot]; slot = (slot + 1) & mask) {
        if (((slot - home_of(set, slots[slot])) & mask) >= ((slot - hole) & mask)) {
            slots[hole] = slots[slot];
            hole = slot;
        }
    }
    slots[hole] = 0;
    set->count--;
}

static void sift_down(uint64_t *heap, int64_t parent, int64_t count) {
    uint64_t key = heap[parent];
    for (int64_t child; (child = 2 * parent + 1) < count; parent = child) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= key)
            break;
        heap[parent] = heap[child];
    }
    heap[parent] = key;
}

void keys_sort(KeyArray *keys) {
    for (int32_t parent = keys->count / 2 - 1; parent >= 0; parent--)
        sift_down(keys->items, parent, keys->count);
    for (int32_t last = keys->count - 1; last > 0; last--) {
        uint64_t greatest = keys->items[0];
        keys->items[0] = keys->items[last];
        keys->items[last] = greatest;
        sift_down(keys->items, 0, last);
    }
}
