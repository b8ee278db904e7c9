#include "core/collision/shapes/hull.h"
#include "tests/unit/collision/specimens.h"

// Sums columns of the shape, each found by a ray from below and one from above, up to a water level.
static ShapeMass integrate(const Shape *shape, Pose pose, float level) {
    enum { CELLS = 48 };
    Bounds bounds = shape_bounds(shape, pose);
    Vec3 size = bounds_size(bounds), first = VEC3_ZERO;
    Mat3 second = {0};
    float volume = 0;
    for (int32_t i = 0; i < CELLS * CELLS; i++) {
        int32_t row = i / CELLS;
        // Staggered, so that a straight side does not line up with the cells.
        float x = bounds.min.x + size.x * ((float)(i % CELLS) + fmodf((float)row * 0.618f, 1)) / CELLS;
        float z = bounds.min.z + size.z * ((float)row + fmodf((float)i * 0.618f, 1)) / CELLS;
        CastHit low, high;
        if (!shape_ray_cast(shape, &pose, vec3(x, -5, z), vec3(0, 10, 0), 1, &low) ||
            !shape_ray_cast(shape, &pose, vec3(x, 5, z), vec3(0, -10, 0), 1, &high) || low.point.y > level)
            continue;
        float length = min_float(high.point.y, level) - low.point.y, part = length * size.x * size.z / (CELLS * CELLS);
        Vec3 p = {x, low.point.y + length / 2, z}, weighted = vec3_scale(p, part);
        volume += part;
        first = vec3_add(first, weighted);
        second =
            mat3_add(second, (Mat3){vec3_scale(weighted, p.x), vec3_scale(weighted, p.y), vec3_scale(weighted, p.z)});
        second.y.y += part * length * length / 12;
    }
    Vec3 c = vec3_scale(first, 1 / volume);
    second = mat3_add(second, (Mat3){vec3_scale(first, -c.x), vec3_scale(first, -c.y), vec3_scale(first, -c.z)});
    float trace = second.x.x + second.y.y + second.z.z;
    return (ShapeMass){volume, c, mat3_add(mat3_diagonal(vec3(trace, trace, trace)), mat3_scale(second, -1))};
}

static void assert_same_mass(ShapeMass actual, ShapeMass expected, float share) {
    float scale = expected.inertia.x.x + expected.inertia.y.y + expected.inertia.z.z;
    ASSERT_NEAR(actual.mass, expected.mass, share * expected.mass);
    ASSERT_VEC3_NEAR(actual.center, expected.center, share);
    ASSERT_VEC3_NEAR(actual.inertia.x, expected.inertia.x, share * scale);
    ASSERT_VEC3_NEAR(actual.inertia.y, expected.inertia.y, share * scale);
    ASSERT_VEC3_NEAR(actual.inertia.z, expected.inertia.z, share * scale);
}

TEST_EACH(mass_and_submerged_volume_match_integration, CONVEX_KIND_COUNT) {
    TestRandom random = {(uint64_t)_i + 1};
    for (int round = 0; round < 4; round++) {
        Shape shape = specimen_convex(&random, CONVEX_KINDS[_i]);
        assert_same_mass(shape_mass(&shape, 1), integrate(&shape, POSE_IDENTITY, 9), 0.01f);
        Pose pose = specimen_pose(&random, 1);
        float whole = shape_mass(&shape, 1).mass, level = pose_apply(pose, shape_mass(&shape, 1).center).y + 0.03f;
        ShapeMass expected = integrate(&shape, pose, level);
        Submerged wet = shape_submerged(&shape, pose, (HalfSpace){{0, 1, 0}, level});
        ASSERT_NEAR(wet.volume, expected.mass, 0.015f * whole);
        ASSERT_VEC3_NEAR(wet.center, expected.center, 0.03);
        ASSERT(shape_submerged(&shape, pose, (HalfSpace){{0, 1, 0}, -9}).volume == 0);
        ASSERT_NEAR(shape_submerged(&shape, pose, (HalfSpace){{0, 1, 0}, 9}).volume, whole, 1e-5f * whole);
        shape_release(&shape);
    }
}

