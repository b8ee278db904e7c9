#include "tests/unit/collision/specimens.h"

typedef struct {
    TestRandom random;
    Shape a, b;
    Pose pose_a, pose_b;
} Encounter;

static Encounter encounter_of(int pair_index) {
    Encounter meeting = {.random = {(uint64_t)pair_index + 100}};
    meeting.a = specimen_convex(&meeting.random, CONVEX_KINDS[pair_index / CONVEX_KIND_COUNT]);
    meeting.b = specimen_convex(&meeting.random, CONVEX_KINDS[pair_index % CONVEX_KIND_COUNT]);
    return meeting;
}

static void encounter_free(Encounter *meeting) {
    shape_release(&meeting->a);
    shape_release(&meeting->b);
}

// Puts B well clear of A, and returns a move that takes it through or close by.
static Vec3 line_up(Encounter *meeting) {
    meeting->pose_a = specimen_pose(&meeting->random, 0.7f);
    meeting->pose_b = specimen_pose(&meeting->random, 0.7f);
    Vec3 side = specimen_direction(&meeting->random);
    meeting->pose_b.position = vec3_add_scaled(meeting->pose_b.position, side, 6);
    return vec3_scale(side, -12);
}

static float distance_between(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b) {
    ShapeDistance result;
    ASSERT(shapes_distance(a, pose_a, b, pose_b, FLT_MAX, &result));
    return result.distance;
}

static Pose moved(Pose pose, Vec3 displacement, float fraction) {
    return (Pose){vec3_add_scaled(pose.position, displacement, fraction), pose.rotation};
}

TEST_EACH(distances_match_a_search, CONVEX_KIND_COUNT *CONVEX_KIND_COUNT) {
    Encounter m = encounter_of(_i);
    for (int round = 0; round < ROUNDS; round++) {
        m.pose_a = specimen_pose(&m.random, 1.2f);
        m.pose_b = specimen_pose(&m.random, 1.2f);
        ShapeDistance result;
        ASSERT(shapes_distance(&m.a, m.pose_a, &m.b, m.pose_b, 100, &result));
        float expected = slow_separation(&m.a, m.pose_a, &m.b, m.pose_b, result.normal);
        ASSERT_NEAR(result.distance, max_float(expected, 0), 3e-4);
        ASSERT(fabsf(expected) < 1e-3f || shapes_overlap(&m.a, m.pose_a, &m.b, m.pose_b) == (expected < 0));
        if (expected < 1e-3f)
            continue;
        ASSERT_NEAR(vec3_distance(result.point_a, result.point_b), expected, 3e-4);
        ASSERT_NEAR(slow_point_distance(&m.a, m.pose_a, result.point_a, result.normal), 0, 1e-3);
        ASSERT_NEAR(slow_point_distance(&m.b, m.pose_b, result.point_b, vec3_negate(result.normal)), 0, 1e-3);
        ASSERT(!shapes_distance(&m.a, m.pose_a, &m.b, m.pose_b, 0.9f * expected, &result));
    }
    encounter_free(&m);
}

TEST_EACH(casts_stop_at_first_touch, CONVEX_KIND_COUNT *CONVEX_KIND_COUNT) {
    Encounter m = encounter_of(_i);
    int hits = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Vec3 move = line_up(&m);
        CastHit hit;
        if (!shape_cast(&m.a, m.pose_a, &m.b, m.pose_b, move, 1, CAST_SLIDING, &hit)) {
            for (int step = 0; step < 20; step++) {
                Pose pose = moved(m.pose_b, move, 0.3f + 0.02f * (float)step);
                ASSERT(!shapes_overlap(&m.a, m.pose_a, &m.b, pose) ||
                       slow_separation(&m.a, m.pose_a, &m.b, pose, VEC3_ZERO) > -0.01f);
            }
            continue;
        }
        hits++;
        Pose there = moved(m.pose_b, move, hit.fraction);
        ASSERT_NEAR(-slow_reach(&m.b, there, vec3_negate(hit.normal)) - slow_reach(&m.a, m.pose_a, hit.normal), 0,
                    3e-4);
        ASSERT_NEAR(slow_point_distance(&m.a, m.pose_a, hit.point, hit.normal), 0, 1e-3);
        ASSERT_NEAR(slow_point_distance(&m.b, there, hit.point, vec3_negate(hit.normal)), 0, 2e-3);
        ASSERT(vec3_dot(hit.normal, move) < 0);
        ASSERT(!shape_cast(&m.a, m.pose_a, &m.b, m.pose_b, move, hit.fraction - 0.01f, CAST_SLIDING, &hit));
    }
    ASSERT(hits > 0);
    encounter_free(&m);
}

