// The one hash table: from keys to positive ints. A zeroed map is empty. It cannot be walked, so it has no order.
#pragma once

#include "core/base/array.h"

// For what does not fit 64 bits, such as a triangle's corners. A map may hold either sort of key, but not both.
typedef struct {
    uint64_t low;
    uint32_t high;
} WideKey;

typedef struct {
    uint64_t low;
    uint32_t high;
    int32_t value; // 0 in a free slot
} KeyMapSlot;

typedef struct {
    ARRAY(KeyMapSlot) slots; // a power of two of them, at most half in use
    int32_t count;
} KeyMap;

static inline WideKey wide_key(uint32_t a, uint32_t b, uint32_t c) {
    return (WideKey){(uint64_t)a << 32 | b, c};
}

// 0 if the key is absent.
int32_t key_map_get_wide(const KeyMap *map, WideKey key);
// False without memory.
bool key_map_set_wide(KeyMap *map, WideKey key, int32_t value);
// The key must be present.
void key_map_remove_wide(KeyMap *map, WideKey key);

static inline int32_t key_map_get(const KeyMap *map, uint64_t key) {
    return key_map_get_wide(map, (WideKey){key, 0});
}

static inline bool key_map_has(const KeyMap *map, uint64_t key) {
    return key_map_get(map, key) != 0;
}

static inline bool key_map_set(KeyMap *map, uint64_t key, int32_t value) {
    return key_map_set_wide(map, (WideKey){key, 0}, value);
}

static inline void key_map_remove(KeyMap *map, uint64_t key) {
    key_map_remove_wide(map, (WideKey){key, 0});
}

// Asks for the memory that looking the key up will read.
void key_map_prefetch(const KeyMap *map, uint64_t key);

// Makes room, so that setting cannot fail while it holds no more keys than this. False without memory.
bool key_map_reserve(KeyMap *map, int64_t count);
// Removes every key and keeps the room.
void key_map_clear(KeyMap *map);
// Leaves it empty and ready for use.
void key_map_free(KeyMap *map);
