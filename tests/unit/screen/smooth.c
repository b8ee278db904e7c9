#include "core/render/smooth.h"
#include "core/base/memory.h"
#include "core/render/sprite.h"
#include "tests/unit/support/test.h"

enum { SIDE = 40 };
#define INK 0xFFFFFFFFu

static Pixel pixels[SIDE * SIDE];
static PixelBuffer buffer = {.pixels = pixels, .width = SIDE, .height = SIDE};

static Canvas black_canvas(void) {
    pixels_fill(&buffer, pixels_bounds(&buffer), PIXEL_OPAQUE);
    return canvas_of(&buffer);
}

static double inked_area(void) {
    double area = 0;
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        area += (pixels[i] & 255) / 255.0;
    return area;
}

TEST_EACH(a_concave_polygon_covers_its_area_in_either_winding, 2) {
    const CanvasPoint arrow[] = {{3.5f, 2.25f}, {33.5f, 17.25f}, {3.5f, 32.25f}, {13.5f, 17.25f}};
    const CanvasPoint reversed[] = {arrow[3], arrow[2], arrow[1], arrow[0]};
    Canvas canvas = black_canvas();
    smooth_polygon(&canvas, _i ? reversed : arrow, 4, INK);
    ASSERT_NEAR(inked_area(), 300, 0.3);
    ASSERT(pixels[17 * SIDE + 20] == INK && pixels[17 * SIDE + 8] == PIXEL_OPAQUE);
}

TEST(edges_are_shaded_by_the_share_of_the_pixel_that_is_covered) {
    Canvas canvas = black_canvas();
    smooth_rect(&canvas, 0.75f, 0, 2.75f, 1, INK);
    ASSERT(pixels[0] == 0xFF404040 && pixels[1] == INK && pixels[3] == 0xFF808080 && pixels[4] == PIXEL_OPAQUE);
    smooth_rect(&canvas, 1, 0, 1, 1, 0x80FF0000);
    ASSERT(pixels[1] == 0xFFFF7F7F);
}

TEST(a_polygon_is_clipped_on_every_side) {
    const CanvasPoint diamond[] = {{20, -10}, {50, 20}, {20, 50}, {-10, 20}};
    Canvas canvas = black_canvas();
    smooth_polygon(&canvas, diamond, 4, INK);
    ASSERT_NEAR(inked_area(), SIDE * SIDE - 4 * 50, 0.3);
}

TEST(round_shapes_cover_their_areas) {
    Canvas canvas = black_canvas();
    smooth_disc(&canvas, (CanvasPoint){20.3f, 19.1f}, 12, INK);
    ASSERT_NEAR(inked_area(), PI_DOUBLE * 144, 1);
    canvas = black_canvas();
    smooth_circle(&canvas, (CanvasPoint){20.3f, 19.1f}, 12, 2, INK);
    ASSERT_NEAR(inked_area(), PI_DOUBLE * 48, 1);
    canvas = black_canvas();
    smooth_line(&canvas, (CanvasPoint){8, 30}, (CanvasPoint){32, 12}, 6, INK);
    ASSERT_NEAR(inked_area(), 30 * 6 + PI_DOUBLE * 9, 1.5);
    const CanvasPoint square[] = {{5.5f, 5.5f}, {25.5f, 5.5f}, {25.5f, 25.5f}, {5.5f, 25.5f}};
    canvas = black_canvas();
    smooth_outline(&canvas, square, 4, true, 1, INK);
    ASSERT_NEAR(inked_area(), 80, 0.01);
}

static CanvasSprite sprite_at(const Image *image, SpritePlace place) {
    return (CanvasSprite){image->frames, pixels_bounds(image->frames), image->mask, SPRITE_UNTINTED,
                          true,          simd_default_path(),          place,       true};
}

TEST(an_image_turns_clockwise_about_its_pivot) {
    Image *image = image_create(10, 2, 1);
    pixels_fill(image->frames, (PixelRect){5, 0, 10, 2}, INK);
    Canvas canvas = black_canvas();
    CanvasSprite sprite = sprite_at(image, sprite_place((CanvasPoint){0, 1}, 20, 10, PI_DOUBLE / 2, 2, 2));
    sprite_draw(&canvas, &sprite);
    ASSERT_NEAR(inked_area(), 40, 0.5);
    ASSERT(pixels[25 * SIDE + 20] == INK && pixels[15 * SIDE + 20] == PIXEL_OPAQUE);
    image_free(image);
}

TEST(translucent_drawing_on_a_clear_texture_keeps_its_colour) {
    Canvas canvas = canvas_of(&buffer);
    smooth_rect(&canvas, 0, 0, 1, 1, 0x40FF8000);
    ASSERT(pixels[0] == 0x40FF8000);
}

TEST(wild_numbers_stay_inside_the_clip_rectangle) {
    static const float values[] = {-INFINITY, -3e38f, -1e9f, -3, 0, 1e-30f, 15.5f, 22, 1e9f, 3e38f, INFINITY, NAN};
    Image *image = image_create(2, 2, 1);
    pixels_fill(image->frames, pixels_bounds(image->frames), INK);
    Canvas canvas = black_canvas();
    canvas.clip = (PixelRect){12, 12, 24, 24};
    TestRandom random = {2};
    for (int32_t round = 0; round < 5000; round++) {
        float v[6];
        for (int32_t i = 0; i < COUNT_OF(v); i++)
            v[i] = values[test_random_int(&random, 0, COUNT_OF(values) - 1)];
        const CanvasPoint points[] = {{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
        smooth_polygon(&canvas, points, 3, INK);
        smooth_line(&canvas, points[0], points[1], v[4], INK);
        smooth_circle(&canvas, points[0], v[2], v[3], INK);
        CanvasSprite sprite =
            sprite_at(image, sprite_place(points[0], v[2], v[3], v[4], v[5], round % 2 ? v[5] : v[0]));
        sprite.is_smooth = round % 3;
        sprite_draw(&canvas, &sprite);
        sprite_fill(&canvas, &sprite, points, 3);
    }
    ASSERT_NEAR(inked_area(), 144, 0);
    image_free(image);
}
