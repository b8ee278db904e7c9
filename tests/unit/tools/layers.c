// The check that includes point one way, tried on small trees that break the rule.
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

// The tree has core/base/a.h, which includes core/base/b.h, and one more file with one include.
static ProgramRun check_tree_with(const char *file, const char *included) {
    return run_shell("check=$PWD/.ci/layers && cd '%s' && mkdir -p core/base commands $(dirname %s) && "
                     "echo '#include \"core/base/b.h\"' >core/base/a.h && echo '#include %s' >%s && \"$check\" . 2>&1",
                     scratch_path(""), file, included, file);
}

TEST(an_include_of_a_lower_layer_passes) {
    ProgramRun run = check_tree_with("commands/tools/editor/a.c", "\"core/base/a.h\"");
    ASSERT_THAT(run.status == 0, "%s", run.out);
}

TEST_EACH(an_include_that_points_up_or_across_is_named, 10) {
    static const char *const cases[][3] = {
        {"core/base/c.c", "\"core/scene/mesh.h\"", "core/base/c.c: core/base may not include core/scene/mesh.h"},
        {"core/render/a.c", "<core/dynamics/world.h>", "core/render may not include"},
        {"core/dynamics/step/a.c", "\"../../replay/bytes.h\"", "core/dynamics may not include"},
        {"commands/a.h", "\"commands/physics/world.h\"", "commands may not include"},
        {"commands/physics/a.c", "\"tumble/graphics.h\"", "commands/physics may not include"},
        {"commands/scene/a.c", "\"generated/physics/world.h\"", "commands/scene may not include"},
        {"commands/tools/viewer/a.c", "\"commands/tools/run/run.h\"", "commands/tools/viewer may not include"},
        {"commands/dispatch/a.c", "\"commands/physics/world.h\"", "commands/dispatch may not include"},
        {"commands/new/a.c", "\"core/base/a.h\"", "not listed"},
        {"core/base/b.h", "\"core/base/a.h\"", "include each other"},
    };
    ProgramRun run = check_tree_with(cases[_i][0], cases[_i][1]);
    ASSERT(run.status == 1);
    ASSERT_CONTAINS(run.out, cases[_i][2]);
}

TEST_EACH(a_folder_may_have_thirty_c_files_and_no_more, 2) {
    ASSERT(run_shell("cd '%s' && mkdir -p core/base && touch $(seq -f core/base/%%g.c %d)", scratch_path(""), 29 + _i)
               .status == 0);
    ProgramRun run = check_tree_with("core/base/c.c", "\"core/base/a.h\"");
    ASSERT(run.status == _i);
    ck_assert_str_eq(run.out, _i ? "core/base has 31 .c files; give it wings\n" : "");
}
