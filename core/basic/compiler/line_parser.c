#include "core/basic/compiler/line_parser.h"

#include "core/basic/compiler/names.h"
#include "core/basic/compiler/parser.h"

// Starting afresh frees the trees of earlier lines, and costs as much as parsing a few.
enum { LINES_BETWEEN_RESTARTS = 1024 };

// Any other word might open a block, or read a file.
static bool starts_simple_statement(TokenKind kind) {
    return kind == TOKEN_NAME || kind == TOKEN_GLOBAL || kind == TOKEN_LOCAL;
}

static ParsedLine parse(Compiler *compiler, const char *text, int32_t length, bool is_value) {
    static const BasicHost no_commands;
    compiler->program->host = &no_commands;
    if (compiler->names.all.count == 0)
        names_add_built_ins(compiler);
    Parser parser = {.compiler = compiler,
                     .lexer = {.compiler = compiler, .text = text, .length = length, .next = {.file = 1}},
                     .function = &compiler->main};
    lexer_advance(&parser.lexer);
    if (parser_peek(&parser) == TOKEN_END_OF_FILE)
        return (ParsedLine){.kind = LINE_EMPTY};
    ParsedLine line = {.kind = LINE_PARSED};
    Block block = {0};
    if (is_value)
        line.value = parse_expression(&parser);
    else if (starts_simple_statement(parser_peek(&parser)) && parse_statement(&parser, &block) && block.count == 1)
        line.statement = block.items[0];
    line.end = parser_place(&parser).offset;
    bool is_plain = (line.value || line.statement) && parser_peek(&parser) == TOKEN_END_OF_FILE &&
                    compiler->program->warnings.count == 0;
    return is_plain ? line : (ParsedLine){.kind = LINE_OTHER};
}

static ParsedLine parse_or_escape(LineParser *parser, const char *text, int32_t length, bool is_value) {
    if (setjmp(parser->compiler.escape) == 0)
        return parse(&parser->compiler, text, length, is_value);
    // Only running out of memory has no place.
    return (ParsedLine){.kind = parser->program.error.message.place.file ? LINE_OTHER : LINE_NO_MEMORY};
}

static ParsedLine parse_line(LineParser *parser, const char *text, int32_t length, bool is_value) {
    if (++parser->line_count == LINES_BETWEEN_RESTARTS)
        line_parser_free(parser);
    parser->compiler.program = &parser->program;
    parser->program.warnings.count = 0;
    return parse_or_escape(parser, text, length, is_value);
}

ParsedLine line_parse_statement(LineParser *parser, const char *text, int32_t length) {
    return parse_line(parser, text, length, false);
}

ParsedLine line_parse_value(LineParser *parser, const char *text, int32_t length) {
    return parse_line(parser, text, length, true);
}

void line_parser_free(LineParser *parser) {
    compiler_free(&parser->compiler);
    ARRAY_FREE(&parser->program.warnings);
    *parser = (LineParser){0};
}
