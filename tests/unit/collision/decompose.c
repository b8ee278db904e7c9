#include "core/collision/shapes/parts.h"
#include "tests/unit/collision/specimens.h"

static const Shape SPECK = {SHAPE_SPHERE, .radius = 1e-3f};

static bool holds(const Shape *shape, float x, float y, float z) {
    return shapes_overlap(shape, POSE_IDENTITY, &SPECK, pose_at(x, y, z));
}

// Every triangle must be covered, and no part may stand far off the surface in the open.
static Shape parts_fitting(Model *model, float tolerance) {
    Shape mesh, parts;
    ASSERT(shape_make_mesh(&mesh, model_triangles(model)) == SHAPE_OK);
    ASSERT(shape_make_parts_of_mesh(&parts, &mesh) == SHAPE_OK);
    TestRandom random = {1};
    for (int round = 0; round < 300; round++) {
        const Vec3 *corners = model->vertices.items + 3 * test_random_int(&random, 0, model->indices.count / 3 - 1);
        Vec3 point = vec3_lerp(vec3_lerp(corners[0], corners[1], 0.4f), corners[2], test_random_float(&random, 0, 1));
        ShapeDistance distance;
        ASSERT(shapes_distance(&parts, POSE_IDENTITY, &SPECK, (Pose){point, QUAT_IDENTITY}, tolerance, &distance));
        Vec3 side = specimen_direction(&random);
        CastHit hit;
        if (shape_ray_cast(&parts, &POSE_IDENTITY, vec3_add_scaled(point, side, 20), vec3_scale(side, -20), 1, &hit))
            ASSERT_THAT(shapes_distance(&mesh, POSE_IDENTITY, &SPECK, (Pose){hit.point, QUAT_IDENTITY}, 9, &distance) &&
                            distance.distance < tolerance,
                        "a part stands %g off", (double)distance.distance);
    }
    shape_release(&mesh);
    model_free(model);
    return parts;
}

static const Vec3 CUP[] = {{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0.85f, 2, 0}, {0.85f, 0.15f, 0}, {0, 0.15f, 0}};

TEST(a_convex_mesh_is_one_part) {
    Model model = {0};
    model_add_box(&model, vec3(1, 2, 3), vec3(1, 1, 1));
    Shape parts = parts_fitting(&model, 1e-3f);
    ASSERT(parts.parts->count == 1);
    ASSERT_NEAR(shape_mass(&parts, 1).mass, 8, 1e-3);
    ASSERT_VEC3_NEAR(shape_mass(&parts, 1).center, vec3(1, 2, 3), 1e-4);
    shape_release(&parts);
}

TEST(a_table_of_overlapping_boxes_is_five_parts) {
    Model model = {0};
    model_add_box(&model, vec3(0, 1, 0), vec3(1, 0.05f, 1));
    for (int i = 0; i < 4; i++)
        model_add_box(&model, vec3(i & 1 ? 0.8f : -0.8f, 0.5f, i & 2 ? 0.8f : -0.8f), vec3(0.05f, 0.5f, 0.05f));
    Shape parts = parts_fitting(&model, 5e-3f);
    ASSERT(parts.parts->count == 5);
    shape_release(&parts);
}

TEST(a_square_tray_keeps_its_exact_volume) {
    Model model = {0};
    model_add_turned(&model, CUP, COUNT_OF(CUP), 4);
    Shape parts = parts_fitting(&model, 5e-3f);
    ASSERT_NEAR(shape_mass(&parts, 1).mass, 2 * 2 - 2 * 0.85 * 0.85 * 1.85, 0.001);
    ASSERT(parts.parts->count <= 8);
    shape_release(&parts);
}

