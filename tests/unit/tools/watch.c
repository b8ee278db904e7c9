// `tumble run --watch`, in a real window. The colours are read from the first window, so they show that it is kept.
#include <string.h>

#include "tests/unit/screen/desktop.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

enum { ERROR_PAGE = 0x401818 };

static void save(const char *name, const char *text) {
    scratch_write(name, text, strlen(text));
}

static void await_waiting(void) {
    desktop_await_line("to be saved; Ctrl+C stops");
}

TEST(each_save_starts_afresh_in_the_same_window) {
    // It leaves its world's handle in a file, so that the next run can see whether that world has gone.
    const char *source = "Graphics3D 64, 48 : CreateCamera() : RenderWorld\n"
                         "file = ReadFile(\"world\") : If file Then old = ReadInt(file)\n"
                         "Print \"start \" + Rand(100) + \" \" + PhysicsExists(old)\n"
                         "WriteInt WriteFile(\"world\"), CreatePhysicsWorld()\n"
                         "Include \"paint.bb\"\n"
                         "ChangeDir \"..\"\n"
                         "Cls : Flip : Repeat : WaitKey : Forever\n";
    save("paint.bb", "ClsColor 255, 0, 0");
    desktop_start("");
    desktop_run("", source, "--watch");
    desktop_await_line("start 36 0");
    desktop_await_color(5, 5, 0xFF0000);

    save("paint.bb", "ClsColor 0, 255, 0 ; an included file");
    desktop_await_line("start 36 0");
    desktop_await_color(5, 5, 0x00FF00);

    save("paint.bb", "Wend");
    desktop_await_line("paint.bb:1: Wend without While");
    desktop_await_color(5, 5, ERROR_PAGE);
    await_waiting();
    save("paint.bb", "RuntimeError \"oops\"");
    desktop_await_line("RuntimeError: oops");
    await_waiting();
    desktop_await_color(5, 5, ERROR_PAGE);

    save("program.bb", "Graphics3D 64, 48 : CameraClsColor CreateCamera(), 0, 0, 255\n"
                       "Repeat : RenderWorld : Flip : Forever");
    desktop_await_color(5, 5, 0x0000FF);
    desktop_close_window();
    const char *output;
    ck_assert_int_eq(desktop_await_end(&output), 0);
}

TEST(a_program_that_ends_is_run_again_at_the_next_save) {
    save("game.bb", "Print \"first\"");
    ProgramRun run = run_shell("cd '%s'; \"$TUMBLE\" run game.bb --watch --headless >log 2>&1 & watcher=$!\n"
                               "await() { for i in $(seq 3000); do grep -q \"$1\" log && break; sleep 0.01; done; }\n"
                               "await waiting; echo 'Print \"second\"' >new; mv new game.bb\n"
                               "await second; kill $watcher; grep -v waiting log",
                               scratch_path(""));
    ck_assert_str_eq(run.out, "first\nsecond\n");
}

TEST(without_watching_an_error_stays_in_the_window_until_escape) {
    desktop_start("");
    desktop_run("", "Graphics3D 320, 200 : CreateCamera() : RenderWorld : Flip : WaitKey : Print 1 / zero", "");
    desktop_do("key space");
    desktop_await_color(5, 5, ERROR_PAGE);
    desktop_do("key Escape");
    const char *output;
    ck_assert_int_eq(desktop_await_end(&output), 1);
}