TEST_EACH(rays_agree_with_casting_a_speck, CONVEX_KIND_COUNT) {
    Encounter m = encounter_of(_i * CONVEX_KIND_COUNT);
    const Shape speck = {SHAPE_SPHERE, .radius = 1e-4f};
    int hits = 0, disputes = 0;
    for (int round = 0; round < 30 * ROUNDS; round++) {
        Vec3 move = line_up(&m);
        if (round % 4 == 0) { // along an axis of the shape
            move = quat_rotate(m.pose_a.rotation, round % 8 ? vec3(0, -12, 0) : vec3(12, 0, 0));
            m.pose_b.position = vec3_add_scaled(test_random_vec3(&m.random, 0.5f), move, -0.5f);
        }
        CastHit ray, cast;
        bool ray_hits = shape_ray_cast(&m.a, &m.pose_a, m.pose_b.position, move, 1, &ray);
        bool cast_hits = shape_cast(&m.a, m.pose_a, &speck, m.pose_b, move, 1, CAST_SLIDING, &cast);
        if (ray_hits && cast_hits) {
            hits++;
            ASSERT_NEAR((ray.fraction - cast.fraction) *
                            max_float(vec3_dot(move, cast.normal), vec3_dot(move, ray.normal)),
                        0, 2e-3);
            ASSERT_NEAR(slow_reach(&m.a, m.pose_a, ray.normal), vec3_dot(ray.point, ray.normal), 3e-4);
        }
        disputes += ray_hits != cast_hits;
        Vec3 inside = pose_apply(m.pose_a, shape_mass(&m.a, 1).center);
        ASSERT(!shape_ray_cast(&m.a, &m.pose_a, inside, move, 1, &ray));
        ASSERT(!shape_ray_cast(&m.a, &m.pose_a, m.pose_b.position, vec3_negate(move), 1, &ray));
        ASSERT(!shape_ray_cast(&m.a, &m.pose_a, m.pose_b.position, VEC3_ZERO, 1, &ray));
    }
    ASSERT(hits > 10 && disputes <= 1 + hits / 300); // a ray may pass within the speck's radius
    encounter_free(&m);
}

TEST_EACH(no_sweep_sinks_deep_before_its_time_of_impact, CONVEX_KIND_COUNT *CONVEX_KIND_COUNT) {
    Encounter m = encounter_of(_i);
    int hits = 0;
    for (int round = 0; round < ROUNDS / 2; round++) {
        Vec3 move = line_up(&m);
        Sweep target = {m.pose_a, m.pose_a, POSE_IDENTITY}, mover = {m.pose_b, moved(m.pose_b, move, 1), POSE_IDENTITY};
        mover.to.rotation = specimen_pose(&m.random, 0).rotation;
        if (round % 2)
            target.to = specimen_pose(&m.random, 0.7f);
        CastHit hit = {.fraction = 1};
        if (shapes_time_of_impact(&m.a, &target, &m.b, &mover, 1, &hit)) {
            hits++;
            ASSERT(distance_between(&m.a, sweep_pose(&target, hit.fraction), &m.b, sweep_pose(&mover, hit.fraction)) <
                   1.3f * COLLISION_SLOP);
        }
        float allowed = 0.6f * shape_extents(&m.b, VEC3_ZERO).inner + 0.03f;
        for (int step = 1; step <= 30; step++) {
            Pose a = sweep_pose(&target, hit.fraction * (float)step / 30),
                 b = sweep_pose(&mover, hit.fraction * (float)step / 30);
            ShapeDistance result;
            if (shapes_distance(&m.a, a, &m.b, b, 0, &result))
                ASSERT_THAT(slow_separation(&m.a, a, &m.b, b, result.normal) > -allowed, "round %d step %d", round,
                            step);
        }
    }
    ASSERT(hits > 0);
    encounter_free(&m);
}

