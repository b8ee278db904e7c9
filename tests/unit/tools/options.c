// Every subcommand reads its words alike.
#include "core/base/memory.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static const char *const WRONG_WORDS[][2] = {
    {"run a.bb --frames=0", "--frames needs a whole number from 1 up, not \"0\""},
    {"replay a.tumble --frame=x", "--frame needs a whole number from 0 up, not \"x\""},
    {"edit a.bb --frame -1", "--frame needs a whole number from 0 up, not \"-1\""},
    {"replay a.tumble --gif --frame 3", "--gif needs a value"},
    {"edit a.bb --screenshot", "--screenshot needs a value"},
    {"edit a.bb --screenshot=", "--screenshot needs a value"},
    {"replay --frame 1 a.tumble --frame 2", "--frame is given twice"},
    {"replay a.tumble --verify=yes", "--verify takes no value"},
    {"run a.bb --frame 3", "there is no option --frame"},
    {"run a.bb --re x", "there is no option --re"},
    {"check a.bb -xy", "there is no option -xy"},
    {"edit --2d a.bb --3d", "--2d cannot go with --3d"},
    {"examples car --copy=a --headless", "there is no option --headless with --copy"},
};

TEST_EACH(a_wrong_word_is_named, COUNT_OF(WRONG_WORDS)) {
    ProgramRun run = run_shell("cd '%s' && $TUMBLE %s", scratch_path(""), WRONG_WORDS[_i][0]);
    ck_assert_int_eq(run.status, 2);
    ASSERT_CONTAINS(run.err, WRONG_WORDS[_i][1]);
    ASSERT_CONTAINS(run.err, "\nusage: tumble ");
}

TEST(a_value_may_follow_an_equals_sign_and_a_file_may_follow_two_dashes) {
    static const char PROGRAM[] = "w = CreatePhysicsWorld() : StepPhysics w : Print CommandLine()";
    scratch_write("a.bb", PROGRAM, sizeof PROGRAM - 1);
    ProgramRun run = run_shell("cd '%s' && $TUMBLE run --headless --record=-a.tumble a.bb -- --help x &&"
                               "$TUMBLE replay --verify -- -a.tumble",
                               scratch_path(""));
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT_CONTAINS(run.out, "--help x\n");
}
