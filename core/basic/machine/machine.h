// The state of a running program. Whatever takes the instruction being run and returns false has recorded an error.
#pragma once

#include "core/basic/machine/heap.h"

// Pointers and not counts, which the compiler would have to reload after each store to a number.
#define STACK(Item)                                                                                                    \
    struct {                                                                                                           \
        Item *base, *top, *end; /* NOLINT(bugprone-macro-parentheses): a type */                                       \
    }

typedef const Instruction *PendingCall; // a CALL or GOSUB that has not returned

typedef struct {
    Number numbers[NUMBER_GROUP_SIZE];
} NumberGroup;

typedef struct {
    const Instruction *entry;
    Number *numbers;
    Reference *references;
    ptrdiff_t number_parameter_count, group_count, reference_parameter_count, reference_count;
    ptrdiff_t active_count; // how many calls of it have not returned
} RunningFunction;

typedef struct {
    BasicProgram *program;
    Heap heap;
    Number *numbers;       // slot 0; the constants lie before it
    Reference *references; // the same
    RunningFunction *functions;
    const int32_t *argument_lists;
    STACK(PendingCall) calls;
    // The slots of functions that were called again while running.
    STACK(NumberGroup) saved_numbers;
    STACK(Reference) saved_references;
    int32_t next_data;
} Machine;

// machine_loop.c
void machine_execute(Machine *machine);

// machine_steps.c: the instructions that are too rare or too long for the loop.
bool machine_make_room_for_call(Machine *machine, const Instruction *at, const RunningFunction *function);
// False also when the command ends the program, which is no error.
bool machine_call_command(Machine *machine, const Instruction *at);
bool machine_number_to_string(Machine *machine, const Instruction *at);
bool machine_new_array(Machine *machine, const Instruction *at, int32_t length);
bool machine_dim(Machine *machine, const Instruction *at);
bool machine_insert(Machine *machine, const Instruction *at);
bool machine_read(Machine *machine, const Instruction *at);

// machine_values.c
void machine_record_values(const Machine *machine);

// machine_errors.c: each returns false.
__attribute__((cold, format(printf, 3, 4))) bool machine_fail(Machine *machine, const Instruction *at,
                                                              const char *format, ...);
__attribute__((cold)) bool machine_fail_heap(Machine *machine, const Instruction *at);
__attribute__((cold)) bool machine_fail_field(Machine *machine, const Instruction *at, const HeapItem *object);
__attribute__((cold)) bool machine_fail_index(Machine *machine, const Instruction *at, Reference array, int32_t index);
__attribute__((cold)) bool machine_fail_dimension(Machine *machine, const Instruction *at);
// The name that the instruction's place starts with.
SourceName machine_name_at(const Machine *machine, const Instruction *at);
