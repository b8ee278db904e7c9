#include "core/collision/shapes/mesh.h"

#include "core/collision/contact/manifold.h"
#include "tests/unit/collision/specimens.h"

static Shape heightfield_of(int32_t columns, float amplitude, float row_step) {
    Vec3 *vertices = memory_allocate_items((size_t)columns * (size_t)columns, sizeof *vertices);
    ASSERT(vertices);
    for (int32_t i = 0; i < columns * columns; i++) {
        int32_t row = i / columns, half = columns / 2;
        float x = (float)(i % columns - half), z = row_step * (float)(row - half);
        vertices[i] = vec3(x, amplitude * sinf(x) * cosf(z), z);
    }
    Shape shape;
    ASSERT(shape_make_heightfield(&shape, vertices, columns * columns, columns) == SHAPE_OK);
    memory_free(vertices);
    return shape;
}

static Shape ground_of(bool is_heightfield, float amplitude) {
    if (is_heightfield)
        return heightfield_of(13, amplitude, -1);
    Model model = {0};
    model_add_grid(&model, 12, amplitude);
    return model_into_mesh(&model);
}

static bool count_triangle(void *count, const Vec3 corners[3], int32_t index) {
    (void)corners, (void)index;
    ++*(int32_t *)count;
    return true;
}

TEST(the_tree_finds_what_a_loop_over_all_triangles_does) {
    TestRandom random = {1};
    Model soup = {0};
    for (int i = 0; i < 150; i++) {
        Vec3 a = test_random_vec3(&random, 4), b = test_random_vec3(&random, 1),
             c = test_random_vec3(&random, i % 20 ? 1 : 9);
        model_add_triangle(&soup, a, vec3_add(a, b), vec3_add(a, c));
    }
    Shape whole, singles[150], capsule = {SHAPE_CAPSULE, .radius = 0.1f, .half_height = 0.3f};
    ASSERT(shape_make_mesh(&whole, model_triangles(&soup)) == SHAPE_OK);
    for (int32_t i = 0; i < 150; i++)
        ASSERT(shape_make_mesh(&singles[i], (TriangleList){soup.vertices.items + 3 * i, soup.indices.items, 3, 1}) ==
               SHAPE_OK);
    for (int round = 0; round < 10 * ROUNDS; round++) {
        Pose pose = specimen_pose(&random, 1), start = specimen_pose(&random, 6);
        Vec3 move = test_random_vec3(&random, 12);
        Bounds box = bounds_around(start.position, vec3(2, 1, 3));
        CastHit ray = {.fraction = 1}, cast = ray, tree_ray = ray, tree_cast = ray;
        ShapeDistance nearest = {.distance = 100}, tree_nearest;
        int32_t count = 0, tree_count = 0;
        for (int32_t i = 0; i < 150; i++) {
            shape_ray_cast(&singles[i], &pose, start.position, move, ray.fraction, &ray);
            shape_cast(&singles[i], pose, &capsule, start, move, cast.fraction, CAST_SLIDING, &cast);
            shapes_distance(&singles[i], pose, &capsule, start, nearest.distance, &nearest);
            count += bounds_overlap(box, singles[i].mesh->bounds);
        }
        shape_ray_cast(&whole, &pose, start.position, move, 1, &tree_ray);
        shape_cast(&whole, pose, &capsule, start, move, 1, CAST_SLIDING, &tree_cast);
        ASSERT(shapes_distance(&capsule, start, &whole, pose, 100, &tree_nearest));
        shape_visit_triangles(&whole, box, count_triangle, &tree_count);
        ASSERT(tree_ray.fraction == ray.fraction && tree_count == count);
        ASSERT_NEAR(tree_cast.fraction, cast.fraction, 1e-5);
        ASSERT_NEAR(tree_nearest.distance, nearest.distance, 1e-5);
    }
    for (int32_t i = 0; i < 150; i++)
        shape_release(&singles[i]);
    shape_release(&whole);
    model_free(&soup);
}

