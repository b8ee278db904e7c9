// Images on bodies, in shapes and by themselves.
#include "core/base/memory.h"
#include "core/render/sprite.h"
#include "tests/unit/screen/fixture.h"
#include "tumble/physics.h"
#include "tumble/scene.h"

static int32_t begin(int32_t width, int32_t height) {
    screen_test_graphics(width, height);
    return CreatePhysicsWorld2D(16, 0, 0);
}

static int32_t body_with(int32_t world, float x, float y, int32_t image) {
    int32_t body = CreatePhysicsBody2D(world, x, y, PHYSICS_STATIC);
    PhysicsBodyImage(body, image, 0);
    return body;
}

TEST_EACH(touching_tiles_let_nothing_through_at_any_place_zoom_or_angle, 2) {
    int32_t tile = 0;
    TestRandom random = {7};
    screen_test_graphics(48, 48);
    tile = image_from_rows("gggg gggg gggg gggg");
    ClsColor(255, 0, 255);
    for (int32_t round = 0; round < 120; round++) {
        int32_t world = CreatePhysicsWorld2D(16, 0, 0);
        float angle = round % 2 ? 0 : test_random_float(&random, -3, 3) / (round % 4 ? 1 : 100),
              far = round % 3 ? 0 : 5000;
        for (int32_t i = 0; i < 24 * 24; i++) {
            int32_t column = i % 24 - 12, row = i / 24 - 12;
            float x = 4 * (float)column, y = 4 * (float)row;
            PhysicsBodyAngle(
                body_with(world, far + x * cosf(angle) - y * sinf(angle), x * sinf(angle) + y * cosf(angle), tile),
                angle);
        }
        float scroll = round % 5 ? test_random_float(&random, -24, -20) : -20.5f;
        PhysicsWorldView(world, far + scroll, scroll, round % 5 ? test_random_float(&random, 1, 4) : 1);
        PhysicsWorldSmoothImages(world, _i);
        Cls();
        DrawPhysicsImages(world);
        for (int32_t i = 0; i < 48 * 48; i++)
            ASSERT_THAT(color_at(i % 48, i / 48, 0) == GREEN, "round %d, pixel %d, %d", round, i % 48, i / 48);
        FreePhysicsWorld(world);
    }
}

TEST(images_are_scaled_mirrored_ordered_and_faded) {
    int32_t world = begin(8, 2), front = body_with(world, 2, 1, image_from_rows("rg"));
    PhysicsWorldSmoothImages(world, false);
    PhysicsBodyImageScale(front, -2, 2);
    body_with(world, 4, 0.5f, image_from_rows("bbbb"));
    DrawPhysicsImages(world);
    ASSERT_PICTURE("ggbbbb.. ggrr....");
    PhysicsBodyImageOrder(front, -1);
    DrawPhysicsImages(world);
    ASSERT_PICTURE("ggrrbb.. ggrr....");
    PhysicsBodyImageAlpha(front, 0.2f);
    Cls();
    DrawPhysicsImages(world);
    ASSERT(color_at(0, 0, 0) == 0x003300 && color_at(2, 0, 0) == 0x3300CC);
}

TEST(a_much_reduced_check_is_grey) {
    int32_t world = begin(16, 16), image = CreateImage(96, 96, 1);
    MaskImage(image, 1, 2, 3);
    for (int32_t i = 0; i < 96 * 96; i++)
        WritePixel(i % 96, i / 96, (i % 96 / 2 + i / 96 / 2) % 2 ? WHITE : BLACK, ImageBuffer(image, 0));
    DrawPhysicsImage(world, image, 8, 8, 0, 1 / 7.3f, 1 / 7.3f, 0);
    for (int32_t i = 0; i < 100; i++)
        ASSERT_NEAR(color_at(3 + i % 10, 3 + i / 10, 0) & 255, 128, 12);
}

TEST(a_shape_is_filled_from_its_bodys_origin_and_its_outline_can_be_hidden) {
    int32_t world = begin(8, 3), body = CreatePhysicsBody2D(world, 4, 1, PHYSICS_STATIC);
    PhysicsShapeImage(PhysicsBodyRect(body, 6, 2, 1), image_from_rows("rg b#"));
    PhysicsBodyVisible(body, false);
    DrawPhysicsWorld(world, PHYSICS_DRAW_SHAPES);
    ASSERT(count_lit_pixels() == 0 && CountPhysicsLines(world, PHYSICS_DRAW_SHAPES) == 0);
    DrawPhysicsImages(world);
    ASSERT_PICTURE(".#b#b#b. .grgrgr. ........");
}

