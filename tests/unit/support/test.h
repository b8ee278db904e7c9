// What every test file includes. A file is a Check suite, named by its path, and its tests register themselves.
#pragma once

#include <check.h>
#include <stdint.h>

#include "core/base/vector.h"

void test_register(const char *file, const TTest *test, int count);

// A test that runs `count` times, with Check's `_i` counting from 0.
#define TEST_EACH(name, count)                                                                                         \
    static void name##_body(int _i);                                                                                   \
    __attribute__((constructor)) static void name##_register(void) {                                                   \
        static const TTest test = {#name, name##_body, __FILE__, __LINE__};                                            \
        test_register(__FILE__, &test, count);                                                                         \
    }                                                                                                                  \
    static void name##_body(int _i __attribute__((unused)))

#define TEST(name) TEST_EACH(name, 1)

// Unlike Check's own assertions these cost nothing when they hold, so they suit loops.
#define ASSERT(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, "%s is false", #condition))
#define ASSERT_THAT(condition, ...) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, __VA_ARGS__))
#define ASSERT_NEAR(actual, expected, tolerance)                                                                       \
    test_assert_near(__FILE__, __LINE__, #actual, (double)(actual), (double)(expected), (double)(tolerance))
#define ASSERT_VEC3_NEAR(actual, expected, tolerance)                                                                  \
    test_assert_vec3_near(__FILE__, __LINE__, #actual, actual, expected, (double)(tolerance))
#define ASSERT_CONTAINS(text, part) test_assert_contains(__FILE__, __LINE__, text, part)

__attribute__((noreturn, format(printf, 3, 4))) void test_fail(const char *file, int line, const char *format, ...);
void test_assert_near(const char *file, int line, const char *what, double actual, double expected, double tolerance);
void test_assert_vec3_near(const char *file, int line, const char *what, Vec3 actual, Vec3 expected, double tolerance);
void test_assert_contains(const char *file, int line, const char *text, const char *part);

// Seeded numbers for property tests. Draw one a statement: C does not fix the order of a call's arguments.
typedef struct {
    uint64_t state;
} TestRandom;

uint32_t test_random_bits(TestRandom *random);
int32_t test_random_int(TestRandom *random, int32_t low, int32_t high); // both ends included
float test_random_float(TestRandom *random, float low, float high);
Vec3 test_random_vec3(TestRandom *random, float reach);
