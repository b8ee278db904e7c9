#include <stdlib.h>

#include "tests/unit/screen/desktop.h"
#include "tests/unit/screen/fixture.h"

#define NO_OPENGL "SDL_OPENGL_LIBRARY=absent.so"

static const char *await_normal_end(void) {
    const char *output;
    int status = desktop_await_end(&output);
    ASSERT_THAT(status == 0, "status %d after: %.1000s", status, output);
    return output;
}

TEST(real_keys_and_clicks_reach_a_resized_window_and_are_recorded) {
    const char *source = "Graphics 100,50 : SetBuffer BackBuffer()\n"
                         "While Not KeyDown(1)\n"
                         "  ClsColor 0,0,255 : Cls : Color 255,0,0 : Rect 0,0,10,10\n"
                         "  If KeyDown(200)<>up Then up=1-up : Print \"up \"+up\n"
                         "  key=GetKey() : If key>31 Then Print \"key \"+key\n"
                         "  If MouseHit(2) Then Print \"click \"+MouseX()+\",\"+MouseY()+\" \"+MouseZ()\n"
                         "  If KeyHit(50) Then MoveMouse 50,25 : MouseXSpeed : Print \"moved\"\n"
                         "  If KeyHit(49) Then Print \"speed \"+MouseXSpeed()\n"
                         "  Flip\n"
                         "Wend\n"
                         "Print MilliSecs() : Print GraphicsWidth()";
    desktop_start("");
    desktop_run("", source, test_format("--record '%s'", scratch_path("run.log")));
    desktop_await_color(5, 5, RED);
    desktop_do("keydown Up");
    desktop_await_line("up 1");
    desktop_do("keyup Up");
    desktop_await_line("up 0");
    desktop_do("key A");
    desktop_await_line("key 65");

    // Three times the size, with a bar of 25 above and below.
    desktop_do("windowmove $WINDOW 0 0 windowsize $WINDOW 300 200");
    desktop_await_color(299, 174, BLUE);
    desktop_await_color(29, 54, RED);
    desktop_await_color(30, 55, BLUE);
    desktop_await_color(150, 24, BLACK);
    desktop_do("mousemove 61 115 click 4 click 3");
    desktop_await_line("click 20,30 1");
    desktop_do("key m");
    desktop_await_line("moved");
    desktop_do("mousemove_relative 30 0 key n");
    desktop_await_line("speed 10");
    desktop_do("key Escape");
    const char *output = await_normal_end();
    ASSERT_CONTAINS(output, "\n100\n");
    ProgramRun again = run_basic(source, test_format("--replay '%s'", scratch_path("run.log")));
    ASSERT_THAT(again.status == 0 && strcmp(again.out, output) == 0, "%s%s", again.out, again.err);
}

TEST_EACH(the_front_buffer_shows_without_flip_and_closing_ends_any_program, 3) {
    static const char *const endings[] = {"Repeat : Forever", "WaitKey", "Delay 1000000"};
    desktop_start("");
    desktop_run(_i ? NO_OPENGL : "",
                test_format("Graphics 64,48 : Color 0,255,0 : Plot 9,7\n%s\nPrint \"went on\"", endings[_i]), "");
    desktop_await_color(9, 7, GREEN);
    desktop_close_window();
    ASSERT(!*await_normal_end());
}

TEST(a_window_that_is_destroyed_outright_ends_the_program_normally) {
    desktop_start("");
    desktop_run(NO_OPENGL, "Graphics 64,48 : Repeat : Plot 1,1 : Flip : Forever", "");
    desktop_await_color(1, 1, WHITE);
    desktop_do("windowclose $WINDOW");
    ASSERT(!*await_normal_end());
}

TEST(a_scaled_desktop_gets_a_larger_window_with_3d_at_its_full_resolution) {
    const char *source = "Graphics3D 40,30 : camera=CreateCamera() : CameraClsColor camera,0,0,255\n"
                         "cube=CreateCube() : EntityFX cube,1 : PositionEntity cube,0.975,0,2\n"
                         "While Not KeyHit(1) : RenderWorld : Color 255,0,0 : Plot 1,1 : Flip : Wend\n"
                         "Print Hex(ReadPixel(1,1,FrontBuffer()))+\" \"+Hex(ReadPixel(25,15))";
    desktop_start("");
    desktop_set_resources("Other.Xft.dpi:\t96\nXft.dpi:\t192\n");
    desktop_run("", source, "");
    desktop_await_color(3, 3, RED);
    desktop_await_color(4, 4, BLUE);
    // The cube's edge runs down the middle of one of the screen's pixels.
    desktop_await_color(38, 30, BLUE);
    desktop_await_color(39, 30, WHITE);
    desktop_do("key Escape");
    ASSERT_CONTAINS(await_normal_end(), "FFFF0000 FFFFFFFF");
}

