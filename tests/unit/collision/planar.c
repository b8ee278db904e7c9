#include "tests/unit/collision/planar_support.h"

TEST(mass_and_wet_area_agree_with_counting_cells) {
    TestRandom random = {1};
    for (int round = 0; round < 25; round++) {
        Shape shape = flat_random_solid(&random, true);
        Pose pose = flat_random_pose(&random, 5);
        Vec3 up = quat_rotate(flat_random_pose(&random, 0).rotation, vec3(0, 1, 0));
        HalfSpace water = {up, vec3_dot(up, pose.position) + test_random_float(&random, -0.6f, 0.9f)};
        ShapeMass mass = planar_mass(&shape, 1);
        Vec3 center = pose_apply(pose, mass.center), offset = VEC3_ZERO, wet_offset = VEC3_ZERO;
        Bounds box = planar_bounds(&shape, pose);
        Vec3 cell = vec3_scale(bounds_size(box), 1.0f / 90);
        float area = 0, wet = 0, inertia = 0, cell_area = cell.x * cell.y;
        for (int32_t row = 0; row < 90; row++) {
            for (int32_t column = 0; column < 90; column++) {
                Vec3 point = vec3_add(box.min, vec3_mul(cell, vec3((float)column + 0.5f, (float)row + 0.5f, 0)));
                if (flat_signed_distance(&shape, pose, vec2_from_vec3(point)) > 0)
                    continue;
                float wetness = vec3_dot(up, point) < water.offset ? cell_area : 0;
                area += cell_area;
                wet += wetness;
                inertia += cell_area * vec3_length_squared(vec3_sub(point, center));
                offset = vec3_add_scaled(offset, vec3_sub(point, center), cell_area);
                wet_offset = vec3_add_scaled(wet_offset, vec3_sub(point, center), wetness);
            }
        }
        ASSERT_NEAR(mass.mass, area, 0.015f * area);
        ASSERT_NEAR(mass.inertia.z.z, inertia, 0.03f * inertia);
        ASSERT(vec3_length(offset) < 0.005f * area);
        Submerged part = planar_submerged(&shape, pose, water);
        ASSERT_NEAR(part.volume, wet, 0.015f * area);
        ASSERT_VEC3_NEAR(vec3_scale(vec3_sub(part.center, center), part.volume), wet_offset, 0.005f * area);
        shape_release(&shape);
    }
}

typedef struct {
    Shape a, b;
    Pose pose_a, pose_b;
} Couple;

static Couple random_couple(TestRandom *random, float reach, bool may_be_concave) {
    Couple couple;
    couple.a = flat_random_solid(random, may_be_concave);
    couple.b = flat_random_solid(random, may_be_concave);
    couple.pose_a = flat_random_pose(random, reach);
    couple.pose_b = flat_random_pose(random, reach);
    return couple;
}

static void release_couple(Couple *couple) {
    shape_release(&couple->a);
    shape_release(&couple->b);
}

static float gap_of(const Couple *couple) {
    ShapeDistance result;
    ASSERT(planar_distance(&couple->a, couple->pose_a, &couple->b, couple->pose_b, FLT_MAX, &result));
    return result.distance;
}

TEST(distances_agree_with_sampling) {
    TestRandom random = {2};
    for (int round = 0; round < 1000; round++) {
        Couple c = random_couple(&random, 1.5f, true);
        ASSERT_NEAR(gap_of(&c), fmaxf(flat_sampled_gap(&c.a, c.pose_a, &c.b, c.pose_b), 0), 2e-4);
        release_couple(&c);
    }
}

