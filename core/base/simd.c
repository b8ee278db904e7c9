// Asks the processor and the environment which SIMD path to use.
#include "core/base/simd.h"

#include <stdlib.h>
#include <string.h>

bool simd_is_supported(SimdPath path) {
#if defined(__aarch64__)
    return path == SIMD_SCALAR || path == SIMD_NEON;
#elif defined(__wasm__)
    return path == SIMD_SCALAR || path == SIMD_SSE2;
#else
    __builtin_cpu_init(); // a host may call from a constructor, before the compiler's own has run
    return path == SIMD_SCALAR || path == SIMD_SSE2 || (path == SIMD_AVX2 && __builtin_cpu_supports("avx2"));
#endif
}

SimdPath simd_default_path(void) {
    const char *wanted = getenv("TUMBLE_SIMD");
    SimdPath fastest = SIMD_SCALAR;
    for (SimdPath path = SIMD_SCALAR; path < SIMD_PATH_COUNT; path++) {
        if (!simd_is_supported(path))
            continue;
        if (wanted && strcmp(wanted, simd_path_name(path)) == 0)
            return path;
        fastest = path;
    }
    return fastest;
}

const char *simd_path_name(SimdPath path) {
    static const char *const names[SIMD_PATH_COUNT] = {"scalar", "sse2", "avx2", "neon"};
    return names[path];
}

int32_t simd_lane_count(SimdPath path) {
    static const int32_t counts[SIMD_PATH_COUNT] = {1, 4, 8, 4};
    return counts[path];
}
