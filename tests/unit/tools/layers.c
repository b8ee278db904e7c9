// The check that includes point one way and only core/os names a system, tried on small trees that break the rules.
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

// The tree has core/base/a.h, which includes core/base/b.h, and one more file of one line.
static ProgramRun check_tree_with_line(const char *file, const char *line) {
    return run_shell("check=$PWD/.ci/layers && cd '%s' && mkdir -p core/base commands $(dirname %s) && "
                     "echo '#include \"core/base/b.h\"' >core/base/a.h && echo '%s' >%s && \"$check\" . 2>&1",
                     scratch_path(""), file, line, file);
}

static ProgramRun check_tree_with(const char *file, const char *included) {
    return check_tree_with_line(file, test_format("#include %s", included));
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

TEST_EACH(only_core_os_may_name_a_system, 8) {
    static const char *const cases[][2] = {
        {"#include <unistd.h>", "includes a system's header"},
        {"#  include <sys/stat.h>", "includes a system's header"},
        {"#include <windows.h>", "includes a system's header"},
        {"#ifdef _WIN32", "tests a platform's macro"},
        {"#elif defined(__SSE2__) && defined(__EMSCRIPTEN__)", "tests a platform's macro"},
        {"#if linux", "tests a platform's macro"},
        {"#define _GNU_SOURCE", "asks for a system's extensions"},
        {"FILE *file = fopen(path, mode);", "calls the system"},
    };
    ProgramRun run = check_tree_with_line("core/os/posix/a.c", cases[_i][0]);
    ASSERT_THAT(run.status == 0, "%s", run.out);
    run = check_tree_with_line("core/media/a.c", cases[_i][0]);
    ASSERT(run.status == 1);
    ASSERT_CONTAINS(run.out, "core/media/a.c:1:");
    ASSERT_CONTAINS(run.out, cases[_i][1]);
}

TEST_EACH(a_variable_outside_a_state_file_is_named, 6) {
    static const char *const lines[] = {"static int count;",           "static struct {",
                                        "static ARRAY(int) list;",     "static void (*hook)(void);",
                                        "static const int LIMIT = 1;", "static Thing *const thing = &state.thing;"};
    ASSERT(run_shell("cd '%s' && mkdir commands && echo '%s' >commands/b.c", scratch_path(""), lines[_i]).status == 0);
    ProgramRun run = check_tree_with("commands/a.c", "\"core/base/a.h\"");
    ASSERT(run.status == (_i < 4));
    ASSERT((strstr(run.out, "commands/b.c:1:") != NULL) == (_i < 4));
}

TEST(two_files_of_a_tool_may_not_call_each_other) {
    ASSERT(check_tree_with("commands/tools/editor/a.c", "\"commands/tools/editor/b.h\"").status == 0);
    ProgramRun run = check_tree_with("commands/tools/editor/b.c", "\"commands/tools/editor/a.h\"");
    ASSERT(run.status == 1);
    ASSERT_CONTAINS(run.out, "call each other");
}
