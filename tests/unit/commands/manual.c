// Every whole program in the manual, and every one that the reference quotes, checks clean and runs.
#include <glob.h>

#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static void run_all(const char *fetch, size_t at_least) {
    ASSERT(run_shell("%s '%s'", fetch, scratch_path("")).status == 0);
    glob_t programs;
    ASSERT(glob(scratch_path("*.bb"), 0, NULL, &programs) == 0 && programs.gl_pathc >= at_least);
    for (size_t i = 0; i < programs.gl_pathc; i++) {
        const char *path = programs.gl_pathv[i];
        ProgramRun run = run_shell("$TUMBLE check %s && $TUMBLE run %s --headless --frames 120", path, path);
        ASSERT_THAT(run.status == 0 && !*run.err, "%s", run.err);
    }
    globfree(&programs);
}

TEST(the_manuals_programs_run) {
    run_all("tests/docs/extract.sh", 13);
}

TEST(the_references_programs_run) {
    run_all("cp examples/reference/*.bb", 6);
}

// They write files beside themselves, which would be installed and published with them.
TEST(the_references_folder_holds_only_its_programs) {
    ck_assert_str_eq(run_shell("ls examples/reference 2>&1 | grep -v '\\.bb$'").out, "");
}

TEST(the_tutorials_game_leaves_a_lap_that_verifies) {
    ProgramRun run = run_shell("tests/docs/extract.sh '%s' && cd '%s' && $TUMBLE 10-ghost.bb --headless --frames 700 "
                               "--keys 200:1-700 && $TUMBLE replay lap.tumble --verify",
                               scratch_path(""), scratch_path(""));
    ASSERT_THAT(run.status == 0, "%s%s", run.out, run.err);
}

TEST(the_manuals_links_lead_somewhere) {
    ProgramRun run =
        run_shell("for page in README.md docs/*.md; do grep -o '](\\([^)#:]*\\)[)#]' $page | cut -c 3- | tr -d ')#' | "
                  "while read -r link; do [ -e \"$(dirname $page)/$link\" ] || echo \"$page: $link\"; done; done");
    ck_assert_str_eq(run.out, "");
}
