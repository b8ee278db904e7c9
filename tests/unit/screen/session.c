#include <stdio.h>

#include "core/base/array.h"
#include "core/media/picture.h"
#include "tests/unit/screen/fixture.h"

TEST(the_virtual_clock_counts_flips_delays_and_timers) {
    screen_test_begin((SessionOptions){0});
    for (int32_t frame = 0; frame < 60; frame++)
        Flip(frame % 2);
    ASSERT(MilliSecs() == 1000 && session_frame() == 60);
    Delay(3600000);
    Delay(-5);
    ASSERT(MilliSecs() == 3601000);
    int32_t timer = CreateTimer(10);
    ASSERT(WaitTimer(timer) == 1 && MilliSecs() == 3601100);
    Delay(350);
    ASSERT(WaitTimer(timer) == 3 && MilliSecs() == 3601450);
    ASSERT(WaitTimer(timer) == 1 && MilliSecs() == 3601500);
    VWait(6);
    Flip(0);
    ASSERT(MilliSecs() == 3601600);
}

TEST(a_timer_and_flip_together_run_at_the_slower_rate) {
    screen_test_begin((SessionOptions){0});
    int32_t timer = CreateTimer(60);
    for (int32_t frame = 0; frame < 600; frame++) {
        ASSERT(WaitTimer(timer) == 1);
        Flip(1);
    }
    ASSERT_NEAR(MilliSecs(), 10017, 2);
}

TEST(a_busy_wait_ends_after_few_polls) {
    screen_test_begin((SessionOptions){0});
    int32_t polls = 0;
    while (MilliSecs() < 5000)
        polls++;
    ASSERT(polls > 1000 && polls < 20000);
}

TEST(the_frame_limit_ends_a_run_at_the_nth_flip) {
    screen_test_begin((SessionOptions){.frame_limit = 3});
    Delay(5000);
    Flip(1);
    Flip(1);
    ASSERT(session_heartbeat());
    Flip(1);
    ASSERT(!session_heartbeat() && KeyDown(1) && KeyHit(1));
}

TEST_EACH(the_frame_limit_ends_a_run_without_flips_by_its_clock, 2) {
    screen_test_begin((SessionOptions){.frame_limit = 120, .never_flips = _i});
    while (session_heartbeat())
        ASSERT(MilliSecs() < 20000);
    ASSERT_NEAR(MilliSecs(), _i ? 2000 : 12000, 3);
}

TEST_EACH(the_frame_limit_ends_a_loop_that_only_draws_or_prints, 2) {
    ProgramRun run = run_basic(
        test_format("Repeat : %s : n=n+1 : If n=150000 Then RuntimeError n\nForever", _i ? "Print" : "Plot 1,1"),
        "--frames 2");
    ASSERT_THAT(run.status == 0, "%s", run.err);
}

static Pixel saved_pixel(const char *path, int32_t width) {
    PixelBuffer picture;
    ASSERT(picture_load(&picture, path, NULL).status == LOAD_DONE && picture.width == width);
    Pixel pixel = picture.pixels[0] & PIXEL_RGB;
    pixels_free(&picture);
    return pixel;
}

TEST_EACH(the_screenshot_is_the_last_frame_that_was_shown, 2) {
    screen_test_begin((SessionOptions){.screenshot = scratch_path("shot.png")});
    Graphics3D(6, 4, 0, 2);
    WritePixel(0, 0, RED, 0);
    Flip(1);
    WritePixel(0, 0, GREEN, 0);
    if (_i)
        EndGraphics();
    ASSERT(!session_end());
    ASSERT(saved_pixel(scratch_path("shot.png"), 6) == RED);
}

TEST(a_program_that_draws_nothing_has_a_black_screenshot) {
    screen_test_begin((SessionOptions){.screenshot = scratch_path("shot.png")});
    ASSERT(!session_end());
    ASSERT(saved_pixel(scratch_path("shot.png"), 400) == BLACK);
}

TEST(a_screenshot_that_cannot_be_saved_says_why) {
    screen_test_begin((SessionOptions){.screenshot = scratch_path("absent/shot.png")});
    ASSERT_CONTAINS(session_end(), "absent/shot.png: No such file or directory");
}

static ARRAY(SessionEvent) tape;
static int32_t played;

static void write_event(void *context, SessionEvent event) {
    (void)context;
    ASSERT(ARRAY_PUSH(&tape, event));
}

static bool read_event(void *context, SessionEvent *event) {
    (void)context;
    if (played < tape.count)
        *event = tape.items[played];
    return played++ < tape.count;
}

// Sums up all that it sees, until the session ends it.
static uint32_t run_curious_program(int32_t outside_fact) {
    uint32_t seen = (uint32_t)WaitKey();
    for (const char *line = Input(""); *line; line++)
        seen = seen * 31 + (uint8_t)*line;
    int32_t timer = CreateTimer(25 + outside_fact);
    while (session_heartbeat()) {
        seen = seen * 31 + (uint32_t)KeyDown(200);
        seen = seen * 31 + (uint32_t)MilliSecs();
        seen = seen * 31 + (uint32_t)WaitTimer(timer);
        seen = seen * 31 + (uint32_t)session_reading(outside_fact);
        Flip(1);
    }
    return seen * 31 + (uint32_t)session_frame();
}

TEST(playback_shows_a_program_all_that_it_saw_and_ends_it_there) {
    ASSERT(freopen(scratch_write("in.txt", "typed\nother\n", 12), "r", stdin));
    screen_test_begin((SessionOptions){.keys = "57:3,200:10-20", .frame_limit = 40});
    session_capture(write_event, NULL);
    uint32_t seen = run_curious_program(7);
    session_end();
    screen_test_begin((SessionOptions){.keys = "200:1-5"});
    session_play_back(read_event, NULL);
    ASSERT(run_curious_program(100) == seen && session_frame() == 40);
    ASSERT(getchar() == 'o');
}

TEST(playback_ends_a_program_at_the_heartbeat_where_it_was_stopped) {
    int32_t beats[2] = {0};
    for (int32_t pass = 0; pass < 2; pass++) {
        screen_test_begin((SessionOptions){.frame_limit = pass ? 0 : 1, .never_flips = true});
        pass ? session_play_back(read_event, NULL) : session_capture(write_event, NULL);
        KeyDown(1);
        KeyDown(1);
        while (session_heartbeat())
            beats[pass]++;
        session_end();
    }
    ASSERT(beats[0] > 10 && beats[1] == beats[0]);
}

TEST(playback_lets_a_program_that_ended_by_itself_do_so_again) {
    for (int32_t pass = 0; pass < 2; pass++) {
        screen_test_begin((SessionOptions){0});
        pass ? session_play_back(read_event, NULL) : session_capture(write_event, NULL);
        Flip(1);
        ASSERT(session_heartbeat());
        if (pass) {
            Flip(1);
            ASSERT(!session_heartbeat());
        }
        session_end();
    }
}
