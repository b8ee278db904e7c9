// The quick ways on gentle ground, against exact distances.
#include "core/collision/contact/manifold.h"
#include "tests/unit/collision/specimens.h"

// 12 m square, with slopes up to `steepness`.
static Shape rolling_ground(int32_t cells, float steepness) {
    Model model = {0};
    model_add_grid(&model, cells, 0);
    for (Vec3 *at = model.vertices.items; at < model.vertices.items + model.vertices.count; at++) {
        *at = vec3_scale(*at, 12 / (float)cells);
        at->y = steepness * sinf(at->x) * cosf(at->z);
    }
    return model_into_mesh(&model);
}

typedef struct {
    float separation;
    Vec3 normal;
} Deepest;

static Deepest deepest_of(const Shape *ground, const Shape *shape, Pose pose) {
    ManifoldScratch scratch = {0};
    ShapePair pair = {ground, shape, POSE_IDENTITY, pose, COLLISION_MARGIN, VEC3_ZERO};
    ASSERT(shapes_collide(&pair, &(PairCache){0}, &scratch));
    Deepest deepest = {FLT_MAX, VEC3_ZERO};
    for (int32_t i = 0; i < scratch.manifolds.count; i++) {
        const Manifold *manifold = &scratch.manifolds.items[i];
        for (int32_t k = 0; k < manifold->count; k++)
            if (manifold->points[k].separation < deepest.separation)
                deepest = (Deepest){manifold->points[k].separation, manifold->normal};
    }
    manifold_scratch_free(&scratch);
    return deepest;
}

// Cells from 15 cm to 3 m, and slopes on both sides of what counts as gentle. Some pieces hang over the border.
TEST_EACH(the_nearest_point_of_rolling_ground_is_found_with_its_normal, CONVEX_KIND_COUNT) {
    static const int32_t cells[] = {4, 12, 80};
    static const float steepnesses[] = {0.02f, 0.1f, 0.4f};
    TestRandom random = {(uint64_t)_i + 50};
    for (int32_t kind = 0; kind < 9; kind++) {
        Shape ground = rolling_ground(cells[kind % 3], steepnesses[kind / 3]);
        for (int round = 0; round < 2 * ROUNDS; round++) {
            Shape shape = specimen_convex(&random, CONVEX_KINDS[_i]);
            Pose pose = specimen_pose(&random, 6);
            pose.position.y = 5;
            CastHit hit;
            ShapeDistance exact;
            bool lands = shape_cast(&ground, POSE_IDENTITY, &shape, pose, vec3(0, -10, 0), 1, CAST_FREE, &hit);
            pose.position.y += lands ? test_random_float(&random, 0.004f, 0.015f) - 10 * hit.fraction : 0;
            if (shapes_distance(&ground, POSE_IDENTITY, &shape, pose, 1, &exact) && exact.normal.y > 0.9f) {
                Deepest found = deepest_of(&ground, &shape, pose);
                ASSERT_THAT(fabsf(found.separation - exact.distance) < 1.2e-3f, "ground %d, round %d: %g, not %g", kind,
                            round, (double)found.separation, (double)exact.distance);
                bool is_at_border = vec3_greatest(vec3_abs(exact.point_a)) > 5.99f; // where axes tie
                ASSERT_THAT(is_at_border || vec3_distance(found.normal, exact.normal) < 0.06f,
                            "ground %d, round %d: off by %g", kind, round,
                            (double)vec3_distance(found.normal, exact.normal));
            }
            shape_release(&shape);
        }
        shape_release(&ground);
    }
}

// The normal of either slope would kick it upward as it slid along.
TEST_EACH(a_beam_across_a_gentle_ridge_is_held_square_to_itself, 3) {
    const Shape beams[] = {{SHAPE_BOX, .half_size = {0.05f, 1, 0.05f}},
                           {SHAPE_CAPSULE, .radius = 0.05f, .half_height = 1},
                           {SHAPE_CYLINDER, .radius = 0.05f, .half_height = 1}};
    Model model = {0};
    Vec3 near = {0, 0, -5}, far = {0, 0, 5};
    model_add_triangle(&model, near, far, vec3(5, -0.5f, 0));
    model_add_triangle(&model, far, near, vec3(-5, -0.5f, 0));
    Shape roof = model_into_mesh(&model);
    for (int32_t i = -4; i <= 4; i++) {
        Quat tilt = quat_from_axis_angle(vec3(0, 0, 1), 0.02f * (float)i);
        Pose pose = {quat_rotate(tilt, vec3(0.1f * (float)i, 0.05f, 0)),
                     quat_mul(tilt, quat_from_axis_angle(vec3(0, 0, 1), PI_FLOAT / 2))};
        Deepest found = deepest_of(&roof, &beams[_i], pose);
        ASSERT_NEAR(found.separation, 0, 6e-4);
        ASSERT_VEC3_NEAR(found.normal, quat_rotate(tilt, vec3(0, 1, 0)), 1e-3);
    }
    shape_release(&roof);
}

// Every triangle near it faces straight up, but the upper sheet ends.
TEST_EACH(the_edge_of_a_loose_sheet_above_a_floor_is_met, CONVEX_KIND_COUNT) {
    Model model = {0};
    model_add_grid(&model, 12, 0);
    model_add_triangle(&model, vec3(0, 0.06f, -9), vec3(0, 0.06f, 9), vec3(9, 0.06f, 0));
    Shape ground = model_into_mesh(&model);
    TestRandom random = {(uint64_t)_i + 60};
    for (int round = 0; round < ROUNDS; round++) {
        Shape shape = specimen_convex(&random, CONVEX_KINDS[_i]);
        Pose pose = specimen_pose(&random, 1);
        pose.position.x = -3;
        pose.position.y += slow_reach(&shape, pose, vec3(0, -1, 0)) + 0.015f;
        CastHit hit;
        ASSERT(shape_cast(&ground, POSE_IDENTITY, &shape, pose, vec3(6, 0, 0), 1, CAST_FREE, &hit));
        pose.position.x += 6 * hit.fraction;
        ASSERT_NEAR(deepest_of(&ground, &shape, pose).separation, 0, 1e-3);
        shape_release(&shape);
    }
    shape_release(&ground);
}
