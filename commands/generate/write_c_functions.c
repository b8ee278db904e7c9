// The body of a command's public C function.
#include "commands/generate/stages.h"

// See commands/dispatch/direct.h.
static bool can_go_directly(const CommandModel *model, const Command *command) {
    const Parameter *first = &command->parameters[0];
    if (command->source->library != LIBRARY_PHYSICS || !command->parameter_count || !first->kinds[0] ||
        first->kinds[1] || !base_kind(model, find_kind(model, first->kinds[0]))->is_in_world ||
        command->result_type == VALUE_STRING || command->reading == READS_NTH_VALUE)
        return false;
    for (int32_t i = 1; i < command->parameter_count; i++)
        if (command->parameters[i].kinds[0] || command->parameters[i].type == VALUE_STRING)
            return false;
    return true;
}

static bool is_in_pixels(ValueType type, const char *unit) {
    return type == VALUE_FLOAT && unit && find_unit(unit)->is_pixels_in_2d;
}

static const char *in_metres(const Parameter *parameter) {
    const char *name = c_parameter_name(parameter);
    return is_in_pixels(parameter->type, parameter->unit) ? format("%s / direct.length_scale", name) : name;
}

static void put_direct_checks(Output *out, const Command *command) {
    if (command->worlds != WORLDS_ANY)
        put(out, " && %sdirect.is_2d", command->worlds == WORLDS_3D_ONLY ? "!" : "");
    for (int32_t i = 1; i < command->parameter_count; i++) {
        const Parameter *parameter = &command->parameters[i];
        const char *info = format("parameters_%s[%d]", command->name, i), *value = in_metres(parameter);
        if (parameter->is_zero_in_2d)
            put(out, " && (!direct.is_2d || %s == 0)", c_parameter_name(parameter));
        if (parameter->type == VALUE_FLOAT)
            put(out, "\n            && %s >= %s.least && %s <= %s.most", value, info, value, info);
        else if (parameter->has_range)
            put(out, "\n            && %s >= %s.low && %s <= %s.high", value, info, value, info);
    }
}

static void put_direct_call(Output *out, const CommandModel *model, const Command *command) {
    const Parameter *first = &command->parameters[0];
    const Kind *kind = find_kind(model, first->kinds[0]);
    put(out, "    DirectCall direct;\n    if (__builtin_expect(direct_prepare(&direct, &command_%s, %s, KIND_%s)",
        command->name, c_parameter_name(first), upper_case(base_kind(model, kind)->name));
    if (kind->base_name)
        put(out, " && kind_tests[KIND_%s](direct.subject)", upper_case(kind->name));
    put_direct_checks(out, command);
    // Filled member by member, since clearing the unions would take longer than the call.
    put(out, ", true)) {\n        CheckedValue checked[%d];\n        checked[0].ref = direct.subject;\n",
        command->parameter_count);
    for (int32_t i = 1; i < command->parameter_count; i++)
        put(out, "        checked[%d].value.%s = %s;\n", i, value_members[command->parameters[i].type],
            in_metres(&command->parameters[i]));
    put(out, "        Call call;\n        Value result;\n        direct_enter(&direct, &call, &command_%s);\n",
        command->name);
    put(out, "        run_%s(checked, &result);\n", command->name);
    const char *leave = format("direct_leave(&direct, &call, &command_%s)", command->name);
    if (command->result_type == VALUE_NONE)
        put(out, "        %s;\n        return;\n    }\n", leave);
    else
        put(out, "        return %s ? result.%s%s : 0;\n    }\n", leave, value_members[command->result_type],
            is_in_pixels(command->result_type, command->result_unit) ? " * direct.length_scale" : "");
}

void put_c_function(Output *out, const CommandModel *model, const Command *command) {
    static const char *const results[] = {"", ".i", ".f", ".s.bytes"};
    const char *prototype = c_prototype(command, "COMMAND_CALL");
    put(out, "COMMAND_EXPORT %s;\n%s {\n", prototype, prototype);
    if (can_go_directly(model, command))
        put_direct_call(out, model, command);
    put(out, "    %scommand_call_from_c(&command_%s, %s", command->result_type == VALUE_NONE ? "" : "return ",
        command->name, command->parameter_count ? "(Value[]){" : "NULL");
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const Parameter *parameter = &command->parameters[i];
        const char *name = c_parameter_name(parameter);
        put(out, "%s{.%s = %s}", i ? ", " : "", value_members[parameter->type],
            parameter->type == VALUE_STRING ? format("string_view(%s)", name) : name);
    }
    put(out, "%s)%s;\n}\n", command->parameter_count ? "}" : "", results[command->result_type]);
}