TEST_EACH(no_ray_slips_through_an_edge_or_a_vertex, 2) {
    Shape ground = ground_of(_i, 0.2f);
    TestRandom random = {2};
    for (int round = 0; round < 100 * ROUNDS; round++) {
        Vec3 corners[3];
        mesh_triangle(ground.mesh, test_random_int(&random, 0, ground.mesh->triangle_count - 1), corners);
        Vec3 target = vec3_lerp(corners[round % 3], corners[(round + 1) % 3], round % 2 ? 0 : 0.5f);
        Vec3 move = vec3_add(vec3(0, -20, 0), test_random_vec3(&random, round % 5 ? 8 : 0));
        if (fabsf(target.x) > 5.9f || fabsf(target.z) > 5.9f)
            continue;
        CastHit hit;
        ASSERT(shape_ray_cast(&ground, &POSE_IDENTITY, vec3_add_scaled(target, move, -0.5f), move, 1, &hit));
        ASSERT(fabsf(hit.fraction - 0.5f) < 1e-4f && hit.normal.y > 0.9f);
        bool hits_from_below =
            shape_ray_cast(&ground, &POSE_IDENTITY, vec3_add_scaled(target, move, 0.5f), vec3_negate(move), 1, &hit);
        ASSERT(hits_from_below == (ground.kind == SHAPE_MESH));
    }
    shape_release(&ground);
}

// The least separation among a pair's manifolds, whose normals must be at least so upright.
static float collide_with_ground(const ShapePair *pair, float upright, ManifoldScratch *scratch) {
    ASSERT(shapes_collide(pair, &(PairCache){0}, scratch));
    float least = FLT_MAX;
    for (int32_t i = 0; i < scratch->manifolds.count; i++) {
        const Manifold *manifold = &scratch->manifolds.items[i];
        ASSERT_THAT(manifold->normal.y >= upright, "a normal of (%g, %g, %g)", (double)manifold->normal.x,
                    (double)manifold->normal.y, (double)manifold->normal.z);
        for (int32_t k = 0; k < manifold->count; k++)
            least = min_float(least, manifold->points[k].separation);
    }
    return least;
}

TEST_EACH(a_flat_mesh_pushes_straight_up_however_it_is_touched, 2 * CONVEX_KIND_COUNT) {
    Model model = {0};
    model_add_grid(&model, 12, 0);
    for (int32_t i = 0; i < model.indices.count; i += 6) { // mixed winding, which rules out the quick way
        model.indices.items[i]++;
        model.indices.items[i + 1]--;
    }
    Shape ground = _i % 2 ? ground_of(true, 0) : model_into_mesh(&model);
    model_free(&model);
    TestRandom random = {(uint64_t)_i + 3};
    Shape shape = specimen_convex(&random, CONVEX_KINDS[_i / 2]);
    ManifoldScratch scratch = {0};
    for (int round = 0; round < 10 * ROUNDS; round++) {
        ShapePair pair = {&ground, &shape, POSE_IDENTITY, specimen_pose(&random, 3), COLLISION_MARGIN, VEC3_ZERO};
        Vec3 *at = &pair.pose_b.position;
        if (round % 3 == 0) // right over a vertex or an edge
            *at = vec3(roundf(2 * at->x) / 2, 0, roundf(2 * at->z) / 2);
        float depth = test_random_float(&random, -0.01f, 0.02f);
        at->y += slow_reach(&shape, pair.pose_b, vec3(0, -1, 0)) - depth;
        float least = collide_with_ground(&pair, 0.99999f, &scratch);
        ASSERT_THAT(fabsf(least + depth) < 1.5e-3f, "round %d: %g, not %g", round, (double)least, (double)-depth);
    }
    manifold_scratch_free(&scratch);
    shape_release(&shape);
    shape_release(&ground);
}

TEST_EACH(on_rough_ground_the_first_touch_is_found_and_nothing_deeper, 2 * CONVEX_KIND_COUNT) {
    Shape ground = ground_of(_i % 2, 0.8f);
    TestRandom random = {(uint64_t)_i + 30};
    Shape shape = specimen_convex(&random, CONVEX_KINDS[_i / 2]);
    ManifoldScratch scratch = {0};
    for (int round = 0; round < 5 * ROUNDS; round++) {
        ShapePair pair = {&ground, &shape, POSE_IDENTITY, specimen_pose(&random, 3), COLLISION_MARGIN, VEC3_ZERO};
        pair.pose_b.position.y = 5;
        CastHit hit;
        ASSERT(shape_cast(&ground, POSE_IDENTITY, &shape, pair.pose_b, vec3(0, -10, 0), 1, CAST_SLIDING, &hit));
        pair.pose_b.position.y -= 10 * hit.fraction + 0.005f;
        float least = collide_with_ground(&pair, 0.5f, &scratch);
        ASSERT_THAT(least < -0.002f && least > -0.011f, "round %d: %g", round, (double)least);
    }
    manifold_scratch_free(&scratch);
    shape_release(&shape);
    shape_release(&ground);
}

