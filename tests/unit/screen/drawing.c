#include "core/base/memory.h"
#include "tests/unit/screen/fixture.h"
#include "tumble/scene.h"

TEST(programs_start_on_the_front_of_a_400_by_300_screen) {
    screen_test_begin((SessionOptions){0});
    ASSERT(GraphicsWidth() == 400 && GraphicsHeight() == 300 && GraphicsDepth() == 32);
    ASSERT(GraphicsBuffer() == FrontBuffer());
    Rect(0, 0, 1000, 1000, 1);
    ASSERT(ReadPixel(399, 299, 0) == -1 && color_at(400, 299, 0) == BLACK);
}

TEST(graphics_selects_the_front_buffer_and_graphics3d_the_back) {
    screen_test_graphics(32, 24);
    ASSERT(GraphicsWidth() == 32 && GraphicsHeight() == 24);
    ASSERT(GraphicsBuffer() == FrontBuffer() && FrontBuffer() != BackBuffer());
    Graphics3D(16, 8, 16, 7);
    ASSERT(GraphicsWidth() == 16 && GraphicsBuffer() == BackBuffer());
    EndGraphics();
    ASSERT(GraphicsWidth() == 400 && GraphicsBuffer() == FrontBuffer());
}

TEST_EACH(a_new_mode_frees_images_and_entities_and_resets_the_pen, 3) {
    screen_test_graphics(8, 8);
    int32_t entity = CreatePivot(0), image = CreateImage(2, 2, 1), buffer = ImageBuffer(image, 0);
    SetBuffer(buffer);
    Color(1, 2, 3);
    if (_i == 2)
        EndGraphics();
    else
        (_i ? Graphics3D : Graphics)(8, 8, 0, 0);
    ASSERT(ColorRed() == 255);
    FreeImage(image);
    screen_test_expect_errors();
    DrawImage(image, 0, 0, 0);
    ASSERT_REFUSED("DrawImage: image");
    SetBuffer(buffer);
    ASSERT_REFUSED("SetBuffer: buffer");
    HideEntity(entity);
    ASSERT_REFUSED("HideEntity: entity");
}

TEST(flip_copies_the_back_buffer_to_the_front) {
    screen_test_graphics(4, 1);
    Plot(0, 0);
    SetBuffer(BackBuffer());
    Plot(2, 0);
    ASSERT(color_at(2, 0, FrontBuffer()) == BLACK);
    Flip(1);
    ASSERT_PICTURE("..#.");
    SetBuffer(FrontBuffer());
    ASSERT_PICTURE("..#.");
}

TEST(flip_keeps_the_front_of_a_program_that_never_uses_the_back) {
    screen_test_graphics(4, 1);
    Plot(1, 0);
    Flip(1);
    ASSERT_PICTURE(".#..");
}

TEST(rectangles) {
    screen_test_graphics(7, 4);
    Rect(0, 0, 4, 4, 0);
    Color(255, 0, 0);
    Rect(5, -3, 9, 5, 1);
    Rect(4, 3, 0, 1, 0);
    Rect(6, 3, -2, 1, 1);
    ASSERT_PICTURE("####.rr #..#.rr #..#... ####...");
}

TEST_EACH(a_line_has_both_ends_and_is_the_same_either_way, 2) {
    screen_test_graphics(7, 4);
    _i ? Line(0, 0, 4, 2) : Line(4, 2, 0, 0);
    _i ? Line(6, 0, 5, 3) : Line(5, 3, 6, 0);
    Line(0, 3, 0, 3);
    ASSERT_PICTURE("#.....# .##...# ...###. #....#.");
}

TEST(ovals_fill_their_rectangle_and_outlines_have_no_gaps) {
    screen_test_graphics(17, 6);
    Oval(0, 0, 8, 6, 1);
    Oval(8, 0, 8, 6, 0);
    Oval(16, 2, 1, 1, 0);
    ASSERT_PICTURE("..####....####... .######..#....#.. #########......## #########......#. .######..#....#.. "
                   "..####....####...");
}

TEST(origin_shifts_viewport_clips_and_setbuffer_resets_both) {
    screen_test_graphics(5, 3);
    Origin(2, 1);
    Viewport(1, 1, 3, 2);
    ClsColor(0, 0, 255);
    Cls();
    Line(-9, 0, 9, 0);
    WritePixel(0, 1, RED, 0);
    WritePixelFast(0, 0, GREEN, 0);
    ASSERT_PICTURE("g.... .###. .brb.");
    ASSERT((ReadPixel(0, 1, 0) & WHITE) == RED && (ReadPixel(-2, -1, 0) & WHITE) == BLACK);
    SetBuffer(FrontBuffer());
    Plot(4, 0);
    ASSERT_PICTURE("g...#");
}

