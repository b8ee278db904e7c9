#include "commands/tools/lsp/answers.h"

#include <string.h>

#include "commands/table.h"
#include "commands/tools/lsp/cursor.h"
#include "core/base/encoding.h"
#include "core/basic/compiler/token.h"

enum { TEXT_SIZE = 8192, DECLARATION_SIZE = 512 };
// The protocol's numbers.
enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };
enum { ITEM_FUNCTION = 3, ITEM_FIELD = 5, ITEM_VARIABLE = 6, ITEM_KEYWORD = 14, ITEM_CONSTANT = 21, ITEM_STRUCT = 22 };

// One of a program's own names, and the program that has it.
typedef struct {
    const BasicProgram *program;
    SourcePlace place;
} Declaration;

static cJSON *range_at(const BasicProgram *program, SourcePlace place) {
    const SourceFile *file = &program->files.items[place.file - 1];
    size_t end = (size_t)place.offset + (size_t)source_name_at(&program->files, place).length;
    if (end == (size_t)place.offset && place.offset < file->length && file->text[end] != '\n')
        encoding_next(file->text, (size_t)file->length, &end);
    return protocol_range(file->text, place.offset, (int32_t)end);
}

// One that lies elsewhere is shown at the top, with its own place in front.
static void add_diagnostic(cJSON *list, const DocumentView *view, const Message *message, int32_t severity) {
    const BasicProgram *program = view->program;
    SourcePlace place = message->place;
    bool is_here = place.file != 0 && place.file == view->file;
    char text[TEXT_SIZE];
    if (is_here || place.file == 0)
        snprintf(text, sizeof text, "%s", message->text);
    else
        snprintf(text, sizeof text, "%s:%d: %s", program->files.items[place.file - 1].path,
                 source_line_number(&program->files, place), message->text);
    cJSON *diagnostic = cJSON_CreateObject();
    cJSON_AddItemToObject(diagnostic, "range", is_here ? range_at(program, place) : protocol_range("", 0, 0));
    cJSON_AddNumberToObject(diagnostic, "severity", severity);
    cJSON_AddStringToObject(diagnostic, "source", "tumble");
    cJSON_AddStringToObject(diagnostic, "message", text);
    cJSON_AddItemToArray(list, diagnostic);
}

cJSON *answer_diagnostics(const DocumentView *view) {
    cJSON *list = cJSON_CreateArray();
    const BasicProgram *program = view->program;
    if (program && basic_has_error(program) && (view->file <= 1 || program->error.message.place.file == view->file))
        add_diagnostic(list, view, &program->error.message, SEVERITY_ERROR);
    for (int32_t i = 0; program && i < program->warnings.count; i++)
        if (program->warnings.items[i].message.place.file == view->file)
            add_diagnostic(list, view, &program->warnings.items[i].message, SEVERITY_WARNING);
    return list;
}

static Declaration find_symbol(const BasicProgram *program, const char *name, SymbolKind kind) {
    for (int32_t i = 0; program && i < program->symbols.count; i++)
        if (program->symbols.items[i].kind == kind &&
            ascii_compare_ignoring_case(program->symbols.items[i].name, name) == 0)
            return (Declaration){program, program->symbols.items[i].place};
    return (Declaration){0};
}

static Declaration find_function(const DocumentView *view, const char *name) {
    Declaration found = find_symbol(view->program, name, SYMBOL_FUNCTION);
    return found.program ? found : find_symbol(view->sound_program, name, SYMBOL_FUNCTION);
}

// The checker links every use but a Type's, as far as the first error. The rest go by name.
static Declaration find_declaration(const DocumentView *view, const CursorWord *word) {
    const BasicProgram *program = view->program;
    for (int32_t i = 0; program && i < program->links.count; i++) {
        const NameLink *link = &program->links.items[i];
        if (link->use.file == view->file && link->use.offset == word->start)
            return (Declaration){program, link->declaration};
    }
    Declaration found = find_symbol(program, word->text, SYMBOL_FUNCTION);
    if (!found.program)
        found = find_symbol(program, word->text, SYMBOL_TYPE);
    if (!found.program && !command_named(word->text))
        found = find_symbol(program, word->text, SYMBOL_VARIABLE);
    return found;
}

