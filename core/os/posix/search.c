#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memmem
#include "core/os/search.h"

#include <string.h>

const char *search_bytes(const char *bytes, size_t size, const char *wanted, size_t wanted_size) {
    return memmem(bytes, size, wanted, wanted_size);
}