TEST(a_dense_monitor_alone_does_not_enlarge_the_window) {
    // With RANDR, Xvfb's monitor has no size.
    desktop_start("-dpi 192 -extension RANDR");
    desktop_run(NO_OPENGL, "Graphics 40,30 : Color 255,0,0 : Plot 1,1 : WaitKey", "");
    desktop_await_color(1, 1, RED);
    ASSERT(desktop_color(3, 3) == BLACK);
}

TEST(a_held_key_repeats_only_in_an_input_that_it_was_pressed_in) {
    // The server starts to repeat within a second.
    const char *source = "Graphics 200,50 : Print WaitKey()\n"
                         "FlushKeys : Delay 1000 : Print \"held \"+GetKey()\n"
                         "Print Left(Input(),3)\n"
                         "Print \"[\"+Input()+\"]\"";
    desktop_start("");
    desktop_run(NO_OPENGL, source, "");
    desktop_do("keydown a");
    desktop_await_line("held 0");
    desktop_do("sleep 0.2 keyup a keydown b sleep 1 keyup b keydown Return");
    desktop_await_line("bbb");
    desktop_do("sleep 1 keyup Return key c Return");
    ASSERT_CONTAINS(await_normal_end(), "[c]");
}

TEST(an_input_method_composes_in_input_and_leaves_a_game_its_keys) {
    const char *source = "Graphics 200,50 : KeyDown 17 : Delay 50 : Print \"playing\"\n"
                         "While Not KeyHit(17) : Flip : Wend\n"
                         "Print \"typed \"+Chr(GetKey()) : Delay 50 : Print \"typing\"\n"
                         "Repeat : Until Instr(Input(),\"\xEA\xB0\x80\")";
    desktop_start("");
    desktop_start_input_method();
    desktop_run(NO_OPENGL, source, "");
    desktop_await_line("playing");
    desktop_do("key shift+w");
    desktop_await_line("typed W");
    desktop_await_line("typing");
    // What was composed comes by another way than the keys, and may be overtaken.
    desktop_do("key r k space key --repeat 10 --repeat-delay 100 Return");
    ASSERT_CONTAINS(await_normal_end(), "\xEA\xB0\x80");
}

TEST(an_input_method_leaves_wait_key_and_get_key_their_letters) {
    const char *source = "Graphics 200,50 : Flip : Print \"waiting\" : Print \"waited \"+Chr(WaitKey())\n"
                         "Input : Flip : Print \"polling\"\n"
                         "While Len(s$)<4 : k=GetKey() : If k>32 Then s=s+Chr(k)\n"
                         "Flip : Wend : Print \"got \"+s+KeyHit(19)";
    desktop_start("");
    desktop_start_input_method();
    desktop_run(NO_OPENGL, source, "");
    desktop_await_line("waiting");
    desktop_do("key r");
    desktop_await_line("waited r");
    desktop_do("key Return");
    desktop_await_line("polling");
    desktop_do("key --delay 0 r k shift+w a");
    ASSERT_CONTAINS(await_normal_end(), "got rkWa2");
}

TEST_EACH(wait_key_follows_the_layout_with_or_without_an_input_method, 2) {
    desktop_start("");
    if (_i)
        desktop_start_input_method();
    ASSERT(run_shell("setxkbmap de").status == 0);
    desktop_run(NO_OPENGL,
                "Graphics 200,50 : Flip : Print \"waiting\"\n"
                "For i=1 To 6 : s$=s+WaitKey()+\" \" : Next : Print s",
                "");
    desktop_await_line("waiting");
    desktop_do("key z quotedbl Odiaeresis at less dead_acute e");
    ASSERT_CONTAINS(await_normal_end(), "122 34 214 64 60 233 ");
}

TEST(mode_1_fills_the_display_and_a_later_mode_gives_a_window_again) {
    desktop_start("");
    desktop_run(NO_OPENGL,
                "Graphics 80,60,0,1 : ClsColor 0,0,255 : Cls : Plot 79,59 : WaitKey\n"
                "Graphics 80,60,0,2 : Color 255,0,0 : Plot 79,59 : WaitKey",
                "");
    desktop_await_color(799, 599, WHITE);
    desktop_await_color(789, 589, BLUE);
    desktop_do("key space");
    desktop_await_color(79, 59, RED);
    desktop_do("key space");
    await_normal_end();
}

TEST(a_line_is_typed_and_edited_in_the_window) {
    desktop_start("");
    const char *source = "Print \"[\"+Input(\"Name? \")+\"]\"";
    desktop_run(NO_OPENGL, source, test_format("--record '%s'", scratch_path("run.log")));
    // The caret, after six characters.
    desktop_await_color(48, 6, WHITE);
    desktop_do("key x Escape d x BackSpace a q Left Delete Home A End space 1 Return");
    ASSERT_CONTAINS(await_normal_end(), "Name? Ada 1\n[Ada 1]\n");
    ASSERT_CONTAINS(run_basic(source, test_format("--replay '%s'", scratch_path("run.log"))).out, "[Ada 1]");
}

