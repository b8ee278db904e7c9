#include "commands/tools/hints/watching.h"

#include <stdarg.h>
#include <string.h>

#include "commands/report.h"

void hint_say(Hints *hints, HintKind kind, BasicSite site, const char *format, ...) {
    if (hints->was_said[kind])
        return;
    hints->was_said[kind] = true;
    char text[REPORT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fflush(stdout);
    basic_print_hint(hints->program, site, text, stderr);
}

bool is_among(const CommandInfo *command, const char *names) {
    for (size_t length; (length = strcspn(names, " ")) > 0; names += length + (names[length] == ' '))
        if (strncmp(command->name, names, length) == 0 && command->name[length] == '\0')
            return true;
    return false;
}

bool program_calls(const Hints *hints, const char *names) {
    for (int32_t i = 0; i < all_command_count; i++)
        if (basic_command_use(hints->program, i) != BASIC_NEVER_CALLED && is_among(all_commands[i], names))
            return true;
    return false;
}

bool program_repeats(const Hints *hints, const char *names) {
    for (int32_t i = 0; i < all_command_count; i++)
        if (basic_command_use(hints->program, i) == BASIC_MAY_REPEAT && is_among(all_commands[i], names))
            return true;
    return false;
}

Ref find_of_kind(int32_t handle, HandleKind kind) {
    HandleTarget target = handle_find(handle);
    return target.kind == (int32_t)kind ? (Ref){.object = target.object, .id = target.index, .kind = target.kind}
                                        : (Ref){0};
}
