#include "core/media/fingerprint.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t fingerprint_of(const void *bytes, size_t size, uint64_t seed) {
    uint64_t hash = size > 0 ? XXH3_64bits_withSeed(bytes, size, seed) : seed;
    return hash ? hash : 1;
}
