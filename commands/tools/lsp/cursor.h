// What lies at the cursor, from its line alone, which is usually half written and so cannot be parsed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CURSOR_WORD_SIZE = 256 };

// The text is empty where there is no word.
typedef struct {
    int32_t start;
    char text[CURSOR_WORD_SIZE];
} CursorWord;

typedef struct {
    CursorWord name;
    int32_t argument; // from 0
} CursorCall;

// Not in a string or a comment.
bool cursor_is_in_code(const char *text, int32_t offset);
// The word that the cursor is in, or just after.
CursorWord cursor_word(const char *text, int32_t offset);
// The innermost call whose arguments the cursor is among.
CursorCall cursor_call(const char *text, int32_t offset, bool (*is_callable)(const void *context, const char *name),
                       const void *context);
