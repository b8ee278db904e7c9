// Finding a command by its name, for a library that runs commands from a file.
#include <stdlib.h>

#include "commands/table.h"
#include "core/base/encoding.h"

static int compare_with_command(const void *name, const void *command) {
    return ascii_compare_ignoring_case(name, (*(const CommandInfo *const *)command)->name);
}

const CommandInfo *library_command_named(const char *name) {
    const CommandInfo *const *found = (const CommandInfo *const *)bsearch(
        name, (const void *)library_commands, (size_t)library_command_count, sizeof(void *), compare_with_command);
    return found ? *found : NULL;
}
