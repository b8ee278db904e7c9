// The rules for operators and conversions: which types they take, and which opcode does the work.
#include "core/basic/compiler/checker.h"

// The opcodes of an operator for ints and for floats. One that lacks either converts its operands to the other.
typedef struct {
    Opcode on_ints, on_floats;
} Arithmetic;

#define NO_OPCODE OP_END

static Arithmetic binary_arithmetic(TokenKind token) {
    static const Arithmetic table[TOKEN_KIND_COUNT] = {
        [TOKEN_PLUS] = {OP_ADD_INT, OP_ADD_FLOAT},
        [TOKEN_MINUS] = {OP_SUBTRACT_INT, OP_SUBTRACT_FLOAT},
        [TOKEN_TIMES] = {OP_MULTIPLY_INT, OP_MULTIPLY_FLOAT},
        [TOKEN_DIVIDE] = {OP_DIVIDE_INT, OP_DIVIDE_FLOAT},
        [TOKEN_MOD] = {OP_MODULO_INT, OP_MODULO_FLOAT},
        [TOKEN_POWER] = {NO_OPCODE, OP_POWER},
        [TOKEN_AND] = {OP_AND, NO_OPCODE},
        [TOKEN_OR] = {OP_OR, NO_OPCODE},
        [TOKEN_XOR] = {OP_XOR, NO_OPCODE},
        [TOKEN_SHL] = {OP_SHIFT_LEFT, NO_OPCODE},
        [TOKEN_SHR] = {OP_SHIFT_RIGHT, NO_OPCODE},
        [TOKEN_SAR] = {OP_SHIFT_RIGHT_SIGNED, NO_OPCODE},
        [TOKEN_EQUAL] = {OP_EQUAL_INT, OP_EQUAL_FLOAT},
        [TOKEN_UNEQUAL] = {OP_UNEQUAL_INT, OP_UNEQUAL_FLOAT},
        [TOKEN_LESS] = {OP_LESS_INT, OP_LESS_FLOAT},
        [TOKEN_GREATER] = {OP_GREATER_INT, OP_GREATER_FLOAT},
        [TOKEN_AT_MOST] = {OP_AT_MOST_INT, OP_AT_MOST_FLOAT},
        [TOKEN_AT_LEAST] = {OP_AT_LEAST_INT, OP_AT_LEAST_FLOAT},
    };
    return table[token];
}

static bool is_plain(const Type *type) {
    return type_is_number(type) || type->kind == TYPE_STRING;
}

static _Noreturn void fail_conversion(Checker *checker, const Expression *expression, const Type *type) {
    const char *hint = "";
    if (type_is_object(expression->type) && type == &type_int)
        hint = "; a variable that holds an object needs its Type, as in p.Ship, and is tested with <> Null";
    else if (expression->type->kind == TYPE_OBJECT && type == &type_string)
        hint = "; name one of its fields, or list them all with Str";
    else if (type->kind == TYPE_OBJECT && expression->kind == EXPRESSION_CONSTANT)
        hint = "; for no object, write Null";
    compiler_fail(checker->compiler, expression->place, "this is %s, where %s is needed%s",
                  type_describe(checker->compiler, expression->type), type_describe(checker->compiler, type), hint);
}

Expression *typecheck_convert(Checker *checker, Expression *expression, const Type *type) {
    static const Opcode conversions[TYPE_STRING + 1][TYPE_STRING + 1] = {
        [TYPE_INT] = {[TYPE_FLOAT] = OP_INT_TO_FLOAT, [TYPE_STRING] = OP_INT_TO_STRING},
        [TYPE_FLOAT] = {[TYPE_INT] = OP_FLOAT_TO_INT, [TYPE_STRING] = OP_FLOAT_TO_STRING},
        [TYPE_STRING] = {[TYPE_INT] = OP_STRING_TO_INT, [TYPE_FLOAT] = OP_STRING_TO_FLOAT},
    };
    const Type *from = expression->type;
    if (type_equals(from, type) || (from == &type_null && type->kind == TYPE_OBJECT))
        return expression;
    if (!is_plain(from) || !is_plain(type))
        fail_conversion(checker, expression, type);
    return fold_operation(checker->compiler, conversions[from->kind][type->kind], type, expression->place, expression,
                          NULL);
}

static _Noreturn void fail_operand(Checker *checker, TokenKind token, SourcePlace place, const Type *type) {
    const char *hint = type == &type_string   ? "; turn it into a number with Int or Float"
                       : type_is_object(type) ? "; objects can only be compared, with = and <>"
                                              : "";
    compiler_fail(checker->compiler, place, "%s cannot be used on %s%s", token_spelling(token),
                  type_describe(checker->compiler, type), hint);
}

