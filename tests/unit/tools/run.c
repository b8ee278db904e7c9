// The options and exit statuses of `tumble run` and `tumble check`.
#include <string.h>

#include "core/base/memory.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static ProgramRun tumble(const char *source, const char *words) {
    scratch_write("game.bb", source, strlen(source));
    return run_shell("cd '%s' && \"$TUMBLE\" %s", scratch_path(""), words);
}

TEST(wrong_usage_is_status_2_and_runs_nothing) {
    static const char *const cases[][2] = {
        {"run", "name the program"},
        {"run game.bb other.bb", "one program too many"},
        {"run game.bb --fast", "there is no option --fast"},
        {"run game.bb --frames", "--frames needs a value"},
        {"run game.bb --frames 0", "from 1 up"},
        {"run game.bb --frames=1x", "not \"1x\""},
        {"run game.bb --frames 1 --frames 2", "given twice"},
        {"run game.bb --keys up", "--keys"},
        {"run game.bb --screenshot --headless", "--screenshot needs a value"},
        {"run game.bb --record ./game.bb", "would overwrite"},
        {"run game.bb --watch --record log", "--watch cannot go with"},
        {"check", "name one or more programs"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        ProgramRun run = tumble("Print 1", cases[i][0]);
        ASSERT_THAT(run.status == 2 && !*run.out, "tumble %s gave status %d", cases[i][0], run.status);
        ASSERT_CONTAINS(run.err, cases[i][1]);
    }
}

TEST(a_missing_program_is_an_error) {
    ProgramRun run = tumble("", "run absent.bb");
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.err, "absent.bb: cannot read the program: No such file or directory\n");
}

TEST(run_may_be_left_out_and_the_program_gets_its_arguments) {
    ProgramRun run = tumble("Print CommandLine()", "game.bb --headless -- --frames 'two words'");
    ck_assert_str_eq(run.out, "--frames \"two words\"\n");
}

TEST(a_program_finds_its_own_files_but_options_start_from_the_shell) {
    const char *source = "Graphics 8, 8\nPrint FileType(\"GAME.BB\")\nRepeat : Flip : Forever";
    scratch_write("game.bb", source, strlen(source));
    ProgramRun run = run_shell("mkdir '%s' && cd '%s' && \"$TUMBLE\" run ../game.bb --headless --frames 2 "
                               "--screenshot shot.png && test -s shot.png",
                               scratch_path("elsewhere"), scratch_path("elsewhere"));
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.out, "1\n");
}

TEST(a_loop_without_commands_still_ends_at_the_frame_limit) {
    ck_assert_int_eq(tumble("Repeat : Forever", "run game.bb --headless --frames 2").status, 0);
}

TEST(output_that_cannot_be_written_is_an_error) {
    ProgramRun run = tumble("Print 1", "run game.bb --headless >/dev/full");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "output could not be written");
}

TEST(check_runs_nothing_and_reports_on_every_file) {
    scratch_write("bad.bb", "Wend", 4);
    ProgramRun run = tumble("Print unset", "check bad.bb game.bb");
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.out, "");
    ASSERT_CONTAINS(run.err, "bad.bb:1: Wend without While");
    ASSERT_CONTAINS(run.err, "game.bb:1: warning: unset");
}
