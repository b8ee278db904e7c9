// The lanes that measure particles against a shape's pieces, beside the general routine.
#include "core/collision/contact/gap.h"
#include "core/dynamics/soft/kernels.h"
#include "tests/unit/softs/samples.h"

static Vec3 random_point(TestRandom *random, float reach) {
    float x = test_random_float(random, -reach, reach), y = test_random_float(random, -reach, reach);
    return vec3(x, y, test_random_float(random, -reach, reach));
}

TEST_EACH(lanes_find_the_nearest_place_on_any_piece, 24) {
    TestRandom random = {(uint64_t)_i};
    Vec3 points[40];
    for (int i = 0; i < 40; i++)
        points[i] = _i == 1 ? box_vertex(vec3(1, 0.5f, 0.1f), i % 8) : random_point(&random, 1);
    Hull *hull;
    ck_assert_int_eq(hull_build(&hull, points, _i == 1 ? 8 : 4 + _i, HULL_MAX_VERTICES), SHAPE_OK);
    Shape solid = {.kind = SHAPE_HULL, .hull = hull};
    Shape round = {.kind = _i % 4 == 2 ? SHAPE_CYLINDER : SHAPE_CONE,
                   .radius = 0.2f + fabsf(points[0].x),
                   .half_height = 0.2f + fabsf(points[0].y)};
    Convex piece =
        _i % 4 == 0 ? convex_of_triangle(points) : convex_of_shape(_i % 4 == 1 ? &solid : &round, MATRIX_POSE_IDENTITY);
    int measured = 0;
    for (int round_number = 0; round_number < 40; round_number++) {
        ProbeGroup group = {.least_distance = 1e-3f};
        for (int place = 0; place < SOFT_GROUP; place++) {
            group_set_vector(&group.at, place, random_point(&random, 1.3f));
            group.reach[place] = 0.8f;
        }
        ProbeGroup scalar = group;
        uint32_t near = SIMD_CHOOSE(simd_default_path(), soft_piece_kernels)->measure(&piece, &group);
        ASSERT(near == soft_piece_kernels_scalar.measure(&piece, &scalar));
        for (int place = 0; place < SOFT_GROUP; place++) {
            Convex point = {CONVEX_POINT, 0.01f, 0.01f, MATRIX_POSE_IDENTITY, .half_height = 0};
            point.place.origin = group_vector(&group.at, place);
            Gap gap = gap_between(&piece, &point, VEC3_ZERO, 10);
            float distance = gap.separation + 0.01f;
            ASSERT(fabsf(distance - 0.8f) < 1e-3f || (near >> place & 1) == (distance < 0.8f));
            if (!(near >> place & 1))
                continue;
            ASSERT(group.distance[place] == scalar.distance[place]);
            ASSERT_NEAR(group.distance[place], max_float(distance, 0), distance > 2e-3f ? 1e-4 : 2e-3);
            if (distance > 2e-3f)
                ASSERT_VEC3_NEAR(group_vector(&group.normal, place), gap.normal, 2e-3);
            measured++;
        }
    }
    ASSERT(measured > 20);
    shape_release(&solid);
}
