#include "core/base/base64.h"

#include <string.h>

enum { DIGIT_COUNT = 64 };

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(const uint8_t *bytes, size_t count, char *text) {
    for (size_t at = 0; at < count; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++)
            bits = bits << 8 | (i < count ? bytes[i] : 0);
        for (size_t i = 0; i < 4; i++)
            *text++ = (char)(at + i <= count ? ALPHABET[bits >> (18 - 6 * i) & (DIGIT_COUNT - 1)] : '=');
    }
}

bool base64_decode(const char *text, size_t length, ByteArray *bytes) {
    uint32_t bits = 0;
    int32_t bit_count = 0;
    for (size_t at = 0; at < length && text[at] != '='; at++) {
        if (text[at] == ' ' || text[at] == '\t' || text[at] == '\r' || text[at] == '\n')
            continue;
        const char *digit = memchr(ALPHABET, text[at], DIGIT_COUNT);
        if (!digit)
            return false;
        bits = bits << 6 | (uint32_t)(digit - ALPHABET);
        if ((bit_count += 6) >= 8)
            ARRAY_PUSH_RESERVED(bytes, (uint8_t)(bits >> (bit_count -= 8)));
    }
    return true;
}
