// A closed mesh weighs what its own triangles enclose, whatever parts it is split into.
#include "core/collision/shapes/moments.h"
#include "core/collision/shapes/parts.h"
#include "tests/unit/collision/specimens.h"

// Of a model whose triangles all face one way.
static ShapeMass enclosed_by(const Model *model) {
    Moments moments = {.origin = model->vertices.items[0]}, outward = moments;
    for (int32_t i = 0; i < model->vertices.count; i += 3)
        moments_add(&moments, model->vertices.items + i);
    moments_add_scaled(&outward, &moments, moments.volume > 0 ? 1 : -1);
    return moments_mass(&outward);
}

// Frees the model.
static void assert_weighs(Model *model, ShapeMass right) {
    Shape parts = model_into_parts(model);
    ShapeMass mass = shape_mass(&parts, 1);
    float moment = right.inertia.x.x + right.inertia.y.y + right.inertia.z.z;
    ASSERT_NEAR(mass.mass / right.mass, 1, 5e-5);
    ASSERT_VEC3_NEAR(mass.center, right.center, 5e-5f * sqrtf(moment / right.mass));
    ASSERT_VEC3_NEAR(mass.inertia.x, right.inertia.x, 5e-5f * moment);
    ASSERT_VEC3_NEAR(mass.inertia.y, right.inertia.y, 5e-5f * moment);
    ASSERT_VEC3_NEAR(mass.inertia.z, right.inertia.z, 5e-5f * moment);
    shape_release(&parts);
}

static void flip(Model *model, int32_t first, int32_t end) {
    for (int32_t i = first; i < end; i += 3) {
        Vec3 corner = model->vertices.items[i];
        model->vertices.items[i] = model->vertices.items[i + 1];
        model->vertices.items[i + 1] = corner;
    }
}

static void spoil_winding(Model *model, TestRandom *random) {
    for (int32_t i = 0, count = model->vertices.count; i < count; i += 3) {
        const Vec3 *corners = model->vertices.items + i;
        if (test_random_int(random, 0, 3) == 0)
            model_add_triangle(model, corners[2], corners[1], corners[0]);
        if (test_random_int(random, 0, 1))
            flip(model, i, i + 3);
    }
}

static void move_at_random(Model *model, TestRandom *random) {
    float scale = expf(test_random_float(random, -3, 3));
    Pose pose = specimen_pose(random, 2);
    for (int32_t i = 0; i < model->vertices.count; i++)
        model->vertices.items[i] = vec3_scale(pose_apply(pose, model->vertices.items[i]), scale);
}

TEST_EACH(tubes_cups_and_rings_weigh_what_they_enclose, 9) {
    TestRandom random = {(uint64_t)_i + 1};
    float bore = test_random_float(&random, 0.6f, 0.98f), height = test_random_float(&random, 0.2f, 3);
    const Vec3 outlines[3][6] = {{{bore, 0, 0}, {1, 0, 0}, {1, height, 0}, {bore, height, 0}, {bore, 0, 0}},
                                 {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {bore, 1, 0}, {bore, 1 - bore, 0}, {0, 1 - bore, 0}},
                                 {{bore, 0, 0}, {1, bore - 1, 0}, {2 - bore, 0, 0}, {1, 1 - bore, 0}, {bore, 0, 0}}};
    Model model = {0};
    model_add_turned(&model, outlines[_i % 3], _i % 3 == 1 ? 6 : 5, test_random_int(&random, 8, 24));
    move_at_random(&model, &random);
    ShapeMass right = enclosed_by(&model);
    if (_i % 2)
        spoil_winding(&model, &random);
    assert_weighs(&model, right);
}

TEST(a_tube_has_the_mass_and_inertia_of_the_formula) {
    Model model = {0};
    model_add_turned(&model, (Vec3[]){{0.95f, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0.95f, 2, 0}, {0.95f, 0, 0}}, 5, 32);
    float step = 2 * PI_FLOAT / 32, mass = 32 * sinf(step) * (1 - 0.95f * 0.95f);
    float polar = mass * (1 + 0.95f * 0.95f) * (2 + cosf(step)) / 6, across = polar / 2 + mass / 3;
    assert_weighs(&model, (ShapeMass){mass, {0, 1, 0}, {{across, 0, 0}, {0, polar, 0}, {0, 0, across}}});
}

