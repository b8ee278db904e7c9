#include "core/collision/contact/manifold.h"

#include "tests/unit/collision/specimens.h"

static Shape specimen_for(TestRandom *random, int kind) {
    return specimen_convex(random, CONVEX_KINDS[kind % CONVEX_KIND_COUNT]);
}

// Brings B in from a random side until it touches A, and then `depth` farther along the normal.
static void press_together(TestRandom *random, ShapePair *pair, float depth) {
    Vec3 side = specimen_direction(random), middle = pose_apply(pair->pose_a, shape_mass(pair->a, 1).center);
    pair->pose_b.position =
        vec3_sub(vec3_add_scaled(middle, side, 5), quat_rotate(pair->pose_b.rotation, shape_mass(pair->b, 1).center));
    CastHit hit;
    ASSERT(shape_cast(pair->a, pair->pose_a, pair->b, pair->pose_b, vec3_scale(side, -5), 1, CAST_SLIDING, &hit));
    pair->pose_b.position =
        vec3_add_scaled(vec3_add_scaled(pair->pose_b.position, side, -5 * hit.fraction), hit.normal, -depth);
}

static void check_manifold(const ShapePair *pair, const Manifold *manifold, int round) {
    ASSERT_NEAR(vec3_length(manifold->normal), 1, 1e-4);
    float least = FLT_MAX;
    for (int32_t i = 0; i < manifold->count; i++) {
        ManifoldPoint p = manifold->points[i];
        least = min_float(least, p.separation);
        Vec3 on_a = vec3_add_scaled(p.point, manifold->normal, -p.separation / 2),
             on_b = vec3_add_scaled(on_a, manifold->normal, p.separation);
        float off = max_float(slow_point_distance(pair->a, pair->pose_a, on_a, manifold->normal),
                              slow_point_distance(pair->b, pair->pose_b, on_b, vec3_negate(manifold->normal)));
        ASSERT_THAT(off < 0.04f, "round %d: point %d of %d is %g off a surface", round, i, manifold->count,
                    (double)off);
        for (int32_t k = 0; k < i; k++)
            ASSERT(manifold->points[k].id != p.id);
    }
    float expected = slow_separation(pair->a, pair->pose_a, pair->b, pair->pose_b, manifold->normal);
    ASSERT_THAT(fabsf(least - expected) < 2.5e-3f, "round %d: separation %g, not %g", round, (double)least,
                (double)expected);
}

TEST_EACH(every_convex_pair_finds_the_true_depth, CONVEX_KIND_COUNT *CONVEX_KIND_COUNT) {
    TestRandom random = {(uint64_t)_i + 1};
    ManifoldScratch scratch = {0};
    Shape a = {0}, b = {0};
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 20 == 0) {
            shape_release(&a);
            shape_release(&b);
            a = specimen_for(&random, _i / CONVEX_KIND_COUNT);
            b = specimen_for(&random, _i);
        }
        ShapePair pair = {&a, &b, .margin = COLLISION_MARGIN};
        pair.pose_a = specimen_pose(&random, 10);
        pair.pose_b = specimen_pose(&random, 0);
        press_together(&random, &pair, test_random_float(&random, 0, 0.02f));
        PairCache cache = {{test_random_bits(&random), 0}};
        cache.words[1] = test_random_bits(&random);
        for (int pass = 0; pass < 2; pass++) {
            ASSERT(shapes_collide(&pair, &cache, &scratch));
            if (scratch.manifolds.count == 1)
                check_manifold(&pair, scratch.manifolds.items, round);
            else
                ASSERT_THAT(slow_separation(&a, pair.pose_a, &b, pair.pose_b, VEC3_ZERO) > -COLLISION_SLOP,
                            "round %d: no manifold", round);
        }
    }
    shape_release(&a);
    shape_release(&b);
    manifold_scratch_free(&scratch);
}

TEST_EACH(the_normal_leads_out_of_any_overlap, CONVEX_KIND_COUNT *CONVEX_KIND_COUNT) {
    TestRandom random = {(uint64_t)_i + 50};
    ManifoldScratch scratch = {0};
    Shape a = specimen_for(&random, _i / CONVEX_KIND_COUNT), b = specimen_for(&random, _i);
    for (int round = 0; round < ROUNDS; round++) {
        ShapePair pair = {&a, &b, .margin = COLLISION_MARGIN};
        pair.pose_a = specimen_pose(&random, round % 4 ? 0.4f : 0);
        pair.pose_b = specimen_pose(&random, round % 4 ? 0.4f : 0);
        float expected = slow_separation(&a, pair.pose_a, &b, pair.pose_b, VEC3_ZERO);
        ASSERT(shapes_collide(&pair, &(PairCache){0}, &scratch));
        if (scratch.manifolds.count == 0) {
            ASSERT_THAT(!shapes_overlap(&a, pair.pose_a, &b, pair.pose_b) || expected > -0.02f, "round %d: none",
                        round);
            continue;
        }
        Vec3 normal = scratch.manifolds.items[0].normal;
        float along = -slow_reach(&b, pair.pose_b, vec3_negate(normal)) - slow_reach(&a, pair.pose_a, normal);
        ASSERT_THAT(along > 2.2f * min_float(expected, 0) - 0.02f, "round %d: %g, not %g", round, (double)along,
                    (double)expected);
    }
    shape_release(&a);
    shape_release(&b);
    manifold_scratch_free(&scratch);
}

