#include "core/base/memory.h"
#include "core/media/picture.h"
#include "tests/unit/screen/fixture.h"

static void begin_on_blue(int32_t width, int32_t height) {
    screen_test_graphics(width, height);
    ClsColor(0, 0, 255);
    Cls();
}

TEST(images_mask_black_until_told_otherwise) {
    begin_on_blue(9, 1);
    int32_t image = image_from_rows("r.g");
    DrawImage(image, 0, 0, 0);
    DrawBlock(image, 3, 0, 0);
    MaskImage(image, 255, 0, 0);
    DrawImage(CopyImage(image), 6, 0, 0);
    ASSERT_PICTURE("rbgr.gb.g");
}

TEST(wide_images_mask_every_pixel_and_may_be_drawn_on_themselves) {
    begin_on_blue(11, 1);
    int32_t image = image_from_rows("r.g#..r#g.#");
    DrawImage(image, 0, 0, 0);
    ASSERT_PICTURE("rbg#bbr#gb#");
    SetBuffer(ImageBuffer(image, 0));
    DrawImage(image, 1, 0, 0);
    ASSERT_PICTURE("rrgg#.rr#g#");
    DrawImage(image, -1, 0, 0);
    ASSERT_PICTURE("rgg##rr#g##");
}

TEST(handles_place_images_and_their_parts) {
    begin_on_blue(6, 3);
    AutoMidHandle(1);
    int32_t image = image_from_rows("r#r #g# r#.");
    ASSERT(ImageXHandle(image) == 1 && ImageYHandle(image) == 1);
    DrawImage(image, 0, 0, 0);
    DrawBlockRect(image, 4, 2, 1, 1, 5, 5, 0);
    HandleImage(image, 0, 0);
    DrawImageRect(image, 4, 0, -1, 0, 2, 1, 0);
    ASSERT_PICTURE("g#bbbr #bbg#b bbb#.b");
}

TEST(tiles_fill_the_viewport_from_any_offset) {
    begin_on_blue(6, 2);
    int32_t image = image_from_rows("rg.");
    Viewport(1, 0, 4, 1);
    TileImage(image, -301, 7, 0);
    Viewport(0, 1, 6, 1);
    TileBlock(image, 301, 0, 0);
    ASSERT_PICTURE("bbrgbb .rg.rg");
}

TEST(frames_are_drawn_on_and_grabbed_one_by_one) {
    screen_test_graphics(4, 1);
    int32_t image = CreateImage(2, 1, 2);
    SetBuffer(ImageBuffer(image, 0));
    Color(255, 0, 0);
    Plot(1, 0);
    SetBuffer(FrontBuffer());
    WritePixel(3, 0, GREEN, 0);
    GrabImage(image, 3, 0, 1);
    DrawBlock(image, 0, 0, 0);
    DrawBlock(image, 2, 0, 1);
    ASSERT_PICTURE(".rg.");
    screen_test_expect_errors();
    DrawImage(image, 0, 0, 2);
    ASSERT_REFUSED("DrawImage: frame must be between 0 and 1 for this image, not 2");
}

TEST(freeing_the_image_being_drawn_on_returns_to_the_screen) {
    screen_test_graphics(2, 1);
    int32_t image = CreateImage(1, 1, 1);
    SetBuffer(ImageBuffer(image, 0));
    FreeImage(image);
    FreeImage(image);
    FreeImage(0);
    Plot(1, 0);
    ASSERT(color_at(1, 0, FrontBuffer()) == WHITE);
    screen_test_expect_errors();
    FreeImage(FrontBuffer());
    ASSERT_REFUSED("is not an image");
}