// Up to the widest hole that leaves it a solid.
TEST_EACH(a_drum_with_a_hole_in_its_lid_weighs_as_a_closed_one, 4) {
    TestRandom random = {(uint64_t)_i + 1}, again = random;
    Vec3 outline[] = {{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0.06f * (float)(_i + 1), 2, 0}, {0, 2, 0}};
    Model model = {0}, closed = {0};
    model_add_turned(&model, outline, 4, 12);
    model_add_turned(&closed, outline, 5, 12);
    move_at_random(&model, &random);
    move_at_random(&closed, &again);
    if (_i % 2)
        spoil_winding(&model, &random);
    assert_weighs(&model, enclosed_by(&closed));
    model_free(&closed);
}

// They share walls, edges and corners. Some are all wound inward.
TEST_EACH(blocks_weigh_their_sum, 12) {
    TestRandom random = {(uint64_t)_i + 1};
    Model model = {0};
    for (int32_t i = 0; i < 12; i++)
        if (i == _i || test_random_int(&random, 0, 1))
            model_add_box(&model, vec3((float)(i & 1), (float)(i >> 1 & 1), (float)(i >> 2)), vec3(0.5f, 0.5f, 0.5f));
    ShapeMass right = enclosed_by(&model);
    if (_i % 2)
        flip(&model, 0, model.vertices.count);
    assert_weighs(&model, right);
}

// It touches the other at a corner, an edge or a wall, is apart from it, or sticks out of it.
TEST_EACH(a_block_that_is_wound_inward_still_adds_its_mass, 5) {
    const Vec3 places[] = {{2, 2, 2}, {2, 2, 0}, {2, 0, 0}, {3, 0, 0}, {0.7f, 0.1f, 0.2f}};
    Model model = {0};
    model_add_box(&model, VEC3_ZERO, vec3(1, 1, 1));
    model_add_box(&model, places[_i], _i == 4 ? vec3(0.5f, 0.5f, 0.5f) : vec3(1, 1, 1));
    ShapeMass right = enclosed_by(&model);
    flip(&model, 36, 72);
    assert_weighs(&model, right);
}

TEST_EACH(a_sealed_cavity_weighs_nothing_and_keeps_water_out, 4) {
    TestRandom random = {(uint64_t)_i + 1};
    Model model = {0};
    model_add_box(&model, VEC3_ZERO, vec3(1, 1, 1));
    float half = test_random_float(&random, 0.3f, 0.98f);
    model_add_box(&model, vec3_scale(specimen_direction(&random), 0.9f * (1 - half)), vec3(half, half, half));
    flip(&model, _i % 2 ? 0 : 36, _i % 2 ? 36 : 72);
    Shape parts;
    ASSERT(shape_make_parts(&parts, model_triangles(&model)) == SHAPE_OK);
    for (int32_t depth = 1; depth <= 4; depth++) {
        Submerged under = shape_submerged(&parts, POSE_IDENTITY, (HalfSpace){{0, 1, 0}, (float)depth - 1});
        ASSERT_NEAR(under.volume, depth == 1 ? 4 : 8, 1e-4);
        ASSERT_VEC3_NEAR(under.center, vec3(0, depth == 1 ? -0.5f : 0, 0), 1e-5);
    }
    shape_release(&parts);
    assert_weighs(&model, enclosed_by(&model));
}

TEST(a_sheet_beside_a_solid_adds_its_area_times_its_thickness) {
    Model model = {0};
    model_add_box(&model, VEC3_ZERO, vec3(1, 1, 1));
    model_add_triangle(&model, vec3(2, 0, -1), vec3(2, 0, 1), vec3(5, 0, 0));
    Shape parts = model_into_parts(&model);
    float sheet = 3 * 0.012f * sqrtf(6 * 6 + 2 * 2 + 2 * 2);
    ASSERT_NEAR(shape_mass(&parts, 1).mass, 8 + sheet, 1e-5);
    ASSERT_VEC3_NEAR(shape_mass(&parts, 1).center, vec3(3 * sheet / (8 + sheet), 0, 0), 1e-5);
    shape_release(&parts);
}
