// The editor in a window, worked by real mouse and key events.
#include <stdlib.h>
#include <unistd.h>

#include "tests/unit/editor/scenes.h"
#include "tests/unit/screen/desktop.h"

enum { PLAY_X = 398, PLAY_Y = 10, LIT = 0x2B66A8, DIALOG_X = 261, DIALOG_Y = 200, DIALOG_RIM = 0x4DA3FF };

static void start_editor(const char *options) {
    desktop_run_tumble(test_format("edit '%s' %s", scratch_path("scene.bb"), options));
}

static const char *await_saved_scene(void) {
    const char *output;
    ASSERT_THAT(desktop_await_end(&output) == 0, "%s", output);
    ASSERT(access(scratch_path("scene.bb.unsaved"), F_OK) != 0);
    return read_whole_file(scratch_path("scene.bb"), NULL);
}

// The pixel is on a body, which must leave it during play and come back on a reset.
static void play_and_reset(int32_t x, int32_t y, const char *while_playing) {
    desktop_do("key period");
    desktop_await_color(PLAY_X, PLAY_Y, LIT);
    int32_t color = desktop_color(x, y);
    desktop_do(test_format("key space %s", while_playing));
    desktop_await_other_color(x, y, color);
    desktop_do("mouseup 1 key r");
    desktop_await_color(x, y, color);
}

static double printed_by(const char *program) {
    ProgramRun run = run_basic(test_format("Include \"scene.bb\"\n%s", program), "");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    return strtod(run.out, NULL);
}

TEST(a_car_is_built_played_saved_and_driven) {
    desktop_start("-screen 0 1120x700x24");
    start_editor("");
    desktop_do("key 2");
    desktop_do("tests/unit/editor/car.xdotool");
    play_and_reset(345, 295, "");
    desktop_do("key ctrl+s ctrl+q");
    const char *text = await_saved_scene();
    ASSERT_CONTAINS(text, "260, 0\nAddPhysicsVertex chain1_points, 410, -20\nAddPhysicsVertex chain1_points, 570, 0\n");
    ASSERT_CONTAINS(text, "points, 0, 0\nAddPhysicsVertex chain1_points, 260, 0\n");
    ASSERT_CONTAINS(text,
                    "(world, 150, 255)\nPhysicsBodyName chassis, \"chassis\"\nPhysicsBodyRect chassis, 140, 30\n");
    const char *run = "\nFor i = 1 To 180 : StepPhysics world : Next\nIf PhysicsBodyY(chassis) < 380 Then Print "
                      "PhysicsBodyX(chassis)";
    ASSERT_NEAR(printed_by(run), 150, 5);
    ASSERT(printed_by(test_format("PhysicsWheelJointSpinMotor drive, True, 6, 200%s", run)) > 350);
}

TEST(a_door_is_built_played_saved_and_swung) {
    desktop_start("-screen 0 1120x700x24");
    start_editor("--3d");
    desktop_do("tests/unit/editor/door.xdotool");
    play_and_reset(505, 420, "mousemove 505 400 mousedown 1 mousemove 330 440");
    desktop_close_window();
    desktop_await_color(DIALOG_X, DIALOG_Y, DIALOG_RIM);
    desktop_do("key Return");
    ASSERT_CONTAINS(await_saved_scene(), "PhysicsBodyBox door, 1, 2, 0.1\n");
    const char *push = "For i = 1 To 120 : ApplyPhysicsTorque door, 0, 20, 0 : StepPhysics world : Next\nPrint ";
    ASSERT_NEAR(printed_by(test_format("%sPhysicsHingeJointAngle(hinge)", push)), 1.5, 0.02);
    ASSERT_NEAR(printed_by(test_format("%sPhysicsBodyY(door)", push)), 1.1, 0.01);
    ASSERT_NEAR(printed_by(test_format("%sPhysicsBodyZ(door)", push)), -0.5, 0.15);
}

TEST(a_resized_window_is_drawn_pixel_for_pixel) {
    enum { PANEL_FACE = 0x1F2430 };
    scratch_write("scene.bb", WORLD_2D, strlen(WORLD_2D));
    desktop_start("-screen 0 1600x900x24");
    start_editor("");
    desktop_do("windowmove $WINDOW 0 0 windowsize $WINDOW 1600 900");
    desktop_await_color(1599, 899, PANEL_FACE);
    desktop_do("mousemove 124 72 click 1 mousemove 1170 740 click 1 key ctrl+s ctrl+q");
    ASSERT_CONTAINS(await_saved_scene(), "(world, 1000, 700)");
}

TEST(an_input_method_leaves_the_editor_its_letter_keys) {
    scratch_write("scene.bb", WORLD_2D, strlen(WORLD_2D));
    desktop_start("-screen 0 1120x700x24");
    desktop_start_input_method();
    start_editor("");
    desktop_do("mousemove 124 72 click 1 mousemove 400 300 click 1");
    play_and_reset(392, 292, "");
    desktop_do("key ctrl+s ctrl+q");
    ASSERT_CONTAINS(await_saved_scene(), "circle1 = ");
}

TEST(an_editor_that_cannot_start_saves_no_screenshot) {
    const char *picture = scratch_path("shot.png");
    ProgramRun run =
        run_shell("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER %s/tumble edit '%s' --screenshot '%s'",
                  BUILD_FOLDER, scratch_write("scene.bb", WORLD_2D, strlen(WORLD_2D)), picture);
    ASSERT_CONTAINS(run.err, "there is no display");
    ASSERT(run.status == 1 && access(picture, F_OK) != 0);
}

TEST(work_survives_a_crash_and_other_code_is_not_overwritten) {
    static const char program[] = WORLD_2D "Print 1\n";
    scratch_write("scene.bb", program, strlen(program));
    desktop_start("-screen 0 1120x700x24");
    start_editor("");
    desktop_do("mousemove 124 72 click 1 mousemove 400 300 click 1 key period");
    desktop_await_color(PLAY_X, PLAY_Y, LIT);
    desktop_kill();
    start_editor("");
    desktop_await_color(DIALOG_X, DIALOG_Y, DIALOG_RIM);
    desktop_do("key Return ctrl+s Return ctrl+q");
    ck_assert_str_eq(await_saved_scene(), program);
    ASSERT_CONTAINS(read_whole_file(scratch_path("scene-scene.bb"), NULL),
                    "circle1 = CreatePhysicsBody2D(world, 230, 260)");
}
