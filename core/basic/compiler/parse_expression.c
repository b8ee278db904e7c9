// Parses expressions.
#include "core/base/scalar.h"
#include "core/basic/compiler/parser.h"

// Operators that bind tighter have higher numbers; other tokens have 0.
static int32_t precedence(TokenKind kind) {
    static const uint8_t levels[TOKEN_KIND_COUNT] = {
        [TOKEN_AND] = 1,    [TOKEN_OR] = 1,      [TOKEN_XOR] = 1,     [TOKEN_EQUAL] = 2,    [TOKEN_UNEQUAL] = 2,
        [TOKEN_LESS] = 2,   [TOKEN_GREATER] = 2, [TOKEN_AT_MOST] = 2, [TOKEN_AT_LEAST] = 2, [TOKEN_PLUS] = 3,
        [TOKEN_MINUS] = 3,  [TOKEN_SHL] = 4,     [TOKEN_SHR] = 4,     [TOKEN_SAR] = 4,      [TOKEN_TIMES] = 5,
        [TOKEN_DIVIDE] = 5, [TOKEN_MOD] = 5,     [TOKEN_POWER] = 6,
    };
    return levels[kind];
}

typedef enum { STARTS_NOTHING, STARTS_VALUE, STARTS_PREFIX } ExpressionStart;

static ExpressionStart expression_start(TokenKind kind) {
    static const ExpressionStart starts[TOKEN_KIND_COUNT] = {
        [TOKEN_NAME] = STARTS_VALUE,          [TOKEN_INT_LITERAL] = STARTS_VALUE,
        [TOKEN_FLOAT_LITERAL] = STARTS_VALUE, [TOKEN_STRING_LITERAL] = STARTS_VALUE,
        [TOKEN_OPEN] = STARTS_VALUE,          [TOKEN_TRUE] = STARTS_VALUE,
        [TOKEN_FALSE] = STARTS_VALUE,         [TOKEN_PI] = STARTS_VALUE,
        [TOKEN_NULL] = STARTS_VALUE,          [TOKEN_NEW] = STARTS_VALUE,
        [TOKEN_FIRST] = STARTS_VALUE,         [TOKEN_LAST] = STARTS_VALUE,
        [TOKEN_NOT] = STARTS_VALUE,           [TOKEN_PLUS] = STARTS_PREFIX,
        [TOKEN_MINUS] = STARTS_PREFIX,        [TOKEN_TILDE] = STARTS_PREFIX,
        [TOKEN_ABS] = STARTS_PREFIX,          [TOKEN_SGN] = STARTS_PREFIX,
        [TOKEN_INT] = STARTS_PREFIX,          [TOKEN_FLOAT] = STARTS_PREFIX,
        [TOKEN_STR] = STARTS_PREFIX,          [TOKEN_BEFORE] = STARTS_PREFIX,
        [TOKEN_AFTER] = STARTS_PREFIX,        [TOKEN_HANDLE] = STARTS_PREFIX,
        [TOKEN_OBJECT] = STARTS_PREFIX,
    };
    return starts[kind];
}

bool parser_at_expression(const Parser *parser) {
    return expression_start(parser_peek(parser)) != STARTS_NOTHING;
}

// The later passes recurse as deep as the tree is high, and a long chain of operators makes it high without nesting.
static void stand_above(Parser *parser, Expression *parent, const Expression *child) {
    if (child)
        parent->height = max_int(parent->height, child->height + 1);
    if (parent->height > EXPRESSION_HEIGHT_LIMIT)
        compiler_fail(parser->compiler, parent->place,
                      "this expression is too long: the limit is %d operators in a row; split it into statements",
                      EXPRESSION_HEIGHT_LIMIT);
}

static Expression *new_parent(Parser *parser, ExpressionKind kind, SourcePlace place, Expression *left,
                              Expression *right) {
    Expression *parent =
        COMPILER_NEW(parser->compiler, Expression, .kind = kind, .place = place, .left = left, .right = right);
    stand_above(parser, parent, left);
    stand_above(parser, parent, right);
    return parent;
}

