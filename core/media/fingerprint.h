// 64-bit hashes that stand for whatever was hashed, and a table from them to array indices. A fingerprint is never 0.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

uint64_t fingerprint_of(const void *bytes, size_t size, uint64_t seed);

typedef struct {
    uint64_t fingerprint;
    int32_t index;
} FingerprintSlot;

// A zeroed table is empty.
typedef struct {
    FingerprintSlot *slots;
    int32_t count, capacity;
} FingerprintTable;

// -1 if it is not there.
int32_t fingerprint_find(const FingerprintTable *table, uint64_t fingerprint);
// It must not be there yet. False if there is no memory, which cannot happen until the table is fuller than it has been.
bool fingerprint_add(FingerprintTable *table, uint64_t fingerprint, int32_t index);
void fingerprint_clear(FingerprintTable *table);
void fingerprint_free(FingerprintTable *table);
