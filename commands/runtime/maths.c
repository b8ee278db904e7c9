// Maths and random numbers. They give the same bits on every machine.
#include "generated/runtime/maths.h"

#include "commands/runtime/state.h"
#include "core/base/scalar.h"
#include "core/basic/operations.h"

/*: topic Maths */

static float in_degrees(double radians) {
    return (float)(radians * (180 / PI_DOUBLE));
}

/*: Sin(degrees#) -> float
    The sine of an angle.
    degrees: The angle.
 */
float do_Sin(float degrees) {
    return basic_sine(degrees);
}

/*: Cos(degrees#) -> float
    The cosine of an angle.
    degrees: The angle.
 */
float do_Cos(float degrees) {
    return basic_cosine(degrees);
}

/*: Tan(degrees#) -> float
    The tangent of an angle.
    degrees: The angle.
 */
float do_Tan(float degrees) {
    // In Blitz3D a right angle gives a huge number and not infinity, and ray casters count on it.
    SineCosine angle = exact_sincos_degrees((double)degrees);
    return (float)(angle.sine / (angle.cosine == 0 ? 0x1p-24 : angle.cosine));
}

/*: ASin(sine#) -> float {degrees}
    The angle from -90 to 90 that has this sine.
    sine: From -1 to 1; any other gives NaN.
 */
float do_ASin(float sine) {
    return in_degrees(exact_asin((double)sine));
}

/*: ACos(cosine#) -> float {degrees}
    The angle from 0 to 180 that has this cosine.
    cosine: From -1 to 1; any other gives NaN.
 */
float do_ACos(float cosine) {
    return in_degrees(exact_acos((double)cosine));
}

/*: ATan(tangent#) -> float {degrees}
    The angle from -90 to 90 that has this tangent.
    tangent: Any number.
    @see ATan2
 */
float do_ATan(float tangent) {
    return in_degrees(exact_atan2((double)tangent, 1));
}

/*: ATan2(y#, x#) -> float {degrees}
    The angle from -180 to 180 between the X axis and a direction.
    y, x: The direction. Note that y comes first.
 */
float do_ATan2(float y, float x) {
    return in_degrees(exact_atan2((double)y, (double)x));
}

/*: Sqr(value#) -> float
    The square root.
    value: A negative one gives NaN.
 */
float do_Sqr(float value) {
    return sqrtf(value);
}

/*: Floor(value#) -> float
    Rounds down to a whole number.
    value: Any number.
    @see Ceil
 */
float do_Floor(float value) {
    return floorf(value);
}

/*: Ceil(value#) -> float
    Rounds up to a whole number.
    value: Any number.
    @see Floor
 */
float do_Ceil(float value) {
    return -floorf(-value);
}

/*: Min(a#, b#) -> float
    The smaller of two numbers.
    a, b: Any numbers.
    @see Max, Clamp
 */
float do_Min(float a, float b) {
    return min_float(a, b);
}

/*: Max(a#, b#) -> float
    The larger of two numbers.
    a, b: Any numbers.
    @see Min, Clamp
 */
float do_Max(float a, float b) {
    return max_float(a, b);
}

/*: Clamp(value#, low#, high#) -> float
    Keeps a number within limits.
    value: Any number.
    low, high: The limits, in either order.
    @see Min, Max
 */
float do_Clamp(float value, float low, float high) {
    return clamp_float(value, min_float(low, high), max_float(low, high));
}

/*: Lerp(a#, b#, t#) -> float
    The number that lies a fraction of the way from one to another.
    a, b: The two ends.
    t: 0 gives a, and 1 gives b. Beyond those it goes on in a straight line.
    @see Clamp
 */
float do_Lerp(float a, float b, float t) {
    // From the nearer end, so that both ends are exact and equal ends give no other number.
    return t < 0.5f ? a + (b - a) * t : b - (b - a) * (1 - t);
}

/*: Exp(power#) -> float
    e, about 2.718, to a power.
    power: Any number.
 */
float do_Exp(float power) {
    return (float)exact_exp((double)power);
}

/*: Log(value#) -> float
    The natural logarithm.
    value: 0 gives -Infinity, and a negative one NaN.
 */
float do_Log(float value) {
    return (float)exact_log((double)value);
}

/*: Log10(value#) -> float
    The logarithm to base 10.
    value: 0 gives -Infinity, and a negative one NaN.
 */
float do_Log10(float value) {
    return (float)(exact_log((double)value) / exact_log(10));
}

// Between 0 and 1, and never either, from Park and Miller's minimal standard generator, which Blitz3D uses.
static float next_random(void) {
    runtime.random_state = (int32_t)((int64_t)runtime.random_state * 48271 % INT32_MAX);
    return ((float)(runtime.random_state & 0xFFFF) + 0.5F) / 65536;
}

/*: Rnd(from#, to#=0) -> float
    A random number between two others.
    from, to: The ends of the range, in either order.
    @see Rand, SeedRnd
 */
float do_Rnd(float from, float to) {
    return next_random() * (to - from) + from;
}

/*: Rand(from, to=1) -> int
    A random whole number.
    from, to: The ends of the range, in either order. Both can come up, unless the range holds more than 65536 numbers:
        as in Blitz3D, only that many can, evenly spread.
    @see Rnd, SeedRnd
 */
int32_t do_Rand(int32_t from, int32_t to) {
    int64_t low = min_int(from, to), count = max_int(from, to) - low + 1;
    return (int32_t)(low + (int64_t)(next_random() * (float)count));
}

/*: SeedRnd(seed)
    Starts the random numbers afresh. Without it every run gets the same ones; `SeedRnd MilliSecs()` varies them.
    seed: Any number. The same seed gives the same numbers.
    @see RndSeed
 */
void do_SeedRnd(int32_t seed) {
    // From 0, or from the modulus, the generator would never move.
    runtime.random_state = max_int((seed & INT32_MAX) % INT32_MAX, 1);
}

/*: RndSeed() -> int
    The generator's state. Giving it to SeedRnd later repeats the numbers from here.
 */
int32_t do_RndSeed(void) {
    return runtime.random_state;
}
