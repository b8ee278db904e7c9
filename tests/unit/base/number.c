#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"
#include "core/base/number.h"
#include "tests/unit/support/test.h"

TEST(floats_print_as_blitz_prints_them) {
    static const struct {
        float value;
        const char *text;
    } cases[] = {
        {0, "0.0"},
        {2, "2.0"},
        {1.0F / 3, "0.333333"},
        {1234567, "1234570.0"},
        {-0.5F, "-0.5"},
        {0.001F, "0.001"},
        {0.0001F, "1.e-004"},
        {-0.00025F, "-2.5e-004"},
        {9.9999999F, "10.0"},
        {1e8F, "1.e+008"},
        {50000000, "50000000.0"},
        {123456789.0F, "1.23457e+008"},
        {NAN, "NaN"},
        {INFINITY, "Infinity"},
        {-INFINITY, "-Infinity"},
        {1e-45F, "1.4013e-045"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        char text[NUMBER_TEXT_SIZE];
        ck_assert_uint_eq(number_write_float(cases[i].value, text), strlen(cases[i].text));
        ck_assert_str_eq(text, cases[i].text);
    }
}

TEST(exact_floats_read_back_as_the_same_bits) {
    char text[NUMBER_TEXT_SIZE];
    number_write_float_exactly(0.1F, text);
    ck_assert_str_eq(text, "0.1");
    number_write_float_exactly(-0.0F, text);
    ck_assert_str_eq(text, "-0.0");
    TestRandom random = {1};
    for (int32_t i = 0; i < 20000; i++) {
        uint32_t bits = test_random_bits(&random);
        float value;
        memcpy(&value, &bits, sizeof value);
        if (!isfinite(value))
            continue;
        size_t length = number_write_float_exactly(value, text);
        ASSERT_THAT(number_read_float(text, length) == value && strtof(text, NULL) == value, "%s", text);
    }
}

TEST(reading_stops_at_junk) {
    ck_assert_int_eq(number_read_int(" -3.9x", 6), -3);
    ck_assert_int_eq(number_read_int("x1", 2), 0);
    ck_assert_int_eq(number_read_int("1234", 2), 12);
    ck_assert_int_eq(number_read_int("4294967295", 10), -1);
    ASSERT(number_read_float("\t+.5e1x", 7) == 5);
    ASSERT(number_read_float("1.e-004", 7) == 0.0001F);
    ASSERT(number_read_float("1.2.3", 5) == 1.2F);
    ASSERT(number_read_float("1e99999999999999999999", 22) == INFINITY);
}

TEST(rounding_takes_ties_to_even) {
    ck_assert_int_eq(number_round(2.5F), 2);
    ck_assert_int_eq(number_round(3.5F), 4);
    ck_assert_int_eq(number_round(-2.7F), -3);
    ck_assert_int_eq(number_round(3e9F), INT32_MIN);
    ck_assert_int_eq(number_round(NAN), INT32_MIN);
    ck_assert_int_eq(number_truncate(-2.7F), -2);
}
