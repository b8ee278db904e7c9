// Finds names whatever their letter case, and searches them by edit distance.
#include "core/basic/compiler/names.h"

#include <stdlib.h>

#include "core/base/encoding.h"
#include "core/base/scalar.h"

enum { SUGGESTED_LENGTH_LIMIT = 64 };

// FNV-1a.
static uint64_t hash_ignoring_case(const char *text, size_t length) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)ascii_lower(text[i])) * 0x100000001B3U;
    return hash;
}

static bool is_spelt(const Name *name, const char *text, size_t length) {
    if ((size_t)name->length != length)
        return false;
    for (size_t i = 0; i < length; i++)
        if (ascii_lower(name->text[i]) != ascii_lower(text[i]))
            return false;
    return true;
}

Name *names_find(Compiler *compiler, const char *text, size_t length) {
    NameTable *names = &compiler->names;
    // The key's high part counts the names that have the same hash.
    WideKey key = {hash_ignoring_case(text, length), 0};
    for (int32_t place; (place = key_map_get_wide(&names->places, key)); key.high++)
        if (is_spelt(names->all.items[place - 1], text, length))
            return names->all.items[place - 1];
    const char *copy = memcpy(compiler_allocate(compiler, length + 1), text, length);
    Name *name = COMPILER_NEW(compiler, Name, .text = copy, .length = (int32_t)length);
    SYNTAX_PUSH(compiler, &names->all, name);
    if (!key_map_set_wide(&names->places, key, names->all.count))
        compiler_fail_memory(compiler);
    return name;
}

Name *names_find_field(Compiler *compiler, const Type *type, const Name *field) {
    char text[2 * NAME_LENGTH_LIMIT + 2];
    int length = snprintf(text, sizeof text, "%s\\%s", type->name->text, field->text);
    return names_find(compiler, text, (size_t)length);
}

static Name *find_string(Compiler *compiler, const char *text) {
    return names_find(compiler, text, strlen(text));
}

void names_add_built_ins(Compiler *compiler) {
    for (TokenKind kind = TOKEN_FIRST_KEYWORD; kind < TOKEN_KIND_COUNT; kind++)
        find_string(compiler, token_spelling(kind))->token = kind;
    find_string(compiler, "Else If")->token = TOKEN_ELSE_IF;
    find_string(compiler, "End If")->token = TOKEN_END_IF;
    const BasicHost *host = compiler->program->host;
    for (int32_t i = 0; i < host->command_count; i++)
        find_string(compiler, host->commands[i].name)->command = &host->commands[i];
    for (int32_t i = 0; i < host->constant_count; i++)
        find_string(compiler, host->constants[i].name)->constant = &host->constants[i];
    for (int32_t i = 0; i < host->unsupported_count; i++) {
        const char *name = host->unsupported_commands[i];
        names_find(compiler, name, strcspn(name, "$#"))->unsupported_command = name;
    }
}

// Optimal string alignment distance: Levenshtein's, with a swap of neighbours as one edit.
static int32_t edit_distance(const char *a, int32_t a_length, const char *b, int32_t b_length) {
    uint8_t cost[SUGGESTED_LENGTH_LIMIT + 1][SUGGESTED_LENGTH_LIMIT + 1] = {{0}};
    for (int32_t i = 0; i <= a_length; i++)
        for (int32_t k = 0; k <= b_length; k++) {
            int32_t best = max_int(i, k);
            if (i > 0 && k > 0) {
                char x = ascii_lower(a[i - 1]), y = ascii_lower(b[k - 1]);
                best = min_int(min_int(cost[i - 1][k], cost[i][k - 1]) + 1, cost[i - 1][k - 1] + (x != y));
                if (i > 1 && k > 1 && x == ascii_lower(b[k - 2]) && y == ascii_lower(a[i - 2]))
                    best = min_int(best, cost[i - 2][k - 2] + 1);
            }
            cost[i][k] = (uint8_t)best;
        }
    return cost[a_length][b_length];
}

// How many edits may lie between a name and what it was meant to be.
static int32_t edit_allowance(int32_t length) {
    return length < 3 ? 0 : length < 6 ? 1 : length < 13 ? 2 : 3;
}

// Lower is likelier, and INT32_MAX is out of the question. Of two as near, the one that starts alike is likelier.
static int32_t unlikeliness(const Name *misspelt, const char *spelling) {
    int32_t length = (int32_t)strlen(spelling), allowance = edit_allowance(misspelt->length);
    if (abs(length - misspelt->length) > allowance || max_int(length, misspelt->length) > SUGGESTED_LENGTH_LIMIT)
        return INT32_MAX;
    int32_t distance = edit_distance(misspelt->text, misspelt->length, spelling, length);
    return distance > allowance ? INT32_MAX : 2 * distance + (ascii_lower(*spelling) != ascii_lower(*misspelt->text));
}

const char *names_suggest(Compiler *compiler, const Name *misspelt, NameFilter *filter, const void *context) {
    const char *best = NULL;
    int32_t best_score = INT32_MAX;
    for (int32_t i = 0; i < compiler->names.all.count; i++) {
        const Name *name = compiler->names.all.items[i];
        const char *spelling = name != misspelt ? filter(name, context) : NULL;
        int32_t score = spelling ? unlikeliness(misspelt, spelling) : INT32_MAX;
        if (spelling && (score < best_score || (score == best_score && best && strcmp(spelling, best) < 0))) {
            best = spelling;
            best_score = score;
        }
    }
    return best ? compiler_format(compiler, "; did you mean %s?", best) : "";
}
