#include "commands/graphics/levels/scene_line.h"

#include <math.h>
#include <stdio.h>

#include "core/base/encoding.h"
#include "core/replay/bytes.h"

SceneLine line_of_command(const CommandInfo *command) {
    SceneLine line = {.command = command};
    for (int32_t i = 0; i < line.command->parameter_count; i++) {
        const ParameterInfo *parameter = &line.command->parameters[i];
        if (parameter->has_default)
            line.arguments[i] = parameter->default_value;
        else if (parameter->type == VALUE_STRING)
            line.arguments[i].s = string_view("");
    }
    return line;
}

uint64_t scene_variable_key(const char *name) {
    char lower[VARIABLE_SIZE];
    size_t length = 0;
    for (; name[length] && length < sizeof lower; length++)
        lower[length] = ascii_lower(name[length]);
    return bytes_hash(lower, length);
}

typedef struct {
    SceneReader *scene;
    char *strings; // room for the line's strings, which are no longer than it is
} Reader;

static int32_t find_variable(const Reader *reader, const Expression *variable) {
    return reader->scene->find_variable(reader->scene->context, variable->name->text);
}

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
    if (expression->kind != EXPRESSION_VARIABLE || !is_int_tag(expression->tag) || find_variable(reader, expression))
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
    value->i = is_int_tag(expression->tag) ? find_variable(reader, expression) : 0;
    return value->i != 0;
}

static bool read_call(Reader *reader, const Expression *call, SceneLine *line) {
    const CommandInfo *command = call->kind == EXPRESSION_CALL ? scene_command_named(call->name->text) : NULL;
    char *fault = reader->scene->fault;
    if (!command && call->kind == EXPRESSION_CALL)
        snprintf(fault, sizeof reader->scene->fault, "%.60s is not one of a scene's commands", call->name->text);
    if (!command || !is_int_tag(call->tag))
        return false;
    if (call->arguments.count < command->required_count || call->arguments.count > command->parameter_count) {
        snprintf(fault, sizeof reader->scene->fault, "%.60s is given too %s arguments", command->name,
                 call->arguments.count < command->required_count ? "few" : "many");
        return false;
    }
    *line = line_of_command(command);
    for (int32_t i = 0; i < call->arguments.count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        const Expression *argument = call->arguments.items[i];
        if (!(parameter->kinds[0] ? read_object(reader, argument, &line->arguments[i])
              : parameter->type == VALUE_STRING
                  ? read_string(reader, argument, &line->arguments[i])
                  : read_number(reader, argument, parameter->type, &line->arguments[i]))) {
            snprintf(fault, sizeof reader->scene->fault, "%.40s of %.60s must be %s", parameter->name, command->name,
                     parameter->kinds[0]               ? "a variable that an earlier line sets"
                     : parameter->type == VALUE_STRING ? "text in quotes"
                     : parameter->type == VALUE_INT    ? "a plain whole number"
                                                       : "a plain number");
            return false;
        }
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
static bool read_statement(SceneReader *scene, ParsedLine parsed, const char *text, char *room, SceneLine *line) {
    const Name *variable = NULL;
    const Expression *call = call_of(parsed.statement, &variable);
    int32_t start = parsed.statement->place.offset, name_length = variable ? variable->length : 0;
    // The variable is taken from the text, since its Name is spelt as it first was.
    char *opening = room, *name = opening + sprintf(opening, "%.*s", start, text) + 1;
    Reader reader = {scene, name + sprintf(name, "%.*s", name_length, text + start) + 1};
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

const char *scene_reader_line(SceneReader *reader, const char *text, int32_t length, SceneLine *line) {
    *line = (SceneLine){0};
    *reader->fault = '\0';
    if (memchr(text, '\0', (size_t)length))
        return "is not text";
    ParsedLine parsed = line_parse_statement(&reader->parser, text, length);
    if (parsed.kind == LINE_NO_MEMORY || !ARRAY_RESERVE(&reader->room, (int64_t)length + 2)) {
        reader->lacks_memory = true;
        return "cannot be read for want of memory";
    }
    if (parsed.kind == LINE_OTHER ||
        (parsed.kind == LINE_PARSED && !read_statement(reader, parsed, text, reader->room.items, line)))
        return "is other code than a scene's";
    bool makes_world = line->command && line->command->result_kind && line->command->result_kind->base == KIND_WORLD;
    if (makes_world && reader->has_world)
        return "makes a second world";
    reader->has_world |= makes_world;
    return NULL;
}

bool scene_reader_value(SceneReader *scene, const ParameterInfo *parameter, const char *text, Value *value) {
    Reader reader = {.scene = scene};
    ParsedLine parsed = line_parse_value(&scene->parser, text, (int32_t)strlen(text));
    return parsed.kind == LINE_PARSED &&
           (parameter->kinds[0] ? read_object(&reader, parsed.value, value)
                                : read_number(&reader, parsed.value, parameter->type, value));
}

void scene_reader_free(SceneReader *reader) {
    line_parser_free(&reader->parser);
    ARRAY_FREE(&reader->room);
}
