// Emits expressions and assignments, always evaluating from left to right.
#include "core/basic/compiler/emitter.h"

int32_t emit_operand(Emitter *emitter, const Expression *expression, bool calls_follow) {
    bool may_change =
        calls_follow && expression->kind == EXPRESSION_VARIABLE && expression->variable->kind == VARIABLE_GLOBAL;
    return emit_expression(emitter, expression, may_change ? emit_new_slot(emitter, expression->type) : ANY_SLOT);
}

int32_t *emit_operands(Emitter *emitter, const Expressions *list, bool calls_follow) {
    int32_t last_call = list->count - 1;
    while (last_call > 0 && !list->items[last_call]->calls_function)
        last_call--;
    int32_t *slots = compiler_allocate(emitter->compiler, (size_t)list->count * sizeof *slots);
    for (int32_t i = 0; i < list->count; i++)
        slots[i] = emit_operand(emitter, list->items[i], calls_follow || i < last_call);
    return slots;
}

// Gives back the operands' temporaries, which were taken since `before`, and emits the instruction with its result.
static int32_t finish(Emitter *emitter, const Expression *expression, Instruction instruction, SlotCounts before) {
    emitter->top = before;
    if (instruction.a == ANY_SLOT)
        instruction.a = expression->type == &type_none ? 0 : emit_new_slot(emitter, expression->type);
    emit(emitter, expression->place, instruction);
    return instruction.a;
}

static bool is_temporary_reference(const Emitter *emitter, int32_t slot) {
    return slot >= emitter->first_temporary.references;
}

static Instruction operation_instruction(Emitter *emitter, const Expression *operation) {
    Instruction instruction = {.opcode = operation->opcode};
    if (operation->left)
        instruction.b = emit_operand(emitter, operation->left, operation->right && operation->right->calls_function);
    if (operation->right)
        instruction.c = emit_operand(emitter, operation->right, false);
    if (operation->tag)
        instruction.d = operation->tag->index;
    if (operation->opcode == OP_JOIN)
        instruction.d = is_temporary_reference(emitter, instruction.b);
    return instruction;
}

static int32_t emit_flat_index(Emitter *emitter, const Expression *element, bool calls_follow) {
    const int32_t *indices = emit_operands(emitter, &element->arguments, calls_follow);
    if (element->arguments.count == 1)
        return indices[0];
    int32_t flat = emit_new_slot(emitter, &type_int);
    for (int32_t i = 1; i < element->arguments.count; i++)
        emit(emitter, element->place,
             (Instruction){OP_FLATTEN_INDEX, flat, i == 1 ? indices[0] : flat, indices[i],
                           element->variable->shape_slot + 2 * (i - 1)});
    return flat;
}

// An instruction that gets or sets a field or an element, complete but for `a`.
static Instruction access_instruction(Emitter *emitter, const Expression *place, bool sets, bool calls_follow) {
    static const Opcode field_opcodes[2][2] = {{OP_GET_FIELD_REFERENCE, OP_GET_FIELD_NUMBER},
                                               {OP_SET_FIELD_REFERENCE, OP_SET_FIELD_NUMBER}};
    static const Opcode element_opcodes[2][2] = {{OP_GET_ELEMENT_REFERENCE, OP_GET_ELEMENT_NUMBER},
                                                 {OP_SET_ELEMENT_REFERENCE, OP_SET_ELEMENT_NUMBER}};
    bool is_number = type_is_number(place->type);
    if (place->kind == EXPRESSION_FIELD)
        return (Instruction){field_opcodes[sets][is_number], .b = emit_operand(emitter, place->left, calls_follow),
                             .c = place->variable->slot};
    Instruction access = {.opcode = element_opcodes[sets][is_number]};
    if (place->kind == EXPRESSION_ELEMENT) {
        access.b = emit_operand(emitter, place->left, false); // an array cannot be assigned, so no call changes it
        access.c = emit_operand(emitter, place->right, calls_follow);
    } else {
        access.b = place->variable->slot;
        access.c = emit_flat_index(emitter, place, calls_follow);
    }
    return access;
}

