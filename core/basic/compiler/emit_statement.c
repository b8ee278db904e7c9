// Emits statements. Loops test at the bottom, and a comparison is fused with the jump that depends on it.
#include "core/basic/compiler/emitter.h"

static void emit_goto(Emitter *emitter, SourcePlace place, Target *target) {
    emit_jump(emitter, place, (Instruction){.opcode = OP_JUMP}, target);
}

static bool is_operation(const Expression *expression, Opcode opcode) {
    return expression->kind == EXPRESSION_OPERATION && expression->opcode == opcode;
}

static bool compares_with_zero(const Expression *condition) {
    return (is_operation(condition, OP_EQUAL_INT) || is_operation(condition, OP_UNEQUAL_INT)) &&
           condition->right->kind == EXPRESSION_CONSTANT && condition->right->number.i == 0;
}

// And and Or evaluate both sides, but nobody can tell if a harmless right side is skipped.
static bool can_skip_right_side(const Expression *condition) {
    return (is_operation(condition, OP_OR) || (is_operation(condition, OP_AND) && condition->is_boolean)) &&
           condition->right->is_harmless;
}

// Jumps if whether the condition holds is `outcome`.
static void emit_branch(Emitter *emitter, const Expression *condition, bool outcome, Target *target) {
    SlotCounts before = emitter->top;
    if (condition->kind == EXPRESSION_CONSTANT) {
        if ((condition->number.i != 0) == outcome)
            emit_goto(emitter, condition->place, target);
    } else if (compares_with_zero(condition)) {
        emit_branch(emitter, condition->left, outcome == (condition->opcode == OP_UNEQUAL_INT), target);
    } else if (can_skip_right_side(condition)) {
        bool deciding_outcome = condition->opcode == OP_OR;
        Target past = {0};
        emit_branch(emitter, condition->left, deciding_outcome, deciding_outcome == outcome ? target : &past);
        emit_branch(emitter, condition->right, outcome, target);
        emit_target_here(emitter, &past);
    } else {
        bool compares = condition->kind == EXPRESSION_OPERATION && opcode_is_comparison(condition->opcode);
        Instruction jump = {.opcode = opcode_jumping(compares ? condition->opcode : OP_UNEQUAL_INT, outcome)};
        jump.b =
            emit_operand(emitter, compares ? condition->left : condition, compares && condition->right->calls_function);
        jump.c = compares ? emit_operand(emitter, condition->right, false) : emit_empty_constant(emitter, &type_int);
        emit_jump(emitter, condition->place, jump, target);
    }
    emitter->top = before;
}

static void emit_if(Emitter *emitter, const Statement *statement) {
    Target end = {0};
    for (int32_t i = 0; i < statement->branches.count; i++) {
        const Branch *branch = &statement->branches.items[i];
        Target next = {0};
        emit_branch(emitter, branch->tests.items[0], false, &next);
        emit_block(emitter, &branch->body);
        if (i + 1 < statement->branches.count || statement->body.count > 0)
            emit_goto(emitter, statement->place, &end);
        emit_target_here(emitter, &next);
    }
    emit_block(emitter, &statement->body);
    emit_target_here(emitter, &end);
}

static void emit_case_test(Emitter *emitter, int32_t selector, const Expression *value, Target *target) {
    SlotCounts before = emitter->top;
    Opcode opcode = value->type == &type_float ? OP_JUMP_IF_EQUAL_FLOAT : OP_JUMP_IF_EQUAL_INT;
    Instruction jump = {opcode, .b = selector, .c = emit_operand(emitter, value, false)};
    if (value->type == &type_string) {
        int32_t order = emit_new_slot(emitter, &type_int);
        emit(emitter, value->place, (Instruction){OP_ORDER_STRINGS, .a = order, .b = jump.b, .c = jump.c});
        jump.b = order;
        jump.c = emit_empty_constant(emitter, &type_int);
    }
    emit_jump(emitter, value->place, jump, target);
    emitter->top = before;
}

// All the tests come first, so the selector is not needed once a body runs.
static void emit_select(Emitter *emitter, const Statement *statement) {
    SlotCounts before = emitter->top;
    int32_t count = statement->branches.count;
    Target end = {0}, *bodies = compiler_allocate(emitter->compiler, (size_t)count * sizeof *bodies);
    int32_t selector = emit_operand(emitter, statement->value, true);
    for (int32_t i = 0; i < count; i++)
        for (int32_t k = 0; k < statement->branches.items[i].tests.count; k++)
            emit_case_test(emitter, selector, statement->branches.items[i].tests.items[k], &bodies[i]);
    emitter->top = before;
    emit_block(emitter, &statement->body);
    for (int32_t i = 0; i < count; i++) {
        emit_goto(emitter, statement->place, &end);
        emit_target_here(emitter, &bodies[i]);
        emit_block(emitter, &statement->branches.items[i].body);
    }
    emit_target_here(emitter, &end);
}

