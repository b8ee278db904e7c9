#include "core/dynamics/pair_key.h"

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

int32_t keys_place_of(const KeyArray *keys, uint64_t key) {
    int32_t low = 0;
    for (int32_t high = keys->count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (keys->items[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
