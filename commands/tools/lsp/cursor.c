#include "commands/tools/lsp/cursor.h"

#include <string.h>

#include "core/base/encoding.h"
#include "core/basic/source.h"

enum { NESTING_LIMIT = 32 };

static int32_t line_start(const char *text, int32_t offset) {
    while (offset > 0 && text[offset - 1] != '\n')
        offset--;
    return offset;
}

bool cursor_is_in_code(const char *text, int32_t offset) {
    bool is_quoted = false;
    for (int32_t at = line_start(text, offset); at < offset; at++) {
        if (text[at] == ';' && !is_quoted)
            return false;
        is_quoted ^= text[at] == '"';
    }
    return !is_quoted;
}

CursorWord cursor_word(const char *text, int32_t offset) {
    CursorWord word = {.start = offset};
    while (word.start > 0 && is_name_character(text[word.start - 1]))
        word.start--;
    for (int32_t i = 0; i < CURSOR_WORD_SIZE - 1 && is_name_character(text[word.start + i]); i++)
        word.text[i] = text[word.start + i];
    return word;
}

static bool starts_statement(const CursorWord *word) {
    return ascii_compare_ignoring_case(word->text, "Then") == 0 || ascii_compare_ignoring_case(word->text, "Else") == 0;
}

CursorCall cursor_call(const char *text, int32_t offset, bool (*is_callable)(const void *context, const char *name),
                       const void *context) {
    // The statement's own call, which needs no brackets, and then one for each open bracket. Any may be nameless.
    CursorCall open[NESTING_LIMIT] = {0};
    CursorWord callee = {0};
    int32_t depth = 0;
    bool is_first_word = true;
    for (int32_t at = line_start(text, offset); at < offset; at++) {
        if (is_name_character(text[at])) {
            CursorWord word = cursor_word(text, at);
            callee = is_callable(context, word.text) ? word : (CursorWord){0};
            while (is_name_character(text[at + 1]))
                at++;
            if ((is_first_word || starts_statement(&word)) && at + 1 < offset)
                open[depth] = (CursorCall){callee, 0};
            is_first_word = starts_statement(&word);
            continue;
        }
        if (text[at] == ';' || (text[at] == '(' && depth == NESTING_LIMIT - 1))
            return (CursorCall){0};
        if (text[at] == '"') {
            at += 1 + (int32_t)strcspn(text + at + 1, "\"\n");
        } else if (text[at] == '(') {
            open[++depth] = (CursorCall){callee, 0};
        } else if (text[at] == ':') {
            open[depth = 0] = (CursorCall){0};
            is_first_word = true;
        } else {
            depth -= text[at] == ')' && depth > 0;
            open[depth].argument += text[at] == ',';
        }
        if (!strchr("#$% \t", text[at]))
            callee = (CursorWord){0};
    }
    while (depth > 0 && !*open[depth].name.text)
        depth--;
    return open[depth];
}
