#include "commands/tools/lsp/grammar.h"

#include <cjson/cJSON.h>

#include "commands/table.h"
#include "core/basic/compiler/token.h"

static void add_rule(cJSON *rules, const char *scope, const char *pattern) {
    cJSON *rule = cJSON_CreateObject();
    cJSON_AddStringToObject(rule, "name", scope);
    cJSON_AddStringToObject(rule, "match", pattern);
    cJSON_AddItemToArray(rules, rule);
}

static bool append(ByteArray *pattern, const char *text) {
    for (; *text; text++)
        if (!ARRAY_PUSH(pattern, (uint8_t)*text))
            return false;
    return true;
}

static bool add_words(cJSON *rules, const char *scope, int32_t count, const char *(*word)(int32_t index)) {
    ByteArray pattern = {0};
    bool is_whole = true;
    for (int32_t i = 0; i < count; i++)
        is_whole = is_whole && append(&pattern, i == 0 ? "(?i)\\b(" : "|") && append(&pattern, word(i));
    is_whole = is_whole && append(&pattern, ")\\b") && ARRAY_PUSH(&pattern, 0);
    if (is_whole)
        add_rule(rules, scope, (const char *)pattern.items);
    ARRAY_FREE(&pattern);
    return is_whole;
}

static const char *keyword_name(int32_t index) {
    return token_spelling((TokenKind)(TOKEN_FIRST_KEYWORD + index));
}

static const char *command_name(int32_t index) {
    return all_commands[index]->name;
}

static const char *constant_name(int32_t index) {
    return all_constants[index].name;
}

bool grammar_print(void) {
    cJSON *grammar = cJSON_CreateObject();
    cJSON_AddStringToObject(grammar, "scopeName", "source.tumble");
    cJSON *rules = cJSON_AddArrayToObject(grammar, "patterns");
    add_rule(rules, "comment.line.semicolon.tumble", ";.*");
    add_rule(rules, "string.quoted.double.tumble", "\"[^\"]*\"?");
    add_rule(rules, "constant.numeric.tumble", "(?<!\\w)(\\$[0-9A-Fa-f]+|%[01]+|\\d+\\.?\\d*|\\.\\d+)");
    bool is_whole = add_words(rules, "keyword.control.tumble", TOKEN_KIND_COUNT - TOKEN_FIRST_KEYWORD, keyword_name) &&
                    add_words(rules, "support.function.tumble", all_command_count, command_name) &&
                    add_words(rules, "support.constant.tumble", all_constant_count, constant_name);
    char *text = is_whole ? cJSON_Print(grammar) : NULL;
    is_whole = text && puts(text) >= 0 && fflush(stdout) == 0;
    cJSON_free(text);
    cJSON_Delete(grammar);
    return is_whole;
}