TEST(rays_agree_with_marching) {
    TestRandom random = {3};
    int hits = 0;
    for (int round = 0; round < 2000; round++) {
        Couple c = random_couple(&random, 1, true);
        Vec3 origin = c.pose_b.position, displacement = flat_random_pose(&random, 3).position;
        float marched = 0, distance = flat_signed_distance(&c.a, c.pose_a, vec2_from_vec3(origin));
        bool starts_inside = distance < 0;
        while (distance > 1e-5f && marched <= 1) {
            marched += distance / vec3_length(displacement);
            distance =
                flat_signed_distance(&c.a, c.pose_a, vec2_from_vec3(vec3_add_scaled(origin, displacement, marched)));
        }
        CastHit hit;
        bool is_hit = planar_ray_cast(&c.a, c.pose_a, origin, displacement, 1, &hit);
        ASSERT(is_hit == (!starts_inside && marched <= 1));
        if (is_hit) {
            ASSERT_NEAR(hit.fraction, marched, 1e-3);
            Vec2 outside = vec2_from_vec3(vec3_add_scaled(hit.point, hit.normal, 1e-3f));
            ASSERT_NEAR(flat_signed_distance(&c.a, c.pose_a, outside), 1e-3, 3e-4);
            hits++;
        }
        release_couple(&c);
    }
    ASSERT(hits > 100);
}

static float deepest_point(const ManifoldScratch *scratch) {
    float least = FLT_MAX;
    for (int32_t i = 0; i < scratch->manifolds.count; i++)
        for (int32_t k = 0; k < scratch->manifolds.items[i].count; k++)
            least = fminf(least, scratch->manifolds.items[i].points[k].separation);
    return least;
}

static void collide(const ShapePair *pair, ManifoldScratch *scratch) {
    scratch->manifolds.count = 0;
    ASSERT(planar_collide(pair, scratch));
}

TEST(a_cast_stops_at_first_touch_and_a_push_beyond_makes_a_manifold) {
    TestRandom random = {4};
    ManifoldScratch scratch = {0};
    for (int round = 0; round < 1500; round++) {
        Couple c = random_couple(&random, 0.3f, true);
        Vec3 displacement = quat_rotate(flat_random_pose(&random, 0).rotation, vec3(4, 0, 0));
        Vec3 start = c.pose_b.position = vec3_sub(c.pose_b.position, displacement);
        CastHit hit;
        bool is_hit = planar_cast(&c.a, c.pose_a, &c.b, c.pose_b, displacement, 1, CAST_SLIDING, &hit);
        for (int step = 1; step <= 8; step++) {
            c.pose_b.position = vec3_add_scaled(start, displacement, (is_hit ? hit.fraction : 1) * (float)step / 8);
            ASSERT(gap_of(&c) > 0 || (is_hit && step == 8));
        }
        if (is_hit) {
            ASSERT(gap_of(&c) < 1e-4f);
            c.pose_b.position = vec3_add_scaled(c.pose_b.position, hit.normal, -0.002f);
            collide(&(ShapePair){&c.a, &c.b, c.pose_a, c.pose_b, COLLISION_MARGIN, VEC3_ZERO}, &scratch);
            ASSERT_THAT(fabsf(deepest_point(&scratch) + 0.002f) < 0.0011f, "round %d: %g", round,
                        (double)deepest_point(&scratch));
            for (int32_t i = 0; i < scratch.manifolds.count; i++) {
                Vec2 point = vec2_from_vec3(scratch.manifolds.items[i].points[0].point);
                ASSERT(fabsf(flat_signed_distance(&c.a, c.pose_a, point)) < COLLISION_MARGIN);
                ASSERT(fabsf(flat_signed_distance(&c.b, c.pose_b, point)) < COLLISION_MARGIN);
            }
        }
        release_couple(&c);
    }
    manifold_scratch_free(&scratch);
}

TEST(a_turning_sweep_never_ends_up_deep_inside) {
    TestRandom random = {5};
    int hits = 0;
    for (int round = 0; round < 400; round++) {
        Couple c = random_couple(&random, 0.3f, true);
        Sweep still = {c.pose_a, c.pose_a, POSE_IDENTITY};
        Sweep moving = {flat_pose(-3, 0, 0), flat_pose(3, test_random_float(&random, -3, 3), 2), c.pose_b};
        CastHit hit = {.fraction = 1};
        hits += planar_time_of_impact(&c.a, &still, &c.b, &moving, 1, FLT_MAX, &hit);
        for (int step = 1; step <= 5; step++)
            ASSERT(flat_sampled_gap(&c.a, c.pose_a, &c.b, sweep_pose(&moving, hit.fraction * (float)step / 5)) > -0.1f);
        c.pose_b = sweep_pose(&moving, hit.fraction);
        ASSERT(hit.fraction == 1 || gap_of(&c) < 2 * COLLISION_SLOP);
        release_couple(&c);
    }
    ASSERT(hits > 150);
}

