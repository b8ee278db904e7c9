#include "tests/unit/support/heap.h"

#include <malloc.h>
#include <stdatomic.h>

#include "core/base/memory.h"

static _Atomic int64_t bytes, peak;
static bool charges_for_handles;

int64_t heap_bytes(void) {
    return bytes;
}

int64_t heap_take_peak(void) {
    return atomic_exchange(&peak, bytes);
}

void heap_charge_for_handles(bool is_on) {
    charges_for_handles = is_on;
}

// Relaxed, so that counting hides no race from ThreadSanitizer.
static void count(int64_t change) {
    int64_t now = atomic_fetch_add_explicit(&bytes, change, memory_order_relaxed) + change;
    if (now > atomic_load_explicit(&peak, memory_order_relaxed))
        atomic_store_explicit(&peak, now, memory_order_relaxed);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
void *__real_calloc(size_t item_count, size_t size), *__wrap_calloc(size_t item_count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void __real_free(void *block), __wrap_free(void *block);
int32_t __real_handle_create(int32_t kind, void *object, int32_t index);
int32_t __wrap_handle_create(int32_t kind, void *object, int32_t index);

static void *counted(void *block) {
    count((int64_t)malloc_usable_size(block));
    return block;
}

void *__wrap_malloc(size_t size) {
    return counted(__real_malloc(size));
}

void *__wrap_calloc(size_t item_count, size_t size) {
    return counted(__real_calloc(item_count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    int64_t before = (int64_t)malloc_usable_size(block);
    void *moved = __real_realloc(block, size);
    if (moved)
        count((int64_t)malloc_usable_size(moved) - before);
    return moved;
}

void __wrap_free(void *block) {
    count(-(int64_t)malloc_usable_size(block));
    __real_free(block);
}

int32_t __wrap_handle_create(int32_t kind, void *object, int32_t index) {
    if (charges_for_handles) {
        void *charge = memory_allocate(1);
        if (!charge)
            return 0;
        memory_free(charge);
    }
    return __real_handle_create(kind, object, index);
}
// NOLINTEND(bugprone-reserved-identifier)