TEST(overlaps_use_rectangles_and_collisions_use_pixels) {
    screen_test_graphics(1, 1);
    int32_t corner = image_from_rows("#. .."), ring = image_from_rows("### #.# ###");
    ASSERT(RectsOverlap(0, 0, 2, 2, 1, 1, 2, 2) && !RectsOverlap(0, 0, 2, 2, 2, 0, 2, 2));
    ASSERT(RectsOverlap(0, 0, 4, 4, 2, 2, 0, 0));
    ASSERT(ImagesOverlap(ring, 0, 0, corner, 1, 1) && !ImagesCollide(ring, 0, 0, 0, corner, 1, 1, 0));
    ASSERT(ImagesCollide(ring, 0, 0, 0, corner, 2, 1, 0) && !ImagesOverlap(ring, 0, 0, corner, 3, 1));
    MidHandle(ring);
    ASSERT(ImageRectOverlap(ring, 9, 9, 9, 9, 1, 1) && !ImageRectCollide(ring, 9, 9, 0, 9, 9, 1, 1));
    ASSERT(ImageRectCollide(ring, 9, 9, 0, 7, 7, 2, 2) && !ImageRectOverlap(ring, 9, 9, 7, 7, 1, 1));
}

TEST(rotation_is_clockwise_about_the_handle) {
    begin_on_blue(4, 4);
    int32_t image = image_from_rows("rg# #..");
    RotateImage(image, 90);
    ASSERT(ImageWidth(image) == 2 && ImageHeight(image) == 3 && ImageXHandle(image) == 2 && ImageYHandle(image) == 0);
    DrawImage(image, 2, 0, 0);
    ASSERT_PICTURE("#rb bgb b#b");
}

TEST(a_turned_image_keeps_its_area_and_gets_no_fringe) {
    screen_test_graphics(64, 64);
    int32_t image = image_from_rows("g");
    MaskImage(image, 255, 0, 255);
    ResizeImage(image, 30, 30);
    MidHandle(image);
    RotateImage(image, 30);
    DrawImage(image, 32, 32, 0);
    ASSERT_NEAR(count_lit_pixels(), 900, 10);
    for (int32_t i = 0; i < 64 * 64; i++)
        ASSERT(color_at(i % 64, i / 64, 0) == BLACK || color_at(i % 64, i / 64, 0) == GREEN);
}

TEST(scaling_mirrors_filters_and_gives_exact_sizes) {
    screen_test_graphics(8, 2);
    int32_t blurred = image_from_rows("rb"), sharp = CopyImage(blurred), sheared = image_from_rows("# #");
    ScaleImage(blurred, 2, 1);
    ASSERT(color_at(0, 0, ImageBuffer(blurred, 0)) == RED && color_at(1, 0, ImageBuffer(blurred, 0)) == 0xBF0040);
    TFormFilter(0);
    ScaleImage(sharp, -2, 1);
    DrawImage(sharp, 4, 0, 0);
    TFormImage(sheared, 1, 2, 0, 1);
    DrawImage(sheared, 4, 0, 0);
    ASSERT_PICTURE("bbrr.#.. .......#");
    MidHandle(sharp);
    ResizeImage(sharp, 37, 11);
    ASSERT(ImageWidth(sharp) == 37 && ImageHeight(sharp) == 11);
    ScaleImage(sharp, 0, 0);
    ASSERT(ImageWidth(sharp) == 1);
    screen_test_expect_errors();
    ScaleImage(sharp, 1e30f, 1);
    ASSERT_REFUSED("more than 16384 pixels");
}

TEST(shrinking_the_image_being_drawn_on_shrinks_the_viewport) {
    screen_test_graphics(1, 1);
    int32_t image = CreateImage(64, 64, 1);
    SetBuffer(ImageBuffer(image, 0));
    ResizeImage(image, 2, 1);
    Rect(0, 0, 64, 64, 1);
    ASSERT_PICTURE("##. ...");
}