// The commonest For loops advance, test and jump in one instruction. False if this is not one of them.
static bool emit_fused_next(Emitter *emitter, const Statement *loop, Target *body) {
    if (!loop->target || loop->target->kind != EXPRESSION_VARIABLE)
        return false;
    Instruction next = {OP_NEXT_OBJECT, .a = loop->target->variable->slot};
    if (loop->kind == STATEMENT_FOR) {
        if (loop->target->type != &type_int ||
            (loop->limit->kind != EXPRESSION_CONSTANT && loop->limit->kind != EXPRESSION_VARIABLE))
            return false;
        next.opcode = loop->step->number.i > 0 ? OP_COUNT_UP : OP_COUNT_DOWN;
        next.b = emit_operand(emitter, loop->limit, false);
        next.c = emit_constant(emitter, loop->step);
    }
    emit_jump(emitter, loop->place, next, body);
    return true;
}

static void emit_loop(Emitter *emitter, const Statement *loop) {
    Target body = {0}, end = {0}, *outer_end = emitter->loop_end;
    if (loop->target)
        emit_assignment(emitter, loop->target, loop->value);
    if (loop->kind != STATEMENT_REPEAT)
        emit_branch(emitter, loop->until, true, &end);
    emit_target_here(emitter, &body);
    emitter->loop_end = &end;
    emit_block(emitter, &loop->body);
    emitter->loop_end = outer_end;
    if (!emit_fused_next(emitter, loop, &body)) {
        if (loop->target)
            emit_assignment(emitter, loop->target, loop->advance);
        emit_branch(emitter, loop->until, false, &body);
    }
    emit_target_here(emitter, &end);
}

static void emit_dim(Emitter *emitter, const Expression *array) {
    const int32_t *bounds = emit_operands(emitter, &array->arguments, false);
    emit(emitter, array->place,
         (Instruction){OP_DIM, array->variable->slot, array->arguments.count,
                       emitter->compiler->program->argument_lists.count, !type_is_number(array->type)});
    for (int32_t i = 0; i < array->arguments.count; i++)
        PROGRAM_PUSH(emitter->compiler, argument_lists, bounds[i]);
    PROGRAM_PUSH(emitter->compiler, argument_lists, array->variable->shape_slot);
}

void emit_return(Emitter *emitter, SourcePlace place, const Expression *value) {
    const Function *function = emitter->function;
    if (!function->name) {
        emit(emitter, place, (Instruction){.opcode = OP_RETURN_FROM_GOSUB});
        return;
    }
    int32_t slot = value ? emit_operand(emitter, value, false) : emit_empty_constant(emitter, function->result);
    Opcode opcode = type_is_number(function->result) ? OP_RETURN_NUMBER : OP_RETURN_REFERENCE;
    emit(emitter, place, (Instruction){opcode, .b = slot, .c = function->index});
}

static void emit_statement(Emitter *emitter, const Statement *statement) {
    SourcePlace place = statement->place;
    Label *label = statement->label;
    switch (statement->kind) {
    case STATEMENT_ASSIGN: emit_assignment(emitter, statement->target, statement->value); break;
    case STATEMENT_EVALUATE: emit_expression(emitter, statement->value, ANY_SLOT); break;
    case STATEMENT_DIM: emit_dim(emitter, statement->target); break;
    case STATEMENT_IF: emit_if(emitter, statement); break;
    case STATEMENT_SELECT: emit_select(emitter, statement); break;
    case STATEMENT_WHILE:
    case STATEMENT_REPEAT:
    case STATEMENT_FOR:
    case STATEMENT_FOR_EACH: emit_loop(emitter, statement); break;
    case STATEMENT_EXIT: emit_goto(emitter, place, emitter->loop_end); break;
    case STATEMENT_RETURN: emit_return(emitter, place, statement->value); break;
    case STATEMENT_LABEL: emit_target_here(emitter, &label->target); break;
    case STATEMENT_GOTO: emit_goto(emitter, place, &label->target); break;
    case STATEMENT_GOSUB: emit_jump(emitter, place, (Instruction){.opcode = OP_GOSUB}, &label->target); break;
    case STATEMENT_RESTORE: emit(emitter, place, (Instruction){OP_RESTORE, .b = label ? label->data_index : 0}); break;
    case STATEMENT_DECLARE:
    case STATEMENT_READ: break;
    }
}

void emit_block(Emitter *emitter, const Block *block) {
    for (int32_t i = 0; i < block->count; i++) {
        emit_statement(emitter, block->items[i]);
        emitter->top = emitter->first_temporary;
    }
}
