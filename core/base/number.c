// Decimal conversion by scaling in double, whose 29 spare bits absorb the rounding of the scaling itself.
#include "core/base/number.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

enum {
    PRINTED_DIGITS = 6,
    EXACT_DIGITS = 9,    // enough to tell any two floats apart
    EXACT_POWER = 22,    // the largest power of ten that a double holds exactly
    EXPONENT_REACH = 99, // past this, any digits that we keep give 0 or infinity
};

// The magnitude 0.digits times ten to the `point`, without trailing zeros.
typedef struct {
    char digits[NUMBER_TEXT_SIZE];
    int32_t count, point;
} Decimal;

static double times_power_of_ten(double value, int32_t exponent) {
    static const double powers[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    for (; exponent > EXACT_POWER; exponent -= EXACT_POWER)
        value *= powers[EXACT_POWER];
    for (; exponent < -EXACT_POWER; exponent += EXACT_POWER)
        value /= powers[EXACT_POWER];
    return exponent < 0 ? value / powers[-exponent] : value * powers[exponent];
}

size_t number_write_int(int32_t value, char *text) {
    uint32_t rest = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    size_t length = value < 0 ? 2 : 1;
    for (uint32_t higher = rest / 10; higher > 0; higher /= 10)
        length++;
    text[0] = '-';
    char *digit = text + length;
    *digit = '\0';
    do {
        *--digit = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    return length;
}

static Decimal round_to_digits(float value, int32_t digit_count) {
    double magnitude = fabs((double)value);
    Decimal decimal = {.digits = "0", .count = 1, .point = 1};
    if (magnitude == 0)
        return decimal;
    while (times_power_of_ten(magnitude, -decimal.point) >= 1)
        decimal.point++;
    while (times_power_of_ten(magnitude, 1 - decimal.point) < 1)
        decimal.point--;
    int32_t whole = (int32_t)(times_power_of_ten(magnitude, digit_count - decimal.point) + 0.5);
    decimal.count = (int32_t)number_write_int(whole, decimal.digits);
    decimal.point += decimal.count - digit_count; // 9.9999999 rounds up to one more digit
    while (decimal.count > 1 && decimal.digits[decimal.count - 1] == '0')
        decimal.count--;
    return decimal;
}

static char digit_at(const Decimal *decimal, int32_t index) {
    return index >= 0 && index < decimal->count ? decimal->digits[index] : '0';
}

static size_t write_plain(const Decimal *decimal, bool is_negative, char *text) {
    char *end = text;
    if (is_negative)
        *end++ = '-';
    for (int32_t i = decimal->point > 0 ? 0 : decimal->point - 1; i < decimal->point; i++)
        *end++ = digit_at(decimal, i);
    *end++ = '.';
    for (int32_t i = decimal->point; i < decimal->count || i == decimal->point; i++)
        *end++ = digit_at(decimal, i);
    *end = '\0';
    return (size_t)(end - text);
}

static size_t write_with_exponent(const Decimal *decimal, bool is_negative, char *text) {
    char *end = text;
    if (is_negative)
        *end++ = '-';
    *end++ = decimal->digits[0];
    *end++ = '.';
    for (int32_t i = 1; i < decimal->count; i++)
        *end++ = decimal->digits[i];
    int32_t exponent = decimal->point - 1;
    int32_t size = exponent < 0 ? -exponent : exponent;
    const char tail[] = {'e', exponent < 0 ? '-' : '+', '0', (char)('0' + size / 10), (char)('0' + size % 10), '\0'};
    memcpy(end, tail, sizeof tail);
    return (size_t)(end - text) + sizeof tail - 1;
}

size_t number_write_float(float value, char *text) {
    if (!isfinite(value)) {
        const char *name = isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
        size_t length = strlen(name);
        memcpy(text, name, length + 1);
        return length;
    }
    Decimal decimal = round_to_digits(value, PRINTED_DIGITS);
    if (decimal.point < -2 || decimal.point > 8)
        return write_with_exponent(&decimal, value < 0, text);
    return write_plain(&decimal, value < 0, text);
}

size_t number_write_float_exactly(float value, char *text) {
    assert(isfinite(value));
    for (int32_t digit_count = 1;; digit_count++) {
        Decimal decimal = round_to_digits(value, digit_count);
        size_t length = write_plain(&decimal, signbit(value) != 0, text);
        if (digit_count == EXACT_DIGITS || number_read_float(text, length) == value)
            return length;
    }
}

typedef struct {
    const char *next, *end;
} NumberReader;

static bool accept(NumberReader *reader, char wanted) {
    bool found = reader->next < reader->end && *reader->next == wanted;
    reader->next += found;
    return found;
}

static bool at_digit(const NumberReader *reader) {
    return reader->next < reader->end && *reader->next >= '0' && *reader->next <= '9';
}

static bool read_minus(NumberReader *reader) {
    return !accept(reader, '+') && accept(reader, '-');
}

static NumberReader start_reading(const char *text, size_t length) {
    NumberReader reader = {text, text + length};
    while (reader.next < reader.end && (*reader.next == ' ' || (*reader.next >= '\t' && *reader.next <= '\r')))
        reader.next++;
    return reader;
}

int32_t number_read_int(const char *text, size_t length) {
    NumberReader reader = start_reading(text, length);
    bool is_negative = read_minus(&reader);
    uint32_t value = 0;
    while (at_digit(&reader))
        value = value * 10 + (uint32_t)(*reader.next++ - '0');
    return (int32_t)(is_negative ? 0U - value : value);
}

static int64_t read_exponent(NumberReader *reader) {
    if (!accept(reader, 'e') && !accept(reader, 'E'))
        return 0;
    bool is_negative = read_minus(reader);
    int64_t exponent = 0;
    while (at_digit(reader) && exponent < INT32_MAX)
        exponent = exponent * 10 + (*reader->next++ - '0');
    return is_negative ? -exponent : exponent;
}

float number_read_float(const char *text, size_t length) {
    NumberReader reader = start_reading(text, length);
    bool is_negative = read_minus(&reader);
    int64_t digits = 0, exponent = 0;
    bool is_past_point = accept(&reader, '.');
    while (at_digit(&reader)) {
        bool has_room = digits < INT64_MAX / 10 - 1;
        if (has_room)
            digits = digits * 10 + (*reader.next - '0');
        exponent += !has_room - is_past_point;
        reader.next++;
        is_past_point = is_past_point || accept(&reader, '.');
    }
    exponent += read_exponent(&reader);
    exponent = exponent > EXPONENT_REACH ? EXPONENT_REACH : exponent < -EXPONENT_REACH ? -EXPONENT_REACH : exponent;
    float magnitude = (float)times_power_of_ten((double)digits, (int32_t)exponent);
    return is_negative ? -magnitude : magnitude;
}