static Manifold only_manifold(ShapePair pair) {
    ManifoldScratch scratch = {0};
    ASSERT(shapes_collide(&pair, &(PairCache){0}, &scratch));
    ASSERT_THAT(scratch.manifolds.count == 1, "%d manifolds", scratch.manifolds.count);
    Manifold manifold = scratch.manifolds.items[0];
    manifold_scratch_free(&scratch);
    return manifold;
}

// Floors of each kind, with their tops at y = 0.
static Shape floor_of_kind(int kind, Pose *pose) {
    *pose = pose_at(0, kind == 0 || kind == 3 ? -1.0f : 0, 0);
    Model model = {0};
    switch (kind) {
    case 0: return (Shape){SHAPE_BOX, .half_size = {200, 1, 200}};
    case 1: return (Shape){.kind = SHAPE_PLANE};
    case 2: model_add_grid(&model, 8, 0); return model_into_mesh(&model);
    case 3: return (Shape){SHAPE_CYLINDER, .radius = 3, .half_height = 1};
    default: model_add_box(&model, vec3(0, -1, 0), vec3(4, 1, 4)); return model_into_parts(&model);
    }
}

TEST_EACH(resting_shapes_get_level_points_on_every_floor, 5) {
    const Quat lying = quat_from_euler(0, 30, 90), turned = quat_from_euler(0, 30, 0);
    const struct {
        Shape shape;
        Quat rotation;
        int32_t count;
    } cases[] = {{{SHAPE_BOX, .half_size = {0.7f, 0.5f, 0.4f}}, turned, 4},
                 {{SHAPE_SPHERE, .radius = 0.5f}, lying, 1},
                 {{SHAPE_CAPSULE, .radius = 0.5f, .half_height = 0.7f}, lying, 2},
                 {{SHAPE_CYLINDER, .radius = 0.5f, .half_height = 0.7f}, lying, 2},
                 {{SHAPE_CYLINDER, .radius = 0.7f, .half_height = 0.5f}, turned, 4},
                 {{SHAPE_CONE, .radius = 0.7f, .half_height = 0.5f}, turned, 4}};
    Pose floor_pose;
    Shape floor = floor_of_kind(_i, &floor_pose);
    TestRandom random = {9};
    for (int round = 0; round < 10 * ROUNDS; round++) {
        int32_t which = round % COUNT_OF(cases);
        Vec3 at = round < 12 ? VEC3_ZERO : test_random_vec3(&random, 1.5f);
        Pose pose = {{at.x, 0.499f, at.z}, cases[which].rotation};
        Manifold manifold =
            only_manifold((ShapePair){&cases[which].shape, &floor, pose, floor_pose, COLLISION_MARGIN, {0.1f, 0, 0}});
        ASSERT_VEC3_NEAR(manifold.normal, vec3(0, -1, 0), 1e-5);
        ASSERT_THAT(manifold.count == cases[which].count, "case %d has %d points", which, manifold.count);
        for (int32_t i = 0; i < manifold.count; i++)
            ASSERT_NEAR(manifold.points[i].separation, -0.001, 1e-4);
    }
    shape_release(&floor);
}

TEST(a_small_box_stands_at_the_very_rim_of_a_large_disc) {
    const Shape disc = {SHAPE_CYLINDER, .radius = 10, .half_height = 1},
                box = {SHAPE_BOX, .half_size = {0.1f, 0.1f, 0.1f}};
    for (int degrees = 0; degrees < 90; degrees += 5) {
        Pose pose = pose_at(9.85f * cosf((float)degrees / 57.3f), 1.099f, 9.85f * sinf((float)degrees / 57.3f));
        ASSERT(only_manifold((ShapePair){&disc, &box, POSE_IDENTITY, pose, COLLISION_MARGIN, VEC3_ZERO}).count == 4);
    }
}

TEST(point_ids_survive_small_movements) {
    const Shape shapes[] = {{SHAPE_BOX, .half_size = {0.5f, 0.5f, 0.5f}},
                            {SHAPE_CYLINDER, .radius = 0.5f, .half_height = 0.5f}};
    TestRandom random = {3};
    for (int i = 0; i < 8; i++) {
        ShapePair pair = {&shapes[i & 1],   &shapes[i >> 1 & 1],
                          POSE_IDENTITY,    pose_at(i & 4 ? 0.27f : 0, 0.999f, 0),
                          COLLISION_MARGIN, VEC3_ZERO};
        Manifold first = only_manifold(pair);
        for (int round = 0; round < 20; round++) {
            ShapePair shaken = pair;
            shaken.pose_b.position = vec3_add(pair.pose_b.position, test_random_vec3(&random, 1e-4f));
            shaken.pose_b.rotation = quat_from_axis_angle(specimen_direction(&random), 1e-4f);
            Manifold next = only_manifold(shaken);
            int32_t kept = 0;
            for (int32_t k = 0; k < first.count * next.count; k++)
                kept += first.points[k / next.count].id == next.points[k % next.count].id;
            ASSERT_THAT(first.count == 4 && kept == 4, "case %d keeps %d of %d", i, kept, first.count);
        }
    }
}
