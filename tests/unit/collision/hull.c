#include "core/collision/shapes/hull.h"
#include "tests/unit/collision/specimens.h"

static Shape hull_holding(const Vec3 *points, int32_t count, float tolerance) {
    Shape shape;
    ShapeError error = shape_make_hull(&shape, points, count);
    ASSERT_THAT(error == SHAPE_OK, "error %d", error);
    const Hull *hull = shape.hull;
    for (int32_t face = 0; face < hull->face_count; face++)
        for (int32_t i = 0; i < count; i++)
            ASSERT_THAT(half_space_height(hull->planes[face], points[i]) <= tolerance, "a point is %g outside",
                        (double)half_space_height(hull->planes[face], points[i]));
    ASSERT(hull->vertex_count - hull->edge_count + hull->face_count == 2);
    return shape;
}

TEST(a_turned_lattice_gives_a_box_with_six_faces) {
    TestRandom random = {1};
    for (int round = 0; round < 100; round++) {
        Pose pose = specimen_pose(&random, 3);
        Vec3 points[300];
        for (int32_t i = 0; i < COUNT_OF(points); i++) {
            int32_t cell = i >= 175 ? i - 175 : test_random_int(&random, 0, 124), y = cell / 5 % 5, z = cell / 25;
            points[i] = pose_apply(pose, vec3((float)(cell % 5) * 0.25f, (float)y * 0.5f, (float)z * 0.75f));
        }
        Shape shape = hull_holding(points, COUNT_OF(points), 1e-4f);
        ASSERT_THAT(shape.hull->vertex_count == 8 && shape.hull->face_count == 6, "%d vertices, %d faces",
                    shape.hull->vertex_count, shape.hull->face_count);
        ASSERT_NEAR(shape_mass(&shape, 1).mass, 6, 1e-3);
        shape_release(&shape);
    }
}

TEST(a_prism_keeps_its_many_sided_caps) {
    Vec3 points[256];
    for (int32_t i = 0; i < 256; i++) {
        float angle = (float)(i % 128) * PI_FLOAT / 64;
        points[i] = vec3(i < 128 ? -0.2f : 0.2f, sinf(angle), cosf(angle));
    }
    Shape shape = hull_holding(points, 256, 1e-5f);
    ASSERT(shape.hull->vertex_count == 256 && shape.hull->face_count == 130);
    shape_release(&shape);
}

TEST(five_thousand_points_on_a_ball_give_a_close_hull) {
    static Vec3 points[5000];
    TestRandom random = {2};
    for (int32_t i = 0; i < COUNT_OF(points); i++)
        points[i] = specimen_direction(&random);
    Shape shape = hull_holding(points, COUNT_OF(points), 0.025f);
    ASSERT(shape.hull->vertex_count > 240 && shape.hull->vertex_count <= HULL_MAX_VERTICES);
    ASSERT_NEAR(shape_mass(&shape, 1).mass, 4.19, 0.15);
    shape_release(&shape);
}

TEST(clouds_of_any_scale_and_flatness_give_valid_hulls) {
    TestRandom random = {3};
    for (int round = 0; round < 600; round++) {
        float scale = powf(10, test_random_float(&random, -3, 4)),
              flatness = powf(10, test_random_float(&random, -3, 0));
        float noise = powf(10, test_random_float(&random, -8, -2));
        Pose pose = specimen_pose(&random, 5 * scale);
        Vec3 points[60];
        for (int32_t i = 0; i < COUNT_OF(points); i++) {
            Vec3 p = test_random_vec3(&random, 2);
            p = vec3_add(vec3(roundf(p.x), roundf(p.y) * flatness, roundf(p.z)), test_random_vec3(&random, noise));
            points[i] = pose_apply(pose, vec3_scale(p, scale));
        }
        Shape shape = hull_holding(points, COUNT_OF(points), 2e-3f * scale);
        shape_release(&shape);
    }
}

TEST(points_without_volume_are_named_errors) {
    TestRandom random = {4};
    Pose pose = specimen_pose(&random, 10);
    Vec3 same[50], line[50], plane[50];
    for (int32_t i = 0; i < 50; i++) {
        Vec3 p = test_random_vec3(&random, 3);
        same[i] = pose.position;
        line[i] = pose_apply(pose, vec3(p.x, 0, 0));
        plane[i] = pose_apply(pose, vec3(p.x, 0, p.z));
    }
    Shape shape;
    ASSERT(shape_make_hull(&shape, plane, 0) == SHAPE_TOO_FEW_POINTS);
    ASSERT(shape_make_hull(&shape, plane, 3) == SHAPE_TOO_FEW_POINTS);
    ASSERT(shape_make_hull(&shape, same, 50) == SHAPE_TOO_FEW_POINTS);
    ASSERT(shape_make_hull(&shape, line, 50) == SHAPE_COLLINEAR);
    ASSERT(shape_make_hull(&shape, plane, 50) == SHAPE_COPLANAR);
    const float bad[] = {NAN, INFINITY, -1e7f};
    for (int32_t i = 0; i < COUNT_OF(bad); i++) {
        plane[7].y = bad[i];
        ASSERT(shape_make_hull(&shape, plane, 50) == SHAPE_OUT_OF_RANGE);
        ASSERT(shape_make_sphere_hull(&shape, line, &bad[i], 1) == SHAPE_OUT_OF_RANGE);
    }
}

TEST(thousands_of_spheres_keep_their_outline) {
    static Vec3 centers[3000];
    static float radii[3000];
    TestRandom random = {5};
    for (int32_t i = 0; i < COUNT_OF(centers); i++) {
        radii[i] = test_random_float(&random, 0.2f, 0.5f);
        centers[i] = vec3_scale(specimen_direction(&random), 1 - radii[i]);
    }
    Shape shape;
    ASSERT(shape_make_sphere_hull(&shape, centers, radii, COUNT_OF(centers)) == SHAPE_OK);
    for (int round = 0; round < 200; round++)
        ASSERT_NEAR(slow_reach(&shape, POSE_IDENTITY, specimen_direction(&random)), 0.99, 0.0101);
    shape_release(&shape);
}
