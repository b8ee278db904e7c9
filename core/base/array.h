// Growable arrays of plain structs. A zeroed array is empty. Growing may fail, which leaves the array as it was.
// The macros evaluate their arguments more than once.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/base/memory.h"

#define ARRAY(Item)                                                                                                    \
    struct {                                                                                                           \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                                                  \
        int32_t count, capacity;                                                                                       \
    }

typedef ARRAY(int32_t) IntArray;
typedef ARRAY(uint8_t) ByteArray;

// Returns the items, moved if need be. `*capacity` is still below `needed` if there was no memory.
void *array_grow(void *items, int32_t *capacity, int64_t needed, size_t item_size);

// Each of these three is true if it worked. Items added by ARRAY_RESIZE are not initialised.
#define ARRAY_RESERVE(array, needed)                                                                                   \
    ((int64_t)(needed) <= (array)->capacity ||                                                                         \
     ((array)->items = array_grow((array)->items, &(array)->capacity, (int64_t)(needed), sizeof *(array)->items),      \
      (int64_t)(needed) <= (array)->capacity))
#define ARRAY_RESIZE(array, new_count)                                                                                 \
    (ARRAY_RESERVE(array, new_count) && ((array)->count = (int32_t)(new_count), true))
#define ARRAY_PUSH(array, ...)                                                                                         \
    (ARRAY_RESERVE(array, (int64_t)(array)->count + 1) &&                                                              \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

// For when the room was reserved beforehand, so that a change of several arrays cannot fail half way.
#define ARRAY_PUSH_RESERVED(array, ...) ((void)((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++))
#define ARRAY_REMOVE_SWAP(array, index)                                                                                \
    ((void)((array)->count--, (array)->items[index] = (array)->items[(array)->count]))
#define ARRAY_FREE(array)                                                                                              \
    ((void)(memory_free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0))
