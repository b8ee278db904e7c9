#include "core/base/memory.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static _Atomic int64_t request_count;
static _Atomic int64_t failing_request;

static bool request_is_granted(void) {
    int64_t request = atomic_fetch_add_explicit(&request_count, 1, memory_order_relaxed) + 1;
    return request != atomic_load_explicit(&failing_request, memory_order_relaxed);
}

void *memory_allocate(size_t size) {
    return request_is_granted() ? calloc(1, size ? size : 1) : NULL;
}

void *memory_allocate_items(size_t count, size_t item_size) {
    return item_size && count > SIZE_MAX / item_size ? NULL : memory_allocate(count * item_size);
}

void *memory_resize(void *block, size_t size) {
    return request_is_granted() ? realloc(block, size ? size : 1) : NULL;
}

void *memory_duplicate(const void *bytes, size_t size) {
    void *copy = memory_resize(NULL, size);
    if (copy && size)
        memcpy(copy, bytes, size);
    return copy;
}

char *memory_duplicate_string(const char *string) {
    return memory_duplicate(string, strlen(string) + 1);
}

void memory_free(void *block) {
    free(block);
}

// Windows has no aligned_alloc, so the block is padded, and the byte before it says by how much.
void *memory_allocate_aligned(size_t size) {
    uint8_t *start = size > SIZE_MAX - CACHE_LINE_SIZE ? NULL : memory_allocate(size + CACHE_LINE_SIZE);
    if (!start)
        return NULL;
    uint8_t padding = (uint8_t)(CACHE_LINE_SIZE - (uintptr_t)start % CACHE_LINE_SIZE);
    start[padding - 1] = padding;
    return start + padding;
}

void memory_free_aligned(void *block) {
    uint8_t *bytes = block;
    if (bytes)
        free(bytes - bytes[-1]);
}

int64_t memory_request_count(void) {
    return atomic_load(&request_count);
}

void memory_fail_request(int64_t nth) {
    atomic_store(&failing_request, nth > 0 ? memory_request_count() + nth : 0);
}
