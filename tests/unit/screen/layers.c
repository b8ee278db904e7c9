// 2D drawing over and under 3D, with paintings that only clear a part of the target.
#include <glad/gl.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands/graphics/display.h"
#include "tests/unit/screen/fixture.h"

// A band of the bottom row.
typedef struct {
    int32_t left, width, color;
    bool clears_all;
} Band;

static int32_t painted, released;

static bool paint_band(void *context, const RenderTarget *target) {
    const Band *band = context;
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 1, 0);
    if (band->clears_all)
        glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glScissor(band->left * target->width / target->screen_width, 0, band->width, 1);
    glClearColor(band->color == RED, band->color == GREEN, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    // State that the screen must not trip over.
    glEnable(GL_CULL_FACE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    painted++;
    return glGetError() == GL_NO_ERROR;
}

static void release_band(void *context) {
    (void)context;
    released++;
}

static void paint(Band *band) {
    ASSERT(display_paint_3d(band->clears_all, (Painting){paint_band, release_band, band}));
}

static Band red_on_blue = {0, 2, RED, true}, green_on_blue = {0, 1, GREEN, true}, green_patch = {1, 2, GREEN, false};

static void begin(void) {
    screen_test_begin((SessionOptions){0});
    Graphics3D(4, 2, 0, 2);
}

TEST(frames_that_nobody_reads_are_never_painted) {
    begin();
    for (int32_t frame = 0; frame < 50; frame++) {
        Cls();
        paint(&red_on_blue);
        paint(&green_patch);
        Plot(3, 0);
        Flip(1);
    }
    ASSERT(painted == 0 && released == 98);
    SetBuffer(FrontBuffer());
    ASSERT_PICTURE("bbb# rggb");
    ASSERT(painted == 2);
    session_end();
    ASSERT(released == 100);
}

TEST(each_buffer_keeps_its_own_picture) {
    begin();
    paint(&red_on_blue);
    Plot(0, 0);
    Flip(1);
    paint(&green_on_blue);
    Plot(1, 0);
    paint(&green_patch);
    SetBuffer(FrontBuffer());
    Plot(3, 1);
    ASSERT_PICTURE("#bbb rrb#");
    SetBuffer(BackBuffer());
    ASSERT_PICTURE("b#bb gggb");
    ASSERT((uint32_t)ReadPixel(0, 0, 0) == 0xFF0000FF);

    // A painting that does not clear lies over earlier 2D, and under later.
    ClsColor(255, 0, 0);
    Cls();
    paint(&green_patch);
    Plot(2, 1);
    Flip(1);
    Cls();
    ASSERT_PICTURE("rrrr rrrr");
    AntiAlias(0);
    paint(&green_patch);
    int32_t image = CreateImage(4, 2, 1);
    CopyRect(0, 0, 4, 2, 0, 0, FrontBuffer(), ImageBuffer(image, 0));
    ASSERT_PICTURE("rrrr rggr");
    SetBuffer(ImageBuffer(image, 0));
    ASSERT_PICTURE("rrrr rg#r");
}

static bool paint_slowly(void *samples, const RenderTarget *target) {
    (void)target;
    glGetIntegerv(GL_SAMPLES, samples);
    return usleep(14000) == 0;
}

TEST_EACH(a_slow_software_renderer_drops_multisampling_unless_it_was_asked_for, 2) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    Graphics3D(4, 2, 0, 2);
    if (_i)
        AntiAlias(1);
    GLint samples[8];
    for (int32_t frame = 0; frame < 8; frame++) {
        ASSERT(display_paint_3d(true, (Painting){paint_slowly, release_band, &samples[frame]}));
        Flip(1);
    }
    ASSERT(samples[0] == 4 && samples[7] == (_i ? 4 : 0));
    session_end();
}

TEST(text_blends_with_3d_as_it_does_with_2d) {
    screen_test_begin((SessionOptions){0});
    Graphics3D(24, 16, 0, 2);
    static Band all_blue = {.clears_all = true};
    paint(&all_blue);
    Color(255, 128, 0);
    Text(0, 0, "S@g", 0, 0);
    SetBuffer(FrontBuffer());
    ClsColor(0, 0, 255);
    Cls();
    Text(0, 0, "S@g", 0, 0);
    for (int32_t i = 0; i < 24 * 16; i++)
        for (int32_t shift = 0; shift < 24; shift += 8)
            ASSERT_NEAR(color_at(i % 24, i / 24, BackBuffer()) >> shift & 255,
                        color_at(i % 24, i / 24, 0) >> shift & 255, 1);
}