TEST(a_cast_that_starts_touching_hits_only_when_it_pushes_in) {
    const Shape floor = {SHAPE_BOX, .half_size = {50, 1, 50}}, plane = {.kind = SHAPE_PLANE};
    const Shape capsule = {SHAPE_CAPSULE, .radius = 0.5f, .half_height = 0.5f};
    for (int i = 0; i < 2; i++) {
        const Shape *ground = i ? &floor : &plane;
        Pose below = pose_at(0, i ? -1.0f : 0, 0), sunk = pose_at(3, 0.9f, 0);
        CastHit hit;
        ASSERT(!shape_cast(ground, below, &capsule, sunk, vec3(5, 0, 0), 1, CAST_SLIDING, &hit));
        ASSERT(!shape_cast(ground, below, &capsule, sunk, vec3(0, 1, 0), 1, CAST_SLIDING, &hit));
        ASSERT(shape_cast(ground, below, &capsule, sunk, vec3(5, -1, 0), 1, CAST_SLIDING, &hit) && hit.fraction == 0);
        ASSERT_VEC3_NEAR(hit.normal, vec3(0, 1, 0), 1e-5);
        ASSERT(shape_cast(&capsule, pose_at(0, 3, 0), ground, below, vec3(0, 4, 0), 1, CAST_SLIDING, &hit));
        ASSERT_NEAR(hit.fraction, 0.5, 1e-4);
        ASSERT_VEC3_NEAR(hit.point, vec3(0, 2, 0), 1e-3);
        ASSERT_VEC3_NEAR(hit.normal, vec3(0, -1, 0), 1e-5);
    }
}

TEST(sliding_is_not_an_impact_but_diving_is) {
    Model model = {0};
    model_add_grid(&model, 16, 0);
    Shape floor = model_into_mesh(&model), cube = {SHAPE_BOX, .half_size = {0.5f, 0.5f, 0.5f}};
    Sweep still = {POSE_IDENTITY, POSE_IDENTITY, POSE_IDENTITY};
    Sweep slide = {pose_at(-5, 0.499f, 0.2f), pose_at(5, 0.498f, 1), POSE_IDENTITY};
    CastHit hit;
    ASSERT(!shapes_time_of_impact(&floor, &still, &cube, &slide, 1, &hit));
    slide.to.position.y = -3;
    ASSERT(shapes_time_of_impact(&floor, &still, &cube, &slide, 1, &hit));
    ASSERT(hit.fraction > 0 && sweep_pose(&slide, hit.fraction).position.y > 0.3f);
    shape_release(&floor);
}

TEST_EACH(a_point_is_at_no_distance_from_a_solid_that_holds_it, CONVEX_KIND_COUNT) {
    Encounter m = encounter_of(_i * CONVEX_KIND_COUNT);
    const Shape point = {SHAPE_SPHERE, .radius = 0};
    for (int round = 0; round < 5 * ROUNDS; round++) {
        Pose pose = specimen_pose(&m.random, 0);
        Vec3 at = test_random_vec3(&m.random, round % 10 ? 0.8f : 0);
        ShapeDistance result;
        ASSERT(shapes_distance(&m.a, pose, &point, (Pose){at, QUAT_IDENTITY}, 10, &result) &&
               vec3_is_finite(result.point_a));
        ASSERT_NEAR(result.distance, max_float(slow_point_distance(&m.a, pose, at, result.normal), 0), 3e-4);
    }
    encounter_free(&m);
}

// Its lower end is well into the floor and rises, while the other comes down.
TEST(a_sunk_needle_cannot_swing_its_other_end_through_a_floor) {
    const Shape floor = {SHAPE_BOX, .half_size = {5, 0.01f, 5}}, needle = {SHAPE_BOX, .half_size = {1, 0.02f, 0.02f}};
    Sweep still = {pose_at(0, -0.01f, 0), pose_at(0, -0.01f, 0), POSE_IDENTITY};
    Sweep swing = {{{0, 0.2f, 0}, quat_from_axis_angle(vec3(0, 0, 1), 0.1916f)},
                   {{0, 0.2f, 0}, quat_from_axis_angle(vec3(0, 0, 1), -0.8f)},
                   POSE_IDENTITY};
    ASSERT_NEAR(shape_bounds(&needle, sweep_pose(&swing, 0)).min.y, -0.01, 1e-4);
    CastHit hit;
    ASSERT(shapes_time_of_impact(&floor, &still, &needle, &swing, 1, &hit));
    ASSERT_NEAR(shape_bounds(&needle, sweep_pose(&swing, hit.fraction)).min.y, -0.02, 0.001);
}
