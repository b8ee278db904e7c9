#include <stdio.h>
#include <stdlib.h>

#include "core/base/memory.h"
#include "core/media/pixels.h"
#include "tests/unit/screen/fixture.h"

static PixelRect inked(int32_t buffer) {
    PixelRect box = {0};
    for (int32_t y = 0; y < GraphicsHeight(); y++)
        for (int32_t x = 0; x < GraphicsWidth(); x++)
            if (color_at(x, y, buffer) != BLACK)
                box = pixel_rect_union(box, pixel_rect(x, y, 1, 1));
    return box;
}

static bool buffers_match(void) {
    for (int32_t y = 0; y < GraphicsHeight(); y++)
        for (int32_t x = 0; x < GraphicsWidth(); x++)
            if (color_at(x, y, FrontBuffer()) != color_at(x, y, BackBuffer()))
                return false;
    return true;
}

static void capture_output(void) {
    ASSERT(freopen(scratch_path("out.txt"), "w", stdout));
}

static const char *captured_output(void) {
    fflush(stdout);
    return read_whole_file(scratch_path("out.txt"), NULL);
}

TEST(the_default_font_has_cells_of_8_by_13) {
    screen_test_graphics(60, 30);
    ASSERT(FontWidth() == 8 && FontHeight() == 13 && StringWidth("iW m") == 32 && StringHeight("") == 13);
    Color(255, 0, 0);
    Text(10, 5, "HgbH", 0, 0);
    PixelRect box = inked(0);
    ASSERT(box.left >= 10 && box.left <= 11 && box.right >= 40 && box.right <= 42);
    ASSERT(box.top >= 5 && box.top <= 6 && box.bottom >= 17 && box.bottom <= 18);
    for (int32_t i = 0; i < 60 * 30; i++)
        ASSERT((color_at(i % 60, i / 60, 0) & ~RED) == 0);
}

TEST(centring_moves_text_by_half_its_size) {
    screen_test_graphics(60, 30);
    Text(30, 15, "Mid", 1, 1);
    SetBuffer(BackBuffer());
    Text(18, 9, "Mid", 0, 0);
    ASSERT(count_lit_pixels() > 20 && buffers_match());
}

TEST(utf8_and_windows_1252_draw_alike) {
    screen_test_graphics(60, 20);
    Text(0, 2, "\xE2\x82\xAC\xE2\x80\x9C\xC3\xA9\xC3\x85", 0, 0);
    SetBuffer(BackBuffer());
    Text(0, 2, "\x80\x93\xE9\xC5", 0, 0);
    ASSERT(buffers_match() && StringWidth("\xE2\x82\xAC") == 8);
    Cls();
    Text(0, 2, "\x80\x93\xE8\xC5", 0, 0);
    ASSERT(!buffers_match());
}

TEST(a_fonts_height_is_that_of_its_line) {
    screen_test_graphics(200, 80);
    SetFont(LoadFont("No Such Family", 48, 0, 0, 0));
    ASSERT(FontHeight() == 48 && StringWidth("W") > 2 * StringWidth("i") && FontWidth() >= StringWidth("W"));
    Text(20, 10, "\xC9gH", 0, 0);
    PixelRect box = inked(0);
    ASSERT(box.top >= 9 && box.top <= 13 && box.bottom >= 55 && box.bottom <= 59);
    ASSERT_NEAR(box.right, 20 + StringWidth("\xC9gH"), 5);
    SetFont(LoadFont("Courier New", 20, 0, 0, 0));
    ASSERT(StringWidth("W") == StringWidth("i"));
}

TEST(styles_change_the_ink) {
    screen_test_graphics(60, 40);
    int32_t lit[4];
    PixelRect boxes[4];
    for (int32_t style = 0; style < 4; style++) {
        SetFont(LoadFont("Arial", 30, style == 1, style == 2, style == 3));
        Cls();
        Text(10, 0, "I", 0, 0);
        lit[style] = count_lit_pixels();
        boxes[style] = inked(0);
    }
    ASSERT(lit[1] > lit[0] && boxes[2].right - boxes[2].left > boxes[0].right - boxes[0].left + 2);
    ASSERT(boxes[3].bottom > boxes[0].bottom && boxes[3].left == 10);
}

TEST(a_font_file_is_used_before_a_family) {
    screen_test_graphics(1, 1);
    run_shell("cp \"$(find /usr/share/fonts -name DejaVuSansMono.ttf | head -1)\" '%s'", scratch_path("Arial.ttf"));
    SetFont(LoadFont(scratch_path("arial.TTF"), 20, 0, 0, 0));
    ASSERT(StringWidth("W") == StringWidth("i"));
}