// Makes `left + right` lean so that its first string is joined last: in `s = s + a + b`, s then grows in place.
static Expression *join(Compiler *compiler, SourcePlace place, Expression *left, Expression *right) {
    if (left->kind == EXPRESSION_OPERATION && left->opcode == OP_JOIN) {
        right = fold_operation(compiler, OP_JOIN, &type_string, place, left->right, right);
        left = left->left;
    }
    return fold_operation(compiler, OP_JOIN, &type_string, place, left, right);
}

// Strings and objects are compared by an operation that gives an int, which is then compared with 0.
static Expression *compare_by(Checker *checker, Opcode opcode, TokenKind token, SourcePlace place, Expression *left,
                              Expression *right) {
    Expression *order = fold_operation(checker->compiler, opcode, &type_int, place, left, right);
    return typecheck_binary(checker, token, place, order,
                            fold_constant(checker->compiler, &type_int, place, (Number){0}));
}

static Expression *compare_objects(Checker *checker, TokenKind token, SourcePlace place, Expression *left,
                                   Expression *right) {
    if (token != TOKEN_EQUAL && token != TOKEN_UNEQUAL)
        fail_operand(checker, token, place, type_is_object(left->type) ? left->type : right->type);
    if (!type_is_object(left->type) || !type_is_object(right->type) ||
        (left->type != right->type && left->type != &type_null && right->type != &type_null))
        compiler_fail(checker->compiler, place,
                      "cannot compare %s with %s; an object is compared with Null or with another of its Type",
                      type_describe(checker->compiler, left->type), type_describe(checker->compiler, right->type));
    return compare_by(checker, OP_OBJECTS_DIFFER, token, place, left, right);
}

static Expression *divide(Compiler *compiler, Opcode opcode, SourcePlace place, Expression *left, Expression *right) {
    if (right->kind != EXPRESSION_CONSTANT)
        return fold_operation(compiler, opcode, left->type, place, left, right);
    Number divisor = right->number;
    if (right->type == &type_int ? divisor.i == 0 : divisor.f == 0)
        compiler_fail(compiler, place, "division by zero");
    // Blitz3D shifts here, which rounds down and not toward zero; programs that tile a map depend on it.
    if (opcode == OP_DIVIDE_INT && left->kind != EXPRESSION_CONSTANT && divisor.i > 0 &&
        (divisor.u & (divisor.u - 1)) == 0) {
        opcode = OP_SHIFT_RIGHT_SIGNED;
        right = fold_constant(compiler, &type_int, place, (Number){.i = __builtin_ctz(divisor.u)});
    }
    return fold_operation(compiler, opcode, left->type, place, left, right);
}

Expression *typecheck_binary(Checker *checker, TokenKind token, SourcePlace place, Expression *left,
                             Expression *right) {
    if (type_is_object(left->type) || type_is_object(right->type))
        return compare_objects(checker, token, place, left, right);
    if (!is_plain(left->type) || !is_plain(right->type))
        fail_operand(checker, token, place, is_plain(left->type) ? right->type : left->type);
    Arithmetic arithmetic = binary_arithmetic(token);
    bool compares = opcode_is_comparison(arithmetic.on_ints);
    const Type *type = left->type == &type_string || right->type == &type_string ? &type_string
                       : left->type == &type_float || right->type == &type_float || arithmetic.on_ints == NO_OPCODE
                           ? &type_float
                           : &type_int;
    if (arithmetic.on_floats == NO_OPCODE)
        type = &type_int;
    if (type == &type_string && !compares && token != TOKEN_PLUS)
        fail_operand(checker, token, place, type);
    left = typecheck_convert(checker, left, type);
    right = typecheck_convert(checker, right, type);
    if (type == &type_string)
        return compares ? compare_by(checker, OP_ORDER_STRINGS, token, place, left, right)
                        : join(checker->compiler, place, left, right);
    Opcode opcode = type == &type_int ? arithmetic.on_ints : arithmetic.on_floats;
    if (token == TOKEN_DIVIDE || token == TOKEN_MOD)
        return divide(checker->compiler, opcode, place, left, right);
    return fold_operation(checker->compiler, opcode, compares ? &type_int : type, place, left, right);
}

static Expression *on_number(Checker *checker, const Expression *prefix, Expression *operand, Arithmetic arithmetic) {
    if (!type_is_number(operand->type))
        fail_operand(checker, prefix->token, prefix->place, operand->type);
    return fold_operation(checker->compiler, operand->type == &type_int ? arithmetic.on_ints : arithmetic.on_floats,
                          operand->type, prefix->place, operand, NULL);
}

