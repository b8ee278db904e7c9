// Asks for memory before it is needed.
#pragma once

#include "core/base/memory.h"

// The empty asm is a side effect. Without one, gcc drops a loop that only prefetches.
static inline void prefetch_record(const void *record, size_t size) {
    __asm__ volatile("");
    for (size_t offset = 0; offset < size; offset += CACHE_LINE_SIZE)
        __builtin_prefetch((const char *)record + offset);
    __builtin_prefetch((const char *)record + size - 1);
}
