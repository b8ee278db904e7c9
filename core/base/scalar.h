// Scalar helpers that give the same bits everywhere. Minimum and maximum compare and select, because the processors'
// own instructions disagree about NaN and signed zero.
#pragma once

#include <math.h>
#include <stdint.h>

#define PI_DOUBLE 3.14159265358979323846
#define PI_FLOAT ((float)PI_DOUBLE)

static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

static inline int32_t min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp_int(int32_t value, int32_t low, int32_t high) {
    return min_int(max_int(value, low), high);
}

static inline float radians_from_degrees(float degrees) {
    return (float)((double)degrees * (PI_DOUBLE / 180));
}

static inline float degrees_from_radians(float radians) {
    return (float)((double)radians * (180 / PI_DOUBLE));
}
