#include "core/base/array.h"

enum { FIRST_CAPACITY = 8 };

void *array_grow(void *items, int32_t *capacity, int64_t needed, size_t item_size) {
    int64_t grown = (int64_t)*capacity + *capacity / 2;
    if (grown < FIRST_CAPACITY)
        grown = FIRST_CAPACITY;
    if (grown < needed || grown > INT32_MAX)
        grown = needed;
    if (grown > INT32_MAX || (uint64_t)grown > SIZE_MAX / item_size)
        return items;
    void *moved = memory_resize(items, (size_t)grown * item_size);
    if (!moved)
        return items;
    *capacity = (int32_t)grown;
    return moved;
}
