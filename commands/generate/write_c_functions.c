// The body of a command's public C function.
#include "commands/generate/stages.h"

// What a program does to each body in each frame is worth a copy of the call of its own: see commands/dispatch/call.h.
static bool is_worth_inlining(const Command *command) {
    return command->source->library == LIBRARY_PHYSICS && command->parameter_count <= 4 && !command->result_kind &&
           command->result_type != VALUE_STRING;
}

void put_c_function(Output *out, const Command *command) {
    static const char *const results[] = {"", ".i", ".f", ".s.bytes"};
    const char *prototype = c_prototype(command, "COMMAND_CALL");
    put(out, "COMMAND_EXPORT %s;\n%s {\n", prototype, prototype);
    put(out, "    %s%s(&command_%s, %s", command->result_type == VALUE_NONE ? "" : "return ",
        is_worth_inlining(command) ? "call_from_c" : "command_call_from_c", command->name,
        command->parameter_count ? "(Value[]){" : "NULL");
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const Parameter *parameter = &command->parameters[i];
        const char *name = c_parameter_name(parameter);
        put(out, "%s{.%s = %s}", i ? ", " : "", value_members[parameter->type],
            parameter->type == VALUE_STRING ? format("string_view(%s)", name) : name);
    }
    put(out, "%s)%s;\n}\n", command->parameter_count ? "}" : "", results[command->result_type]);
}