// Floors whose top is flat at y = 0 between x = -2 and 2, with joins along the way.
static Shape jointed_floor(bool is_chain) {
    Vec2 flat[] = {{-3, 0}, {-1, 0}, {-0.95f, 0}, {0, 0}, {0.3f, 0}, {3, 0}};
    Vec2 toothed[] = {{-3, 0}, {-1, 1e-5f}, {0, 0}, {1, 1e-5f}, {3, 0}, {3, 2}, {1, 0.2f}, {0, 2}, {-1, 0.2f}, {-3, 2}};
    Shape shape;
    if (!is_chain)
        return flat_polygon(toothed, COUNT_OF(toothed));
    ASSERT(outline_make_chain(&shape, flat, COUNT_OF(flat), false, false).error == OUTLINE_OK);
    return shape;
}

TEST_EACH(joins_in_an_outline_only_ever_push_upward, 6) {
    Shape floor = jointed_floor(_i % 2);
    Shape movers[] = {flat_rect(1, 1), flat_circle(0.5f), {SHAPE_CAPSULE_2D, .radius = 0.2f, .half_height = 0.3f}};
    ManifoldScratch scratch = {0};
    for (int32_t step = -400; step <= 400; step++) {
        Pose pose = flat_pose((float)step / 200, step % 2 ? -0.499f : -0.47f, 0);
        collide(&(ShapePair){&floor, &movers[_i / 2], POSE_IDENTITY, pose, COLLISION_MARGIN, VEC3_ZERO}, &scratch);
        ASSERT_THAT(scratch.manifolds.count == 1, "%d manifolds at step %d", scratch.manifolds.count, step);
        ASSERT_VEC3_NEAR(scratch.manifolds.items[0].normal, vec3(0, -1, 0), 2e-4);
        ASSERT_NEAR(deepest_point(&scratch), -0.5f - pose.position.y, 1e-3);
    }
    manifold_scratch_free(&scratch);
    shape_release(&floor);
}

TEST(a_chain_is_solid_from_one_side_and_an_edge_from_both) {
    Shape chain = jointed_floor(true), edge = {SHAPE_EDGE, .edge = {-3, 0, 3, 0}}, ball = flat_circle(0.5f);
    ManifoldScratch scratch = {0};
    for (int side = -1; side <= 1; side += 2) {
        for (int is_edge = 0; is_edge < 2; is_edge++) {
            const Shape *line = is_edge ? &edge : &chain;
            bool is_solid = is_edge || side < 0;
            Pose from = flat_pose(0, 2 * (float)side, 0), to = flat_pose(0, -2 * (float)side, 0);
            Vec3 across = vec3_sub(to.position, from.position);
            Sweep still = {POSE_IDENTITY, POSE_IDENTITY, POSE_IDENTITY}, moving = {from, to, POSE_IDENTITY};
            CastHit hit;
            ASSERT(planar_ray_cast(line, POSE_IDENTITY, from.position, across, 1, &hit) == is_solid);
            ASSERT(planar_cast(line, POSE_IDENTITY, &ball, from, across, 1, CAST_SLIDING, &hit) == is_solid);
            ASSERT(planar_time_of_impact(line, &still, &ball, &moving, 1, FLT_MAX, &hit) == is_solid);
            collide(&(ShapePair){&ball, line, flat_pose(0, 0.49f * (float)side, 0), POSE_IDENTITY, 0.02f, VEC3_ZERO},
                    &scratch);
            ASSERT(scratch.manifolds.count == is_solid);
        }
    }
    manifold_scratch_free(&scratch);
    shape_release(&chain);
}
