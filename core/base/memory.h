// The one allocator. Any allocation may fail, and every caller copes: the library never aborts its host.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Zeroed memory, or NULL. A size of 0 still gives a pointer.
void *memory_allocate(size_t size);
// Zeroed memory for `count` items, or NULL, also when the product overflows.
void *memory_allocate_items(size_t count, size_t item_size);
// As realloc: on failure the block is untouched, and added bytes are not zeroed.
void *memory_resize(void *block, size_t size);
void *memory_duplicate(const void *bytes, size_t size);
char *memory_duplicate_string(const char *string);
void memory_free(void *block);

// Zeroed memory on a cache line boundary, for SIMD data. It goes back through memory_free_aligned only.
enum { CACHE_LINE_SIZE = 64 };
void *memory_allocate_aligned(size_t size);
void memory_free_aligned(void *block);

// How many allocations and resizes the process has asked for.
int64_t memory_request_count(void);
// Makes the nth request from now fail, counting from 1, so that tests can reach every failure path. 0 cancels.
void memory_fail_request(int64_t nth);

#define COUNT_OF(fixed_array) ((int32_t)(sizeof(fixed_array) / sizeof((fixed_array)[0])))
