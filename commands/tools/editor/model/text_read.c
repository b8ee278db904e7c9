// Picks the lines that a scene is made of from what the compiler's parser makes of a text.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands/tools/editor/model/text.h"
#include "core/base/encoding.h"
#include "core/basic/compiler/line_parser.h"

typedef struct {
    const Document *document;
    char *strings; // room for the line's strings, which are no longer than it is
} Reader;

static bool is_int_tag(const Type *tag) {
    return !tag || tag == &type_int;
}

static bool is_operator(const Expression *expression, TokenKind token, int32_t operand_count) {
    return expression->kind == EXPRESSION_OPERATOR && expression->token == token &&
           (expression->right != NULL) == (operand_count == 2);
}

// A literal or a built-in constant, with any signs before it. Returns its type, or VALUE_NONE.
static ValueType read_signed(const Reader *reader, const Expression *expression, Number *number) {
    if (is_operator(expression, TOKEN_PLUS, 1))
        return read_signed(reader, expression->left, number);
    if (is_operator(expression, TOKEN_MINUS, 1)) {
        ValueType type = read_signed(reader, expression->left, number);
        *number = type == VALUE_FLOAT ? (Number){.f = -number->f} : (Number){.u = 0U - number->u};
        return type;
    }
    if (expression->kind == EXPRESSION_CONSTANT && type_is_number(expression->type)) {
        *number = expression->number;
        return (ValueType)expression->type->kind;
    }
    if (expression->kind != EXPRESSION_VARIABLE || !is_int_tag(expression->tag) ||
        document_variable(reader->document, expression->name->text))
        return VALUE_NONE;
    const ConstantInfo *constant = constant_named(expression->name->text);
    number->i = constant ? constant->value : 0;
    return constant ? VALUE_INT : VALUE_NONE;
}

static bool read_number(const Reader *reader, const Expression *expression, ValueType wanted, Value *value) {
    Number number = {0};
    ValueType type = read_signed(reader, expression, &number);
    if (wanted == VALUE_FLOAT)
        value->f = type == VALUE_FLOAT ? number.f : (float)number.i;
    else if (type != VALUE_FLOAT)
        value->i = number.i;
    else if (fabsf(number.f) < 0x1p31f && number.f == floorf(number.f))
        value->i = (int32_t)number.f;
    else
        return false;
    return type != VALUE_NONE;
}

// Literals and calls of Chr, joined by plus signs.
static bool read_string_parts(Reader *reader, const Expression *expression) {
    if (is_operator(expression, TOKEN_PLUS, 2))
        return read_string_parts(reader, expression->left) && read_string_parts(reader, expression->right);
    if (expression->kind == EXPRESSION_CONSTANT && expression->type == &type_string) {
        memcpy(reader->strings, expression->string.bytes, (size_t)expression->string.length);
        reader->strings += expression->string.length;
        return true;
    }
    Value code;
    if (expression->kind != EXPRESSION_CALL || ascii_compare_ignoring_case(expression->name->text, "Chr") != 0 ||
        (expression->tag && expression->tag != &type_string) || expression->arguments.count != 1 ||
        !read_number(reader, expression->arguments.items[0], VALUE_INT, &code) || code.i < 1 || code.i > UINT8_MAX)
        return false;
    *reader->strings++ = (char)code.i;
    return true;
}

static bool read_string(Reader *reader, const Expression *expression, Value *value) {
    const char *start = reader->strings;
    if (!read_string_parts(reader, expression))
        return false;
    *reader->strings++ = '\0';
    value->s = string_view(start);
    return true;
}

// An object's variable, or 0.
static bool read_object(const Reader *reader, const Expression *expression, Value *value) {
    if (expression->kind != EXPRESSION_VARIABLE)
        return read_number(reader, expression, VALUE_INT, value) && value->i == 0;
    value->i = is_int_tag(expression->tag) ? document_variable(reader->document, expression->name->text) : 0;
    return value->i != 0;
}

static bool read_call(Reader *reader, const Expression *call, SceneLine *line) {
    const CommandInfo *command = call->kind == EXPRESSION_CALL ? command_named(call->name->text) : NULL;
    if (!command || !command_belongs_in_scene(command) || !is_int_tag(call->tag) ||
        call->arguments.count < command->required_count || call->arguments.count > command->parameter_count)
        return false;
    *line = line_calling(command->name);
    for (int32_t i = 0; i < call->arguments.count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        const Expression *argument = call->arguments.items[i];
        if (!(parameter->kinds[0]               ? read_object(reader, argument, &line->arguments[i])
              : parameter->type == VALUE_STRING ? read_string(reader, argument, &line->arguments[i])
                                                : read_number(reader, argument, parameter->type, &line->arguments[i])))
            return false;
    }
    return true;
}

