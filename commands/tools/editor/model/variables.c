#include "commands/tools/editor/model/variables.h"

#include <stdio.h>

#include "commands/tools/editor/model/vocabulary.h"
#include "core/base/encoding.h"
#include "core/basic/compiler/token.h"

enum { SUFFIX_ROOM = 24 };

bool variable_is_reserved(const char *name) {
#define SPELLING(token, spelling) spelling,
    static const char *const keywords[] = {KEYWORDS(SPELLING) "End"};
    for (int32_t i = 0; i < COUNT_OF(keywords); i++)
        if (ascii_compare_ignoring_case(name, keywords[i]) == 0)
            return true;
    return command_named(name) || constant_named(name);
}

size_t variable_spell(const char *wish, const char *noun, char name[VARIABLE_SIZE]) {
    size_t length = 0;
    for (bool has_gap = false; *wish && length < VARIABLE_SIZE - SUFFIX_ROOM; wish++) {
        bool is_kept = is_letter(*wish) || is_digit(*wish);
        if (is_kept && length == 0 && is_digit(*wish))
            length = (size_t)snprintf(name, VARIABLE_SIZE, "%s_", noun);
        else if (is_kept && length > 0 && has_gap)
            name[length++] = '_';
        if (is_kept)
            name[length++] = *wish;
        has_gap = !is_kept;
    }
    name[length] = '\0';
    if (length == 0)
        length = (size_t)snprintf(name, VARIABLE_SIZE, "%s", noun);
    if (variable_is_reserved(name))
        length += (size_t)snprintf(name + length, VARIABLE_SIZE - length, "_%s", noun);
    return length;
}
