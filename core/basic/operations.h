// What each operation on numbers means, written once for both the machine and the folding of constants.
#pragma once

#include <math.h>

#include "core/base/elementary.h"
#include "core/base/number.h"

typedef union {
    int32_t i;
    uint32_t u; // for arithmetic that wraps
    float f;
} Number;

static inline float basic_power(float base, float exponent) {
    return exponent == 2 ? base * base : (float)exact_pow((double)base, (double)exponent);
}

static inline float basic_sine(float degrees) {
    return (float)exact_sincos_degrees((double)degrees).sine;
}

static inline float basic_cosine(float degrees) {
    return (float)exact_sincos_degrees((double)degrees).cosine;
}

// Each list gives a name, the result's member, and the result in terms of the operands x and y.
#define UNARY_OPERATIONS(X)                                                                                            \
    X(COPY_NUMBER, u, x.u)                                                                                             \
    X(INT_TO_FLOAT, f, (float)x.i)                                                                                     \
    X(FLOAT_TO_INT, i, number_round(x.f))                                                                              \
    X(NEGATE_INT, u, 0U - x.u)                                                                                         \
    X(NEGATE_FLOAT, f, -x.f)                                                                                           \
    X(ABS_INT, u, x.i < 0 ? 0U - x.u : x.u)                                                                            \
    X(ABS_FLOAT, f, fabsf(x.f))                                                                                        \
    X(SIGN_INT, i, (x.i > 0) - (x.i < 0))                                                                              \
    X(SIGN_FLOAT, f, (float)((x.f > 0) - (x.f < 0)))                                                                   \
    X(COMPLEMENT, u, ~x.u)                                                                                             \
    X(SQUARE_ROOT, f, sqrtf(x.f))                                                                                      \
    X(SINE, f, basic_sine(x.f))                                                                                        \
    X(COSINE, f, basic_cosine(x.f))                                                                                    \
    X(FLOOR, f, floorf(x.f))

#define BINARY_OPERATIONS(X)                                                                                           \
    X(ADD_INT, u, x.u + y.u)                                                                                           \
    X(ADD_FLOAT, f, x.f + y.f)                                                                                         \
    X(SUBTRACT_INT, u, x.u - y.u)                                                                                      \
    X(SUBTRACT_FLOAT, f, x.f - y.f)                                                                                    \
    X(MULTIPLY_INT, u, (x.u * y.u))                                                                                    \
    X(MULTIPLY_FLOAT, f, (x.f * y.f))                                                                                  \
    X(DIVIDE_FLOAT, f, x.f / y.f)                                                                                      \
    X(MODULO_FLOAT, f, fmodf(x.f, y.f))                                                                                \
    X(POWER, f, basic_power(x.f, y.f))                                                                                 \
    X(AND, u, (x.u & y.u))                                                                                             \
    X(OR, u, x.u | y.u)                                                                                                \
    X(XOR, u, x.u ^ y.u)                                                                                               \
    X(SHIFT_LEFT, u, x.u << (y.u & 31))                                                                                \
    X(SHIFT_RIGHT, u, x.u >> (y.u & 31))                                                                               \
    X(SHIFT_RIGHT_SIGNED, i, x.i >> (y.u & 31))

// For these y must not be 0. The processor traps on INT32_MIN / -1, which here wraps.
#define DIVIDING_OPERATIONS(X)                                                                                         \
    X(DIVIDE_INT, u, y.i == -1 ? 0U - x.u : (uint32_t)(x.i / y.i))                                                     \
    X(MODULO_INT, i, y.i == -1 ? 0 : x.i % y.i)

#define COMPARISONS(X)                                                                                                 \
    X(EQUAL_INT, i, x.i == y.i)                                                                                        \
    X(UNEQUAL_INT, i, x.i != y.i)                                                                                      \
    X(LESS_INT, i, x.i < y.i)                                                                                          \
    X(GREATER_INT, i, x.i > y.i)                                                                                       \
    X(AT_MOST_INT, i, x.i <= y.i)                                                                                      \
    X(AT_LEAST_INT, i, x.i >= y.i)                                                                                     \
    X(EQUAL_FLOAT, i, x.f == y.f)                                                                                      \
    X(UNEQUAL_FLOAT, i, x.f != y.f)                                                                                    \
    X(LESS_FLOAT, i, x.f < y.f)                                                                                        \
    X(GREATER_FLOAT, i, x.f > y.f)                                                                                     \
    X(AT_MOST_FLOAT, i, x.f <= y.f)                                                                                    \
    X(AT_LEAST_FLOAT, i, x.f >= y.f)