// Only the lower bound is checked, since a busy machine may be slower. A late program catches up by up to three frames.
TEST(flip_waits_for_a_sixtieth_of_a_second) {
    desktop_start("");
    desktop_run(NO_OPENGL,
                "Graphics 16,16 : Flip : t=MilliSecs()\n"
                "For i=1 To 20 : Flip : Next : Print \"paced \"+(MilliSecs()-t>=15*1000/60)",
                "");
    ASSERT_CONTAINS(await_normal_end(), "paced 1");
}

TEST(without_opengl_3d_is_refused_clearly) {
    desktop_start("");
    const char *path = scratch_write("program.bb", "Graphics3D 64,48", 16);
    ProgramRun run = run_shell("DISPLAY=%s " NO_OPENGL " $TUMBLE run '%s'", getenv("DISPLAY"), path);
    ASSERT(run.status == 1);
    ASSERT_CONTAINS(run.err, "Graphics3D: 3D needs OpenGL 3.3");
}

TEST_EACH(without_a_display_a_window_is_refused_clearly_and_text_still_works, 2) {
    const char *source = "Print Input() : Print WaitKey()\nGraphics 64,48 : Print \"open\"";
    const char *path = scratch_write("program.bb", source, strlen(source));
    ProgramRun run = run_shell("echo hello | %s $TUMBLE run '%s'", _i ? "DISPLAY=nowhere" : "", path);
    ASSERT(run.status == 1 && strcmp(run.out, "hello\n0\n") == 0);
    ASSERT_CONTAINS(run.err, "Graphics: there is no display");
    ASSERT_CONTAINS(run.err, "--headless");
}

TEST(without_a_display_a_run_of_so_many_frames_goes_on_headless) {
    const char *source = "Graphics 64,48 : Repeat : Print MilliSecs() : Flip : Forever";
    ProgramRun run = run_shell("$TUMBLE run '%s' --frames 3", scratch_write("program.bb", source, strlen(source)));
    ASSERT(run.status == 0 && strcmp(run.out, "0\n16\n33\n") == 0);
    ASSERT_CONTAINS(run.err, "there is no display");
}

TEST_EACH(a_window_that_is_minimised_or_has_no_room_carries_on, 2) {
    const char *source = test_format("%s 200,50 : SetBuffer BackBuffer() : %s\n"
                                     "While Not KeyHit(1)\n"
                                     "  Cls : %s : Color 255,0,0 : Rect 0,0,10,10 : x=MouseX() : Flip\n"
                                     "  frames=frames+1 : If frames Mod 5=0 Then Print \"running\"\n"
                                     "Wend",
                                     _i ? "Graphics3D" : "Graphics", _i ? "CreateCamera" : "", _i ? "RenderWorld" : "");
    desktop_start("");
    desktop_run(_i ? "" : NO_OPENGL, source, "");
    desktop_await_color(5, 5, RED);
    // SDL takes an unmapped window for a minimised one. At one pixel, the picture's height rounds to nothing.
    const char *const changes[] = {"windowunmap --sync $WINDOW", "windowmap --sync $WINDOW windowsize $WINDOW 1 1",
                                   "mousemove --window $WINDOW 0 0"};
    for (int32_t i = 0; i < 3; i++) {
        desktop_do(changes[i]);
        desktop_skip_output();
        desktop_await_line("running");
        desktop_await_line("running");
    }
    desktop_do("windowmove $WINDOW 0 0 windowsize $WINDOW 400 100");
    desktop_await_color(15, 15, RED);
    desktop_close_window();
    await_normal_end();
}

TEST(a_driver_that_stops_at_opengl_3_2_draws_2d_and_refuses_3d) {
    desktop_start("");
    desktop_run("MESA_GL_VERSION_OVERRIDE=3.2", "Graphics 64,48 : Plot 1,1 : WaitKey : Graphics3D 64,48", "");
    desktop_await_color(1, 1, WHITE);
    desktop_do("key space");
    const char *output;
    ASSERT(desktop_await_end(&output) == 1);
    ASSERT_CONTAINS(output, "Graphics3D: 3D needs OpenGL 3.3");
}

TEST(without_opengl_a_headless_run_goes_on_until_it_needs_3d_pixels) {
    const char *source = "Graphics3D 8,8 : CreateCamera : RenderWorld : Flip : Print \"drawn\" : ReadPixel 0,0";
    ProgramRun run = run_shell("MESA_GL_VERSION_OVERRIDE=3.2 $TUMBLE run '%s' --headless",
                               scratch_write("program.bb", source, strlen(source)));
    ASSERT(run.status == 1 && strcmp(run.out, "drawn\n") == 0);
    ASSERT_CONTAINS(run.err, "ReadPixel: 3D needs OpenGL 3.3");
}