Expression *parser_operator(Parser *parser, Token token, Expression *left, Expression *right) {
    Expression *expression = new_parent(parser, EXPRESSION_OPERATOR, token.place, left, right);
    expression->token = token.kind;
    return expression;
}

Type *parse_type_name(Parser *parser) {
    SourcePlace place = parser_place(parser);
    Name *name = parser_expect_name(parser, "the name of a Type");
    if (!name->type) {
        Compiler *compiler = parser->compiler;
        name->type = COMPILER_NEW(compiler, Type, .kind = TYPE_OBJECT, .name = name, .place = place,
                                  .index = compiler->types.count);
        SYNTAX_PUSH(compiler, &compiler->types, name->type);
    }
    return name->type;
}

const Type *parse_tag(Parser *parser) {
    if (parser_accept(parser, TOKEN_PERCENT))
        return &type_int;
    if (parser_accept(parser, TOKEN_HASH))
        return &type_float;
    if (parser_accept(parser, TOKEN_DOLLAR))
        return &type_string;
    return parser_accept(parser, TOKEN_DOT) ? parse_type_name(parser) : NULL;
}

Expression *parse_tagged_name(Parser *parser, const char *wanted) {
    Expression *variable = new_parent(parser, EXPRESSION_VARIABLE, parser_place(parser), NULL, NULL);
    variable->name = parser_expect_name(parser, wanted);
    variable->tag = parse_tag(parser);
    return variable;
}

Expressions parse_expressions(Parser *parser) {
    Expressions list = {0};
    for (bool has_more = parser_at_expression(parser); has_more; has_more = parser_accept(parser, TOKEN_COMMA)) {
        Expression *expression = parse_expression(parser);
        SYNTAX_PUSH(parser->compiler, &list, expression);
    }
    return list;
}

void parse_arguments_in_brackets(Parser *parser, Expression *owner) {
    parser_expect(parser, TOKEN_OPEN, "'('");
    owner->arguments = parse_expressions(parser);
    parser_expect(parser, TOKEN_CLOSE, "',' or ')'");
    for (int32_t i = 0; i < owner->arguments.count; i++)
        stand_above(parser, owner, owner->arguments.items[i]);
}

static Expression *parse_field(Parser *parser, Expression *object) {
    Expression *field = new_parent(parser, EXPRESSION_FIELD, parser_place(parser), object, NULL);
    field->name = parser_expect_name(parser, "the name of a field");
    // A tag here is ignored, even if it names no Type.
    if (parser_accept(parser, TOKEN_DOT))
        parser_expect_name(parser, "the name of a Type");
    else
        parse_tag(parser);
    return field;
}

Expression *parse_accessors(Parser *parser, Expression *variable) {
    if (parser_peek(parser) == TOKEN_OPEN) {
        variable->kind = EXPRESSION_DIM_ELEMENT;
        parse_arguments_in_brackets(parser, variable);
    }
    for (;;) {
        if (parser_accept(parser, TOKEN_BACKSLASH)) {
            variable = parse_field(parser, variable);
        } else if (parser_accept(parser, TOKEN_OPEN_SQUARE)) {
            variable = new_parent(parser, EXPRESSION_ELEMENT, variable->place, variable, parse_expression(parser));
            parser_expect(parser, TOKEN_CLOSE_SQUARE, "']'");
        } else {
            return variable;
        }
    }
}

static Expression *parse_variable_or_call(Parser *parser) {
    Expression *expression = parse_tagged_name(parser, "a name");
    if (parser_peek(parser) != TOKEN_OPEN || expression->name->first_dim.file != 0)
        return parse_accessors(parser, expression);
    expression->kind = EXPRESSION_CALL;
    parse_arguments_in_brackets(parser, expression);
    return expression;
}

