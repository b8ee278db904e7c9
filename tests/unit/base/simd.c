// The SIMD paths agree with plain arithmetic and with each other.
#include <stdlib.h>
#include <string.h>

#include "tests/unit/base/samples.h"
#include "tests/unit/support/test.h"

enum { SAMPLE_COUNT = 4096 };

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void fill(LaneSample *samples) {
    TestRandom random = {7};
    for (int32_t i = 0; i < SAMPLE_COUNT; i++) {
        samples[i].rotation = quat_from_axis_angle(vec3_normalize(test_random_vec3(&random, 1)), (float)i);
        samples[i].point = test_random_vec3(&random, 50);
    }
    samples[0].point = vec3(0.0f, -0.0f, 0);
    samples[1].point = vec3(-0.0f, 0.0f, 0);
    samples[2].point = vec3(-3, 0, 0);
}

TEST(every_path_matches_plain_arithmetic_bit_for_bit) {
    static LaneSample before[SAMPLE_COUNT], scalar[SAMPLE_COUNT], after[SAMPLE_COUNT];
    fill(before);
    fill(scalar);
    sample_kernels_scalar.run(scalar, SAMPLE_COUNT);
    for (SimdPath path = SIMD_SCALAR; path < SIMD_PATH_COUNT; path++) {
        if (!simd_is_supported(path))
            continue;
        fill(after);
        SIMD_CHOOSE(path, sample_kernels)->run(after, SAMPLE_COUNT);
        for (int32_t i = 0; i < SAMPLE_COUNT; i++) {
            Vec3 p = before[i].point;
            ASSERT(vec3_equal(after[i].point, quat_rotate(before[i].rotation, p)));
            ASSERT(bits_of(after[i].rotation.x) == bits_of(min_float(p.x, p.y)));
            ASSERT(bits_of(after[i].rotation.y) == bits_of(max_float(p.x, p.y)));
            ASSERT(after[i].rotation.z == rintf(p.x) && after[i].rotation.w == sqrtf(fabsf(p.x)));
            ASSERT(bits_of(after[i].angle) == bits_of(scalar[i].angle));
            ASSERT_NEAR(after[i].angle, p.x == 0 ? 0 : atan2((double)p.y, (double)p.x), 4e-7);
        }
    }
}

TEST(the_environment_picks_a_supported_path) {
    unsetenv("TUMBLE_SIMD");
    SimdPath fastest = simd_default_path();
    ASSERT(simd_lane_count(fastest) >= 4);
    for (SimdPath path = SIMD_SCALAR; path < SIMD_PATH_COUNT; path++) {
        setenv("TUMBLE_SIMD", simd_path_name(path), 1);
        ASSERT(simd_default_path() == (simd_is_supported(path) ? path : fastest));
    }
}
