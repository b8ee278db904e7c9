// Parses declarations and Include. Const, Type, Function and Data are hoisted: they go to the compiler's lists, and
// leave no statement.
#include "core/base/encoding.h"
#include "core/basic/compiler/parser.h"
#include "core/os/path.h"

static void require_top_level(Parser *parser) {
    const OpenBlock *block = parser->open_block;
    if (!block)
        return;
    compiler_note(parser->compiler, block->place, "it is inside this %s", token_spelling(block->opener));
    compiler_fail(parser->compiler, parser_place(parser), "%s belongs in the main program, outside every block",
                  token_spelling(parser_peek(parser)));
}

static Variable *parse_variable(Parser *parser, VariableKind kind) {
    Variable *variable = COMPILER_NEW(parser->compiler, Variable, .kind = kind, .place = parser_place(parser));
    variable->name = parser_expect_name(parser, "a name");
    const Type *tag = parse_tag(parser);
    variable->type = tag ? tag : &type_int;
    if (parser_peek(parser) == TOKEN_OPEN)
        compiler_fail(parser->compiler, parser_place(parser),
                      "only Dim makes an array with round brackets; here write a size in square ones, as in %s[10]",
                      variable->name->text);
    if (kind != VARIABLE_CONST && parser_accept(parser, TOKEN_OPEN_SQUARE)) {
        variable->upper_bound = parse_expression(parser);
        parser_expect(parser, TOKEN_CLOSE_SQUARE, "']' (only a Dim array has several dimensions)");
    } else if (parser_accept(parser, TOKEN_EQUAL)) {
        variable->value = parse_expression(parser);
    } else if (kind == VARIABLE_CONST) {
        parser_fail_expected(parser, "'=' and the constant's value");
    }
    return variable;
}

static void parse_variable_list(Parser *parser, VariableKind kind, Variables *list) {
    do {
        Variable *variable = parse_variable(parser, kind);
        SYNTAX_PUSH(parser->compiler, list, variable);
    } while (parser_accept(parser, TOKEN_COMMA));
}

static void parse_local_or_global(Parser *parser, Block *block) {
    VariableKind kind = parser_take(parser).kind == TOKEN_LOCAL ? VARIABLE_LOCAL : VARIABLE_GLOBAL;
    do {
        Statement *statement = parser_add_statement(parser, block, STATEMENT_DECLARE);
        statement->variable = parse_variable(parser, kind);
    } while (parser_accept(parser, TOKEN_COMMA));
}

static void parse_dim(Parser *parser, Block *block) {
    parser_take(parser);
    do {
        Statement *statement = parser_add_statement(parser, block, STATEMENT_DIM);
        Expression *array = statement->target = parse_tagged_name(parser, "the name of an array");
        array->kind = EXPRESSION_DIM_ELEMENT;
        if (parser_peek(parser) != TOKEN_OPEN)
            parser_fail_expected(parser, "'(' and the array's size (a plain variable needs no Dim)");
        parse_arguments_in_brackets(parser, array);
        if (array->name->first_dim.file == 0)
            array->name->first_dim = array->place;
    } while (parser_accept(parser, TOKEN_COMMA));
}

static void parse_data(Parser *parser) {
    parser_take(parser);
    do {
        Expression *item = parse_expression(parser);
        SYNTAX_PUSH(parser->compiler, &parser->compiler->data, item);
    } while (parser_accept(parser, TOKEN_COMMA));
}

static _Noreturn void fail_declared_twice(Parser *parser, const Name *name, SourcePlace place, SourcePlace first) {
    compiler_note(parser->compiler, first, "the first is here");
    compiler_fail(parser->compiler, place, "there is already a %s called %s",
                  token_spelling(parser->open_block->opener), name->text);
}

static void parse_type(Parser *parser) {
    OpenBlock open;
    parser_open_block(parser, &open, TOKEN_END_TYPE);
    SourcePlace place = parser_place(parser);
    Type *type = parse_type_name(parser);
    if (type->is_declared)
        fail_declared_twice(parser, type->name, place, type->place);
    type->is_declared = true;
    type->place = place;
    for (parser_skip_separators(parser); parser_accept(parser, TOKEN_FIELD); parser_skip_separators(parser))
        parse_variable_list(parser, VARIABLE_FIELD, &type->fields);
    if (parser_peek(parser) != TOKEN_END_TYPE && parser_peek(parser) != TOKEN_END_OF_FILE) {
        compiler_note(parser->compiler, open.place, "this Type is still open");
        parser_fail_expected(parser, "Field or End Type");
    }
    parser_close_block(parser);
}

