// Bytes as text, after RFC 4648.
#pragma once

#include "core/base/array.h"

static inline size_t base64_length(size_t byte_count) {
    return (byte_count + 2) / 3 * 4;
}

// Writes base64_length characters, and no NUL.
void base64_encode(const uint8_t *bytes, size_t count, char *text);
// Appends to `bytes`, which has room for as many as the text has characters. Spaces and line ends are passed over.
// False if the text is not base64.
bool base64_decode(const char *text, size_t length, ByteArray *bytes);
