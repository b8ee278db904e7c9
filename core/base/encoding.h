// Text as people have it. A program's strings are bytes: whatever is valid UTF-8 is read as UTF-8, and any other byte
// as Windows-1252, so that old and new programs both show what their authors saw.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_LENGTH_LIMIT = 4 };

// The character at `*position`, which must be below `length`, and is moved past it.
uint32_t encoding_next(const char *bytes, size_t length, size_t *position);
// Writes one character, without a NUL, and returns how many bytes it took.
size_t encoding_write_utf8(uint32_t character, char *bytes);
// The byte for a character, or -1 if Windows-1252 lacks it.
int32_t encoding_windows_1252_byte(uint32_t character);

// These two give a copy for memory_free with a NUL after it, or NULL. `new_length` may be NULL.
char *encoding_to_utf8(const char *bytes, size_t length, size_t *new_length);
// A text file's contents without its byte order mark. UTF-16, marked or not, becomes UTF-8; other bytes are kept.
char *encoding_read_text_file(const char *bytes, size_t length, size_t *new_length);

// Letter case of ASCII alone, whatever the locale.
static inline char ascii_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter + ('a' - 'A')) : letter;
}

static inline char ascii_upper(char letter) {
    return letter >= 'a' && letter <= 'z' ? (char)(letter - ('a' - 'A')) : letter;
}

// Orders two strings as strcmp would order them in lower case.
int32_t ascii_compare_ignoring_case(const char *a, const char *b);
bool ascii_contains_ignoring_case(const char *text, const char *part);