static void parse_function(Parser *parser) {
    Compiler *compiler = parser->compiler;
    OpenBlock open;
    parser_open_block(parser, &open, TOKEN_END_FUNCTION);
    Function *function =
        COMPILER_NEW(compiler, Function, .place = parser_place(parser), .index = compiler->functions.count);
    Name *name = function->name = parser_expect_name(parser, "the Function's name");
    if (name->function)
        fail_declared_twice(parser, name, function->place, name->function->place);
    name->function = function;
    SYNTAX_PUSH(compiler, &compiler->functions, function);
    const Type *tag = parse_tag(parser);
    function->result = tag ? tag : &type_int;
    parser_expect(parser, TOKEN_OPEN, "'(' after the Function's name");
    if (parser_peek(parser) != TOKEN_CLOSE)
        parse_variable_list(parser, VARIABLE_PARAMETER, &function->parameters);
    parser_expect(parser, TOKEN_CLOSE, "',' or ')'");
    parser->function = function;
    parse_statements(parser, &function->body, false);
    parser->function = &compiler->main;
    parser_close_block(parser);
}

// The path is copied to the arena, so that an error cannot leak it.
static const char *find_included_file(Compiler *compiler, StringView name) {
    char *found = path_find_beside(compiler->program->path, name.bytes, (size_t)name.length);
    size_t size = found ? strlen(found) + 1 : 0;
    char *copy = found ? arena_allocate(&compiler->arena, size) : NULL;
    if (copy)
        memcpy(copy, found, size);
    memory_free(found);
    if (!copy)
        compiler_fail_memory(compiler);
    return copy;
}

// Including a library twice is common, and harmless. A scene is included again in the hope of running it again.
static bool is_scene(const Compiler *compiler, const char *path) {
    const SourceFiles *files = &compiler->program->files;
    for (int32_t i = 1; i < files->count; i++)
        if (source_is_same_path(files->items[i].path, path))
            return ascii_contains_ignoring_case(files->items[i].text, "CreatePhysicsWorld") &&
                   !ascii_contains_ignoring_case(files->items[i].text, "End Function");
    return false;
}

static void parse_include(Parser *parser, Block *block) {
    Compiler *compiler = parser->compiler;
    parser_take(parser);
    if (parser_peek(parser) != TOKEN_STRING_LITERAL)
        parser_fail_expected(parser, "a file's name in quotes");
    Token file = parser_take(parser);
    const char *written = compiler_format(compiler, "\"%.*s\"", file.string.length, file.string.bytes);
    const char *path = find_included_file(compiler, file.string);
    if (!compiler_add_file(compiler, path, file.place, written)) {
        if (is_scene(compiler, path))
            compiler_hint(compiler, file.place,
                          "this does nothing, because %s is already included and a file counts only once; to load a "
                          "scene again, use LoadPhysicsScene",
                          written);
        return;
    }
    if (++parser->include_depth > INCLUDE_DEPTH_LIMIT)
        compiler_fail(compiler, file.place, "files include each other too deeply: the limit is %d levels",
                      INCLUDE_DEPTH_LIMIT);
    Lexer outer = parser->lexer;
    parser->lexer = lexer_start(compiler);
    parse_statements(parser, block, false);
    parser_close_file(parser);
    parser->lexer = outer;
    parser->include_depth--;
}

bool parse_declaration(Parser *parser, Block *block) {
    TokenKind word = parser_peek(parser);
    // Inside a block these two most likely mean that the block was left open, so its parser is left to say that.
    if ((word == TOKEN_FUNCTION || word == TOKEN_TYPE) && parser->open_block)
        return false;
    if (word == TOKEN_CONST || word == TOKEN_GLOBAL || word == TOKEN_DATA)
        require_top_level(parser);
    switch (word) {
    case TOKEN_CONST:
        parser_take(parser);
        parse_variable_list(parser, VARIABLE_CONST, &parser->compiler->constants);
        return true;
    case TOKEN_GLOBAL:
    case TOKEN_LOCAL: parse_local_or_global(parser, block); return true;
    case TOKEN_DIM: parse_dim(parser, block); return true;
    case TOKEN_DATA: parse_data(parser); return true;
    case TOKEN_TYPE: parse_type(parser); return true;
    case TOKEN_FUNCTION: parse_function(parser); return true;
    case TOKEN_INCLUDE: parse_include(parser, block); return true;
    default: return false;
    }
}
