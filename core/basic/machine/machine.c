// Sets a machine up, runs it, and frees all that the program left behind.
#include "core/basic/machine/machine.h"

#include <assert.h>

#include "core/base/float_mode.h"

static bool load_constants(Machine *machine) {
    const BasicProgram *program = machine->program;
    for (int32_t i = 0; i < program->number_constants.count; i++)
        machine->numbers[-1 - i] = program->number_constants.items[i];
    for (int32_t i = 0; i < program->string_constants.count; i++)
        if (!heap_set_string(&machine->heap, &machine->references[-1 - i], program->string_constants.items[i]))
            return false;
    return true;
}

static RunningFunction running_function(const Machine *machine, const FunctionLayout *layout) {
    return (RunningFunction){.entry = &machine->program->code.items[layout->entry],
                             .numbers = &machine->numbers[layout->numbers.first],
                             .references = &machine->references[layout->references.first],
                             .number_parameter_count = layout->numbers.parameter_count,
                             .group_count = layout->numbers.count / NUMBER_GROUP_SIZE,
                             .reference_parameter_count = layout->references.parameter_count,
                             .reference_count = layout->references.count};
}

static bool open_machine(Machine *machine) {
    const BasicProgram *program = machine->program;
    int32_t number_constants = program->number_constants.count, string_constants = program->string_constants.count;
    Number *numbers =
        memory_allocate_items((size_t)number_constants + (size_t)program->number_slot_count, sizeof *numbers);
    Reference *references =
        memory_allocate_items((size_t)string_constants + (size_t)program->reference_slot_count, sizeof *references);
    machine->numbers = numbers ? numbers + number_constants : NULL;
    machine->references = references ? references + string_constants : NULL;
    machine->functions = memory_allocate_items((size_t)program->functions.count, sizeof *machine->functions);
    if (!numbers || !references || !machine->functions)
        return false;
    for (int32_t i = 0; i < program->functions.count; i++)
        machine->functions[i] = running_function(machine, &program->functions.items[i]);
    machine->argument_lists = program->argument_lists.items;
    return heap_open_lists(&machine->heap) && load_constants(machine);
}

static void close_machine(Machine *machine) {
    const BasicProgram *program = machine->program;
    if (machine->references) {
        for (int32_t i = -program->string_constants.count; i < program->reference_slot_count; i++)
            heap_release(&machine->heap, machine->references[i]);
        memory_free(machine->references - program->string_constants.count);
    }
    while (machine->saved_references.top != machine->saved_references.base)
        heap_release(&machine->heap, *--machine->saved_references.top);
    heap_close_lists(&machine->heap);
    if (machine->numbers)
        memory_free(machine->numbers - program->number_constants.count);
    memory_free(machine->functions);
    memory_free(machine->calls.base);
    memory_free(machine->saved_numbers.base);
    memory_free(machine->saved_references.base);
}

bool basic_run(BasicProgram *program) {
    assert(!basic_has_error(program));
    Machine machine = {.program = program, .heap = {.program = program}};
    FloatMode mode = float_mode_enter();
    if (open_machine(&machine)) {
        machine_execute(&machine);
        if (basic_has_error(program))
            machine_record_values(&machine);
    } else {
        machine_fail_heap(&machine, program->code.items);
    }
    float_mode_leave(mode);
    close_machine(&machine);
    return !basic_has_error(program);
}