static Expression *parse_literal(Parser *parser) {
    Token token = parser_take(parser);
    Expression *literal = new_parent(parser, EXPRESSION_CONSTANT, token.place, NULL, NULL);
    literal->type = token.kind == TOKEN_FLOAT_LITERAL || token.kind == TOKEN_PI ? &type_float
                    : token.kind == TOKEN_STRING_LITERAL                        ? &type_string
                    : token.kind == TOKEN_NULL                                  ? &type_null
                                                                                : &type_int;
    if (token.kind == TOKEN_STRING_LITERAL)
        literal->string = token.string;
    else if (token.kind == TOKEN_PI)
        literal->number.f = PI_FLOAT;
    else if (token.kind == TOKEN_INT_LITERAL || token.kind == TOKEN_FLOAT_LITERAL)
        literal->number = token.number;
    else
        literal->number.i = token.kind == TOKEN_TRUE;
    if (token.kind == TOKEN_STRING_LITERAL && token.string.bytes[token.string.length] != '"')
        compiler_warn(parser->compiler, token.place, "this string has no closing \", so it takes the rest of the line");
    return literal;
}

static Expression *parse_bracketed(Parser *parser) {
    parser_take(parser);
    Expression *inner = parse_expression(parser);
    if (parser_peek(parser) == TOKEN_COMMA)
        parser_fail_expected(parser, "')' (a call's arguments may be in brackets only if the statement ends there)");
    parser_expect(parser, TOKEN_CLOSE, "')'");
    return inner;
}

static Expression *parse_primary(Parser *parser) {
    TokenKind kind = parser_peek(parser);
    if (kind == TOKEN_NAME)
        return parse_variable_or_call(parser);
    if (kind == TOKEN_OPEN)
        return parse_bracketed(parser);
    if (kind == TOKEN_NEW || kind == TOKEN_FIRST || kind == TOKEN_LAST) {
        Expression *expression = parser_operator(parser, parser_take(parser), NULL, NULL);
        expression->tag = parse_type_name(parser);
        return expression;
    }
    if (kind == TOKEN_NOT)
        compiler_fail(parser->compiler, parser_place(parser),
                      "Not can only start an expression; put it in brackets, as in a And (Not b)");
    if (kind == TOKEN_EQUAL)
        parser_fail_expected(parser, "a value (a single = both assigns and compares)");
    if (!parser_at_expression(parser))
        parser_fail_expected(parser, "a value");
    return parse_literal(parser);
}

static Expression *parse_prefixed(Parser *parser) {
    if (expression_start(parser_peek(parser)) != STARTS_PREFIX)
        return parse_primary(parser);
    parser_descend(parser);
    Token token = parser_take(parser);
    const Type *tag = NULL;
    if (token.kind == TOKEN_OBJECT) {
        parser_accept(parser, TOKEN_DOT);
        tag = parse_type_name(parser);
    } else if (token.kind == TOKEN_INT || token.kind == TOKEN_FLOAT || token.kind == TOKEN_STR) {
        parser_accept(parser, token.kind == TOKEN_INT     ? TOKEN_PERCENT
                              : token.kind == TOKEN_FLOAT ? TOKEN_HASH
                                                          : TOKEN_DOLLAR);
    }
    Expression *expression = parser_operator(parser, token, parse_prefixed(parser), NULL);
    expression->tag = tag;
    parser_ascend(parser);
    return expression;
}

static Expression *parse_tighter_than(Parser *parser, int32_t level) {
    Expression *left = parse_prefixed(parser);
    while (precedence(parser_peek(parser)) > level) {
        Token token = parser_take(parser);
        left = parser_operator(parser, token, left, parse_tighter_than(parser, precedence(token.kind)));
    }
    return left;
}

Expression *parse_expression(Parser *parser) {
    parser_descend(parser);
    Expression *expression;
    if (parser_peek(parser) == TOKEN_NOT) {
        Token token = parser_take(parser);
        expression = parser_operator(parser, token, parse_expression(parser), NULL);
    } else {
        expression = parse_tighter_than(parser, 0);
    }
    parser_ascend(parser);
    return expression;
}
