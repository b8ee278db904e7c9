// Each function reduces its argument to a small range and sums a Taylor series there, to about 1e-13.
#include "core/base/elementary.h"

#include <stdbool.h>

#include "core/base/memory.h"
#include "core/base/scalar.h"

#define LN_2 0.69314718055994530942
#define SQRT_HALF 0.70710678118654752440
#define TAN_PI_OVER_8 0.41421356237309504880

static inline double polynomial(double x, const double *coefficients, int32_t count) {
    double sum = coefficients[count - 1];
    for (int32_t i = count - 2; i >= 0; i--)
        sum = sum * x + coefficients[i];
    return sum;
}

// The sine and cosine of x plus some quarter turns, for |x| <= pi/4.
static SineCosine sincos_in_quadrant(double x, int32_t quarters) {
    static const double sine_terms[] = {
        1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800.0};
    static const double cosine_terms[] = {1,           -1.0 / 2,       1.0 / 24,        -1.0 / 720,
                                          1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200.0};
    double sine = x * polynomial(x * x, sine_terms, COUNT_OF(sine_terms));
    double cosine = polynomial(x * x, cosine_terms, COUNT_OF(cosine_terms));
    // Subtracting from zero, unlike negating, never makes a negative zero.
    switch ((uint32_t)quarters % 4) {
    case 0: return (SineCosine){sine, cosine};
    case 1: return (SineCosine){cosine, 0 - sine};
    case 2: return (SineCosine){0 - sine, 0 - cosine};
    default: return (SineCosine){0 - cosine, sine};
    }
}

static inline SineCosine sincos_in_units(double angle, double quarter_turn) {
    if (!isfinite(angle))
        return (SineCosine){(double)NAN, (double)NAN};
    if (fabs(angle) > 1e6)
        angle = fmod(angle, 4 * quarter_turn);
    int32_t quarters = (int32_t)(angle / quarter_turn + (angle < 0 ? -0.5 : 0.5));
    return sincos_in_quadrant((angle - quarters * quarter_turn) * (PI_DOUBLE / 2 / quarter_turn), quarters);
}

SineCosine exact_sincos(double radians) {
    return sincos_in_units(radians, PI_DOUBLE / 2);
}

SineCosine exact_sincos_degrees(double degrees) {
    return sincos_in_units(degrees, 90);
}

// x + x*s/3 + x*s^2/5 + ...: the inverse tangent with s = -x^2, and its hyperbolic twin with s = x^2.
static double odd_series(double x, double s) {
    static const double terms[] = {1,        1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11, 1.0 / 13, 1.0 / 15,
                                   1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23, 1.0 / 25, 1.0 / 27, 1.0 / 29};
    return x * polynomial(s, terms, COUNT_OF(terms));
}

static double atan_up_to_one(double x) {
    if (x <= TAN_PI_OVER_8)
        return odd_series(x, -x * x);
    double turned = (x - 1) / (x + 1);
    return PI_DOUBLE / 4 + odd_series(turned, -turned * turned);
}

double exact_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return (double)NAN;
    double across = fabs(x), up = fabs(y), angle;
    if (up == across)
        angle = up == 0 ? 0 : PI_DOUBLE / 4;
    else
        angle = up < across ? atan_up_to_one(up / across) : PI_DOUBLE / 2 - atan_up_to_one(across / up);
    if (x < 0)
        angle = PI_DOUBLE - angle;
    return y < 0 ? -angle : angle;
}

double exact_asin(double x) {
    return fabs(x) <= 1 ? exact_atan2(x, sqrt((1 - x) * (1 + x))) : (double)NAN;
}

double exact_acos(double x) {
    return fabs(x) <= 1 ? exact_atan2(sqrt((1 - x) * (1 + x)), x) : (double)NAN;
}

double exact_exp(double x) {
    static const double terms[] = {1,         1,          1.0 / 2,     1.0 / 6,      1.0 / 24,      1.0 / 120,
                                   1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800};
    if (isnan(x))
        return (double)NAN;
    if (fabs(x) > 700)
        return x > 0 ? (double)INFINITY : 0;
    double doublings = floor(x / LN_2 + 0.5);
    return ldexp(polynomial(x - doublings * LN_2, terms, COUNT_OF(terms)), (int)doublings);
}

double exact_log(double x) {
    if (isnan(x) || x < 0)
        return (double)NAN;
    if (x == 0 || isinf(x))
        return x == 0 ? -(double)INFINITY : x;
    int doublings;
    double fraction = frexp(x, &doublings);
    if (fraction < SQRT_HALF) {
        fraction *= 2;
        doublings--;
    }
    double ratio = (fraction - 1) / (fraction + 1);
    return 2 * odd_series(ratio, ratio * ratio) + doublings * LN_2;
}

static double whole_power(double base, int32_t exponent) {
    double result = 1;
    for (int32_t left = exponent < 0 ? -exponent : exponent; left; left /= 2) {
        if (left % 2)
            result *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

double exact_pow(double base, double exponent) {
    bool is_whole = exponent == floor(exponent);
    if (is_whole && fabs(exponent) <= 1024)
        return whole_power(base, (int32_t)exponent);
    if (base < 0 && !is_whole)
        return (double)NAN;
    double size = fabs(base) == 1 ? 1 : exact_exp(exponent * exact_log(fabs(base)));
    return base < 0 && fabs(fmod(exponent, 2)) == 1 ? -size : size;
}
