// Records why a program stopped, with the calls that led there.
#include <stdarg.h>

#include "core/basic/limits.h"
#include "core/basic/machine/machine.h"

static SourcePlace place_of(const Machine *machine, const Instruction *at) {
    return machine->program->places.items[at - machine->program->code.items];
}

SourceName machine_name_at(const Machine *machine, const Instruction *at) {
    return source_name_at(&machine->program->files, place_of(machine, at));
}

static void record_calls(const Machine *machine, ProgramError *error) {
    int32_t i = (int32_t)(machine->calls.top - machine->calls.base) - 1;
    while (i >= 0 && error->call_count < SHOWN_CALL_LIMIT) {
        const Instruction *call = machine->calls.base[i];
        ShownCall *shown = &error->calls[error->call_count++];
        *shown = (ShownCall){.place = place_of(machine, call), .is_gosub = call->opcode == OP_GOSUB};
        for (; i >= 0 && machine->calls.base[i] == call; i--)
            shown->repeats++;
    }
    error->hidden_call_count = i + 1;
}

bool machine_fail(Machine *machine, const Instruction *at, const char *format, ...) {
    ProgramError *error = &machine->program->error;
    error->message.place = place_of(machine, at);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message.text, sizeof error->message.text, format, arguments);
    va_end(arguments);
    record_calls(machine, error);
    return false;
}

bool machine_fail_heap(Machine *machine, const Instruction *at) {
    switch (machine->heap.failure) {
    case HEAP_FULL:
        return machine_fail(machine, at, "out of memory: the limit for strings, arrays and objects is %d MiB",
                            HEAP_SIZE_LIMIT / MEBIBYTE);
    case HEAP_STRING_TOO_LONG:
        return machine_fail(machine, at, "this string is too long: the limit is %d MiB",
                            STRING_LENGTH_LIMIT / MEBIBYTE);
    case HEAP_NO_HANDLES: return machine_fail(machine, at, "Handle has used up every int");
    default: return machine_fail(machine, at, "out of memory");
    }
}

bool machine_fail_field(Machine *machine, const Instruction *at, const HeapItem *object) {
    SourceName field = machine_name_at(machine, at);
    return machine_fail(machine, at, "cannot use the field %.*s: the object %s", field.length, field.bytes,
                        object ? "has been deleted, and so is Null" : "is Null; make one with New");
}

static bool fail_bounds(Machine *machine, const Instruction *at, int32_t index, int32_t size, const char *range) {
    SourceName array = machine_name_at(machine, at);
    if (size == 0)
        return machine_fail(machine, at,
                            "array index %d is out of bounds: %.*s has no elements until a Dim gives it some", index,
                            array.length, array.bytes);
    return machine_fail(machine, at, "array index %d is out of bounds: %s%.*s goes from 0 to %d", index, range,
                        array.length, array.bytes, size - 1);
}

bool machine_fail_index(Machine *machine, const Instruction *at, Reference array, int32_t index) {
    return fail_bounds(machine, at, index, array ? (int32_t)((HeapArray *)array)->length : 0, "");
}

bool machine_fail_dimension(Machine *machine, const Instruction *at) {
    const Number *numbers = machine->numbers, *shape = &numbers[at->d];
    if (numbers[at->b].u >= shape[0].u)
        return fail_bounds(machine, at, numbers[at->b].i, shape[0].i, "dimension 1 of ");
    // An element's FLATTEN_INDEX instructions stand in a row, one for each dimension after the first.
    int32_t dimension = 2;
    while (at - (dimension - 2) > machine->program->code.items && at[1 - dimension].opcode == OP_FLATTEN_INDEX &&
           at[1 - dimension].d == at->d - 2 * (dimension - 1) && at[1 - dimension].a == at->b)
        dimension++;
    char range[NUMBER_TEXT_SIZE];
    snprintf(range, sizeof range, "dimension %d of ", dimension);
    return fail_bounds(machine, at, numbers[at->c].i, shape[1].i, range);
}
