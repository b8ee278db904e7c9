// One lane type for every SIMD path. A file named *_lanes.c is compiled once for each path; anywhere else this header
// gives the scalar one. Lanes take + - * / and unary minus, with each other and with float constants.
//
// Every operation here is exactly specified and stays within its lane, so all paths give the same bits. A kernel keeps
// that true by never summing across lanes, and by skipping work (mask_any) only where doing it would change nothing,
// the sign of a zero included.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "core/base/scalar.h"

// For kernels' helpers: passing lanes through a real call costs more than most of them do.
#define LANES_INLINE static inline __attribute__((always_inline))

// LANES_NAME(solve) is solve_avx2 and so on: the name for what a *_lanes.c file exports. See SIMD_DECLARE in simd.h.
#if defined(LANES_AVX2)
#include <immintrin.h>
#define LANE_COUNT 8
#define LANES_NAME(name) name##_avx2
#elif defined(LANES_SSE2)
#include <emmintrin.h>
#define LANE_COUNT 4
#define LANES_NAME(name) name##_sse2
#elif defined(LANES_NEON)
#include <arm_neon.h>
#define LANE_COUNT 4
#define LANES_NAME(name) name##_neon
#else
#define LANE_COUNT 1
#define LANES_NAME(name) name##_scalar
#endif

// A mask has all bits set in the lanes where it holds, and none elsewhere. Masks take & | ^ and ~.
#if LANE_COUNT == 1
typedef float Lanes;
typedef int32_t LaneMask;
#define LANES_COMPARE(comparison) (-(LaneMask)(comparison))
#define LANE(lanes, index) ((&(lanes))[index])
#else
typedef float Lanes __attribute__((vector_size(4 * LANE_COUNT)));
typedef int32_t LaneMask __attribute__((vector_size(4 * LANE_COUNT)));
#define LANES_COMPARE(comparison) ((LaneMask)(comparison))
// One lane of a Lanes or LaneMask variable, to read or assign.
#define LANE(lanes, index) ((lanes)[index])
#endif

#define LANES_ZERO ((Lanes){0})
#define MASK_NONE ((LaneMask){0})

LANES_INLINE Lanes lanes_splat(float value) {
    return value - LANES_ZERO; // adding would lose a negative zero
}