TEST(a_box_beside_a_table_top_is_not_lifted_onto_it) {
    Model model = {0};
    model_add_box(&model, vec3(0, -2, 0), vec3(2, 2, 2));
    Shape table = model_into_mesh(&model), box = {SHAPE_BOX, .half_size = {0.5f, 0.5f, 0.5f}};
    TestRandom random = {4};
    ManifoldScratch scratch = {0};
    for (int round = 0; round < 20 * ROUNDS; round++) {
        Quat tilt = quat_from_axis_angle(specimen_direction(&random), 0.05f);
        ShapePair pair = {&table,           &box,
                          POSE_IDENTITY,    {{4, 0, test_random_float(&random, -2.2f, 2.2f)}, tilt},
                          COLLISION_MARGIN, VEC3_ZERO};
        CastHit hit;
        ASSERT(shape_cast(&table, POSE_IDENTITY, &box, pair.pose_b, vec3(-4, 0, 0), 1, CAST_SLIDING, &hit));
        pair.pose_b.position.x -= 4 * hit.fraction + 0.003f;
        ASSERT_NEAR(collide_with_ground(&pair, -0.1f, &scratch), -0.003, 1.5e-3);
    }
    manifold_scratch_free(&scratch);
    shape_release(&table);
}

TEST_EACH(a_heightfield_lifts_what_is_half_buried, CONVEX_KIND_COUNT) {
    Shape ground = ground_of(true, 0.1f);
    TestRandom random = {(uint64_t)_i + 5};
    Shape shape = specimen_convex(&random, CONVEX_KINDS[_i]);
    ManifoldScratch scratch = {0};
    for (int round = 0; round < ROUNDS; round++) {
        ShapePair pair = {&ground, &shape, POSE_IDENTITY, specimen_pose(&random, 3), COLLISION_MARGIN, VEC3_ZERO};
        pair.pose_b.position.y += 0.11f - slow_reach(&shape, pair.pose_b, vec3(0, 1, 0));
        ASSERT(collide_with_ground(&pair, 0.3f, &scratch) < 0);
    }
    manifold_scratch_free(&scratch);
    shape_release(&shape);
    shape_release(&ground);
}

TEST(a_million_triangles_are_all_there_and_a_slab_rests_on_thousands) {
    Shape ground = heightfield_of(709, 0, 1), slab = {SHAPE_BOX, .half_size = {30, 1, 30}};
    int32_t count = 0;
    shape_visit_triangles(&ground, bounds_around(VEC3_ZERO, vec3(FLT_MAX, FLT_MAX, FLT_MAX)), count_triangle, &count);
    ASSERT(count == 2 * 708 * 708);
    ManifoldScratch scratch = {0};
    ShapePair pair = {&ground, &slab, POSE_IDENTITY, pose_at(300.5f, 0.999f, -300.25f), COLLISION_MARGIN, VEC3_ZERO};
    ASSERT_NEAR(collide_with_ground(&pair, 0.99999f, &scratch), -0.001, 1e-4);
    ASSERT(scratch.manifolds.count == 1 && scratch.manifolds.items[0].count == 4);
    for (int32_t i = 0; i < 4; i++)
        ASSERT(vec3_distance(scratch.manifolds.items[0].points[i].point, pair.pose_b.position) > 40);
    int64_t requests = memory_request_count();
    collide_with_ground(&pair, 0.99999f, &scratch);
    ASSERT(memory_request_count() == requests);
    manifold_scratch_free(&scratch);
    shape_release(&ground);
}

TEST(bad_meshes_and_grids_are_named_errors) {
    Vec3 v[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 1}, {1, 0, 1}, {-3, 0, 1}};
    Shape shape;
    ASSERT(shape_make_mesh(&shape, (TriangleList){v, NULL, 6, 0}) == SHAPE_NO_TRIANGLES);
    ASSERT(shape_make_mesh(&shape, (TriangleList){v, (int32_t[]){0, 1, 2, 3, 3, 4}, 6, 2}) == SHAPE_NO_TRIANGLES);
    ASSERT(shape_make_mesh(&shape, (TriangleList){v, (int32_t[]){0, 1, 6}, 6, 1}) == SHAPE_BAD_INDEX);
    ASSERT(shape_make_parts(&shape, (TriangleList){v, (int32_t[]){0, -1, 3}, 6, 1}) == SHAPE_BAD_INDEX);
    ASSERT(shape_make_heightfield(&shape, v, 6, 6) == SHAPE_TOO_FEW_POINTS);
    ASSERT(shape_make_heightfield(&shape, v, 5, 2) == SHAPE_BAD_GRID);
    ASSERT(shape_make_heightfield(&shape, v, 6, 3) == SHAPE_BAD_GRID);
    v[5].x = NAN;
    ASSERT(shape_make_heightfield(&shape, v, 6, 3) == SHAPE_OUT_OF_RANGE);
}