TEST(a_name_means_the_font_file_of_the_current_folder) {
    run_shell("cd '%s' && mkdir a b && cp \"$(find /usr/share/fonts -name DejaVuSansMono.ttf | head -1)\" a/f.ttf && "
              "cp \"$(find /usr/share/fonts -name DejaVuSans.ttf | head -1)\" b/f.ttf",
              scratch_path("."));
    ProgramRun run = run_basic("Function Try(d$) : ChangeDir d : SetFont LoadFont(\"f.ttf\", 20)\n"
                               "Print StringWidth(\"W\") = StringWidth(\"i\") : End Function\n"
                               "Try \"a\" : Try \"../b\"",
                               "");
    ck_assert_str_eq(run.out, "1\n0\n");
}

TEST(loading_a_font_in_every_frame_opens_it_once) {
    screen_test_graphics(1, 1);
    int32_t first = LoadFont("Arial", 20, 0, 0, 0), last = 0;
    int64_t requests = memory_request_count();
    for (int32_t i = 0; i < 5000; i++)
        last = LoadFont("Arial", 20, 0, 0, 0);
    ASSERT(memory_request_count() - requests < 100);
    SetFont(last);
    FreeFont(first);
    ASSERT(FontHeight() == 20);
    int32_t other = LoadFont("Arial", 30, 0, 0, 0);
    SetFont(other);
    FreeFont(other);
    ASSERT(FontHeight() == 13);
}

TEST(missing_fonts_are_reported_once_and_the_program_goes_on) {
    setenv("TUMBLE_FONTS", scratch_path("."), 1);
    screen_test_graphics(30, 20);
    screen_test_expect_errors();
    Text(0, 0, "a", 0, 0);
    ASSERT_REFUSED("fonts-dejavu-core");
    ASSERT(LoadFont("Arial", 20, 0, 0, 0) == 0);
    ASSERT_REFUSED("\"Arial\" has no stand-in");
    Text(0, 0, "a", 0, 0);
    ASSERT(!*screen_test_take_error() && count_lit_pixels() == 0);
}

TEST(print_goes_to_standard_output_and_always_to_the_front_buffer) {
    capture_output();
    screen_test_graphics(60, 50);
    SetBuffer(BackBuffer());
    Origin(5, 5);
    Write("a");
    Print("b");
    Print("c");
    Locate(30, 32);
    Write("d");
    ASSERT(strcmp(captured_output(), "ab\nc\nd") == 0 && count_lit_pixels() == 0);
    Origin(0, 0);
    Text(0, 0, "ab", 0, 0);
    Text(0, 13, "c", 0, 0);
    Text(30, 32, "d", 0, 0);
    ASSERT(buffers_match());
}

TEST(set_buffer_puts_the_cursor_back) {
    capture_output();
    screen_test_graphics(60, 50);
    Locate(30, 32);
    SetBuffer(BackBuffer());
    Write("d");
    Text(0, 0, "d", 0, 0);
    ASSERT(count_lit_pixels() > 0 && buffers_match());
}

TEST(print_scrolls_at_the_bottom) {
    capture_output();
    screen_test_graphics(20, 30);
    Print("a");
    Print("b");
    Print("c");
    Print("d");
    SetBuffer(BackBuffer());
    Text(0, -9, "b", 0, 0);
    Text(0, 4, "c", 0, 0);
    Text(0, 17, "d", 0, 0);
    ASSERT(buffers_match());
}

TEST(input_reads_standard_input_without_a_window) {
    capture_output();
    ASSERT(freopen(scratch_write("in.txt", "Ada\r\n\nlast", 10), "r", stdin));
    screen_test_begin((SessionOptions){0});
    ASSERT(strcmp(Input("Name? "), "Ada") == 0 && strcmp(Input(""), "") == 0);
    ASSERT(strcmp(Input(""), "last") == 0 && strcmp(Input(""), "") == 0);
    ASSERT(strcmp(captured_output(), "Name? ") == 0);
}

TEST_EACH(fonts_are_found_wherever_fontconfig_has_them_and_none_stands_in_for_dejavu, 2) {
    const char *folder = scratch_path("");
    ProgramRun copy = run_shell("cd '%s' && cp /usr/share/fonts/truetype/dejavu/DejaVu%s.ttf mine.ttf &&"
                                "echo '<fontconfig><dir>%s</dir><cachedir>%s</cachedir></fontconfig>' >fonts.conf",
                                folder, _i ? "Serif" : "Sans", folder, folder);
    ASSERT(copy.status == 0);
    setenv("FONTCONFIG_FILE", scratch_path("fonts.conf"), 1);
    ProgramRun run = run_basic("Print LoadFont(\"Times\") <> 0", "");
    ck_assert_str_eq(run.out, _i ? "1\n" : "0\n");
}
