#include "core/media/fingerprint.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/base/memory.h"

uint64_t fingerprint_of(const void *bytes, size_t size, uint64_t seed) {
    uint64_t hash = size > 0 ? XXH3_64bits_withSeed(bytes, size, seed) : seed;
    return hash ? hash : 1;
}

// Where it is, or where it would go.
static FingerprintSlot *slot_for(const FingerprintTable *table, uint64_t fingerprint) {
    uint64_t mask = (uint64_t)table->capacity - 1, at = fingerprint & mask;
    while (table->slots[at].fingerprint && table->slots[at].fingerprint != fingerprint)
        at = (at + 1) & mask;
    return &table->slots[at];
}

int32_t fingerprint_find(const FingerprintTable *table, uint64_t fingerprint) {
    const FingerprintSlot *slot = table->count > 0 ? slot_for(table, fingerprint) : NULL;
    return slot && slot->fingerprint ? slot->index : -1;
}

static bool grow(FingerprintTable *table) {
    if (table->capacity > INT32_MAX / 2)
        return false;
    FingerprintTable larger = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : 64};
    larger.slots = memory_allocate_items((size_t)larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (int32_t i = 0; i < table->capacity; i++)
        if (table->slots[i].fingerprint)
            *slot_for(&larger, table->slots[i].fingerprint) = table->slots[i];
    memory_free(table->slots);
    *table = larger;
    return true;
}

bool fingerprint_add(FingerprintTable *table, uint64_t fingerprint, int32_t index) {
    if (table->count >= table->capacity / 2 && !grow(table))
        return false;
    *slot_for(table, fingerprint) = (FingerprintSlot){fingerprint, index};
    table->count++;
    return true;
}

void fingerprint_clear(FingerprintTable *table) {
    if (table->count > 0)
        memset(table->slots, 0, (size_t)table->capacity * sizeof *table->slots);
    table->count = 0;
}

void fingerprint_free(FingerprintTable *table) {
    memory_free(table->slots);
    *table = (FingerprintTable){0};
}
