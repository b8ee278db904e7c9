// Parses the statements that choose what runs next: If, Select, the loops, and jumps.
#include "core/basic/compiler/parser.h"

// Parses a condition, and returns whether a block follows it and not the rest of the line.
static bool parse_condition(Parser *parser, Branch *branch) {
    Expression *condition = parse_expression(parser);
    SYNTAX_PUSH(parser->compiler, &branch->tests, condition);
    parser_accept(parser, TOKEN_THEN);
    return token_ends_statement(parser_peek(parser));
}

static void refuse_second_else(Parser *parser, SourcePlace first_else) {
    if (parser_peek(parser) != TOKEN_ELSE && parser_peek(parser) != TOKEN_ELSE_IF)
        return;
    compiler_note(parser->compiler, first_else, "the Else is here; perhaps an EndIf is missing after it");
    compiler_fail(parser->compiler, parser_place(parser), "%s cannot follow an If's Else",
                  token_spelling(parser_peek(parser)));
}

static void end_one_line_if(Parser *parser, const OpenBlock *open) {
    if (parser_peek(parser) == TOKEN_END_IF && !(open->outer && open->outer->opener == TOKEN_IF))
        compiler_fail(parser->compiler, parser_place(parser), "an If that is all on one line takes no EndIf");
    parser->open_block = open->outer;
    parser->one_line_if = open->place;
    parser_ascend(parser);
}

static void parse_if(Parser *parser, Statement *statement) {
    OpenBlock open;
    parser_open_block(parser, &open, TOKEN_END_IF);
    bool is_block = false;
    do {
        Branch branch = {0};
        is_block |= parse_condition(parser, &branch);
        parse_statements(parser, &branch.body, !is_block);
        SYNTAX_PUSH(parser->compiler, &statement->branches, branch);
    } while (parser_accept(parser, TOKEN_ELSE_IF));
    SourcePlace else_place = parser_place(parser);
    if (parser_accept(parser, TOKEN_ELSE)) {
        parse_statements(parser, &statement->body, !is_block);
        if (is_block)
            refuse_second_else(parser, else_place);
    }
    if (is_block)
        parser_close_block(parser);
    else
        end_one_line_if(parser, &open);
}

static void parse_select(Parser *parser, Statement *statement) {
    OpenBlock open;
    parser_open_block(parser, &open, TOKEN_END_SELECT);
    statement->value = parse_expression(parser);
    parser_skip_separators(parser);
    if (parser_peek(parser) == TOKEN_NAME)
        parser_fail_expected(parser, "Case, Default or End Select");
    while (parser_accept(parser, TOKEN_CASE)) {
        Branch branch = {.tests = parse_expressions(parser)};
        if (branch.tests.count == 0)
            parser_fail_expected(parser, "a value after Case (for any other value, write Default)");
        parse_statements(parser, &branch.body, false);
        SYNTAX_PUSH(parser->compiler, &statement->branches, branch);
    }
    if (parser_accept(parser, TOKEN_DEFAULT))
        parse_statements(parser, &statement->body, false);
    if (parser_peek(parser) == TOKEN_CASE || parser_peek(parser) == TOKEN_DEFAULT)
        compiler_fail(parser->compiler, parser_place(parser), "%s cannot follow Default, which comes last in a Select",
                      token_spelling(parser_peek(parser)));
    parser_close_block(parser);
}

static void parse_while(Parser *parser, Statement *statement) {
    OpenBlock open;
    parser_open_block(parser, &open, TOKEN_WEND);
    statement->until = parse_expression(parser); // the checker negates it
    parse_statements(parser, &statement->body, false);
    parser_close_block(parser);
}

static void parse_repeat(Parser *parser, Statement *statement) {
    OpenBlock open;
    parser_open_block(parser, &open, TOKEN_UNTIL);
    parse_statements(parser, &statement->body, false);
    if (parser_peek(parser) == TOKEN_FOREVER)
        open.closer = TOKEN_FOREVER;
    parser_close_block(parser);
    if (open.closer == TOKEN_UNTIL)
        statement->until = parse_expression(parser);
}

