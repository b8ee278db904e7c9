// Parses runs of statements, and the simple statements: assignments, calls, and those for objects and Data.
#include "core/basic/compiler/parser.h"

Statement *parser_add_statement(Parser *parser, Block *block, StatementKind kind) {
    Statement *statement = COMPILER_NEW(parser->compiler, Statement, .kind = kind, .place = parser_place(parser));
    SYNTAX_PUSH(parser->compiler, block, statement);
    return statement;
}

static Expression *finish_target(Parser *parser, Expression *variable) {
    Expression *target = parse_accessors(parser, variable);
    if (target->kind == EXPRESSION_VARIABLE)
        target->name->is_assigned = true;
    return target;
}

Expression *parse_target(Parser *parser) {
    return finish_target(parser, parse_tagged_name(parser, "the name of a variable"));
}

// What follows the bracket that matches the next token.
static TokenKind token_after_brackets(const Parser *parser) {
    Lexer ahead = parser->lexer;
    int32_t depth = 0;
    do {
        if (token_ends_statement(ahead.token.kind))
            compiler_fail(parser->compiler, parser_place(parser), "this '(' has no ')' in its statement");
        depth += (ahead.token.kind == TOKEN_OPEN) - (ahead.token.kind == TOKEN_CLOSE);
        lexer_advance(&ahead);
    } while (depth > 0);
    return ahead.token.kind;
}

static bool at_empty_brackets(const Parser *parser) {
    Lexer ahead = parser->lexer;
    lexer_advance(&ahead);
    return ahead.token.kind == TOKEN_CLOSE;
}

// In `Plot (a+b)*2,c` the bracket belongs to the first argument.
static bool at_bracketed_arguments(Parser *parser, const Expression *call) {
    if (parser_peek(parser) != TOKEN_OPEN)
        return false;
    TokenKind after = token_after_brackets(parser);
    if ((after == TOKEN_EQUAL && !call->name->command && !call->name->function) || after == TOKEN_BACKSLASH)
        compiler_fail(parser->compiler, call->place, "there is no array %s; an array needs a Dim above its first use",
                      call->name->text);
    return token_ends_statement(after) || at_empty_brackets(parser);
}

// `x += 1` and `x++` would otherwise be read as calls of x.
static void refuse_compound_assignment(Parser *parser, const Expression *target) {
    TokenKind sign = parser_peek(parser);
    if (sign != TOKEN_PLUS && sign != TOKEN_MINUS && sign != TOKEN_TIMES && sign != TOKEN_DIVIDE)
        return;
    Lexer ahead = parser->lexer;
    lexer_advance(&ahead);
    bool is_doubled = ahead.token.kind == sign;
    if (is_doubled)
        lexer_advance(&ahead);
    if (is_doubled ? token_ends_statement(ahead.token.kind) : ahead.token.kind == TOKEN_EQUAL)
        compiler_fail(parser->compiler, parser_place(parser), "there is no %s%s; write it out, as in %s = %s %s 1",
                      token_spelling(sign), token_spelling(is_doubled ? sign : TOKEN_EQUAL), target->name->text,
                      target->name->text, token_spelling(sign));
}

static void parse_assignment_or_call(Parser *parser, Block *block) {
    Statement *statement = parser_add_statement(parser, block, STATEMENT_ASSIGN);
    Expression *start = parse_tagged_name(parser, "a name");
    refuse_compound_assignment(parser, start);
    TokenKind next = parser_peek(parser);
    if (start->name->first_dim.file != 0 || next == TOKEN_EQUAL || next == TOKEN_BACKSLASH ||
        next == TOKEN_OPEN_SQUARE) {
        statement->target = finish_target(parser, start);
        parser_expect(parser, TOKEN_EQUAL, "'=' and a value to assign");
        statement->value = parse_expression(parser);
        return;
    }
    statement->kind = STATEMENT_EVALUATE;
    statement->value = start;
    start->kind = EXPRESSION_CALL;
    if (at_bracketed_arguments(parser, start))
        parse_arguments_in_brackets(parser, start);
    else
        start->arguments = parse_expressions(parser);
}

static void parse_delete(Parser *parser, Block *block) {
    Statement *statement = parser_add_statement(parser, block, STATEMENT_EVALUATE);
    Token word = parser_take(parser);
    if (parser_peek(parser) == TOKEN_EACH) {
        statement->value = parser_operator(parser, parser_take(parser), NULL, NULL);
        statement->value->tag = parse_type_name(parser);
    } else {
        statement->value = parser_operator(parser, word, parse_expression(parser), NULL);
    }
}

// The operator is Before or After, with two operands.
static void parse_insert(Parser *parser, Block *block) {
    Statement *statement = parser_add_statement(parser, block, STATEMENT_EVALUATE);
    parser_take(parser);
    Expression *moved = parse_expression(parser);
    if (parser_peek(parser) != TOKEN_BEFORE && parser_peek(parser) != TOKEN_AFTER)
        parser_fail_expected(parser, "Before or After");
    Token side = parser_take(parser);
    statement->value = parser_operator(parser, side, moved, parse_expression(parser));
}

static void parse_read(Parser *parser, Block *block) {
    parser_take(parser);
    do {
        Statement *statement = parser_add_statement(parser, block, STATEMENT_READ);
        statement->target = parse_target(parser);
    } while (parser_accept(parser, TOKEN_COMMA));
}

bool parse_statement(Parser *parser, Block *block) {
    switch (parser_peek(parser)) {
    case TOKEN_NAME: parse_assignment_or_call(parser, block); return true;
    case TOKEN_DELETE: parse_delete(parser, block); return true;
    case TOKEN_INSERT: parse_insert(parser, block); return true;
    case TOKEN_READ: parse_read(parser, block); return true;
    default: return parse_control(parser, block) || parse_declaration(parser, block);
    }
}

// `Step = 2` would otherwise get a message about something else.
static void refuse_keyword_as_variable(const Parser *parser) {
    if (parser_peek(parser) < TOKEN_FIRST_KEYWORD)
        return;
    Lexer ahead = parser->lexer;
    lexer_advance(&ahead);
    if (ahead.token.kind == TOKEN_HASH || ahead.token.kind == TOKEN_DOLLAR || ahead.token.kind == TOKEN_PERCENT)
        lexer_advance(&ahead);
    if (ahead.token.kind == TOKEN_EQUAL)
        compiler_fail(parser->compiler, parser_place(parser), "%s is a keyword, so it cannot be the name of a variable",
                      token_spelling(parser_peek(parser)));
}

void parse_statements(Parser *parser, Block *block, bool is_one_line) {
    do {
        while (parser_peek(parser) == TOKEN_COLON || (!is_one_line && parser_peek(parser) == TOKEN_END_OF_LINE))
            parser_take(parser);
        refuse_keyword_as_variable(parser);
    } while (parse_statement(parser, block));
}
