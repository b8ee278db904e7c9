// Programs written against a release must keep working, so tests/released.txt lists what has been promised: each command
// with its signature and log number, and each constant. Lines are only ever added to it.
#include <stdio.h>

#include "commands/table.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static const char *write_current_list(void) {
    const char *path = BUILD_FOLDER "/commands.txt";
    FILE *list = fopen(path, "w");
    ASSERT(list);
    for (int32_t i = 0; i < all_command_count; i++) {
        fputs(all_commands[i]->signature, list);
        fprintf(list, all_commands[i]->log_number ? " ; log %d\n" : "\n", all_commands[i]->log_number);
    }
    for (int32_t i = 0; i < all_constant_count; i++)
        fprintf(list, "Const %s=%d\n", all_constants[i].name, all_constants[i].value);
    ASSERT(fclose(list) == 0);
    return path;
}

TEST(nothing_released_has_changed_and_nothing_new_is_unlisted) {
    const char *current = write_current_list();
    ProgramRun gone = run_shell("grep -vxFf %s tests/released.txt", current);
    ASSERT_THAT(gone.status == 1, "These were released, and have been changed or removed:\n%s%s", gone.out, gone.err);
    ProgramRun added = run_shell("grep -vxFf tests/released.txt %s", current);
    ASSERT_THAT(added.status == 1, "These are new; copy %s to tests/released.txt:\n%s%s", current, added.out,
                added.err);
}
