// The quick ways past a mesh's triangles, against the slow ones.
#include "core/collision/contact/gap.h"
#include "core/collision/shapes/sieve.h"
#include "tests/unit/collision/specimens.h"

// One of any size from 5 cm to 2 m, on or near a piece's surface.
static Convex triangle_near(TestRandom *random, const Convex *piece) {
    Vec3 outward = specimen_direction(random), corners[3];
    float size = test_random_int(random, 0, 3) ? 0.05f : 1;
    Vec3 center = vec3_lerp(convex_support(piece, outward), convex_support(piece, specimen_direction(random)), 0.2f);
    center = vec3_add_scaled(center, outward, test_random_float(random, 0, 0.3f));
    for (int32_t i = 0; i < 3; i++)
        corners[i] = vec3_add(center, test_random_vec3(random, size));
    return convex_of_triangle(corners);
}

TEST_EACH(a_sieve_stops_only_what_a_piece_never_comes_near, CONVEX_KIND_COUNT) {
    TestRandom random = {1};
    int32_t stopped = 0;
    for (int round = 0; round < 50 * ROUNDS; round++) {
        Shape shape = specimen_convex(&random, CONVEX_KINDS[_i]);
        Convex piece = convex_of_shape(&shape, matrix_pose_of(specimen_pose(&random, 3)));
        Convex triangle = triangle_near(&random, &piece);
        Vec3 travel = test_random_vec3(&random, 0.1f);
        Sieve sieve;
        sieve_around(&sieve, &piece, convex_bounds(&piece), COLLISION_MARGIN, travel, 0);
        sieve_stretch(&sieve, 1);
        Bounds box = points_bounds(triangle.corners, 3);
        TriangleQuad quad = {.lanes = 1};
        for (int32_t i = 0; i < 3; i++)
            quad.corners[i] = quad_vector_splat(triangle.corners[i]);
        QuadMask outside[3];
        bool is_stopped = sieve_triangles(&sieve, &quad, outside) == 0;
        ASSERT(is_stopped || !sieve_stops_boxes(&sieve, quad_vector_splat(box.min), quad_vector_splat(box.max))[0]);
        stopped += is_stopped;
        for (int32_t i = 0; i <= 2 && is_stopped; i++) {
            ASSERT(gap_between(&triangle, &piece, VEC3_ZERO, FLT_MAX).separation > COLLISION_MARGIN - 1e-5f);
            piece.place.origin = vec3_add_scaled(piece.place.origin, travel, 0.5f);
        }
        shape_release(&shape);
    }
    // Shapes that are round all over get no planes.
    ShapeKind kind = CONVEX_KINDS[_i];
    ASSERT(kind == SHAPE_SPHERE || kind == SHAPE_CAPSULE || kind == SHAPE_SPHERE_HULL ? stopped == 0
                                                                                      : stopped > 5 * ROUNDS);
}

TEST_EACH(the_closed_forms_for_cylinders_and_cones_agree_with_gjk, 2) {
    TestRandom random = {2};
    int32_t answered = 0;
    for (int round = 0; round < 100 * ROUNDS; round++) {
        Shape shape = specimen_convex(&random, _i ? SHAPE_CONE : SHAPE_CYLINDER);
        Convex piece = convex_of_shape(&shape, matrix_pose_of(specimen_pose(&random, 3)));
        Convex triangle = triangle_near(&random, &piece);
        Gap quick, slow;
        if (!curved_triangle_gap(&triangle, &piece, FLT_MAX, &quick))
            continue;
        answered++;
        ASSERT_NEAR(convex_gap_along(&triangle, &piece, quick.normal), quick.separation, 2e-4);
        if (gjk_closest(&triangle, &piece, VEC3_ZERO, VEC3_ZERO, FLT_MAX, &slow))
            ASSERT_NEAR(quick.separation, slow.separation, 1e-4);
        else
            ASSERT(quick.separation < 1e-4f);
    }
    ASSERT(answered > 20 * ROUNDS);
}

// The shape is far out on a body that turns, as the top of a falling tree is.
TEST_EACH(a_shape_that_swings_into_a_fine_mesh_is_stopped_before_it_sinks, CONVEX_KIND_COUNT) {
    TestRandom random = {3};
    Model model = {0};
    model_add_grid(&model, 120, 1);
    for (int32_t i = 0; i < model.vertices.count; i++)
        model.vertices.items[i] = vec3_scale(model.vertices.items[i], 0.15f);
    Shape ground = model_into_mesh(&model);
    Sweep still = {POSE_IDENTITY, POSE_IDENTITY, POSE_IDENTITY};
    int32_t hits = 0;
    for (int round = 0; round < 3 * ROUNDS; round++) {
        Shape shape = specimen_convex(&random, CONVEX_KINDS[_i]);
        Sweep sweep = {pose_at(0, 2.5f, 0), pose_at(0, 2, 0), specimen_pose(&random, 0.3f)};
        sweep.shape.position.x += 4;
        sweep.to.rotation = quat_from_axis_angle(vec3(0, 0, -1), test_random_float(&random, 0.2f, 2.5f));
        CastHit hit = {.fraction = 1};
        hits += shapes_time_of_impact(&ground, &still, &shape, &sweep, 1, &hit);
        Convex piece = convex_of_shape(&shape, MATRIX_POSE_IDENTITY);
        Shape core = {SHAPE_SPHERE, .radius = 0.4f * piece.inner_radius};
        for (int32_t i = 0; i <= 50; i++) {
            Pose pose = sweep_pose(&sweep, hit.fraction * (float)i / 50);
            pose.position = pose_apply(pose, convex_center(&piece));
            ASSERT(pose.position.y > -0.15f && !shapes_overlap(&ground, POSE_IDENTITY, &core, pose));
        }
        shape_release(&shape);
    }
    ASSERT(hits > 2 * ROUNDS);
    shape_release(&ground);
}

