// `tumble help`.
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static const char *help(const char *word) {
    return run_shell("\"$TUMBLE\" help %s", word).out;
}

TEST(a_command_is_described_with_its_units_ranges_and_refusals) {
    const char *sphere = help("PhysicsBodySphere");
    ASSERT_CONTAINS(sphere, "diameter  metres; 0.001 to 100000\n");
    ASSERT_CONTAINS(sphere, "3D worlds only; otherwise use PhysicsBodyCircle.\n");
    ASSERT_CONTAINS(help("PhysicsBodyCircle"), "pixels; 0.001 to 100000 metres\n");
    ASSERT_CONTAINS(help("PhysicsTouch"), "a physics body or a physics shape, or 0\n");
    ASSERT_CONTAINS(help("AttachPhysicsEntity"), "Refused if entity has another body.\n");
    ASSERT_CONTAINS(help("'Mid$('"), "start  int; 1 or more\n");
}

TEST(a_reader_does_not_speak_as_its_setter) {
    const char *reader = help("PhysicsBodyX");
    ASSERT_CONTAINS(reader, "a physics body\n        Which one.\n");
    ASSERT_CONTAINS(reader, "The result is in metres in 3D, pixels in 2D.\n");
}

TEST(a_subcommand_answers_help_with_the_usage) {
    ProgramRun run = run_shell("for word in run check examples help; do \"$TUMBLE\" $word --help || exit; done | "
                               "grep -c 'find mistakes without running it'");
    ck_assert_str_eq(run.out, "4\n");
}

TEST(a_search_covers_the_manual) {
    ASSERT_CONTAINS(help("'ONLY A `CREATEPLANE`'"), "/docs/errors.md\n    Hints\n");
    const char *both = help("ragdoll");
    ASSERT_CONTAINS(both, "CreatePhysicsRagdoll(");
    ASSERT_CONTAINS(both, "\nIn the manual:\n");
    ASSERT(run_shell("\"$TUMBLE\" help zzyzx").status == 1);
}