TEST(inertia_follows_the_textbook) {
    ShapeMass box = shape_mass(&(Shape){SHAPE_BOX, .half_size = {0.5f, 1, 1.5f}}, 2);
    assert_same_mass(box, (ShapeMass){12, VEC3_ZERO, mat3_diagonal(vec3(13, 10, 5))}, 1e-5f);
    ShapeMass ball = shape_mass(&(Shape){SHAPE_SPHERE, .radius = 1}, 3 / PI_FLOAT);
    assert_same_mass(ball, (ShapeMass){4, VEC3_ZERO, mat3_diagonal(vec3(1.6f, 1.6f, 1.6f))}, 1e-5f);
    ShapeMass cylinder = shape_mass(&(Shape){SHAPE_CYLINDER, .radius = 2, .half_height = 1.5f}, 1 / PI_FLOAT);
    assert_same_mass(cylinder, (ShapeMass){12, VEC3_ZERO, mat3_diagonal(vec3(21, 24, 21))}, 1e-5f);
    ShapeMass cone = shape_mass(&(Shape){SHAPE_CONE, .radius = 1, .half_height = 2}, 15 / PI_FLOAT);
    assert_same_mass(cone, (ShapeMass){20, {0, -1, 0}, mat3_diagonal(vec3(15, 6, 15))}, 1e-5f);
}

TEST(hulls_weigh_what_the_same_plain_shapes_do) {
    SmallHull room;
    Shape box = {SHAPE_BOX, .half_size = {0.3f, 1, 2}}, capsule = {SHAPE_CAPSULE, .radius = 0.5f, .half_height = 1};
    Shape hull, spheres;
    ASSERT(shape_make_hull(&hull, hull_of_box(&room, box.half_size)->vertices, 8) == SHAPE_OK);
    ASSERT(shape_make_sphere_hull(&spheres, (Vec3[]){{0, -1, 0}, {0, 1, 0}}, (float[]){0.5f, 0.5f}, 2) == SHAPE_OK);
    assert_same_mass(shape_mass(&hull, 7), shape_mass(&box, 7), 1e-5f);
    assert_same_mass(shape_mass(&spheres, 7), shape_mass(&capsule, 7), 2e-3f);
    ASSERT_NEAR(shape_extents(&hull, VEC3_ZERO).inner, 0.3, 1e-5);
    ASSERT_NEAR(shape_extents(&spheres, VEC3_ZERO).inner, 0.5, 1e-3);
    shape_release(&hull);
    shape_release(&spheres);
}

typedef struct {
    const Shape *shape;
    int32_t count;
} Sketch;

static void check_line(void *context, Vec3 from, Vec3 to) {
    Sketch *sketch = context;
    ASSERT_NEAR(slow_point_distance(sketch->shape, POSE_IDENTITY, from, VEC3_ZERO), 0, 0.003);
    ASSERT(!vec3_equal(from, to));
    sketch->count++;
}

TEST_EACH(bounds_extents_and_lines_fit_the_shape, CONVEX_KIND_COUNT) {
    TestRandom random = {(uint64_t)_i + 11};
    for (int round = 0; round < 20; round++) {
        Shape shape = specimen_convex(&random, CONVEX_KINDS[_i]);
        Pose pose = specimen_pose(&random, 5);
        Bounds bounds = shape_bounds(&shape, pose);
        ASSERT_NEAR(bounds.max.x, slow_reach(&shape, pose, vec3(1, 0, 0)), 1e-5);
        ASSERT_NEAR(bounds.min.y, -slow_reach(&shape, pose, vec3(0, -1, 0)), 1e-5);
        ASSERT_NEAR(bounds.max.z, slow_reach(&shape, pose, vec3(0, 0, 1)), 1e-5);
        Vec3 center = test_random_vec3(&random, 1);
        ShapeExtents extents = shape_extents(&shape, center);
        float farthest = 0;
        for (int i = 0; i < 500; i++) {
            Vec3 direction = specimen_direction(&random);
            float reach = slow_reach(&shape, POSE_IDENTITY, direction);
            farthest = max_float(farthest, reach - vec3_dot(center, direction));
            ASSERT(reach + slow_reach(&shape, POSE_IDENTITY, vec3_negate(direction)) > 1.9f * extents.inner);
        }
        ASSERT(extents.outer > farthest - 1e-5f && extents.outer < 1.03f * farthest);
        Sketch sketch = {&shape, 0};
        if (round == 0)
            shape_visit_lines(&shape, bounds, check_line, &sketch);
        ASSERT(round > 0 || sketch.count >= 6);
        shape_release(&shape);
    }
}
