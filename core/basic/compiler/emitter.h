// Turns the checked tree into instructions. Temporaries are taken from the top of each bank, as from a stack, and
// none is held from one statement to the next, so a jump may land on any statement.
#pragma once

#include "core/basic/compiler/compiler.h"

enum { ANY_SLOT = INT32_MIN };

typedef struct {
    int32_t numbers, references;
} SlotCounts;

typedef struct {
    Compiler *compiler;
    const Function *function;
    FunctionLayout layout;
    SlotCounts first_temporary, top;
    Target *loop_end;
} Emitter;

// emitter.c
void emit(Emitter *emitter, SourcePlace place, Instruction instruction);
void emit_jump(Emitter *emitter, SourcePlace place, Instruction jump, Target *target);
void emit_target_here(Emitter *emitter, Target *target);
// The next slot of the bank that holds this type.
int32_t emit_new_slot(Emitter *emitter, const Type *type);
int32_t emit_constant(Emitter *emitter, const Expression *constant);
// The slot of 0, "" or Null.
int32_t emit_empty_constant(Emitter *emitter, const Type *type);
void emit_copy(Emitter *emitter, const Expression *what, int32_t to, int32_t from);

// emit_expression.c
// Returns the slot that holds the value. That is `wanted` unless it is ANY_SLOT, and then it may be a variable's own.
int32_t emit_expression(Emitter *emitter, const Expression *expression, int32_t wanted);
// A value that is needed later: if functions are called in between, a global is copied, since they may change it.
int32_t emit_operand(Emitter *emitter, const Expression *expression, bool calls_follow);
// The slots of a list's values, in the arena.
int32_t *emit_operands(Emitter *emitter, const Expressions *list, bool calls_follow);
void emit_assignment(Emitter *emitter, const Expression *target, const Expression *value);

// emit_statement.c
void emit_block(Emitter *emitter, const Block *block);
void emit_return(Emitter *emitter, SourcePlace place, const Expression *value);
