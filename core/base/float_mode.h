// The floating-point mode that results depend on: round to nearest, keep denormals, trap nothing. Hosts and drivers
// may have set another, so every command and every worker enters this one, and commands put the host's back.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t FloatMode;

#if defined(__wasm__)
// WebAssembly has only the one mode.
enum { FLOAT_MODE_STANDARD = 0, FLOAT_MODE_STATUS_BITS = 0 };

static inline FloatMode float_mode_read(void) {
    return FLOAT_MODE_STANDARD;
}

static inline void float_mode_write(FloatMode mode) {
    (void)mode;
}
#elif defined(__SSE2__)
#include <xmmintrin.h>

enum { FLOAT_MODE_STANDARD = 0x1F80, FLOAT_MODE_STATUS_BITS = 0x3F };

static inline FloatMode float_mode_read(void) {
    return _mm_getcsr();
}

static inline void float_mode_write(FloatMode mode) {
    _mm_setcsr((unsigned)mode);
}
#elif defined(__aarch64__)
enum { FLOAT_MODE_STANDARD = 0, FLOAT_MODE_STATUS_BITS = 0 };

static inline FloatMode float_mode_read(void) {
    FloatMode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void float_mode_write(FloatMode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#else
#error "Tumble needs x86 with SSE2, ARM64 or WebAssembly"
#endif

static inline bool float_mode_is_standard(FloatMode mode) {
    return (mode & ~(FloatMode)FLOAT_MODE_STATUS_BITS) == FLOAT_MODE_STANDARD;
}

// Returns the mode to give to float_mode_leave. Writing the register is slow, so it is written only if it differs.
static inline FloatMode float_mode_enter(void) {
    FloatMode before = float_mode_read();
    if (!float_mode_is_standard(before))
        float_mode_write(FLOAT_MODE_STANDARD);
    return before;
}

static inline void float_mode_leave(FloatMode before) {
    if (!float_mode_is_standard(before))
        float_mode_write(before);
}
