// Finding a command by its name, for a library that runs commands from a file.
#include <stdlib.h>

#include "commands/table.h"
#include "core/base/encoding.h"

static int compare_with_command(const void *name, const void *command) {
    return ascii_compare_ignoring_case(name, (*(const CommandInfo *const *)command)->name);
}

const CommandInfo *command_named_among(const CommandInfo *const *commands, int32_t count, const char *name) {
    const CommandInfo *const *found = (const CommandInfo *const *)bsearch(name, (const void *)commands, (size_t)count,
                                                                          sizeof(void *), compare_with_command);
    return found ? *found : NULL;
}

const CommandInfo *library_command_named(const char *name) {
    return command_named_among(library_commands, library_command_count, name);
}
