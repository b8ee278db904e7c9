// Chooses among the SIMD paths at run time. They all give the same bits, so the choice only changes the speed. Nothing
// here keeps state: a world holds the path that it uses, and a test may give it any supported one.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { SIMD_SCALAR, SIMD_SSE2, SIMD_AVX2, SIMD_NEON, SIMD_PATH_COUNT } SimdPath;

// Whether this build has the path and this processor can run it.
bool simd_is_supported(SimdPath path);
// The path that TUMBLE_SIMD names if that one is supported, or else the fastest.
SimdPath simd_default_path(void);
// As TUMBLE_SIMD spells it.
const char *simd_path_name(SimdPath path);
int32_t simd_lane_count(SimdPath path);

// A *_lanes.c file exports a table of its kernels: `const Kernels LANES_NAME(solver_kernels) = {...};`. Its header
// declares every path's with `SIMD_DECLARE(const Kernels, solver_kernels);`, and
// `SIMD_CHOOSE(path, solver_kernels)` is the address of one.
#if defined(__aarch64__)
#define SIMD_DECLARE(Type, name) extern Type name##_scalar, name##_neon
#define SIMD_CHOOSE(path, name) ((path) == SIMD_NEON ? &name##_neon : &name##_scalar)
#elif defined(__wasm__)
// Emscripten turns SSE2's operations into WebAssembly's own.
#define SIMD_DECLARE(Type, name) extern Type name##_scalar, name##_sse2
#define SIMD_CHOOSE(path, name) ((path) == SIMD_SSE2 ? &name##_sse2 : &name##_scalar)
#else
#define SIMD_DECLARE(Type, name) extern Type name##_scalar, name##_sse2, name##_avx2
#define SIMD_CHOOSE(path, name)                                                                                        \
    ((path) == SIMD_AVX2 ? &name##_avx2 : (path) == SIMD_SSE2 ? &name##_sse2 : &name##_scalar)
#endif