// From a place to the end of its line.
static void copy_rest_of_line(Declaration declaration, bool from_line_start, char text[DECLARATION_SIZE]) {
    const char *file = declaration.program->files.items[declaration.place.file - 1].text;
    const char *start = file + declaration.place.offset;
    while (from_line_start && start > file && start[-1] != '\n')
        start--;
    start += strspn(start, " \t");
    snprintf(text, DECLARATION_SIZE, "%.*s", (int)strcspn(start, "\n"), start);
}

static void add_item(cJSON *list, const char *label, int32_t kind, const char *detail, const char *help) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddStringToObject(item, "label", label);
    cJSON_AddNumberToObject(item, "kind", kind);
    if (detail)
        cJSON_AddStringToObject(item, "detail", detail);
    if (help)
        cJSON_AddStringToObject(item, "documentation", help);
    cJSON_AddItemToArray(list, item);
}

static void add_symbols(cJSON *list, const BasicProgram *program, const BasicProgram *listed, bool wants_fields) {
    static const int32_t item_kinds[] = {[SYMBOL_VARIABLE] = ITEM_VARIABLE,
                                         [SYMBOL_FIELD] = ITEM_FIELD,
                                         [SYMBOL_FUNCTION] = ITEM_FUNCTION,
                                         [SYMBOL_TYPE] = ITEM_STRUCT};
    for (int32_t i = 0; program && i < program->symbols.count; i++) {
        const Symbol *symbol = &program->symbols.items[i];
        if ((symbol->kind == SYMBOL_FIELD) != wants_fields || find_symbol(listed, symbol->name, symbol->kind).program)
            continue;
        char line[DECLARATION_SIZE];
        copy_rest_of_line((Declaration){program, symbol->place}, true, line);
        add_item(list, symbol->name, item_kinds[symbol->kind], line, NULL);
    }
}

// The editor narrows the list to what has been typed.
cJSON *answer_completion(const DocumentView *view, int32_t offset) {
    const char *text = view->document->text;
    cJSON *list = cJSON_CreateArray();
    if (!cursor_is_in_code(text, offset))
        return list;
    int32_t start = cursor_word(text, offset).start;
    bool wants_fields = start > 0 && text[start - 1] == '\\';
    add_symbols(list, view->program, NULL, wants_fields);
    add_symbols(list, view->sound_program, view->program, wants_fields);
    if (wants_fields)
        return list;
    for (int32_t i = 0; i < all_command_count; i++)
        add_item(list, all_commands[i]->name, ITEM_FUNCTION, all_commands[i]->signature, all_commands[i]->help);
    for (int32_t i = 0; i < all_constant_count; i++)
        add_item(list, all_constants[i].name, ITEM_CONSTANT, NULL, all_constants[i].help);
    for (TokenKind kind = TOKEN_FIRST_KEYWORD; kind < TOKEN_KIND_COUNT; kind++)
        add_item(list, token_spelling(kind), ITEM_KEYWORD, NULL, NULL);
    return list;
}

static void append_parameter(char text[TEXT_SIZE], const CommandInfo *command, const ParameterInfo *parameter) {
    const UnitInfo *unit = parameter->unit;
    bool has_two_units = unit && command->worlds == WORLDS_ANY && strcmp(unit->in_2d, unit->in_3d) != 0;
    const char *unit_name = !unit ? "" : command->worlds == WORLDS_2D_ONLY ? unit->in_2d : unit->in_3d;
    size_t length = strlen(text);
    snprintf(text + length, TEXT_SIZE - length, "%s%s%s%s%s%s: %s", parameter->name, unit ? " (" : "", unit_name,
             has_two_units ? "; in 2D " : "", has_two_units ? unit->in_2d : "", unit ? ")" : "", parameter->help);
}

static void describe_built_in(const char *name, char text[TEXT_SIZE]) {
    for (int32_t i = 0; i < all_constant_count; i++)
        if (ascii_compare_ignoring_case(all_constants[i].name, name) == 0)
            snprintf(text, TEXT_SIZE, "%s = %d\n\n%s", all_constants[i].name, all_constants[i].value,
                     all_constants[i].help);
    const CommandInfo *command = command_named(name);
    if (!command)
        return;
    snprintf(text, TEXT_SIZE, "%s\n\n%s\n", command->signature, command->help);
    for (int32_t i = 0; i < command->parameter_count; i++) {
        snprintf(text + strlen(text), TEXT_SIZE - strlen(text), "\n");
        append_parameter(text, command, &command->parameters[i]);
    }
}