static Instruction command_instruction(Emitter *emitter, const Expression *call) {
    const BasicProgram *program = emitter->compiler->program;
    const int32_t *slots = emit_operands(emitter, &call->arguments, false);
    Instruction instruction = {OP_CALL_COMMAND, .b = (int32_t)(call->command - program->host->commands),
                               .c = program->argument_lists.count};
    for (int32_t i = 0; i < call->arguments.count; i++)
        PROGRAM_PUSH(emitter->compiler, argument_lists, slots[i]);
    return instruction;
}

// Arguments are copied to the parameters one by one, so a function that calls itself must not pass a parameter that
// has been overwritten by then.
static void list_arguments(Emitter *emitter, const Expression *call, const int32_t *slots, bool numbers) {
    int32_t first = numbers ? emitter->layout.numbers.first : emitter->layout.references.first;
    int32_t listed = 0;
    for (int32_t i = 0; i < call->arguments.count; i++) {
        const Expression *argument = call->arguments.items[i];
        if (type_is_number(argument->type) != numbers)
            continue;
        int32_t slot = slots[i];
        if (call->function == emitter->function && slot >= first && slot < first + listed) {
            slot = emit_new_slot(emitter, argument->type);
            emit_copy(emitter, argument, slot, slots[i]);
        }
        PROGRAM_PUSH(emitter->compiler, argument_lists, slot);
        listed++;
    }
}

static Instruction call_instruction(Emitter *emitter, const Expression *call) {
    const int32_t *slots = emit_operands(emitter, &call->arguments, false);
    Instruction instruction = {OP_CALL, .b = call->function->index,
                               .c = emitter->compiler->program->argument_lists.count};
    list_arguments(emitter, call, slots, true);
    list_arguments(emitter, call, slots, false);
    return instruction;
}

int32_t emit_expression(Emitter *emitter, const Expression *expression, int32_t wanted) {
    if (expression->kind == EXPRESSION_CONSTANT || expression->kind == EXPRESSION_VARIABLE) {
        int32_t slot =
            expression->kind == EXPRESSION_CONSTANT ? emit_constant(emitter, expression) : expression->variable->slot;
        if (wanted == ANY_SLOT)
            return slot;
        emit_copy(emitter, expression, wanted, slot);
        return wanted;
    }
    SlotCounts before = emitter->top;
    Instruction instruction = expression->kind == EXPRESSION_OPERATION ? operation_instruction(emitter, expression)
                              : expression->kind == EXPRESSION_COMMAND ? command_instruction(emitter, expression)
                              : expression->kind == EXPRESSION_CALL
                                  ? call_instruction(emitter, expression)
                                  : access_instruction(emitter, expression, false, false);
    instruction.a = wanted;
    return finish(emitter, expression, instruction, before);
}

// `p\text = p\text + more` joins straight into the field, where the string can grow in place.
static bool joins_in_place(const Expression *target, const Expression *value) {
    return value->kind == EXPRESSION_OPERATION && value->opcode == OP_JOIN && value->left->kind == target->kind;
}

void emit_assignment(Emitter *emitter, const Expression *target, const Expression *value) {
    SlotCounts before = emitter->top;
    if (target->kind == EXPRESSION_VARIABLE) {
        emit_expression(emitter, value, target->variable->slot);
        return;
    }
    Instruction store = access_instruction(emitter, target, true, value->calls_function);
    if (joins_in_place(target, value)) {
        Instruction join = operation_instruction(emitter, value);
        Opcode opcode = target->kind == EXPRESSION_FIELD ? OP_JOIN_INTO_FIELD : OP_JOIN_INTO_ELEMENT;
        store = (Instruction){opcode, store.b, join.b, join.c, store.c};
    } else {
        store.a = emit_expression(emitter, value, ANY_SLOT);
    }
    emit(emitter, target->place, store);
    emitter->top = before;
}
