#include "core/base/elementary.h"
#include "core/base/rotation.h"
#include "tests/unit/support/test.h"

TEST(elementary_functions_agree_with_the_c_library) {
    TestRandom random = {1};
    for (int i = 0; i < 20000; i++) {
        double x = (double)test_random_float(&random, -50, 50), y = (double)test_random_float(&random, -1, 1);
        ASSERT_NEAR(exact_sincos(x).sine, sin(x), 1e-12);
        ASSERT_NEAR(exact_sincos(x).cosine, cos(x), 1e-12);
        ASSERT_NEAR(exact_atan2(y * 50, x), atan2(y * 50, x), 1e-12);
        ASSERT_NEAR(exact_asin(y), asin(y), 1e-12);
        ASSERT_NEAR(exact_acos(y), acos(y), 1e-12);
        ASSERT_NEAR(exact_exp(x) / exp(x), 1, 1e-12);
        ASSERT_NEAR(exact_log(fabs(x)), log(fabs(x)), 1e-12);
        ASSERT_NEAR(exact_pow(fabs(x), y * 9) / pow(fabs(x), y * 9), 1, 1e-11);
    }
}

TEST(special_values_are_exact) {
    ASSERT(exact_sincos_degrees(180).sine == 0 && exact_sincos_degrees(180).cosine == -1);
    ASSERT(exact_sincos_degrees(-90).sine == -1 && exact_sincos_degrees(450).cosine == 0);
    ASSERT(exact_pow(-2, 3) == -8 && exact_pow(0, 0) == 1 && exact_pow(0, 0.5) == 0);
    ASSERT(isnan(exact_pow(-2, 0.5)) && isnan(exact_log(-1)) && isnan(exact_asin(2)));
    ASSERT(exact_atan2(0, 0) == 0 && exact_log(1) == 0 && exact_exp(0) == 1);
}

TEST(euler_angles_follow_blitz) {
    Mat3 axes = quat_to_matrix(quat_from_euler(30, 90, 0));
    ASSERT_VEC3_NEAR(axes.z, vec3(-0.866f, -0.5f, 0), 1e-3);
    ASSERT_VEC3_NEAR(axes.y, vec3(-0.5f, 0.866f, 0), 1e-3);
    ASSERT_VEC3_NEAR(quat_rotate(quat_from_euler(0, 0, 90), vec3(1, 0, 0)), vec3(0, 1, 0), 1e-6);
    ASSERT_VEC3_NEAR(quat_to_euler(quat_from_euler(90, 40, 0)), vec3(90, 40, 0), 1e-3);
}

TEST(rotations_survive_each_conversion) {
    TestRandom random = {2};
    for (int i = 0; i < 2000; i++) {
        Vec3 angles = vec3_mul(test_random_vec3(&random, 1), vec3(85, 179, 179));
        Quat q = quat_from_euler(angles.x, angles.y, angles.z);
        ASSERT_VEC3_NEAR(quat_to_euler(q), angles, 1e-3);
        ASSERT_NEAR(fabsf(quat_dot(quat_from_matrix(quat_to_matrix(q)), q)), 1, 1e-5);
        Vec3 turn = quat_to_rotation_vector(q);
        ASSERT_NEAR(fabsf(quat_dot(quat_from_axis_angle(vec3_normalize(turn), vec3_length(turn)), q)), 1, 1e-5);
    }
}
