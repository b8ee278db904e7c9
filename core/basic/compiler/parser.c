// Taking tokens, keeping track of open blocks, and saying what is wrong when a token is not the one expected.
#include "core/basic/compiler/parser.h"

#include "core/basic/compiler/names.h"

enum { GUESS_LIMIT = 100 }; // each guess at a misspelling looks at every name

Token parser_take(Parser *parser) {
    Token token = parser->lexer.token;
    lexer_advance(&parser->lexer);
    return token;
}

bool parser_accept(Parser *parser, TokenKind kind) {
    if (parser_peek(parser) != kind)
        return false;
    lexer_advance(&parser->lexer);
    return true;
}

static const char *describe_token(Parser *parser) {
    TokenKind kind = parser_peek(parser);
    if (kind == TOKEN_NAME)
        return parser->lexer.token.name->text;
    if (kind >= TOKEN_FIRST_KEYWORD)
        return compiler_format(parser->compiler, "the keyword %s", token_spelling(kind));
    return compiler_format(parser->compiler, kind >= TOKEN_FIRST_SIGN ? "'%s'" : "%s", token_spelling(kind));
}

void parser_fail_expected(Parser *parser, const char *wanted) {
    compiler_fail(parser->compiler, parser_place(parser), "expected %s, but found %s", wanted, describe_token(parser));
}

void parser_expect(Parser *parser, TokenKind kind, const char *wanted) {
    if (!parser_accept(parser, kind))
        parser_fail_expected(parser, wanted);
}

Name *parser_expect_name(Parser *parser, const char *wanted) {
    if (parser_peek(parser) != TOKEN_NAME)
        parser_fail_expected(parser, wanted);
    return parser_take(parser).name;
}

void parser_skip_separators(Parser *parser) {
    while (parser_peek(parser) == TOKEN_END_OF_LINE || parser_peek(parser) == TOKEN_COLON)
        parser_take(parser);
}

void parser_descend(Parser *parser) {
    if (++parser->nesting > NESTING_LIMIT)
        compiler_fail(parser->compiler, parser_place(parser),
                      "blocks and brackets are nested too deeply here: the limit is %d levels", NESTING_LIMIT);
}

void parser_ascend(Parser *parser) {
    parser->nesting--;
}

void parser_open_block(Parser *parser, OpenBlock *block, TokenKind closer) {
    parser_descend(parser);
    *block = (OpenBlock){parser_peek(parser), closer, parser_place(parser), parser->open_block};
    parser->open_block = block;
    parser_take(parser);
}

// The block that a word continues or closes, or TOKEN_NAME.
static TokenKind opener_of(TokenKind word) {
    switch (word) {
    case TOKEN_ELSE:
    case TOKEN_ELSE_IF:
    case TOKEN_END_IF: return TOKEN_IF;
    case TOKEN_WEND: return TOKEN_WHILE;
    case TOKEN_NEXT: return TOKEN_FOR;
    case TOKEN_UNTIL:
    case TOKEN_FOREVER: return TOKEN_REPEAT;
    case TOKEN_CASE:
    case TOKEN_DEFAULT:
    case TOKEN_END_SELECT: return TOKEN_SELECT;
    case TOKEN_END_FUNCTION: return TOKEN_FUNCTION;
    case TOKEN_FIELD:
    case TOKEN_END_TYPE: return TOKEN_TYPE;
    default: return TOKEN_NAME;
    }
}

static bool is_open(const Parser *parser, TokenKind opener) {
    for (const OpenBlock *block = parser->open_block; block; block = block->outer)
        if (block->opener == opener)
            return true;
    return false;
}

static const char *closer_spelling(const OpenBlock *block) {
    return block->opener == TOKEN_REPEAT ? "Until or Forever" : token_spelling(block->closer);
}

