// Runs each program in tests/basic. Its comments that start with ";> " are, in order, the lines that it must print.
#include <glob.h>
#include <string.h>

#include "core/os/path.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static void assert_prints_its_comments(const char *path, const char *printed) {
    const char *source = read_whole_file(path, NULL);
    ASSERT_THAT(strstr(source, ";> "), "%s expects nothing", path);
    for (const char *expected = strstr(source, ";> "); expected; expected = strstr(expected, ";> ")) {
        expected += strlen(";> ");
        size_t length = strcspn(expected, "\n");
        ASSERT_THAT(strncmp(printed, expected, length + 1) == 0, "%s should print \"%.*s\", not \"%.*s\"", path,
                    (int)length, expected, (int)strcspn(printed, "\n"), printed);
        printed += length + 1;
    }
    ASSERT_THAT(*printed == '\0', "%s also prints \"%.200s\"", path, printed);
}

TEST(each_prints_what_its_comments_say) {
    // In a copy, since they write files.
    ck_assert_int_eq(run_shell("cp -r tests/basic '%s'", scratch_path("")).status, 0);
    glob_t found;
    ck_assert_int_eq(glob("tests/basic/*.bb", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        ProgramRun run =
            run_shell("\"$TUMBLE\" run '%s/%s' --headless --no-hints", scratch_path("basic"), path_file_name(path));
        ASSERT_THAT(run.status == 0 && !*run.err, "%s ended with status %d: %s", path, run.status, run.err);
        assert_prints_its_comments(path, run.out);
    }
    globfree(&found);
}
