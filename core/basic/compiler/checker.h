// The type checker. Each function that takes an expression returns the one to use in its place.
#pragma once

#include "core/basic/compiler/compiler.h"

typedef struct {
    Compiler *compiler;
    Function *function;
    const char *constant_use; // while checking what must be constant, what it is: "Step"
    int32_t loop_depth;
} Checker;

// types.c
const Type *type_of_value(ValueType type);
bool type_equals(const Type *a, const Type *b);
// "an int", "a Ship object".
const char *type_describe(Compiler *compiler, const Type *type);
// "#", ".Ship", or "" for an int.
const char *type_tag(Compiler *compiler, const Type *type);

// fold.c
// A typed operation, or its value if its operands are constant. Either operand may be NULL.
Expression *fold_operation(Compiler *compiler, Opcode opcode, const Type *type, SourcePlace place, Expression *left,
                           Expression *right);
Expression *fold_constant(Compiler *compiler, const Type *type, SourcePlace place, Number number);

// check_expression.c
// The type may be `type_none`.
Expression *typecheck_any(Checker *checker, Expression *expression);
Expression *typecheck_value(Checker *checker, Expression *expression);
// Checks and converts.
Expression *typecheck_as(Checker *checker, Expression *expression, const Type *type);
// The same for what must be constant. With no type it keeps its own.
Expression *typecheck_constant(Checker *checker, Expression *expression, const Type *type, const char *use);
// Something that is assigned to, and so not read. Once its value is checked, call typecheck_mark_set.
Expression *typecheck_target(Checker *checker, Expression *target);
void typecheck_mark_set(Expression *target);
void typecheck_require_variable_context(Checker *checker, const Expression *expression);

// check_operator.c
Expression *typecheck_operator(Checker *checker, Expression *expression);
// These two take operands that are already checked.
Expression *typecheck_convert(Checker *checker, Expression *expression, const Type *type);
Expression *typecheck_binary(Checker *checker, TokenKind token, SourcePlace place, Expression *left, Expression *right);

// check_call.c
Expression *typecheck_call(Checker *checker, Expression *call);

// check_scope.c
// Adds a variable to the scope that its kind belongs to.
void typecheck_declare(Checker *checker, Variable *variable);
// Makes the type of a variable with an upper bound an array.
void typecheck_array_type(Checker *checker, Variable *variable);
// What a name means here, making it a new local if it means nothing yet.
Variable *typecheck_find_variable(Checker *checker, const Expression *mention);
void typecheck_tag(Checker *checker, const Expression *mention, const Variable *variable);
void typecheck_declare_labels(Checker *checker);
Label *typecheck_find_label(Checker *checker, const Statement *jump);

// check_statement.c
void typecheck_block(Checker *checker, const Block *block);

// check_usage.c
void typecheck_warn_of_locals(Compiler *compiler, const Function *function);
void typecheck_warn_of_globals(Compiler *compiler);

// check_fractions.c: both take an expression that is not yet checked. The variable may be NULL.
void typecheck_hint_at_fraction(Compiler *compiler, const Variable *variable, const Expression *value);
void typecheck_hint_at_division(Compiler *compiler, const Expression *operation);
