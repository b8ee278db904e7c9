// What the system's C library has beyond the standard's.
#pragma once

#include <stddef.h>

// The first place where `wanted` occurs, or NULL. The time is linear at worst.
const char *search_bytes(const char *bytes, size_t size, const char *wanted, size_t wanted_size);
