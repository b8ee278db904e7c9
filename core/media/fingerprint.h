// 64-bit hashes that stand for whatever was hashed. A fingerprint is never 0.
#pragma once

#include <stddef.h>
#include <stdint.h>

uint64_t fingerprint_of(const void *bytes, size_t size, uint64_t seed);