// Returns the call that the statement makes, or NULL. `variable` stays NULL unless it keeps the result.
static const Expression *call_of(const Statement *statement, const Name **variable) {
    if (statement->kind == STATEMENT_DECLARE) {
        *variable = statement->variable->name;
        return statement->variable->type == &type_int ? statement->variable->value : NULL;
    }
    if (statement->kind != STATEMENT_ASSIGN)
        return statement->value;
    *variable = statement->target->name;
    return statement->target->kind == EXPRESSION_VARIABLE && is_int_tag(statement->target->tag) ? statement->value
                                                                                                : NULL;
}

// `room` is longer than the text by two. False if the statement is not a scene's.
static bool read_statement(const Document *document, ParsedLine parsed, const char *text, char *room, SceneLine *line) {
    const Name *variable = NULL;
    const Expression *call = call_of(parsed.statement, &variable);
    int32_t start = parsed.statement->place.offset, name_length = variable ? variable->length : 0;
    // The variable is taken from the text, since its Name is spelt as it first was.
    char *opening = room, *name = opening + sprintf(opening, "%.*s", start, text) + 1;
    Reader reader = {document, name + sprintf(name, "%.*s", name_length, text + start) + 1};
    if (!call || name_length >= VARIABLE_SIZE || !read_call(&reader, call, line) ||
        (variable && !line->command->result_kind))
        return false;
    const char *comment = text + parsed.end;
    while (comment[-1] == ' ' || comment[-1] == '\t')
        comment--;
    line->opening = opening;
    line->variable = name;
    line->comment = text[parsed.end] ? comment : NULL;
    return true;
}

typedef struct {
    Document *document;
    LineParser parser;
    ARRAY(char) room;
    bool has_world;
} SceneReader;

// Returns why it is left out, or NULL.
static const char *read_line(SceneReader *reader, const char *text, int32_t length, int32_t number) {
    if (memchr(text, '\0', (size_t)length))
        return "is not text";
    ParsedLine parsed = line_parse_statement(&reader->parser, text, length);
    if (parsed.kind == LINE_NO_MEMORY || !ARRAY_RESERVE(&reader->room, (int64_t)length + 2)) {
        reader->document->has_failed = true;
        return NULL;
    }
    SceneLine line = {0};
    if (parsed.kind == LINE_OTHER ||
        (parsed.kind == LINE_PARSED && !read_statement(reader->document, parsed, text, reader->room.items, &line)))
        return "is other code than a scene's";
    bool makes_world = line.command && line.command->result_kind && line.command->result_kind->base == KIND_WORLD;
    if (makes_world && reader->has_world)
        return "makes a second world";
    reader->has_world |= makes_world;
    line.text = text;
    line.number = number;
    document_append(reader->document, line);
    return NULL;
}

void reading_leave_out(TextReading *reading, int32_t number, const char *reason) {
    if (reading->count++ > 0 && reading->first < number)
        return;
    reading->first = number;
    snprintf(reading->reason, sizeof reading->reason, "%s", reason);
}

TextReading scene_text_read(Document *document, char *text, size_t length) {
    TextReading reading = {.ends_with_crlf = strstr(text, "\r\n") != NULL};
    SceneReader reader = {.document = document};
    const char *end_of_text = text + source_tidy_text(text, length);
    document_clear(document);
    for (int32_t number = 1; text < end_of_text && !document->has_failed; number++) {
        const char *end = memchr(text, '\n', (size_t)(end_of_text - text));
        int32_t size = (int32_t)((end ? end : end_of_text) - text);
        text[size] = '\0';
        const char *reason = read_line(&reader, text, size, number);
        if (reason)
            reading_leave_out(&reading, number, reason);
        text += size + 1;
    }
    line_parser_free(&reader.parser);
    ARRAY_FREE(&reader.room);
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
    LineParser parser = {0};
    Reader reader = {.document = document};
    ParsedLine parsed = line_parse_value(&parser, text, (int32_t)strlen(text));
    bool is_read = parsed.kind == LINE_PARSED &&
                   (parameter->kinds[0] ? read_object(&reader, parsed.value, value)
                                        : read_number(&reader, parsed.value, parameter->type, value));
    line_parser_free(&parser);
    return is_read;
}
