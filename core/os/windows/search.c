// Windows' C library has no memmem, so this is Rabin and Karp's search: bytes are compared only where a rolling hash of
// them is right.
#include "core/os/search.h"

#include <stdint.h>
#include <string.h>

#define PRIME UINT64_C(4294967291)

const char *search_bytes(const char *bytes, size_t size, const char *wanted, size_t wanted_size) {
    if (wanted_size > size)
        return NULL;
    uint64_t goal = 0, hash = 0, leaving_weight = 1;
    for (size_t i = 0; i < wanted_size; i++) {
        goal = (goal << 8 | (uint8_t)wanted[i]) % PRIME;
        hash = (hash << 8 | (uint8_t)bytes[i]) % PRIME;
        leaving_weight = (leaving_weight << 8) % PRIME;
    }
    for (const char *at = bytes, *last = bytes + size - wanted_size;; at++) {
        if (hash == goal && memcmp(at, wanted, wanted_size) == 0)
            return at;
        if (at == last)
            return NULL;
        hash = ((hash << 8 | (uint8_t)at[wanted_size]) + (PRIME - leaving_weight) * (uint8_t)*at) % PRIME;
    }
}