TEST_EACH(saved_pictures_load_by_sloppy_names, 2) {
    const char *ending = _i ? "png" : "bmp";
    screen_test_graphics(4, 2);
    ASSERT(SaveImage(image_from_rows("rg#b b#gr"), scratch_path(test_format("Sheet.%s", ending)), 0));
    ASSERT(memcmp(read_whole_file(scratch_path(test_format("Sheet.%s", ending)), NULL), _i ? "\x89P" : "BM", 2) == 0);
    const char *name = test_format("%s\\SHEET.%s", scratch_path("."), ending);
    DrawImage(LoadImage(name), 0, 0, 0);
    ASSERT_PICTURE("rg#b b#gr");
    screen_test_expect_errors();
    int32_t strip = LoadAnimImage(name, 2, 1, 1, 3);
    DrawImage(strip, 0, 0, 2);
    DrawImage(strip, 2, 1, 0);
    ASSERT_PICTURE("gr#b b##b");
    ASSERT(LoadAnimImage(name, 2, 1, 2, 3) == 0 && LoadAnimImage(name, 5, 1, 0, 1) == 0);
}

TEST(loadbuffer_stretches_a_picture_to_fit) {
    screen_test_graphics(16, 16);
    Color(0, 255, 0);
    Rect(8, 0, 8, 16, 1);
    ASSERT(SaveBuffer(FrontBuffer(), scratch_path("half.bmp")) && SaveBuffer(FrontBuffer(), scratch_path("half.jpg")));
    SetBuffer(ImageBuffer(CreateImage(4, 1, 1), 0));
    ASSERT(LoadBuffer(GraphicsBuffer(), scratch_path("half.bmp")));
    ASSERT_PICTURE("..gg");
    ASSERT_NEAR(color_at(14, 8, ImageBuffer(LoadImage(scratch_path("half.jpg")), 0)) >> 8 & 255, 255, 12);
}

TEST(a_png_keeps_its_own_transparency) {
    begin_on_blue(3, 1);
    Pixel pixels[] = {0x00FF0000, 0x80FF0000, 0xFFFF0000};
    ASSERT(picture_save(&(PixelBuffer){.pixels = pixels, .width = 3, .height = 1}, scratch_path("a.png"), PICTURE_PNG,
                        &(Trouble){0}));
    int32_t image = LoadImage(scratch_path("a.png"));
    DrawImage(image, 0, 0, 0);
    ASSERT(color_at(0, 0, 0) == BLUE && color_at(1, 0, 0) == 0x80007F && color_at(2, 0, 0) == RED);
    ASSERT(!ImageRectCollide(image, 0, 0, 0, 0, 0, 1, 1) && ImageRectCollide(image, 0, 0, 0, 2, 0, 1, 1));
}

TEST(every_failed_allocation_is_an_error_or_is_survived) {
    screen_test_graphics(4, 4);
    SaveBuffer(FrontBuffer(), scratch_path("picture.bmp"));
    const char *picture = scratch_path("picture.bmp"), *tone = write_tone("tone.wav", 8000, 80, 8);
    screen_test_expect_errors();
    int32_t refusals = 0;
    for (int64_t nth = 1;; nth++) {
        int64_t before = memory_request_count();
        memory_fail_request(nth);
        Graphics(8, 8, 0, 0);
        int32_t image = CopyImage(LoadAnimImage(picture, 2, 2, 0, 2));
        RotateImage(image, 10);
        LoadBuffer(BackBuffer(), picture);
        int32_t font = LoadFont("Arial", 10, 0, 0, 0);
        SetFont(font);
        Text(0, 0, "ab", 0, 0);
        FreeFont(font);
        FreeTimer(CreateTimer(1));
        FreeSound(LoadSound(tone));
        AppTitle("a", "b");
        bool has_failed = memory_request_count() - before >= nth;
        memory_fail_request(0);
        const char *error = screen_test_take_error();
        refusals += *error != 0;
        if (!has_failed) {
            ASSERT_THAT(!*error && ImageWidth(image) == 3, "%s", error);
            break;
        }
    }
    ASSERT(refusals >= 25);
}