TEST(a_fitted_shape_follows_the_scale_and_its_corners_can_be_drawn) {
    int32_t world = begin(8, 3), body = body_with(world, 4, 1, image_from_rows("r... r..."));
    PhysicsBodyImageScale(body, -2, 1);
    int32_t shape = PhysicsBodyFitImage(body, PHYSICS_BOX, 1), outline = CreatePhysicsGeometry();
    ASSERT(CountPhysicsShapeVertices(shape) == 4);
    for (int32_t i = 1; i <= 4; i++)
        AddPhysicsVertex(outline, PhysicsShapeVertexX(shape, i), PhysicsShapeVertexY(shape, i), 0, 0);
    PhysicsWorldView(world, 1, 0, 1);
    DrawPhysicsPolygon(world, outline);
    ASSERT_PICTURE(".....##. .....##. ........");
}

TEST(every_simd_path_draws_the_same_pixels) {
    enum { SIDE = 37 };
    static Pixel texels[9 * 9], drawn[SIMD_PATH_COUNT][SIDE * SIDE];
    for (SimdPath path = 0; path < SIMD_PATH_COUNT; path++) {
        TestRandom random = {3};
        for (int32_t i = 0; i < COUNT_OF(texels); i++)
            texels[i] = test_random_bits(&random) | (i % 2 ? PIXEL_OPAQUE : 0);
        PixelBuffer source = {.pixels = texels, .width = 9, .height = 9},
                    target = {.pixels = drawn[path], .width = SIDE, .height = SIDE};
        for (int32_t round = 0; round < 60 && simd_is_supported(path); round++) {
            Vec3 where = test_random_vec3(&random, 20), how = test_random_vec3(&random, 2);
            Canvas canvas = canvas_of(&target);
            CanvasSprite sprite = {&source,
                                   {1, 1, 8, 9},
                                   texels[11] & PIXEL_RGB,
                                   test_random_bits(&random),
                                   round % 4 > 0,
                                   path,
                                   sprite_place((CanvasPoint){0, 0}, 20 + where.x, 20 + where.y, where.z, how.x, how.y),
                                   true};
            sprite_draw(&canvas, &sprite);
            sprite_fill(&canvas, &sprite, (CanvasPoint[]){{20 + where.x, 0}, {40, 20 + where.y}, {30, 30}}, 3);
        }
        ASSERT(!simd_is_supported(path) || memcmp(drawn[path], drawn[SIMD_SCALAR], sizeof drawn[path]) == 0);
    }
}

TEST(bodies_without_entities_get_meshes_like_their_shapes) {
    screen_test_graphics(8, 8);
    int32_t world = CreatePhysicsWorld(0, -10, 0), table = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC),
            cube = CreateCube(0);
    PhysicsBodyBox(table, 4, 1, 2, 1);
    PhysicsShapeOffset(PhysicsBodyBox(table, 3, 1, 1, 1), 0, -1, 0, 0, 0, 90);
    PhysicsShapeSensor(PhysicsBodySphere(table, 20, 1), true);
    int32_t dressed = CreatePhysicsBody(world, cube, PHYSICS_STATIC),
            hidden = CreatePhysicsBody(world, 0, PHYSICS_STATIC);
    PhysicsBodyPosition(dressed, 50, 0, 0);
    PhysicsBodySphere(dressed, 1, 1);
    PhysicsShapeOffset(PhysicsBodySphere(hidden, 1, 1), -50, 0, 0, 0, 0, 0);
    PhysicsBodyVisible(hidden, false);
    CreatePhysicsEntities(world);
    int32_t mesh = PhysicsBodyEntity(table);
    ASSERT_VEC3_NEAR(vec3(MeshWidth(mesh), MeshHeight(mesh), MeshDepth(mesh)), vec3(4, 3, 2), 1e-4);
    ASSERT(PhysicsBodyEntity(dressed) == cube && !PhysicsBodyEntity(hidden));
    StepPhysics(world, 0.5f, 4);
    ASSERT(EntityY(mesh, true) < -1);
}
