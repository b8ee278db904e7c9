// Checks statements, and reduces every loop to a body, a way to advance, and a condition that ends it.
#include "core/basic/compiler/checker.h"

// Or its field, or its Dim array; NULL for an element in square brackets.
static const Variable *assigned_variable(const Expression *target) {
    return target->kind == EXPRESSION_ELEMENT ? NULL : target->variable;
}

static void check_assignment(Checker *checker, Statement *statement) {
    statement->target = typecheck_target(checker, statement->target);
    typecheck_hint_at_fraction(checker->compiler, assigned_variable(statement->target), statement->value);
    statement->value = typecheck_as(checker, statement->value, statement->target->type);
    typecheck_mark_set(statement->target);
}

static void check_declaration(Checker *checker, Statement *statement) {
    Variable *variable = statement->variable;
    typecheck_array_type(checker, variable);
    // In `Local x = x` the value is the global's that is about to be hidden.
    bool hides_global = variable->kind == VARIABLE_LOCAL && variable->name->global;
    if (!hides_global)
        typecheck_declare(checker, variable);
    if (variable->value) {
        typecheck_hint_at_fraction(checker->compiler, variable, variable->value);
        statement->kind = STATEMENT_ASSIGN;
        statement->value = typecheck_as(checker, variable->value, variable->type);
        statement->target = COMPILER_NEW(checker->compiler, Expression, .kind = EXPRESSION_VARIABLE,
                                         .place = variable->place, .type = variable->type, .variable = variable);
        variable->is_set = true;
    }
    if (hides_global)
        typecheck_declare(checker, variable);
}

static void check_dim(Checker *checker, Statement *statement) {
    const Expression *array = statement->target;
    int32_t rank = array->arguments.count;
    if (rank < 1 || rank > DIMENSION_LIMIT)
        compiler_fail(checker->compiler, array->place, "an array has from 1 to %d dimensions, not %d", DIMENSION_LIMIT,
                      rank);
    bool is_first = !array->name->global || array->name->global->kind != VARIABLE_DIM;
    if (is_first && checker->function->name)
        compiler_fail(checker->compiler, array->place, "%s needs a Dim in the main program too, if only of size 0",
                      array->name->text);
    if (is_first)
        typecheck_declare(checker, COMPILER_NEW(checker->compiler, Variable, .kind = VARIABLE_DIM, .name = array->name,
                                                .place = array->place, .type = array->tag ? array->tag : &type_int,
                                                .rank = rank));
    statement->target = typecheck_any(checker, statement->target);
}

static void check_read(Checker *checker, Statement *statement) {
    const Type *type = (statement->target = typecheck_target(checker, statement->target))->type;
    if (type_is_object(type))
        compiler_fail(checker->compiler, statement->place, "Read gives numbers and strings, not objects");
    Opcode opcode = type == &type_int ? OP_READ_INT : type == &type_float ? OP_READ_FLOAT : OP_READ_STRING;
    statement->kind = STATEMENT_ASSIGN;
    statement->value = fold_operation(checker->compiler, opcode, type, statement->place, NULL, NULL);
    typecheck_mark_set(statement->target);
}

static void check_branches(Checker *checker, const Statement *statement, const Type *test_type) {
    for (int32_t i = 0; i < statement->branches.count; i++) {
        const Branch *branch = &statement->branches.items[i];
        for (int32_t k = 0; k < branch->tests.count; k++)
            branch->tests.items[k] = typecheck_as(checker, branch->tests.items[k], test_type);
        typecheck_block(checker, &branch->body);
    }
    typecheck_block(checker, &statement->body);
}

static void check_select(Checker *checker, Statement *statement) {
    const Type *type = (statement->value = typecheck_value(checker, statement->value))->type;
    if (!type_is_number(type) && type != &type_string)
        compiler_fail(checker->compiler, statement->value->place, "Select takes a number or a string, but this is %s",
                      type_describe(checker->compiler, type));
    check_branches(checker, statement, type);
}

static void check_loop_body(Checker *checker, const Statement *loop) {
    checker->loop_depth++;
    typecheck_block(checker, &loop->body);
    checker->loop_depth--;
}

static Expression *check_loop_condition(Checker *checker, Expression *condition) {
    checker->loop_depth++;
    condition = typecheck_as(checker, condition, &type_int);
    checker->loop_depth--;
    return condition;
}

static void check_while(Checker *checker, Statement *loop) {
    Expression *condition = check_loop_condition(checker, loop->until);
    Expression *zero = fold_constant(checker->compiler, &type_int, loop->place, (Number){0});
    loop->until = typecheck_binary(checker, TOKEN_EQUAL, loop->place, condition, zero);
    check_loop_body(checker, loop);
}

