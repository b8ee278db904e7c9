// Adapts the table of commands to the language, which knows nothing of it.
#include "commands/tools/run/host.h"

#include "commands/graphics/session.h"
#include "commands/runtime/runtime.h"
#include "commands/table.h"
#include "core/base/memory.h"
#include "core/os/interrupt.h"

enum { HEARTBEAT_PERIOD = 1 << 17 }; // about a millisecond

_Static_assert((int)COMMAND_PARAMETER_LIMIT <= (int)BASIC_COMMAND_PARAMETER_LIMIT, "the machine must hold any call");

static BasicStatus call_command(const void *command, const Value *arguments, Value *result) {
    CommandStatus status = command_call(command, arguments, result);
    if (status == COMMAND_STOPS)
        return BASIC_FAILS;
    // A loop of slow commands may be minutes from its next heartbeat.
    return status == COMMAND_ENDS_PROGRAM || interrupt_is_pending() ? BASIC_ENDS : BASIC_GOES_ON;
}

static BasicIntrinsic intrinsic_of(const CommandInfo *command) {
    static const char *const names[] = {[BASIC_SQUARE_ROOT] = "Sqr",
                                        [BASIC_SINE] = "Sin",
                                        [BASIC_COSINE] = "Cos",
                                        [BASIC_FLOOR] = "Floor",
                                        [BASIC_STRING_LENGTH] = "Len"};
    for (int32_t i = BASIC_NOT_INTRINSIC + 1; i < COUNT_OF(names); i++)
        if (strcmp(command->name, names[i]) == 0)
            return (BasicIntrinsic)i;
    return BASIC_NOT_INTRINSIC;
}

static void describe_commands(BasicCommand *commands, BasicParameter *parameters) {
    for (int32_t i = 0; i < all_command_count; i++) {
        const CommandInfo *command = all_commands[i];
        commands[i] = (BasicCommand){.name = command->name,
                                     .signature = command->signature,
                                     .parameters = parameters,
                                     .parameter_count = command->parameter_count,
                                     .required_count = command->required_count,
                                     .result_type = command->result_type,
                                     .intrinsic = intrinsic_of(command),
                                     .target = command};
        for (int32_t k = 0; k < command->parameter_count; k++)
            *parameters++ = (BasicParameter){command->parameters[k].type, command->parameters[k].default_value};
    }
}

bool cli_make_host(HostedProgram *hosted) {
    *hosted = (HostedProgram){0};
    size_t parameter_count = 0;
    for (int32_t i = 0; i < all_command_count; i++)
        parameter_count += (size_t)all_commands[i]->parameter_count;
    hosted->commands = memory_allocate_items((size_t)all_command_count, sizeof *hosted->commands);
    hosted->parameters = memory_allocate_items(parameter_count, sizeof *hosted->parameters);
    hosted->constants = memory_allocate_items((size_t)all_constant_count, sizeof *hosted->constants);
    if (!hosted->commands || !hosted->parameters || !hosted->constants)
        return false;
    describe_commands(hosted->commands, hosted->parameters);
    for (int32_t i = 0; i < all_constant_count; i++)
        hosted->constants[i] = (BasicConstant){all_constants[i].name, all_constants[i].value};
    hosted->host = (BasicHost){.commands = hosted->commands,
                               .command_count = all_command_count,
                               .constants = hosted->constants,
                               .constant_count = all_constant_count,
                               .unsupported_commands = unsupported_commands,
                               .unsupported_count = unsupported_command_count,
                               .call = call_command,
                               .last_error = command_last_error,
                               .heartbeat = session_heartbeat,
                               .heartbeat_period = HEARTBEAT_PERIOD};
    for (int32_t i = 0; i < all_command_count; i++)
        if (strcmp(hosted->commands[i].name, "RuntimeError") == 0)
            hosted->host.stop_command = &hosted->commands[i];
    return true;
}

bool cli_compile_program(HostedProgram *hosted, const char *path) {
    if (!cli_make_host(hosted) || !(hosted->program = basic_compile(&hosted->host, path))) {
        fprintf(stderr, "%s: there is not enough memory to compile the program\n", path);
        return false;
    }
    if (basic_has_error(hosted->program))
        basic_print_error(hosted->program, stderr);
    return !basic_has_error(hosted->program);
}

void cli_free_program(HostedProgram *hosted) {
    basic_free(hosted->program);
    memory_free(hosted->commands);
    memory_free(hosted->parameters);
    memory_free(hosted->constants);
}
