// A compiled program: what the compiler leaves for the machine, and what either of them has to tell the user.
#pragma once

#include "core/basic/arena.h"
#include "core/basic/basic.h"
#include "core/basic/bytecode.h"
#include "core/basic/source.h"

enum { MESSAGE_SIZE = 1024, SHOWN_CALL_LIMIT = 12 };

typedef struct {
    SourcePlace place;
    char text[MESSAGE_SIZE];
} Message;

typedef struct {
    Message message;
    bool reaches_far; // it is a likely cause of errors on other lines than its own
    bool is_urgent;   // nothing else would show the slip, so it is printed before a run too
    bool is_hint;     // it is plainly not what was meant, so it is among a run's hints
} Warning;

// A line of the call stack. A run of calls from one place, as in a recursion, shares a line.
typedef struct {
    SourcePlace place; // of the call, which starts with the function's name, or of a Gosub's label
    int32_t repeats;
    bool is_gosub;
} ShownCall;

typedef struct {
    Message message;
    Message note;              // a second place that explains it, if the text is not empty
    char values[MESSAGE_SIZE]; // of the variables on its line, if it came while running: "i=3, x=0.5"
    ShownCall calls[SHOWN_CALL_LIMIT];
    int32_t call_count, hidden_call_count;
} ProgramError;

// A recursive call sets numbers aside this many at a time, so a function has a multiple of it.
enum { NUMBER_GROUP_SIZE = 4 };

// A function's slots in one bank: its parameters, then its locals, then its temporaries.
typedef struct {
    int32_t first, parameter_count, count;
} FunctionSlots;

typedef struct {
    int32_t entry;
    FunctionSlots numbers, references;
} FunctionLayout;

typedef struct {
    int32_t offset;       // in bytes, from the end of the object's header
    ValueType type;       // of the field or its elements; VALUE_NONE for an object
    int32_t array_length; // 0 unless it is an array
} FieldLayout;

// In an object the references come first, and then the numbers.
typedef struct {
    int32_t size, reference_count;
    int32_t first_field, field_count;
    bool has_arrays;
} TypeLayout;

typedef struct {
    ValueType type;
    int32_t slot;
} DataItem;

// A place where a variable is read, or a field of a variable, for showing its value after an error.
typedef struct {
    SourcePlace place;
    int32_t field_position; // of the field's name in the same file, or 0 for the variable itself
    int32_t slot, field_offset;
    ValueType type; // VALUE_NONE for an object
} Mention;

typedef enum { SYMBOL_VARIABLE, SYMBOL_FIELD, SYMBOL_FUNCTION, SYMBOL_TYPE } SymbolKind;

// A name that the program declares. Variables that share one are a single symbol.
typedef struct {
    const char *name;
    SymbolKind kind;
    SourcePlace place;
} Symbol;

typedef struct {
    SourcePlace use, declaration;
} NameLink;

struct BasicProgram {
    const BasicHost *host;
    char *path;
    SourceFiles files;
    ProgramError error;
    ARRAY(Warning) warnings;
    const Instruction *running_command; // NULL between commands
    BasicObserver observer;
    ByteArray command_uses; // a BasicCommandUse for each of the host's commands
    ARRAY(Mention) mentions;
    // Only from basic_analyse, and only as far as the compiler got.
    ARRAY(Symbol) symbols;
    ARRAY(NameLink) links;

    ARRAY(Instruction) code;
    ARRAY(SourcePlace) places; // of each instruction
    IntArray argument_lists;
    ARRAY(FunctionLayout) functions;
    ARRAY(TypeLayout) types;
    ARRAY(FieldLayout) fields;
    ARRAY(DataItem) data;
    // Constant n has slot -1 - n. The strings lie in the source or in `built_strings`, with no NUL after them.
    ARRAY(Number) number_constants;
    ARRAY(StringView) string_constants;
    Arena built_strings;
    int32_t number_slot_count, reference_slot_count;
};