// In other dialects Next repeats the counter's name, which here would be read as a call.
static void refuse_name_after_next(Parser *parser, const Expression *counter) {
    if (parser_peek(parser) != TOKEN_NAME || parser->lexer.token.name != counter->name)
        return;
    Lexer ahead = parser->lexer;
    lexer_advance(&ahead);
    if (token_ends_statement(ahead.token.kind) && !counter->name->command && !counter->name->function)
        compiler_fail(parser->compiler, parser_place(parser), "Next takes no name; write it alone");
}

static void parse_for(Parser *parser, Statement *statement) {
    OpenBlock open;
    parser_open_block(parser, &open, TOKEN_NEXT);
    statement->target = parse_target(parser);
    parser_expect(parser, TOKEN_EQUAL, "'=' and the first value");
    if (parser_peek(parser) == TOKEN_EACH) {
        Token first = {.kind = TOKEN_FIRST, .place = parser_take(parser).place};
        statement->kind = STATEMENT_FOR_EACH;
        statement->value = parser_operator(parser, first, NULL, NULL);
        statement->value->tag = parse_type_name(parser);
    } else {
        statement->value = parse_expression(parser);
        parser_expect(parser, TOKEN_TO, "To and the last value");
        statement->limit = parse_expression(parser);
        if (parser_accept(parser, TOKEN_STEP))
            statement->step = parse_expression(parser);
    }
    parse_statements(parser, &statement->body, false);
    parser_close_block(parser);
    refuse_name_after_next(parser, statement->target);
}

static void parse_exit(Parser *parser, Statement *statement) {
    (void)statement;
    parser_take(parser);
    TokenKind next = parser_peek(parser);
    Lexer ahead = parser->lexer;
    lexer_advance(&ahead);
    if ((next == TOKEN_FOR || next == TOKEN_WHILE || next == TOKEN_FUNCTION) && token_ends_statement(ahead.token.kind))
        compiler_fail(parser->compiler, parser_place(parser),
                      "write Exit alone to leave a loop, or Return to leave a Function");
}

static void parse_return(Parser *parser, Statement *statement) {
    parser_take(parser);
    if (parser_at_expression(parser))
        statement->value = parse_expression(parser);
}

static void parse_label_use(Parser *parser, Statement *statement) {
    parser_take(parser);
    if (statement->kind == STATEMENT_RESTORE && parser_peek(parser) != TOKEN_NAME)
        return;
    statement->place = parser_place(parser);
    statement->name = parser_expect_name(parser, "the name of a label, without its dot");
}

static void parse_label(Parser *parser, Statement *statement) {
    parser_take(parser);
    Name *name = parser_expect_name(parser, "the name of a label");
    statement->label = COMPILER_NEW(parser->compiler, Label, .name = name, .place = statement->place,
                                    .owner = parser->function, .data_index = parser->compiler->data.count);
    SYNTAX_PUSH(parser->compiler, &parser->function->labels, statement->label);
}

bool parse_control(Parser *parser, Block *block) {
    static const struct {
        StatementKind kind;
        void (*parse)(Parser *parser, Statement *statement);
    } forms[TOKEN_KIND_COUNT] = {
        [TOKEN_IF] = {STATEMENT_IF, parse_if},
        [TOKEN_SELECT] = {STATEMENT_SELECT, parse_select},
        [TOKEN_WHILE] = {STATEMENT_WHILE, parse_while},
        [TOKEN_REPEAT] = {STATEMENT_REPEAT, parse_repeat},
        [TOKEN_FOR] = {STATEMENT_FOR, parse_for},
        [TOKEN_EXIT] = {STATEMENT_EXIT, parse_exit},
        [TOKEN_RETURN] = {STATEMENT_RETURN, parse_return},
        [TOKEN_GOTO] = {STATEMENT_GOTO, parse_label_use},
        [TOKEN_GOSUB] = {STATEMENT_GOSUB, parse_label_use},
        [TOKEN_RESTORE] = {STATEMENT_RESTORE, parse_label_use},
        [TOKEN_DOT] = {STATEMENT_LABEL, parse_label},
    };
    TokenKind word = parser_peek(parser);
    if (!forms[word].parse)
        return false;
    forms[word].parse(parser, parser_add_statement(parser, block, forms[word].kind));
    return true;
}
