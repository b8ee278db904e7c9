// Our own trigonometry, logarithms and powers. The C library's differ between systems in the last bit, which would
// break replays; of libm only the exactly specified operations are used (sqrt, floor, fmod, frexp, ldexp).
// They work in double, so that a result rounded to float is almost always the nearest one. Angles are radians.
#pragma once

typedef struct {
    double sine, cosine;
} SineCosine;

SineCosine exact_sincos(double radians);
// Multiples of 90 give exactly 0 and 1.
SineCosine exact_sincos_degrees(double degrees);
double exact_atan2(double y, double x);
double exact_asin(double x);
double exact_acos(double x);
double exact_exp(double x);
double exact_log(double x);
double exact_pow(double base, double exponent);

static inline float sin_float(float radians) {
    return (float)exact_sincos((double)radians).sine;
}

static inline float cos_float(float radians) {
    return (float)exact_sincos((double)radians).cosine;
}

static inline float atan2_float(float y, float x) {
    return (float)exact_atan2((double)y, (double)x);
}
