// Numbers as text, both ways. The C library's conversions follow the host's locale and differ between systems, so
// these use only IEEE arithmetic and give the same bytes everywhere.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Room for any number that is written here, with its NUL. The writers return the length.
enum { NUMBER_TEXT_SIZE = 64 };

size_t number_write_int(int32_t value, char *text);
// As Blitz3D prints a float, to six digits: 2.0, 0.333333, 1234570.0, 1.e-004, NaN, -Infinity.
size_t number_write_float(float value, char *text);
// A BASIC literal with the fewest digits that read back as the same bits: always a point, never an exponent.
// `value` must be finite.
size_t number_write_float_exactly(float value, char *text);

// Like atoi and atof: leading spaces are skipped, reading stops at the first byte that does not fit, and junk is 0.
// An int wraps; a float may have an exponent.
int32_t number_read_int(const char *text, size_t length);
float number_read_float(const char *text, size_t length);

// Ties go to the even neighbour. NaN and values out of range give INT32_MIN, as they do in Blitz3D.
static inline int32_t number_round(float value) {
    if (!(value >= -0x1p31F && value < 0x1p31F))
        return INT32_MIN;
    // A double this large has no bits left for a fraction, so the sum is rounded.
    return (int32_t)(((double)value + 0x1.8p52) - 0x1.8p52);
}

static inline int32_t number_truncate(float value) {
    return value >= -0x1p31F && value < 0x1p31F ? (int32_t)value : INT32_MIN;
}