cJSON *answer_hover(const DocumentView *view, int32_t offset) {
    if (!cursor_is_in_code(view->document->text, offset))
        return NULL;
    CursorWord word = cursor_word(view->document->text, offset);
    Declaration declaration = find_declaration(view, &word);
    char text[TEXT_SIZE] = "";
    if (declaration.program)
        copy_rest_of_line(declaration, true, text);
    else
        describe_built_in(word.text, text);
    if (!*text)
        return NULL;
    cJSON *hover = cJSON_CreateObject(), *contents = cJSON_AddObjectToObject(hover, "contents");
    cJSON_AddStringToObject(contents, "kind", "plaintext");
    cJSON_AddStringToObject(contents, "value", text);
    return hover;
}

// Each is a stretch of the label, which starts with the name. Returns where the list ends.
static size_t add_parameters(cJSON *parameters, const char *label, const CommandInfo *command) {
    size_t at = strcspn(label, " (");
    at += strspn(label + at, " (");
    for (int32_t i = 0; label[at] && label[at] != ')'; i++) {
        size_t start = at;
        int32_t depth = 0;
        for (bool is_quoted = false; label[at] && (is_quoted || depth > 0 || !strchr(",)", label[at])); at++) {
            is_quoted ^= label[at] == '"';
            depth += is_quoted ? 0 : (label[at] == '(') - (label[at] == ')');
        }
        const int ends[] = {protocol_count_units(label, (int32_t)start), protocol_count_units(label, (int32_t)at)};
        cJSON *parameter = cJSON_CreateObject();
        cJSON_AddItemToObject(parameter, "label", cJSON_CreateIntArray(ends, COUNT_OF(ends)));
        if (command && i < command->parameter_count) {
            char help[TEXT_SIZE] = "";
            append_parameter(help, command, &command->parameters[i]);
            cJSON_AddStringToObject(parameter, "documentation", help);
        }
        cJSON_AddItemToArray(parameters, parameter);
        at += strspn(label + at, ", ");
    }
    return at + (label[at] == ')');
}

static bool is_callable(const void *view, const char *name) {
    return command_named(name) || find_function(view, name).program;
}

cJSON *answer_signature(const DocumentView *view, int32_t offset) {
    CursorCall call = cursor_call(view->document->text, offset, is_callable, view);
    if (!*call.name.text)
        return NULL;
    Declaration function = find_function(view, call.name.text);
    const CommandInfo *command = function.program ? NULL : command_named(call.name.text);
    char label[DECLARATION_SIZE] = "";
    if (command)
        snprintf(label, sizeof label, "%s", command->signature);
    else if (function.program)
        copy_rest_of_line(function, false, label);
    cJSON *help = cJSON_CreateObject(), *signature = cJSON_CreateObject();
    label[add_parameters(cJSON_AddArrayToObject(signature, "parameters"), label, command)] = '\0';
    cJSON_AddStringToObject(signature, "label", label);
    if (command)
        cJSON_AddStringToObject(signature, "documentation", command->help);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(help, "signatures"), signature);
    cJSON_AddNumberToObject(help, "activeSignature", 0);
    cJSON_AddNumberToObject(help, "activeParameter", call.argument);
    return help;
}

cJSON *answer_definition(const DocumentView *view, int32_t offset) {
    CursorWord word = cursor_word(view->document->text, offset);
    Declaration declaration = find_declaration(view, &word);
    if (!declaration.program || !cursor_is_in_code(view->document->text, offset))
        return NULL;
    char *uri = declaration.place.file == view->file
                    ? memory_duplicate_string(view->document->uri)
                    : protocol_uri_of(declaration.program->files.items[declaration.place.file - 1].path);
    cJSON *location = uri ? cJSON_CreateObject() : NULL;
    if (location) {
        cJSON_AddStringToObject(location, "uri", uri);
        cJSON_AddItemToObject(location, "range", range_at(declaration.program, declaration.place));
    }
    memory_free(uri);
    return location;
}