static void check_repeat(Checker *checker, Statement *loop) {
    check_loop_body(checker, loop);
    loop->until = loop->until ? check_loop_condition(checker, loop->until)
                              : fold_constant(checker->compiler, &type_int, loop->place, (Number){0});
}

static void check_loop_start(Checker *checker, Statement *loop) {
    check_assignment(checker, loop);
    if (loop->target->kind == EXPRESSION_VARIABLE)
        loop->target->variable->is_read = true;
}

static void check_for(Checker *checker, Statement *loop) {
    check_loop_start(checker, loop);
    const Type *type = loop->target->type;
    if (!type_is_number(type))
        compiler_fail(checker->compiler, loop->target->place, "For counts with an int or a float, but this is %s",
                      type_describe(checker->compiler, type));
    loop->limit = typecheck_as(checker, loop->limit, type);
    Expression *one = fold_constant(checker->compiler, &type_int, loop->place, (Number){.i = 1});
    loop->step = typecheck_constant(checker, loop->step ? loop->step : one, type, "Step");
    bool counts_up = type == &type_int ? loop->step->number.i > 0 : loop->step->number.f > 0;
    if (type == &type_int && loop->step->number.i == 0)
        compiler_warn(checker->compiler, loop->step->place,
                      "this Step is 0 as an int; to count in fractions, give the counter a # tag");
    loop->advance = typecheck_binary(checker, TOKEN_PLUS, loop->place, loop->target, loop->step);
    loop->until =
        typecheck_binary(checker, counts_up ? TOKEN_GREATER : TOKEN_LESS, loop->place, loop->target, loop->limit);
    check_loop_body(checker, loop);
}

static void check_for_each(Checker *checker, Statement *loop) {
    check_loop_start(checker, loop);
    Expression *null = fold_constant(checker->compiler, &type_null, loop->place, (Number){0});
    loop->advance = fold_operation(checker->compiler, OP_AFTER, loop->target->type, loop->place, loop->target, NULL);
    loop->until = typecheck_binary(checker, TOKEN_EQUAL, loop->place, loop->target, null);
    check_loop_body(checker, loop);
}

static void check_return(Checker *checker, Statement *statement) {
    if (!statement->value)
        return;
    if (!checker->function->name)
        compiler_fail(checker->compiler, statement->place, "Return can give a value only inside a Function");
    statement->value = typecheck_as(checker, statement->value, checker->function->result);
}

static void check_label_use(Checker *checker, Statement *statement) {
    if (statement->kind == STATEMENT_GOSUB && checker->function->name)
        compiler_fail(checker->compiler, statement->place,
                      "Gosub works only in the main program; here, call another Function");
    if (statement->name)
        statement->label = typecheck_find_label(checker, statement);
    if (statement->label)
        compiler_link(checker->compiler, statement->place, statement->label->place);
}

static void check_statement(Checker *checker, Statement *statement) {
    switch (statement->kind) {
    case STATEMENT_ASSIGN: check_assignment(checker, statement); break;
    case STATEMENT_EVALUATE: statement->value = typecheck_any(checker, statement->value); break;
    case STATEMENT_DECLARE: check_declaration(checker, statement); break;
    case STATEMENT_DIM: check_dim(checker, statement); break;
    case STATEMENT_READ: check_read(checker, statement); break;
    case STATEMENT_IF: check_branches(checker, statement, &type_int); break;
    case STATEMENT_SELECT: check_select(checker, statement); break;
    case STATEMENT_WHILE: check_while(checker, statement); break;
    case STATEMENT_REPEAT: check_repeat(checker, statement); break;
    case STATEMENT_FOR: check_for(checker, statement); break;
    case STATEMENT_FOR_EACH: check_for_each(checker, statement); break;
    case STATEMENT_EXIT:
        if (checker->loop_depth == 0)
            compiler_fail(checker->compiler, statement->place,
                          "Exit leaves a loop, and there is none here; End stops the program");
        break;
    case STATEMENT_RETURN: check_return(checker, statement); break;
    case STATEMENT_LABEL: break;
    case STATEMENT_GOTO:
    case STATEMENT_GOSUB:
    case STATEMENT_RESTORE: check_label_use(checker, statement); break;
    }
}

void typecheck_block(Checker *checker, const Block *block) {
    for (int32_t i = 0; i < block->count; i++)
        check_statement(checker, block->items[i]);
}
