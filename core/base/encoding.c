// Decoders for UTF-8, UTF-16 and Windows-1252. None of them fails: bytes that make no sense still give a character.
#include "core/base/encoding.h"

#include <string.h>

#include "core/base/memory.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF, HIGH_SURROGATES = 0xD800, LOW_SURROGATES = 0xDC00 };

// Bytes $80 to $9F; every other byte is its own code point.
static const uint16_t windows_1252[32] = {0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                          0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0x008D, 0x017D, 0x008F,
                                          0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                          0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};

static bool is_surrogate(uint32_t character) {
    return (character & ~0x7FFU) == HIGH_SURROGATES;
}

// The length of the valid sequence of several bytes that starts here, or 0.
static size_t read_utf8(const uint8_t *bytes, size_t available, uint32_t *character) {
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > available)
        return 0;
    *character = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *character = *character << 6 | (bytes[i] & 0x3FU);
    }
    return *character >= lowest[length] && *character <= 0x10FFFF && !is_surrogate(*character) ? length : 0;
}

uint32_t encoding_next(const char *bytes, size_t length, size_t *position) {
    const uint8_t *start = (const uint8_t *)bytes + *position;
    uint32_t character = 0;
    size_t used = read_utf8(start, length - *position, &character);
    if (used > 0) {
        *position += used;
        return character;
    }
    *position += 1;
    return *start >= 0x80 && *start < 0xA0 ? windows_1252[*start - 0x80] : *start;
}

size_t encoding_write_utf8(uint32_t character, char *bytes) {
    static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    bytes[0] = (char)(leads[length] | character);
    return length;
}

int32_t encoding_windows_1252_byte(uint32_t character) {
    for (int32_t i = 0; i < COUNT_OF(windows_1252); i++)
        if (windows_1252[i] == character)
            return 0x80 + i;
    return character < 0x80 || (character >= 0xA0 && character <= 0xFF) ? (int32_t)character : -1;
}

static char *finish_copy(char *copy, size_t length, size_t *new_length) {
    if (new_length)
        *new_length = length;
    return copy;
}

char *encoding_to_utf8(const char *bytes, size_t length, size_t *new_length) {
    char *copy = memory_allocate_items(length + 1, 3); // no byte of Windows-1252 needs more than three
    size_t used = 0;
    for (size_t position = 0; copy && position < length;)
        used += encoding_write_utf8(encoding_next(bytes, length, &position), copy + used);
    return finish_copy(copy, used, new_length);
}

static uint32_t utf16_unit(const uint8_t *bytes, size_t index, bool is_big_endian) {
    return (uint32_t)bytes[2 * index + !is_big_endian] << 8 | bytes[2 * index + is_big_endian];
}

// Without a mark, UTF-16 shows itself by its first characters: ASCII, and so every other byte zero.
static bool is_utf16(const uint8_t *bytes, size_t length, bool is_big_endian) {
    if (length >= 2 && utf16_unit(bytes, 0, is_big_endian) == BYTE_ORDER_MARK)
        return true;
    for (size_t i = 0; i < 2; i++) {
        uint32_t unit = 2 * i + 1 < length ? utf16_unit(bytes, i, is_big_endian) : 0;
        if (unit == 0 || unit >= 0x80)
            return false;
    }
    return true;
}

static char *from_utf16(const uint8_t *bytes, size_t unit_count, bool is_big_endian, size_t *new_length) {
    char *copy = memory_allocate_items(unit_count + 1, 3);
    size_t used = 0;
    for (size_t i = utf16_unit(bytes, 0, is_big_endian) == BYTE_ORDER_MARK; copy && i < unit_count; i++) {
        uint32_t character = utf16_unit(bytes, i, is_big_endian);
        uint32_t next = i + 1 < unit_count ? utf16_unit(bytes, i + 1, is_big_endian) : 0;
        if ((character & ~0x3FFU) == HIGH_SURROGATES && (next & ~0x3FFU) == LOW_SURROGATES) {
            character = 0x10000 + ((character & 0x3FF) << 10 | (next & 0x3FF));
            i++;
        }
        used += encoding_write_utf8(is_surrogate(character) ? REPLACEMENT_CHARACTER : character, copy + used);
    }
    return finish_copy(copy, used, new_length);
}

char *encoding_read_text_file(const char *bytes, size_t length, size_t *new_length) {
    const uint8_t *raw = (const uint8_t *)bytes;
    if (is_utf16(raw, length, false) || is_utf16(raw, length, true))
        return from_utf16(raw, length / 2, is_utf16(raw, length, true), new_length);
    size_t mark = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char *copy = memory_allocate(length - mark + 1);
    if (copy && length > mark)
        memcpy(copy, bytes + mark, length - mark);
    return finish_copy(copy, length - mark, new_length);
}

int32_t ascii_compare_ignoring_case(const char *a, const char *b) {
    while (*a && ascii_lower(*a) == ascii_lower(*b)) {
        a++;
        b++;
    }
    return (uint8_t)ascii_lower(*a) - (uint8_t)ascii_lower(*b);
}

bool ascii_contains_ignoring_case(const char *text, const char *part) {
    for (;; text++) {
        size_t same = 0;
        while (part[same] && ascii_lower(text[same]) == ascii_lower(part[same]))
            same++;
        if (!part[same] || !*text)
            return !part[same];
    }
}
