// The parser: recursive descent, with precedence climbing for operators. Of what names mean it needs to know only
// which are Dim arrays, since `a(1)` reads differently if `a` is one.
#pragma once

#include "core/basic/compiler/lexer.h"

// A block that is waiting for its closing word. These are chained on the C stack.
typedef struct OpenBlock {
    TokenKind opener, closer;
    SourcePlace place;
    struct OpenBlock *outer;
} OpenBlock;

typedef struct {
    Compiler *compiler;
    Lexer lexer;
    Function *function;
    OpenBlock *open_block;
    int32_t nesting, include_depth;
    SourcePlace one_line_if; // the latest in the open block: the likely cause of an EndIf too many
} Parser;

static inline TokenKind parser_peek(const Parser *parser) {
    return parser->lexer.token.kind;
}

static inline SourcePlace parser_place(const Parser *parser) {
    return parser->lexer.token.place;
}

static inline bool token_ends_statement(TokenKind kind) {
    return kind == TOKEN_END_OF_LINE || kind == TOKEN_END_OF_FILE || kind == TOKEN_COLON;
}

// parser.c
Token parser_take(Parser *parser);
bool parser_accept(Parser *parser, TokenKind kind);
void parser_expect(Parser *parser, TokenKind kind, const char *wanted);
Name *parser_expect_name(Parser *parser, const char *wanted);
_Noreturn void parser_fail_expected(Parser *parser, const char *wanted);
void parser_skip_separators(Parser *parser);
// Each level of recursion lies between these two.
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);
// Takes the opening word.
void parser_open_block(Parser *parser, OpenBlock *block, TokenKind closer);
// Takes the closing word, or fails with the best account of why it is not there.
void parser_close_block(Parser *parser);
// The same for a file, whose end closes it.
void parser_close_file(Parser *parser);

// parse_expression.c
bool parser_at_expression(const Parser *parser);
Expression *parse_expression(Parser *parser);
// Expressions between commas; there may be none.
Expressions parse_expressions(Parser *parser);
// A name and its tag, as a variable.
Expression *parse_tagged_name(Parser *parser, const char *wanted);
// Whatever indices and fields follow a tagged name.
Expression *parse_accessors(Parser *parser, Expression *variable);
void parse_arguments_in_brackets(Parser *parser, Expression *owner);
Expression *parser_operator(Parser *parser, Token token, Expression *left, Expression *right);
const Type *parse_tag(Parser *parser);
Type *parse_type_name(Parser *parser);

// parse_statement.c
// Appends one statement, or several for a list of variables. False if the next token starts none.
bool parse_statement(Parser *parser, Block *block);
// Appends statements up to the first token that starts none; with `is_one_line`, the end of the line is such a token.
void parse_statements(Parser *parser, Block *block, bool is_one_line);
Statement *parser_add_statement(Parser *parser, Block *block, StatementKind kind);
// Something that can be assigned to.
Expression *parse_target(Parser *parser);

// parse_control.c and parse_declaration.c: each is false if the next token starts no statement of its own.
bool parse_control(Parser *parser, Block *block);
bool parse_declaration(Parser *parser, Block *block);