// No direction may part them better than the axis that was found, but for the margin by which a face is preferred.
TEST_EACH(a_triangles_separating_axis_is_the_best_of_all, 2) {
    TestRandom random = {4};
    for (int round = 0; round < 20 * ROUNDS; round++) {
        Shape shape = specimen_convex(&random, _i ? SHAPE_HULL : SHAPE_BOX);
        Convex piece = convex_of_shape(&shape, matrix_pose_of(specimen_pose(&random, 3)));
        Convex triangle = triangle_near(&random, &piece);
        Gap gap;
        sat_gap(&triangle, &piece, FLT_MAX, &(PairCache){0}, &gap);
        ASSERT_NEAR(convex_gap_along(&triangle, &piece, gap.normal), gap.separation, 2e-5);
        Vec3 best = gap.normal;
        float widest = gap.separation;
        for (int i = 0; i < 300 && gap.separation < 0; i++) {
            Vec3 trial = vec3_normalize(vec3_add_scaled(best, specimen_direction(&random), i % 3 ? 0.1f : 5));
            float separation = convex_gap_along(&triangle, &piece, trial);
            best = separation > widest ? trial : best;
            widest = max_float(widest, separation);
        }
        ASSERT(min_float(widest, 0) <= gap.separation + 2 * tie_depth(piece.inner_radius) + 1e-5f);
        shape_release(&shape);
    }
}

TEST_EACH(a_sweep_that_is_said_to_stay_clear_keeps_the_margin_all_the_way, CONVEX_KIND_COUNT) {
    TestRandom random = {5};
    Model model = {0};
    model_add_grid(&model, 12, 0.4f);
    Shape ground = model_into_mesh(&model);
    Sweep still = {POSE_IDENTITY, POSE_IDENTITY, POSE_IDENTITY};
    int32_t cleared = 0;
    for (int round = 0; round < 5 * ROUNDS; round++) {
        Shape shape = specimen_convex(&random, CONVEX_KINDS[_i]);
        Sweep sweep = {specimen_pose(&random, 3), .shape = specimen_pose(&random, 0.3f)};
        sweep.from.position.y = 4;
        CastHit hit;
        ASSERT(shape_cast(&ground, POSE_IDENTITY, &shape, sweep_pose(&sweep, 0), vec3(0, -8, 0), 1, CAST_FREE, &hit));
        sweep.from.position.y += test_random_float(&random, 0, 0.25f) - 8 * hit.fraction;
        Quat turn = quat_from_axis_angle(specimen_direction(&random), test_random_float(&random, 0, 0.3f));
        sweep.to =
            (Pose){vec3_add(sweep.from.position, test_random_vec3(&random, 0.2f)), quat_mul(turn, sweep.from.rotation)};
        bool is_clear, meets = shapes_look_ahead(&ground, &still, &shape, &sweep, FLT_MAX, &hit, &is_clear);
        ASSERT(!(meets && is_clear));
        cleared += is_clear;
        for (int32_t i = 0; i <= 8 && is_clear; i++)
            ASSERT(!shapes_distance(&ground, POSE_IDENTITY, &shape, sweep_pose(&sweep, (float)i / 8),
                                    COLLISION_MARGIN - 1e-4f, &(ShapeDistance){0}));
        shape_release(&shape);
    }
    ASSERT(cleared > ROUNDS / 2);
    shape_release(&ground);
}

TEST(the_quick_axis_of_two_boxes_is_as_good_as_the_general_one) {
    TestRandom random = {6};
    for (int round = 0; round < 50 * ROUNDS; round++) {
        Shape first = specimen_convex(&random, SHAPE_BOX), second = specimen_convex(&random, SHAPE_BOX);
        Convex a = convex_of_shape(&first, MATRIX_POSE_IDENTITY);
        Convex b = convex_of_shape(&second, matrix_pose_of(specimen_pose(&random, 1.5f)));
        Gap quick = boxes_gap(&a, &b), general;
        sat_gap(&a, &b, FLT_MAX, &(PairCache){0}, &general);
        ASSERT_NEAR(convex_gap_along(&a, &b, quick.normal), quick.separation, 1e-4);
        ASSERT(quick.separation > general.separation - 1e-4f);
    }
}
