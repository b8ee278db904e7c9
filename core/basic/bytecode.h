// The machine's instructions.
//
// Operands are slots in two banks, one of numbers and one of counted references (strings, objects and arrays), and an
// opcode knows which bank each is in. Every global, constant, local and temporary has a fixed slot, constants at
// negative indices, so no instruction is spent on fetching any of them. Recursion works because a call to a function
// that is already running sets that function's slots aside until it returns.
//
// A result goes to `a`, which may be one of the operands. A jump goes `d` instructions from itself.
#pragma once

#include "core/basic/operations.h"

#define OTHER_OPCODES(X)                                                                                               \
    X(END)                                                                                                             \
    X(JUMP)                                                                                                            \
    X(COUNT_UP)    /* a += c, and jumps unless a > b */                                                                \
    X(COUNT_DOWN)  /* a += c, and jumps unless a < b */                                                                \
    X(NEXT_OBJECT) /* a = After a, and jumps unless it is Null */                                                      \
    X(GOSUB)                                                                                                           \
    X(RETURN_FROM_GOSUB)                                                                                               \
    X(CALL)          /* function b; argument list c has the numbers, then the references */                            \
    X(CALL_COMMAND)  /* command b, argument list c */                                                                  \
    X(CLEAR_NUMBERS) /* b slots from a */                                                                              \
    X(RETURN_NUMBER) /* b, from function c */                                                                          \
    X(RETURN_REFERENCE)                                                                                                \
    X(COPY_REFERENCE)                                                                                                  \
    X(INT_TO_STRING)                                                                                                   \
    X(FLOAT_TO_STRING)                                                                                                 \
    X(OBJECT_TO_STRING)                                                                                                \
    X(STRING_TO_INT)                                                                                                   \
    X(STRING_TO_FLOAT)                                                                                                 \
    X(STRING_LENGTH)                                                                                                   \
    X(ORDER_STRINGS)      /* below, at or above 0, as b is to c */                                                     \
    X(JOIN)               /* a = b + c; d is 1 if b is a temporary, which it may empty */                              \
    X(JOIN_INTO_FIELD)    /* the field at offset d of object a = temporary b + c */                                    \
    X(JOIN_INTO_ELEMENT)  /* element d of array a = temporary b + c */                                                 \
    X(NEW_ARRAY)          /* of b elements, which are references if d is 1 */                                          \
    X(DIM)                /* the same, with b upper bounds in argument list c, then the slot of its shape */           \
    X(FLATTEN_INDEX)      /* a = b * size + c, where slot d holds b's bound and the next slot the size */              \
    X(GET_ELEMENT_NUMBER) /* a = element c of array b */                                                               \
    X(GET_ELEMENT_REFERENCE)                                                                                           \
    X(SET_ELEMENT_NUMBER) /* element c of array b = a */                                                               \
    X(SET_ELEMENT_REFERENCE)                                                                                           \
    X(GET_FIELD_NUMBER) /* a = the field at offset c of object b */                                                    \
    X(GET_FIELD_REFERENCE)                                                                                             \
    X(SET_FIELD_NUMBER) /* the field at offset c of object b = a */                                                    \
    X(SET_FIELD_REFERENCE)                                                                                             \
    X(NEW_OBJECT) /* of Type d, as for the next four */                                                                \
    X(FIRST)                                                                                                           \
    X(LAST)                                                                                                            \
    X(FIND_OBJECT) /* by handle b */                                                                                   \
    X(DELETE_EACH)                                                                                                     \
    X(DELETE)                                                                                                          \
    X(AFTER)                                                                                                           \
    X(BEFORE)                                                                                                          \
    X(INSERT_AFTER) /* moves b next to c */                                                                            \
    X(INSERT_BEFORE)                                                                                                   \
    X(HANDLE)                                                                                                          \
    X(OBJECTS_DIFFER)                                                                                                  \
    X(READ_INT)                                                                                                        \
    X(READ_FLOAT)                                                                                                      \
    X(READ_STRING)                                                                                                     \
    X(RESTORE) /* to Data item b */

#define PLAIN_OPCODE(name) OP_##name,
#define OPERATION_OPCODE(name, member, result) OP_##name,
#define COMPARISON_OPCODES(name, member, result) OP_##name, OP_JUMP_IF_##name, OP_JUMP_UNLESS_##name,
// clang-format off
typedef enum {
    OTHER_OPCODES(PLAIN_OPCODE)
    UNARY_OPERATIONS(OPERATION_OPCODE)
    BINARY_OPERATIONS(OPERATION_OPCODE)
    DIVIDING_OPERATIONS(OPERATION_OPCODE)
    COMPARISONS(COMPARISON_OPCODES)
} Opcode;
// clang-format on

static inline bool opcode_is_comparison(Opcode opcode) {
    return opcode >= OP_EQUAL_INT;
}

// The opcode that jumps when a comparison comes out as `outcome`.
static inline Opcode opcode_jumping(Opcode comparison, bool outcome) {
    return (Opcode)(comparison + (outcome ? 1 : 2));
}

typedef struct {
    Opcode opcode;
    int32_t a, b, c, d;
} Instruction;