TEST(pixels_are_argb_and_the_screen_is_opaque) {
    screen_test_graphics(2, 1);
    Color(0x12, 0x34, 0x56);
    Plot(0, 0);
    LockBuffer(0);
    ASSERT((uint32_t)ReadPixelFast(0, 0, 0) == 0xFF123456);
    WritePixelFast(1, 0, 0x00ABCDEF, 0);
    ASSERT((uint32_t)ReadPixel(1, 0, 0) == 0xFFABCDEF);
    UnlockBuffer(0);
    GetColor(1, 0);
    ASSERT(ColorRed() == 0xAB && ColorGreen() == 0xCD && ColorBlue() == 0xEF);
    Color(0, 0, 0x405060);
    ASSERT(ColorRed() == 0x40 && ColorGreen() == 0x50 && ColorBlue() == 0x60);
    CopyPixel(0, 0, 0, 1, 0, BackBuffer());
    ASSERT(color_at(1, 0, BackBuffer()) == 0x123456);
}

TEST_EACH(copyrect_scrolls_a_buffer_onto_itself, 4) {
    static const int32_t shifts[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    static const char *const results[] = {"rrg ##. bbb", "gbb .rr b##", "rgb rgb #.r", "#.r bb# bb#"};
    screen_test_graphics(3, 3);
    DrawBlock(image_from_rows("rgb #.r bb#"), 0, 0, 0);
    CopyRect(0, 0, 3, 3, shifts[_i][0], shifts[_i][1], 0, 0);
    ASSERT_PICTURE(results[_i]);
}

TEST(wild_coordinates_are_clipped) {
    static const int32_t values[] = {INT32_MIN, INT32_MIN + 1, -70000, -1, 0, 1, 5, 70000, INT32_MAX - 1, INT32_MAX};
    screen_test_graphics(8, 8);
    int32_t image = image_from_rows("#r gb");
    TestRandom random = {1};
    for (int32_t round = 0; round < 3000; round++) {
        int32_t v[10];
        for (int32_t i = 0; i < COUNT_OF(v); i++)
            v[i] = values[test_random_int(&random, 0, COUNT_OF(values) - 1)];
        Origin(v[6], v[7]);
        Viewport(2, 2, 4, 4);
        HandleImage(image, v[8], v[9]);
        Line(v[0], v[1], v[2], v[3]);
        Rect(v[0], v[1], v[2], v[3], v[4]);
        Oval(v[0], v[1], v[2], v[3], v[4]);
        Text(v[0], v[1], "wide", v[2], v[3]);
        CopyRect(v[0], v[1], v[2], v[3], v[4], v[5], 0, 0);
        DrawImageRect(image, v[0], v[1], v[2], v[3], v[4], v[5], 0);
        TileBlock(image, v[0], v[1], 0);
        GrabImage(image, v[0], v[1], 0);
        WritePixel(v[0], v[1], ReadPixel(v[2], v[3], 0), 0);
        ImagesCollide(image, v[0], v[1], 0, image, v[2], v[3], 0);
        ImageRectCollide(image, v[0], v[1], 0, v[2], v[3], v[4], v[5]);
    }
    Origin(0, 0);
    Color(0, 0, 0);
    Rect(2, 2, 4, 4, 1);
    ASSERT(count_lit_pixels() == 0);
    SetBuffer(FrontBuffer());
    Color(255, 255, 255);
    Line(INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX);
    ASSERT_PICTURE("#.. .#. ..#");
}

TEST(every_listed_mode_exists) {
    screen_test_begin((SessionOptions){0});
    ASSERT(CountGfxModes() == CountGfxModes3D() && CountGfxDrivers() == 1 && GfxDriver3D(1) && Windowed3D());
    for (int32_t i = 1; i <= CountGfxModes(); i++)
        ASSERT(GfxMode3D(i) && GfxMode3DExists(GfxModeWidth(i), GfxModeHeight(i), GfxModeDepth(i)));
    ASSERT(GfxModeWidth(1) == 640 && GfxModeHeight(1) == 480 && !GfxModeExists(640, 480, 7));
    ASSERT(AvailVidMem() == TotalVidMem() && HWTexUnits() == 8 && strcmp(GfxDriverName(1), "OpenGL") == 0);
}
