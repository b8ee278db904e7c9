#include "tests/unit/support/test.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void test_fail(const char *file, int line, const char *format, ...) {
    char message[3000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    _ck_assert_failed(file, line, "Failed", "%s", message);
    abort();
}

void test_assert_near(const char *file, int line, const char *what, double actual, double expected, double tolerance) {
    if (!(fabs(actual - expected) <= tolerance))
        test_fail(file, line, "%s is %.9g, not %.9g within %g", what, actual, expected, tolerance);
}

void test_assert_vec3_near(const char *file, int line, const char *what, Vec3 actual, Vec3 expected, double tolerance) {
    if (!((double)vec3_distance(actual, expected) <= tolerance))
        test_fail(file, line, "%s is (%g, %g, %g), not (%g, %g, %g) within %g", what, (double)actual.x,
                  (double)actual.y, (double)actual.z, (double)expected.x, (double)expected.y, (double)expected.z,
                  tolerance);
}

void test_assert_contains(const char *file, int line, const char *text, const char *part) {
    if (!strstr(text, part))
        test_fail(file, line, "expected \"%s\" in \"%s\"", part, text);
}

// Steele, Lea and Flood's SplitMix64.
uint32_t test_random_bits(TestRandom *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return (uint32_t)(bits >> 32);
}

int32_t test_random_int(TestRandom *random, int32_t low, int32_t high) {
    return (int32_t)(low + test_random_bits(random) % ((int64_t)high - low + 1));
}

float test_random_float(TestRandom *random, float low, float high) {
    return low + (high - low) * ((float)(test_random_bits(random) >> 8) / 16777216.0f);
}

Vec3 test_random_vec3(TestRandom *random, float reach) {
    float x = test_random_float(random, -reach, reach);
    float y = test_random_float(random, -reach, reach);
    return vec3(x, y, test_random_float(random, -reach, reach));
}