static void require_object(Checker *checker, const Expression *user, const Expression *operand) {
    if (operand->type->kind != TYPE_OBJECT &&
        !(operand->type == &type_null && user->token != TOKEN_BEFORE && user->token != TOKEN_AFTER))
        compiler_fail(checker->compiler, operand->place, "%s needs an object, but this is %s",
                      token_spelling(user->token), type_describe(checker->compiler, operand->type));
}

static Expression *on_object(Checker *checker, const Expression *prefix, Expression *operand, Opcode opcode,
                             const Type *type) {
    require_object(checker, prefix, operand);
    return fold_operation(checker->compiler, opcode, type, prefix->place, operand, NULL);
}

static Expression *on_type(Checker *checker, const Expression *prefix, Expression *operand, Opcode opcode) {
    const Type *type = opcode == OP_DELETE_EACH ? &type_none : prefix->tag;
    Expression *operation = fold_operation(checker->compiler, opcode, type, prefix->place, operand, NULL);
    operation->tag = prefix->tag;
    return operation;
}

static Expression *check_prefix(Checker *checker, const Expression *prefix, Expression *operand) {
    Compiler *compiler = checker->compiler;
    SourcePlace place = prefix->place;
    switch (prefix->token) {
    case TOKEN_PLUS: return on_number(checker, prefix, operand, (Arithmetic){OP_COPY_NUMBER, OP_COPY_NUMBER});
    case TOKEN_MINUS: return on_number(checker, prefix, operand, (Arithmetic){OP_NEGATE_INT, OP_NEGATE_FLOAT});
    case TOKEN_ABS: return on_number(checker, prefix, operand, (Arithmetic){OP_ABS_INT, OP_ABS_FLOAT});
    case TOKEN_SGN: return on_number(checker, prefix, operand, (Arithmetic){OP_SIGN_INT, OP_SIGN_FLOAT});
    case TOKEN_TILDE:
        return fold_operation(compiler, OP_COMPLEMENT, &type_int, place, typecheck_convert(checker, operand, &type_int),
                              NULL);
    case TOKEN_NOT:
        return typecheck_binary(checker, TOKEN_EQUAL, place, operand,
                                fold_constant(compiler, &type_int, place, (Number){0}));
    case TOKEN_INT: return typecheck_convert(checker, operand, &type_int);
    case TOKEN_FLOAT: return typecheck_convert(checker, operand, &type_float);
    case TOKEN_STR:
        return type_is_object(operand->type) ? on_object(checker, prefix, operand, OP_OBJECT_TO_STRING, &type_string)
                                             : typecheck_convert(checker, operand, &type_string);
    case TOKEN_BEFORE: return on_object(checker, prefix, operand, OP_BEFORE, operand->type);
    case TOKEN_AFTER: return on_object(checker, prefix, operand, OP_AFTER, operand->type);
    case TOKEN_HANDLE: return on_object(checker, prefix, operand, OP_HANDLE, &type_int);
    case TOKEN_DELETE: return on_object(checker, prefix, operand, OP_DELETE, &type_none);
    default: return on_type(checker, prefix, typecheck_convert(checker, operand, &type_int), OP_FIND_OBJECT);
    }
}

static Expression *check_insert(Checker *checker, const Expression *insert, Expression *moved, Expression *anchor) {
    require_object(checker, insert, moved);
    require_object(checker, insert, anchor);
    return fold_operation(checker->compiler, insert->token == TOKEN_AFTER ? OP_INSERT_AFTER : OP_INSERT_BEFORE,
                          &type_none, insert->place, moved, typecheck_convert(checker, anchor, moved->type));
}

Expression *typecheck_operator(Checker *checker, Expression *expression) {
    TokenKind token = expression->token;
    if (!expression->left)
        return on_type(checker, expression, NULL,
                       token == TOKEN_NEW     ? OP_NEW_OBJECT
                       : token == TOKEN_FIRST ? OP_FIRST
                       : token == TOKEN_LAST  ? OP_LAST
                                              : OP_DELETE_EACH);
    typecheck_hint_at_division(checker->compiler, expression);
    Expression *left = typecheck_value(checker, expression->left);
    if (!expression->right)
        return check_prefix(checker, expression, left);
    Expression *right = typecheck_value(checker, expression->right);
    if (token == TOKEN_BEFORE || token == TOKEN_AFTER)
        return check_insert(checker, expression, left, right);
    return typecheck_binary(checker, token, expression->place, left, right);
}
