// Appends instructions and constants to the program, and hands out slots.
#include "core/basic/compiler/emitter.h"

#include "core/base/scalar.h"

void emit(Emitter *emitter, SourcePlace place, Instruction instruction) {
    PROGRAM_PUSH(emitter->compiler, code, instruction);
    PROGRAM_PUSH(emitter->compiler, places, place);
}

void emit_jump(Emitter *emitter, SourcePlace place, Instruction jump, Target *target) {
    int32_t position = emitter->compiler->program->code.count;
    if (target->is_placed)
        jump.d = target->position - position;
    else
        SYNTAX_PUSH(emitter->compiler, &target->waiting_jumps, position);
    emit(emitter, place, jump);
}

void emit_target_here(Emitter *emitter, Target *target) {
    BasicProgram *program = emitter->compiler->program;
    target->position = program->code.count;
    target->is_placed = true;
    for (int32_t i = 0; i < target->waiting_jumps.count; i++) {
        int32_t jump = target->waiting_jumps.items[i];
        program->code.items[jump].d = target->position - jump;
    }
}

int32_t emit_new_slot(Emitter *emitter, const Type *type) {
    BasicProgram *program = emitter->compiler->program;
    int32_t *top = type_is_number(type) ? &emitter->top.numbers : &emitter->top.references;
    int32_t *count = type_is_number(type) ? &program->number_slot_count : &program->reference_slot_count;
    *count = max_int(*count, *top + 1);
    return (*top)++;
}

int32_t emit_constant(Emitter *emitter, const Expression *constant) {
    const BasicProgram *program = emitter->compiler->program;
    if (type_is_number(constant->type)) {
        PROGRAM_PUSH(emitter->compiler, number_constants, constant->number);
        return -program->number_constants.count;
    }
    // The machine keeps both "" and Null as no reference at all.
    PROGRAM_PUSH(emitter->compiler, string_constants,
                 constant->type == &type_string ? constant->string : (StringView){0});
    return -program->string_constants.count;
}

int32_t emit_empty_constant(Emitter *emitter, const Type *type) {
    return emit_constant(emitter, &(Expression){.type = type_is_number(type) ? type : &type_null});
}

void emit_copy(Emitter *emitter, const Expression *what, int32_t to, int32_t from) {
    Opcode opcode = type_is_number(what->type) ? OP_COPY_NUMBER : OP_COPY_REFERENCE;
    emit(emitter, what->place, (Instruction){opcode, .a = to, .b = from});
}
