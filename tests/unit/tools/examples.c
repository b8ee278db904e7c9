// `tumble examples` and `tumble --version`.
#include <string.h>

#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static ProgramRun examples(const char *words) {
    return run_shell("cd '%s' && \"$TUMBLE\" examples %s", scratch_path(""), words);
}

TEST(the_version) {
    ck_assert_str_eq(run_shell("\"$TUMBLE\" --version").out, "tumble " TUMBLE_VERSION "\n");
}

TEST(the_list_has_each_name_and_first_comment) {
    const char *car = read_whole_file("examples/car.bb", NULL) + strlen("; ");
    ASSERT_CONTAINS(examples("").out, test_format("  %-14s  %.*s\n", "car", (int)strcspn(car, "\n"), car));
}

TEST(one_runs_by_name_from_any_folder) {
    ck_assert_int_eq(examples("First-2D --headless --frames 2 --screenshot shot.png && test -s shot.png").status, 0);
    ProgramRun run = examples("parts/buggy");
    ck_assert_int_eq(run.status, 2);
    ASSERT_CONTAINS(run.err, "there is none called parts/buggy");
    ck_assert_int_eq(examples("car --copy").status, 2);
}

TEST(a_copy_has_its_includes_and_overwrites_nothing) {
    ck_assert_int_eq(examples("car --copy 'my games/new' && \"$TUMBLE\" check 'my games/new/car.bb'").status, 0);
    ck_assert_int_eq(examples("car --copy 'my games/new'").status, 0);
    const char *edited = scratch_write("my games/new/parts/buggy.bb", "; mine", 6);
    ProgramRun run = examples("rally --copy 'my games/new'");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "buggy.bb is there already");
    ck_assert_str_eq(read_whole_file(edited, NULL), "; mine");
    ck_assert_int_ne(run_shell("test -e '%s'", scratch_path("my games/new/rally.bb")).status, 0);
    ASSERT_CONTAINS(examples("car --copy 'my games/new/car.bb'").err, "cannot write");
}

TEST(an_installed_program_finds_the_installed_ones) {
    ProgramRun run = run_shell("cd '%s' && mkdir -p bin share/tumble/examples && cp \"$TUMBLE\" bin && "
                               "echo 'Print 42' > share/tumble/examples/only.bb && bin/tumble examples only",
                               scratch_path(""));
    ck_assert_str_eq(run.out, "42\n");
}

TEST(the_command_that_a_copy_suggests_can_be_pasted) {
    ProgramRun run =
        run_shell("cd '%s' && PATH=$BUILD:$PATH && said=$(tumble examples first-2d --copy \"Jo's game\") && "
                  "eval \"${said#*with: } --headless --frames 1\"",
                  scratch_path(""));
    ASSERT_THAT(run.status == 0, "%s", run.err);
}

TEST(a_copy_has_its_pictures_and_levels) {
    ProgramRun run = examples("slingshot --copy mine && \"$TUMBLE\" run mine/slingshot.bb --headless --frames 2");
    ASSERT_THAT(run.status == 0 && !*run.err, "%s", run.err);
}
