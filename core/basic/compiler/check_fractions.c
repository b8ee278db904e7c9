// Hints at a fraction that is written out and then lost to an int. One that is worked out, as in `x = width * 0.3`, is
// often meant to be rounded.
#include <math.h>

#include "core/base/number.h"
#include "core/basic/compiler/checker.h"

static bool is_literal(const Expression *expression, const Type *type) {
    return expression->kind == EXPRESSION_CONSTANT && expression->type == type;
}

static bool is_operator(const Expression *expression, TokenKind token) {
    return expression->kind == EXPRESSION_OPERATOR && expression->token == token;
}

// The literal that a value is, with or without a minus, or that it adds to the variable itself; else NULL.
static const Expression *find_literal(const Variable *variable, const Expression *value) {
    if (is_operator(value, TOKEN_MINUS) && !value->right)
        value = value->left;
    else if ((is_operator(value, TOKEN_PLUS) || is_operator(value, TOKEN_MINUS)) && value->right &&
             value->left->name == variable->name)
        value = value->right;
    return is_literal(value, &type_float) ? value : NULL;
}

// An int that was asked for with % is no accident.
static bool is_int_by_default(const Compiler *compiler, const Variable *variable) {
    SourceName name = source_name_at(&compiler->program->files, variable->place);
    return variable->type == &type_int && name.bytes[name.length] != '%';
}

void typecheck_hint_at_fraction(Compiler *compiler, const Variable *variable, const Expression *value) {
    const Expression *literal = variable ? find_literal(variable, value) : NULL;
    if (!literal || literal->number.f == floorf(literal->number.f) || !is_int_by_default(compiler, variable))
        return;
    char text[NUMBER_TEXT_SIZE];
    number_write_float(literal->number.f, text);
    compiler_hint(compiler, literal->place,
                  "%s is an int, so the fraction in %s is lost; write %s# where it first appears, on line %d",
                  variable->name->text, text, variable->name->text,
                  source_line_number(&compiler->program->files, variable->place));
}

void typecheck_hint_at_division(Compiler *compiler, const Expression *operation) {
    if (!is_operator(operation, TOKEN_DIVIDE) || !is_literal(operation->left, &type_int) ||
        !is_literal(operation->right, &type_int))
        return;
    int32_t top = operation->left->number.i, bottom = operation->right->number.i;
    if (top > 0 && top < bottom)
        compiler_hint(compiler, operation->place, "%d/%d is 0, because both are ints; write %d.0/%d", top, bottom, top,
                      bottom);
}
