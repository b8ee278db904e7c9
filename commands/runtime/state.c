#include "commands/runtime/state.h"

#include <stdio.h>

#include "commands/runtime/runtime.h"

// Blitz3D's, so that a program that sets none makes the same level here.
enum { FIRST_SEED = 4660 };

RuntimeState runtime = {.random_state = FIRST_SEED};

static bool add_to_command_line(const char *text) {
    for (; *text; text++)
        if (!ARRAY_PUSH(&runtime.command_line, (uint8_t)*text))
            return false;
    return true;
}

bool runtime_begin(int word_count, char *const *words) {
    for (int i = 0; i < word_count; i++) {
        const char *quote = words[i][0] == '\0' || strpbrk(words[i], " \t") ? "\"" : "";
        if (!add_to_command_line(i > 0 ? " " : "") || !add_to_command_line(quote) || !add_to_command_line(words[i]) ||
            !add_to_command_line(quote))
            return false;
    }
    return true;
}

bool runtime_end(void) {
    bool is_all_written = true;
    while (runtime.newest_resource) {
        const char *problem = resource_free(runtime.newest_resource);
        if (problem)
            fprintf(stderr, "tumble: %s\n", problem);
        is_all_written &= !problem;
    }
    ARRAY_FREE(&runtime.command_line);
    runtime = (RuntimeState){.random_state = FIRST_SEED};
    return is_all_written;
}
