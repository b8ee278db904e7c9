// The three types that cross between BASIC, the commands and logs.
#pragma once

#include <stdint.h>
#include <string.h>

// Borrowed bytes. A BASIC string may hold NULs, hence the length; one more NUL always follows the last byte.
typedef struct {
    const char *bytes;
    int32_t length;
} StringView;

typedef enum { VALUE_NONE, VALUE_INT, VALUE_FLOAT, VALUE_STRING } ValueType;

typedef union {
    int32_t i;
    float f;
    StringView s;
} Value;

static inline StringView string_view(const char *string) {
    return (StringView){string, string ? (int32_t)strlen(string) : 0};
}