// LANE_COUNT floats in a row, at any alignment.
LANES_INLINE Lanes lanes_load(const float *floats) {
    Lanes lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

LANES_INLINE void lanes_store(float *floats, Lanes lanes) {
    memcpy(floats, &lanes, sizeof lanes);
}

// Where one lane is kept.
LANES_INLINE float *lane_address(Lanes *lanes, int32_t lane) {
    return (float *)lanes + lane;
}

// The same bits under the other type.
LANES_INLINE LaneMask lanes_bits(Lanes lanes) {
    LaneMask bits;
    memcpy(&bits, &lanes, sizeof bits);
    return bits;
}

LANES_INLINE Lanes lanes_from_bits(LaneMask bits) {
    Lanes lanes;
    memcpy(&lanes, &bits, sizeof lanes);
    return lanes;
}

LANES_INLINE LaneMask lanes_less(Lanes a, Lanes b) {
    return LANES_COMPARE(a < b);
}

LANES_INLINE LaneMask lanes_less_equal(Lanes a, Lanes b) {
    return LANES_COMPARE(a <= b);
}

LANES_INLINE LaneMask lanes_greater(Lanes a, Lanes b) {
    return LANES_COMPARE(a > b);
}

LANES_INLINE LaneMask lanes_equal(Lanes a, Lanes b) {
    return LANES_COMPARE(a == b);
}

// Bit i says whether the mask holds in lane i.
LANES_INLINE uint32_t mask_to_bits(LaneMask mask) {
#if defined(LANES_AVX2)
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
#elif defined(LANES_SSE2)
    return (uint32_t)_mm_movemask_ps((__m128)mask);
#elif defined(LANES_NEON)
    return vaddvq_u32((uint32x4_t)(mask & (LaneMask){1, 2, 4, 8}));
#else
    return (uint32_t)mask & 1;
#endif
}

// The other way round.
LANES_INLINE LaneMask mask_from_bits(uint32_t bits) {
    static const int32_t places[] = {1, 2, 4, 8, 16, 32, 64, 128};
    LaneMask own;
    memcpy(&own, places, sizeof own);
    return LANES_COMPARE((own & (int32_t)bits) != 0);
}

LANES_INLINE bool mask_any(LaneMask mask) {
    return mask_to_bits(mask) != 0;
}

LANES_INLINE Lanes lanes_select(LaneMask mask, Lanes if_set, Lanes otherwise) {
#if defined(LANES_AVX2)
    return _mm256_blendv_ps(otherwise, if_set, (__m256)mask);
#elif LANE_COUNT == 1
    return mask ? if_set : otherwise;
#else
    return (Lanes)((mask & (LaneMask)if_set) | (~mask & (LaneMask)otherwise));
#endif
}

// The value where the mask holds, and +0 elsewhere.
LANES_INLINE Lanes lanes_keep(LaneMask mask, Lanes value) {
    return lanes_from_bits(mask & lanes_bits(value));
}

// As min_float and max_float. The x86 instructions are defined as exactly this comparison; ARM's are not.
LANES_INLINE Lanes lanes_min(Lanes a, Lanes b) {
#if defined(LANES_AVX2)
    return _mm256_min_ps(a, b);
#elif defined(LANES_SSE2)
    return _mm_min_ps(a, b);
#else
    return lanes_select(lanes_less(a, b), a, b);
#endif
}

LANES_INLINE Lanes lanes_max(Lanes a, Lanes b) {
#if defined(LANES_AVX2)
    return _mm256_max_ps(a, b);
#elif defined(LANES_SSE2)
    return _mm_max_ps(a, b);
#else
    return lanes_select(lanes_greater(a, b), a, b);
#endif
}

LANES_INLINE Lanes lanes_clamp(Lanes value, Lanes low, Lanes high) {
    return lanes_min(lanes_max(value, low), high);
}

LANES_INLINE Lanes lanes_abs(Lanes value) {
    return lanes_from_bits(lanes_bits(value) & INT32_MAX);
}

// Negated where `sign` has its sign bit set.
LANES_INLINE Lanes lanes_flip_sign(Lanes value, Lanes sign) {
    return lanes_from_bits(lanes_bits(value) ^ (lanes_bits(sign) & INT32_MIN));
}

LANES_INLINE Lanes lanes_sqrt(Lanes value) {
#if defined(LANES_AVX2)
    return _mm256_sqrt_ps(value);
#elif defined(LANES_SSE2)
    return _mm_sqrt_ps(value);
#elif defined(LANES_NEON)
    return (Lanes)vsqrtq_f32((float32x4_t)value);
#else
    return sqrtf(value);
#endif
}

// 1/value where the value is above `least`, and 0 elsewhere.
LANES_INLINE Lanes lanes_inverse_above(Lanes value, Lanes least) {
    return lanes_keep(lanes_greater(value, least), 1.0f / value);
}

// The nearest whole number, for values within 2^22: the sum has no bits left for a fraction.
LANES_INLINE Lanes lanes_round(Lanes value) {
    return (value + 12582912.0f) - 12582912.0f;
}

// Four floats that lie in a row in each lane's record.
typedef struct {
    Lanes x, y, z, w;
} LaneQuad;

#if defined(LANES_AVX2)
// Transposes each half by itself.
LANES_INLINE LaneQuad lanes_transpose(LaneQuad rows) {
    Lanes low_xy = _mm256_unpacklo_ps(rows.x, rows.y), low_zw = _mm256_unpacklo_ps(rows.z, rows.w);
    Lanes high_xy = _mm256_unpackhi_ps(rows.x, rows.y), high_zw = _mm256_unpackhi_ps(rows.z, rows.w);
    return (LaneQuad){_mm256_shuffle_ps(low_xy, low_zw, 0x44), _mm256_shuffle_ps(low_xy, low_zw, 0xEE),
                      _mm256_shuffle_ps(high_xy, high_zw, 0x44), _mm256_shuffle_ps(high_xy, high_zw, 0xEE)};
}

LANES_INLINE Lanes lanes_load_row(const void *const records[LANE_COUNT], int32_t row, size_t offset) {
    return _mm256_loadu2_m128((const void *)((const char *)records[row + 4] + offset),
                              (const void *)((const char *)records[row] + offset));
}

LANES_INLINE void lanes_store_row(void *const records[LANE_COUNT], int32_t row, size_t offset, Lanes value) {
    _mm256_storeu2_m128((void *)((char *)records[row + 4] + offset), (void *)((char *)records[row] + offset), value);
}
#elif LANE_COUNT == 4
LANES_INLINE LaneQuad lanes_transpose(LaneQuad rows) {
    Lanes low_xy = __builtin_shufflevector(rows.x, rows.y, 0, 4, 1, 5);
    Lanes low_zw = __builtin_shufflevector(rows.z, rows.w, 0, 4, 1, 5);
    Lanes high_xy = __builtin_shufflevector(rows.x, rows.y, 2, 6, 3, 7);
    Lanes high_zw = __builtin_shufflevector(rows.z, rows.w, 2, 6, 3, 7);
    return (LaneQuad){
        __builtin_shufflevector(low_xy, low_zw, 0, 1, 4, 5), __builtin_shufflevector(low_xy, low_zw, 2, 3, 6, 7),
        __builtin_shufflevector(high_xy, high_zw, 0, 1, 4, 5), __builtin_shufflevector(high_xy, high_zw, 2, 3, 6, 7)};
}

LANES_INLINE Lanes lanes_load_row(const void *const records[LANE_COUNT], int32_t row, size_t offset) {
    return lanes_load((const void *)((const char *)records[row] + offset));
}

LANES_INLINE void lanes_store_row(void *const records[LANE_COUNT], int32_t row, size_t offset, Lanes value) {
    lanes_store((void *)((char *)records[row] + offset), value);
}
#endif

// Reads the 16 bytes at `offset` in each lane's record. Any alignment works, and multiples of 16 are fastest.
LANES_INLINE LaneQuad lanes_gather(const void *const records[LANE_COUNT], size_t offset) {
#if LANE_COUNT == 1
    LaneQuad quad;
    memcpy(&quad, (const char *)records[0] + offset, sizeof quad);
    return quad;
#else
    return lanes_transpose((LaneQuad){lanes_load_row(records, 0, offset), lanes_load_row(records, 1, offset),
                                      lanes_load_row(records, 2, offset), lanes_load_row(records, 3, offset)});
#endif
}

// Writes them. Lanes with nothing to keep should point at a spare record that no other thread uses.
LANES_INLINE void lanes_scatter(void *const records[LANE_COUNT], size_t offset, LaneQuad quad) {
#if LANE_COUNT == 1
    memcpy((char *)records[0] + offset, &quad, sizeof quad);
#else
    LaneQuad rows = lanes_transpose(quad);
    lanes_store_row(records, 0, offset, rows.x);
    lanes_store_row(records, 1, offset, rows.y);
    lanes_store_row(records, 2, offset, rows.z);
    lanes_store_row(records, 3, offset, rows.w);
#endif
}
