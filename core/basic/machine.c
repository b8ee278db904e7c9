// Sets a machine up, runs it, and frees all that the program left behind.
#include "core/basic/machine.h"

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
    for (int32_t i = 0; i < program->functions.count; i++) {
        const FunctionLayout *layout = &program->functions.items[i];
        machine->functions[i] =
            (RunningFunction){&program->code.items[layout->entry], layout->numbers, layout->references, 0};
    }
    return heap_open_lists(&machine->heap) && load_constants(machine);
}

static void close_machine(Machine *machine) {
    const BasicProgram *program = machine->program;
    if (machine->references) {
        for (int32_t i = -program->string_constants.count; i < program->reference_slot_count; i++)
            heap_release(&machine->heap, machine->references[i]);
        memory_free(machine->references - program->string_constants.count);
    }
    for (int32_t i = 0; i < machine->saved_references.count; i++)
        heap_release(&machine->heap, machine->saved_references.items[i]);
    heap_close_lists(&machine->heap);
    if (machine->numbers)
        memory_free(machine->numbers - program->number_constants.count);
    memory_free(machine->functions);
    ARRAY_FREE(&machine->calls);
    ARRAY_FREE(&machine->saved_numbers);
    ARRAY_FREE(&machine->saved_references);
}

bool basic_run(BasicProgram *program) {
    assert(!basic_has_error(program));
    Machine machine = {.program = program, .heap = {.program = program}};
    FloatMode mode = float_mode_enter();
    if (open_machine(&machine))
        machine_execute(&machine);
    else
        machine_fail_heap(&machine, program->code.items);
    float_mode_leave(mode);
    close_machine(&machine);
    return !basic_has_error(program);
}