static _Noreturn void fail_stray_word(Parser *parser) {
    TokenKind found = parser_peek(parser), opener = opener_of(found);
    const OpenBlock *block = parser->open_block;
    if (found == TOKEN_DIVIDE || found == TOKEN_HASH)
        parser_fail_expected(parser, "a statement (comments start with ;)");
    if (found == TOKEN_INT_LITERAL)
        parser_fail_expected(parser, "a statement (lines have no numbers, and arguments need commas between them)");
    if (found == TOKEN_STRING_LITERAL)
        parser_fail_expected(parser, "a statement (strings are joined with +, and arguments need commas between them)");
    if (opener == TOKEN_NAME)
        parser_fail_expected(parser, "a statement");
    if (opener == TOKEN_IF && parser->one_line_if.file != 0)
        compiler_note(parser->compiler, parser->one_line_if,
                      "an If with a statement on its own line, like this one, ends with that line");
    else if (block)
        compiler_note(parser->compiler, block->place, "this %s is still open, and ends with %s",
                      token_spelling(block->opener), closer_spelling(block));
    compiler_fail(parser->compiler, parser_place(parser), "%s without %s", token_spelling(found),
                  token_spelling(opener));
}

static const char *closing_word(const Name *name, const void *block) {
    return opener_of(name->token) == ((const OpenBlock *)block)->opener ? name->text : NULL;
}

// A block often stays open because its last word was misspelt, and so was taken for a call.
static void note_misspelt_closer(Parser *parser) {
    const OpenBlock *block = parser->open_block;
    Lexer lexer = parser->lexer;
    lexer.next = block->place;
    lexer_advance(&lexer);
    for (int32_t tries = GUESS_LIMIT; tries > 0 && lexer.token.place.offset < parser_place(parser).offset;) {
        bool starts_line = lexer.token.kind == TOKEN_END_OF_LINE;
        lexer_advance(&lexer);
        Token word = lexer.token;
        if (!starts_line || word.kind != TOKEN_NAME || word.name->command || word.name->function)
            continue;
        lexer_advance(&lexer);
        if (!token_ends_statement(lexer.token.kind))
            continue;
        tries--;
        const char *suggestion = names_suggest(parser->compiler, word.name, closing_word, block);
        if (*suggestion) {
            compiler_note(parser->compiler, word.place, "%s is not a keyword%s", word.name->text, suggestion);
            return;
        }
    }
}

void parser_close_block(Parser *parser) {
    const OpenBlock *block = parser->open_block;
    if (parser_accept(parser, block->closer)) {
        parser->open_block = block->outer;
        parser->one_line_if = (SourcePlace){0};
        parser_ascend(parser);
        return;
    }
    TokenKind found = parser_peek(parser);
    bool starts_new_part = found == TOKEN_FUNCTION || found == TOKEN_TYPE;
    if (found != TOKEN_END_OF_FILE && !starts_new_part && !is_open(parser, opener_of(found)))
        fail_stray_word(parser);
    if (found != TOKEN_END_OF_FILE)
        compiler_note(parser->compiler, parser_place(parser), "it must be closed before this %s",
                      token_spelling(found));
    note_misspelt_closer(parser);
    compiler_fail(parser->compiler, block->place, "this %s has no %s", token_spelling(block->opener),
                  closer_spelling(block));
}

void parser_close_file(Parser *parser) {
    if (parser_peek(parser) == TOKEN_END_OF_FILE)
        return;
    if (parser_peek(parser) == TOKEN_FUNCTION || parser_peek(parser) == TOKEN_TYPE)
        compiler_fail(parser->compiler, parser_place(parser),
                      "a file that declares a %s cannot be included inside a block or a Function",
                      token_spelling(parser_peek(parser)));
    fail_stray_word(parser);
}

void parse_program(Compiler *compiler) {
    Parser parser = {.compiler = compiler, .lexer = lexer_start(compiler), .function = &compiler->main};
    compiler->main.place = parser_place(&parser);
    parse_statements(&parser, &compiler->main.body, false);
    parser_close_file(&parser);
}
