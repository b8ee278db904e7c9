// For one source file: a header of its handlers' prototypes, and the descriptions, calls and C functions of its
// commands.
#include <float.h>
#include <math.h>

#include "commands/generate/stages.h"
#include "commands/generate/text.h"

const char *const value_members[] = {[VALUE_INT] = "i", [VALUE_FLOAT] = "f", [VALUE_STRING] = "s"};
static const char *const value_types[] = {
    [VALUE_NONE] = "void", [VALUE_INT] = "int32_t", [VALUE_FLOAT] = "float", [VALUE_STRING] = "StringView"};
static const char *const value_type_names[] = {"VALUE_NONE", "VALUE_INT", "VALUE_FLOAT", "VALUE_STRING"};

static const char *handler_type(const CommandModel *model, const Parameter *parameter) {
    if (!parameter->kinds[0])
        return value_types[parameter->type];
    return parameter->kinds[1] ? "Ref" : base_kind(model, find_kind(model, parameter->kinds[0]))->c_type;
}

static const char *checked_argument(const CommandModel *model, const Command *command, int32_t index) {
    const Parameter *parameter = &command->parameters[index];
    if (!parameter->kinds[0])
        return format("arguments[%d].value.%s", index, value_members[parameter->type]);
    return format("arguments[%d].ref%s", index, strcmp(handler_type(model, parameter), "Ref") == 0 ? "" : ".object");
}

static void put_prototypes(Output *out, const CommandModel *model, const Command *command) {
    if (command->setter || command->which)
        return;
    put(out, "%s do_%s(", value_types[command->result_type], command->handler);
    for (int32_t i = 0; i < command->parameter_count; i++)
        put(out, "%s%s", i ? ", " : "", handler_type(model, &command->parameters[i]));
    if (command->is_variant)
        put(out, "%sint32_t);\n", command->parameter_count ? ", " : "");
    else
        put(out, "%s);\n", command->parameter_count ? "" : "void");
    if (!command->reader_names)
        return;
    put(out, "void read_%s(%s", command->handler, handler_type(model, &command->parameters[0]));
    for (int32_t i = 1; i < command->parameter_count; i++)
        put(out, ", %s *", value_types[command->parameters[i].type]);
    put(out, ");\n");
}

static void put_reader_body(Output *out, const CommandModel *model, const Command *reader) {
    const Command *setter = reader->setter;
    put(out, "    Value values[%d] = {{0}};\n", setter->parameter_count);
    put(out, "    read_%s(%s", setter->handler, checked_argument(model, reader, 0));
    for (int32_t i = 1; i < setter->parameter_count; i++)
        put(out, ", &values[%d].%s", i, value_members[setter->parameters[i].type]);
    put(out, ");\n");
    const char *member = value_members[reader->result_type];
    if (reader->reading == READS_ONE_VALUE) {
        put(out, "    result->%s = values[%d].%s;\n", member, reader->which, member);
        return;
    }
    for (int32_t i = 1; i < setter->parameter_count; i++)
        if (setter->parameters[i].type != reader->result_type)
            put(out, "    values[%d].f = (float)values[%d].i;\n", i, i);
    put(out, "    result->%s = values[arguments[1].value.i].%s;\n", member, member);
}

static void put_handler_call(Output *out, const CommandModel *model, const Command *command) {
    put(out, "    (void)arguments, (void)result;\n    ");
    if (command->result_type != VALUE_NONE)
        put(out, "result->%s = ", value_members[command->result_type]);
    put(out, "do_%s(", command->handler);
    for (int32_t i = 0; i < command->parameter_count; i++)
        put(out, "%s%s", i ? ", " : "", checked_argument(model, command, i));
    if (command->is_variant)
        put(out, "%s%d", command->parameter_count ? ", " : "", command->which);
    put(out, ");\n");
}

static const char *default_value(const CommandModel *model, const Parameter *parameter) {
    const char *text = parameter->default_text;
    if (parameter->type == VALUE_STRING)
        return format("{.s = {%s, sizeof %s - 1}}", text, text);
    return format("{.%s = (%s)(%s)}", value_members[parameter->type], value_types[parameter->type],
                  default_number(model, text));
}

static const char *unit_address(const char *name) {
    return name ? format("&units[%d]", (int)(find_unit(name) - units)) : "NULL";
}

static const char *kind_address(const char *name) {
    return name ? format("&kinds[KIND_%s]", upper_case(name)) : "NULL";
}

static void put_parameter(Output *out, const CommandModel *model, const Command *command, const Parameter *parameter) {
    put(out, "    {.name = \"%s\", .help = %s, .type = %s,\n     .unit = %s, .kinds = {%s, %s}", parameter->name,
        c_string(parameter->help), value_type_names[parameter->type], unit_address(parameter->unit),
        kind_address(parameter->kinds[0]), kind_address(parameter->kinds[1]));
    if (parameter->default_text)
        put(out, ", .has_default = true, .default_value = %s", default_value(model, parameter));
    put(out, ", .least = (float)%.17g, .most = (float)%.17g", parameter->has_range ? parameter->low : -(double)FLT_MAX,
        parameter->has_range && !isinf(parameter->high) ? parameter->high : (double)FLT_MAX);
    if (parameter->has_range)
        put(out, ", .has_range = true, .low = %.17g, .high = %s", parameter->low,
            isinf(parameter->high) ? "(double)INFINITY" : format("%.17g", parameter->high));
    put(out, ",\n     .is_zero_in_2d = %d, .allows_non_finite = %d, .allows_no_handle = %d},\n",
        parameter->is_zero_in_2d, parameter->allows_non_finite || command->source->library == LIBRARY_RUNTIME,
        parameter->allows_no_handle);
}

