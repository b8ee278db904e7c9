// Reads the lines that a scene is made of. Whatever it accepts must mean the same to the BASIC compiler.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands/tools/editor/model/text.h"
#include "core/base/encoding.h"

typedef struct {
    const Document *document;
    const char *at;
    char *strings; // room for the line's strings, which are no longer than it is
} Cursor;

static void skip_spaces(Cursor *cursor) {
    cursor->at += strspn(cursor->at, " \t");
}

static bool take(Cursor *cursor, char sign) {
    skip_spaces(cursor);
    bool is_there = *cursor->at == sign;
    cursor->at += is_there;
    return is_there;
}

static bool is_at_end(Cursor cursor) {
    skip_spaces(&cursor);
    return *cursor.at == '\0' || *cursor.at == ';';
}

static bool take_name(Cursor *cursor, char name[VARIABLE_SIZE]) {
    skip_spaces(cursor);
    size_t length = strspn(cursor->at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    if (length == 0 || length >= VARIABLE_SIZE || strchr("0123456789_", *cursor->at))
        return false;
    snprintf(name, VARIABLE_SIZE, "%.*s", (int)length, cursor->at);
    cursor->at += length;
    cursor->at += *cursor->at == '%';
    return true;
}

static bool take_word(Cursor *cursor, const char *word) {
    Cursor ahead = *cursor;
    char name[VARIABLE_SIZE];
    bool is_there = take_name(&ahead, name) && ascii_compare_ignoring_case(name, word) == 0;
    if (is_there)
        *cursor = ahead;
    return is_there;
}

static bool take_constant(Cursor *cursor, double *number) {
    static const struct {
        const char *word;
        float value;
    } words[] = {{"True", 1}, {"False", 0}, {"Pi", (float)PI_DOUBLE}};
    for (int32_t i = 0; i < COUNT_OF(words); i++) {
        *number = (double)words[i].value;
        if (take_word(cursor, words[i].word))
            return true;
    }
    char name[VARIABLE_SIZE];
    const ConstantInfo *constant =
        take_name(cursor, name) && !document_variable(cursor->document, name) ? constant_named(name) : NULL;
    *number = constant ? constant->value : 0;
    return constant != NULL;
}

static bool take_unsigned(Cursor *cursor, double *number) {
    if (take(cursor, '$')) {
        size_t digits = strspn(cursor->at, "0123456789abcdefABCDEF");
        *number = (int32_t)(uint32_t)strtoull(cursor->at, NULL, 16);
        cursor->at += digits;
        return digits >= 1 && digits <= 8;
    }
    size_t whole = strspn(cursor->at, "0123456789");
    size_t length = cursor->at[whole] == '.' ? whole + 1 + strspn(cursor->at + whole + 1, "0123456789") : whole;
    if (length == 0)
        return take_constant(cursor, number);
    bool has_point = length > whole;
    *number = has_point ? (double)number_read_float(cursor->at, length) : (double)strtoull(cursor->at, NULL, 10);
    cursor->at += length;
    return has_point ? length > 1 && isfinite(*number) : *number <= INT32_MAX;
}

static bool take_number(Cursor *cursor, ValueType type, Value *value) {
    bool is_negative = take(cursor, '-');
    double number;
    if (!is_negative)
        take(cursor, '+');
    if (!take_unsigned(cursor, &number))
        return false;
    number = is_negative ? 0 - number : number;
    if (type == VALUE_FLOAT)
        value->f = (float)number;
    else if (number >= INT32_MIN && number <= INT32_MAX && number == floor(number))
        value->i = (int32_t)number;
    else
        return false;
    return true;
}

static bool take_string_part(Cursor *cursor) {
    if (take(cursor, '"')) {
        while (*cursor->at && *cursor->at != '"')
            *cursor->strings++ = *cursor->at++;
        return take(cursor, '"');
    }
    Value code;
    if (!take_word(cursor, "Chr"))
        return false;
    take(cursor, '$');
    if (!take(cursor, '(') || !take_number(cursor, VALUE_INT, &code) || code.i < 1 || code.i > UINT8_MAX)
        return false;
    *cursor->strings++ = (char)code.i;
    return take(cursor, ')');
}

static bool take_text(Cursor *cursor, Value *value) {
    const char *start = cursor->strings;
    do {
        if (!take_string_part(cursor))
            return false;
    } while (take(cursor, '+'));
    *cursor->strings++ = '\0';
    value->s = string_view(start);
    return true;
}

static bool take_argument(Cursor *cursor, const ParameterInfo *parameter, Value *value) {
    char name[VARIABLE_SIZE];
    if (!parameter->kinds[0])
        return parameter->type == VALUE_STRING ? take_text(cursor, value) : take_number(cursor, parameter->type, value);
    value->i = 0;
    if (take(cursor, '0'))
        return true;
    value->i = take_name(cursor, name) ? document_variable(cursor->document, name) : 0;
    return value->i != 0;
}

static bool take_arguments(Cursor *cursor, SceneLine *line, bool needs_brackets) {
    bool has_brackets = take(cursor, '(');
    int32_t count = 0;
    skip_spaces(cursor);
    for (bool has_more = *cursor->at != ')' && !is_at_end(*cursor); has_more; count++) {
        if (count == line->command->parameter_count ||
            !take_argument(cursor, &line->command->parameters[count], &line->arguments[count]))
            return false;
        has_more = take(cursor, ',');
    }
    return count >= line->command->required_count && (has_brackets ? take(cursor, ')') : !needs_brackets);
}

static bool take_call(Cursor *cursor, SceneLine *line, char variable[VARIABLE_SIZE]) {
    char name[VARIABLE_SIZE];
    Cursor ahead = *cursor;
    bool assigns = take_name(&ahead, variable) && take(&ahead, '=');
    if (assigns)
        *cursor = ahead;
    else
        *variable = '\0';
    const CommandInfo *command = take_name(cursor, name) ? command_named(name) : NULL;
    if (!command || !command_belongs_in_scene(command) || (assigns && !command->result_kind))
        return false;
    *line = line_calling(name);
    return take_arguments(cursor, line, assigns) && is_at_end(*cursor);
}

// Returns why it is left out, or NULL. `room` is twice as long as the text, and then some.
static const char *read_line(Document *document, const char *text, int32_t number, char *room, bool *has_world) {
    Cursor cursor = {.document = document, .at = text};
    SceneLine line = {0};
    char variable[VARIABLE_SIZE] = "";
    if (!is_at_end(cursor)) {
        bool declares = take_word(&cursor, "Global") || take_word(&cursor, "Local");
        skip_spaces(&cursor);
        cursor.strings = room + (cursor.at - text);
        memcpy(room, text, (size_t)(cursor.at - text));
        *cursor.strings++ = '\0';
        if (!take_call(&cursor, &line, variable) || (declares && !*variable))
            return "is other code than a scene's";
        bool makes_world = line.command->result_kind && line.command->result_kind->base == KIND_WORLD;
        if (makes_world && *has_world)
            return "makes a second world";
        *has_world |= makes_world;
        while (strchr(" \t", cursor.at[-1]))
            cursor.at--;
        line.opening = room;
        line.comment = strchr(cursor.at, ';') ? cursor.at : NULL;
    }
    line.variable = variable;
    line.text = text;
    line.number = number;
    document_append(document, line);
    return NULL;
}

void reading_leave_out(TextReading *reading, int32_t number, const char *reason) {
    if (reading->count++ > 0 && reading->first < number)
        return;
    reading->first = number;
    snprintf(reading->reason, sizeof reading->reason, "%s", reason);
}

TextReading scene_text_read(Document *document, const char *text, size_t length) {
    TextReading reading = {0};
    ARRAY(char) buffer = {0};
    bool has_world = false;
    document_clear(document);
    for (size_t start = 0, number = 1; start < length && !document->has_failed; number++) {
        size_t end = start;
        while (end < length && text[end] != '\n' && text[end] != '\r')
            end++;
        size_t size = end - start;
        if (!ARRAY_RESERVE(&buffer, 3 * (size + 1))) {
            document->has_failed = true;
            break;
        }
        memcpy(buffer.items, text + start, size);
        buffer.items[size] = '\0';
        const char *reason = strlen(buffer.items) < size ? "is not text"
                                                         : read_line(document, buffer.items, (int32_t)number,
                                                                     buffer.items + size + 1, &has_world);
        if (reason)
            reading_leave_out(&reading, (int32_t)number, reason);
        bool is_crlf = end + 1 < length && text[end] == '\r' && text[end + 1] == '\n';
        reading.ends_with_crlf |= is_crlf;
        start = end + 1 + is_crlf;
    }
    ARRAY_FREE(&buffer);
    document_separate_variables(document);
    return reading;
}

// People type 1e6, and numbers too large for an int, which BASIC would not take.
static bool read_typed_float(const char *text, Value *value) {
    char *end;
    value->f = strtof(text, &end) + 0.0f;
    return end != text && !end[strspn(end, " ")] && isfinite(value->f);
}

bool scene_text_read_value(const Document *document, const ParameterInfo *parameter, const char *text, Value *value) {
    if (parameter->type == VALUE_STRING) {
        value->s = string_view(text);
        return true;
    }
    if (parameter->type == VALUE_FLOAT && read_typed_float(text, value))
        return true;
    Cursor cursor = {.document = document, .at = text};
    return take_argument(&cursor, parameter, value) && take(&cursor, '\0');
}