TEST_EACH(a_cup_stays_hollow_however_it_is_modelled, 4) {
    Model model = {0};
    bool is_sheet = _i >= 2, is_messy = _i % 2;
    model_add_turned(&model, CUP, is_sheet ? 3 : COUNT_OF(CUP), 24);
    TestRandom random = {2};
    for (int32_t i = 0, count = model.vertices.count; is_messy && i < count; i += 3) {
        Vec3 a = model.vertices.items[i], b = model.vertices.items[i + 1], c = model.vertices.items[i + 2];
        if (test_random_int(&random, 0, 1)) {
            model.vertices.items[i] = b;
            model.vertices.items[i + 1] = a;
        }
        if (test_random_int(&random, 0, 3) == 0)
            model_add_triangle(&model, c, b, a);
    }
    Shape parts = parts_fitting(&model, 0.07f);
    ASSERT(!holds(&parts, 0, 1, 0) && !holds(&parts, 0.75f, 0.25f, 0) && !holds(&parts, -0.5f, 1.9f, 0.5f));
    ASSERT(holds(&parts, 0.3f, is_sheet ? 0 : 0.07f, 0.2f));
    if (!is_sheet)
        ASSERT_NEAR(shape_mass(&parts, 1).mass, 2.06, 0.2);
    ASSERT(parts.parts->count <= 56);
    shape_release(&parts);
}

static float mass_with_flips(const Vec3 *outline, int32_t count, int32_t flipped_run) {
    Model model = {0};
    model_add_turned(&model, outline, count, 8);
    for (int32_t i = 0; flipped_run > 0 && i < model.indices.count; i += 3) {
        int32_t flips = i / 6 / flipped_run % 2;
        model.indices.items[i] += flips;
        model.indices.items[i + 1] -= flips;
    }
    Shape parts = model_into_parts(&model);
    float mass = shape_mass(&parts, 1).mass;
    shape_release(&parts);
    return mass;
}

// Every other segment is wound the wrong way, or one half is, as where a model has been mirrored.
TEST(winding_makes_neither_an_open_cup_solid_nor_a_drum_with_a_small_hole_hollow) {
    const Vec3 drum[] = {{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0.06f, 2, 0}};
    for (int32_t run = 0; run <= 4; run += run ? 3 : 1) {
        ASSERT_NEAR(mass_with_flips(CUP, 3, run), 0.627, 0.01);
        ASSERT_NEAR(mass_with_flips(drum, COUNT_OF(drum), run), 4 * sqrt(2), 0.01);
    }
}

TEST(a_ring_keeps_its_hole) {
    Vec3 circle[17];
    for (int32_t i = 0; i < 17; i++)
        circle[i] =
            vec3(1 + 0.3f * cosf((float)(i % 16) * PI_FLOAT / 8), 0.3f * sinf((float)(i % 16) * PI_FLOAT / 8), 0);
    Model model = {0};
    model_add_turned(&model, circle, 17, 64);
    Shape parts = parts_fitting(&model, 0.05f);
    ASSERT(!holds(&parts, 0.6f, 0, 0) && holds(&parts, 0, 0, 1));
    ASSERT_NEAR(shape_mass(&parts, 1).mass, 1.73, 0.1);
    shape_release(&parts);
}

TEST(a_lone_triangle_and_a_rough_sheet_become_thin_solids) {
    Model model = {0};
    model_add_triangle(&model, vec3(0, 0, 0), vec3(1, 0, 0), vec3(0, 0, 1));
    Shape triangle = parts_fitting(&model, 0.02f);
    ASSERT(triangle.parts->count == 1 && shape_mass(&triangle, 1).mass > 0);
    model_add_grid(&model, 6, 1);
    Shape sheet = parts_fitting(&model, 0.2f);
    shape_release(&triangle);
    shape_release(&sheet);
}

TEST(a_fin_without_thickness_on_a_solid_is_kept) {
    Model model = {0};
    model_add_turned(&model, CUP, COUNT_OF(CUP), 4);
    // Two skins with different diagonals, so that the fin counts as closed.
    const Vec3 fin[] = {{0, 0, 1}, {0, 2, 1}, {0, 2, 3}, {0, 0, 3}};
    for (int32_t i = 0; i < 4; i++)
        model_add_triangle(&model, fin[i], fin[(i + 1) % 4], fin[(i + 2) % 4]);
    Shape parts = parts_fitting(&model, 0.08f);
    ASSERT(holds(&parts, 0, 1, 2.5f) && !holds(&parts, 0.2f, 1, 2.5f));
    shape_release(&parts);
}