static void put_readers(Output *out, const CommandModel *model, const Command *setter) {
    Output entries = {0};
    put(&entries, "NULL");
    for (int32_t i = 0; i < model->commands.count; i++) {
        const Command *reader = model->commands.items[i];
        if (reader->setter != setter)
            continue;
        put(out, "extern const CommandInfo command_%s;\n", reader->name);
        for (int32_t n = 1; n < setter->parameter_count; n++)
            if (reader->reading == READS_NTH_VALUE || reader->which == n)
                put(&entries, ", [%d] = &command_%s", n, reader->name);
    }
    put(out, "static const CommandInfo *const readers_%s[%d] = {%s};\n", setter->name, setter->parameter_count,
        entries.items);
}

static bool has_readers(const Command *command) {
    return command->reader_names && !command->setter;
}

static void put_description(Output *out, const CommandModel *model, const Command *command) {
    int32_t required_count = 0;
    if (command->parameter_count) {
        put(out, "static const ParameterInfo parameters_%s[] = {\n", command->name);
        for (int32_t i = 0; i < command->parameter_count; i++) {
            put_parameter(out, model, command, &command->parameters[i]);
            required_count += !command->parameters[i].default_text;
        }
        put(out, "};\n");
    }
    if (has_readers(command))
        put_readers(out, model, command);
    put(out, "const CommandInfo command_%s = {\n    .name = \"%s\", .signature = %s,\n    .help = %s,\n", command->name,
        command->name, c_string(basic_signature(command)), c_string(command->help));
    put(out, "    .topic = %s, .see_also = %s, .library = (CommandLibrary)%d,\n", c_string(command->topic),
        c_string(command->see_also ? command->see_also : ""), command->source->library);
    put(out, "    .refusals = %s,\n", c_string(command->refusals));
    if (command->parameter_count)
        put(out, "    .parameters = parameters_%s, .parameter_count = %d, .required_count = %d,\n", command->name,
            command->parameter_count, required_count);
    put(out, "    .result_type = %s, .result_unit = %s, .result_kind = %s,\n", value_type_names[command->result_type],
        unit_address(command->result_unit), kind_address(command->result_kind));
    put(out, "    .log_number = %d, .changes_world = %d, .frees = %d,\n", command->log_number, command->changes_world,
        command->frees);
    put(out, "    .worlds = (CommandWorlds)%d, .other_world_remedy = %s,\n", command->worlds,
        c_string(command->other_world_remedy));
    if (command->setter)
        put(out, "    .setter = &command_%s, .setter_value = %d,\n", command->setter->name, command->which);
    if (has_readers(command))
        put(out, "    .readers = readers_%s,\n", command->name);
    put(out, "    .run = run_%s};\n", command->name);
}

// Parameter lists cannot introduce a struct, so the header names the ones that it uses.
static void put_struct_names(Output *out, const CommandModel *model) {
    const char *prototypes = out->items;
    Output named = {0};
    put(&named, "// Generated from the declarations.\n#pragma once\n\n#include \"commands/command.h\"\n\n");
    for (int32_t i = 0; i < model->kinds.count; i++) {
        const char *type = model->kinds.items[i].c_type;
        if (type && strstr(prototypes, type) && (take(&type, "const "), take(&type, "struct ")))
            put(&named, "struct %s;\n", take_name(&type));
    }
    put(&named, "%s", prototypes);
    *out = named;
}

void write_handlers(const CommandModel *model, const Source *source, const char *folder) {
    Output header = {0}, code = {0};
    put(&header, "\n");
    put(&code,
        "// Generated from %s.\n#include \"generated/%s.h\"\n\n#include <math.h>\n\n#include \"commands/%s.h\"\n",
        source->path, source->stem, source->library == LIBRARY_PHYSICS ? "dispatch/call" : "table");
    for (int32_t i = 0; i < model->kinds.count; i++) {
        const Kind *kind = &model->kinds.items[i];
        if (kind->source != source || !kind->base_name)
            continue;
        const char *type = base_kind(model, kind)->c_type;
        put(&header, "bool is_%s(%s);\n", kind->name, type);
        put(&code, "\nbool accepts_%s(Ref ref);\nbool accepts_%s(Ref ref) {\n    return is_%s(ref%s);\n}\n", kind->name,
            kind->name, kind->name, strcmp(type, "Ref") == 0 ? "" : ".object");
    }
    for (int32_t i = 0; i < model->commands.count; i++) {
        const Command *command = model->commands.items[i];
        if (command->source != source)
            continue;
        put_prototypes(&header, model, command);
        put(&code, "\nstatic inline void run_%s(const CheckedValue *arguments, Value *result) {\n", command->name);
        (command->setter ? put_reader_body : put_handler_call)(&code, model, command);
        put(&code, "}\n");
        put_description(&code, model, command);
        if (source->library != LIBRARY_RUNTIME)
            put_c_function(&code, command);
    }
    put_struct_names(&header, model);
    save(&header, format("%s/%s.h", folder, source->stem));
    save(&code, format("%s/%s.c", folder, source->stem));
}
