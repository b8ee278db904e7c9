// The instructions that the loop hands to a function.
#include "core/basic/limits.h"
#include "core/basic/machine/machine.h"

typedef enum { ROOM_MADE, ROOM_PAST_LIMIT, ROOM_NO_MEMORY } Room;

// A stack never grows past its limit, so a call that fits needs no other check.
#define DEFINE_MAKE_ROOM(stack, limit)                                                                                 \
    static Room make_room_in_##stack(Machine *machine, ptrdiff_t needed) {                                             \
        ptrdiff_t used = machine->stack.top - machine->stack.base;                                                     \
        if (needed <= machine->stack.end - machine->stack.top)                                                         \
            return ROOM_MADE;                                                                                          \
        if (used + needed > (limit))                                                                                   \
            return ROOM_PAST_LIMIT;                                                                                    \
        ptrdiff_t capacity = 2 * (used + needed) < (limit) ? 2 * (used + needed) : (limit);                            \
        void *items = memory_resize(machine->stack.base, (size_t)capacity * sizeof *machine->stack.base);              \
        if (!items)                                                                                                    \
            return ROOM_NO_MEMORY;                                                                                     \
        machine->stack.base = items;                                                                                   \
        machine->stack.top = machine->stack.base + used;                                                               \
        machine->stack.end = machine->stack.base + capacity;                                                           \
        return ROOM_MADE;                                                                                              \
    }

DEFINE_MAKE_ROOM(calls, CALL_DEPTH_LIMIT)
DEFINE_MAKE_ROOM(saved_numbers, SAVED_VARIABLE_LIMIT / NUMBER_GROUP_SIZE)
DEFINE_MAKE_ROOM(saved_references, SAVED_VARIABLE_LIMIT)

bool machine_make_room_for_call(Machine *machine, const Instruction *at, const RunningFunction *function) {
    Room room = make_room_in_calls(machine, 1);
    if (room == ROOM_MADE && function)
        room = make_room_in_saved_numbers(machine, function->group_count);
    if (room == ROOM_MADE && function)
        room = make_room_in_saved_references(machine, function->reference_count);
    if (room == ROOM_PAST_LIMIT)
        return machine_fail(machine, at, "stack overflow: %td calls have not returned; %s",
                            machine->calls.top - machine->calls.base,
                            function ? "a recursion needs a case that ends it" : "each Gosub needs a Return");
    return room == ROOM_MADE || machine_fail(machine, at, "out of memory");
}

bool machine_call_command(Machine *machine, const Instruction *at) {
    const BasicHost *host = machine->program->host;
    const BasicCommand *command = &host->commands[at->b];
    Value arguments[BASIC_COMMAND_PARAMETER_LIMIT], result;
    for (int32_t i = 0; i < command->parameter_count; i++) {
        int32_t slot = machine->argument_lists[at->c + i];
        if (command->parameters[i].type == VALUE_STRING)
            arguments[i].s = heap_string_view(machine->references[slot]);
        else
            arguments[i].i = machine->numbers[slot].i;
    }
    machine->program->running_command = at;
    BasicStatus status = host->call(command->target, arguments, &result);
    machine->program->running_command = NULL;
    if (status != BASIC_GOES_ON)
        return status == BASIC_FAILS && machine_fail(machine, at, "%s", host->last_error());
    const BasicObserver *observer = &machine->program->observer;
    if (observer->is_watched && observer->is_watched[at->b])
        observer->after_command(observer->context, at->b, arguments, &result,
                                (BasicSite)(at - machine->program->code.items) + 1);
    if (command->result_type == VALUE_STRING)
        return heap_set_string(&machine->heap, &machine->references[at->a], result.s) || machine_fail_heap(machine, at);
    if (command->result_type != VALUE_NONE)
        machine->numbers[at->a].i = result.i;
    return true;
}

static bool set_number_as_string(Machine *machine, const Instruction *at, Number number, bool is_int) {
    char text[NUMBER_TEXT_SIZE];
    size_t length = is_int ? number_write_int(number.i, text) : number_write_float(number.f, text);
    return heap_set_string(&machine->heap, &machine->references[at->a], (StringView){text, (int32_t)length}) ||
           machine_fail_heap(machine, at);
}

bool machine_number_to_string(Machine *machine, const Instruction *at) {
    return set_number_as_string(machine, at, machine->numbers[at->b], at->opcode == OP_INT_TO_STRING);
}

bool machine_new_array(Machine *machine, const Instruction *at, int32_t length) {
    Reference *slot = &machine->references[at->a];
    heap_give(&machine->heap, slot, NULL);
    *slot = heap_new_array(&machine->heap, (uint32_t)length, at->d != 0);
    return *slot || machine_fail_heap(machine, at);
}

bool machine_dim(Machine *machine, const Instruction *at) {
    const int32_t *list = &machine->argument_lists[at->c];
    Number *shape = &machine->numbers[list[at->b]];
    int64_t length = 1;
    for (int32_t i = 0; i < at->b; i++) {
        int64_t size = (int64_t)machine->numbers[list[i]].i + 1;
        if (size < 0 || length * size > ELEMENT_LIMIT || size > ELEMENT_LIMIT) {
            SourceName array = machine_name_at(machine, at);
            return size < 0 ? machine_fail(machine, at, "the array %.*s cannot have the size %d", array.length,
                                           array.bytes, (int32_t)(size - 1))
                            : machine_fail(machine, at, "the array %.*s is too large: the limit is %d elements",
                                           array.length, array.bytes, ELEMENT_LIMIT);
        }
        if (i > 0) {
            (shape++)->i = (int32_t)length;
            (shape++)->i = (int32_t)size;
        }
        length *= size;
    }
    return machine_new_array(machine, at, (int32_t)length);
}

bool machine_insert(Machine *machine, const Instruction *at) {
    Reference moved = machine->references[at->b], anchor = machine->references[at->c];
    if (!moved || !anchor)
        return machine_fail(machine, at, "Insert needs two objects, but the %s is Null", moved ? "second" : "first");
    heap_insert(moved, anchor, at->opcode == OP_INSERT_AFTER);
    return true;
}

bool machine_read(Machine *machine, const Instruction *at) {
    if (machine->next_data == machine->program->data.count)
        return machine_fail(machine, at, "out of Data: Read has passed the last item; Restore goes back");
    DataItem item = machine->program->data.items[machine->next_data++];
    if (at->opcode == OP_READ_STRING) {
        if (item.type != VALUE_STRING)
            return set_number_as_string(machine, at, machine->numbers[item.slot], item.type == VALUE_INT);
        heap_assign(&machine->heap, &machine->references[at->a], machine->references[item.slot]);
        return true;
    }
    Number *result = &machine->numbers[at->a];
    if (item.type == VALUE_STRING) {
        StringView text = heap_string_view(machine->references[item.slot]);
        if (at->opcode == OP_READ_INT)
            result->i = number_read_int(text.bytes, (size_t)text.length);
        else
            result->f = number_read_float(text.bytes, (size_t)text.length);
        return true;
    }
    Number number = machine->numbers[item.slot];
    if (at->opcode == OP_READ_INT)
        result->i = item.type == VALUE_INT ? number.i : number_truncate(number.f);
    else
        result->f = item.type == VALUE_INT ? (float)number.i : number.f;
    return true;
}
