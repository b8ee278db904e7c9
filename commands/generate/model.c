#include "commands/generate/model.h"

#include "commands/generate/text.h"
#include "core/base/encoding.h"

const Kind *find_kind(const CommandModel *model, const char *name) {
    for (int32_t i = 0; i < model->kinds.count; i++)
        if (strcmp(model->kinds.items[i].name, name) == 0)
            return &model->kinds.items[i];
    return NULL;
}

const Kind *base_kind(const CommandModel *model, const Kind *kind) {
    return kind->base_name ? find_kind(model, kind->base_name) : kind;
}

const Constant *find_constant(const CommandModel *model, const char *name) {
    for (int32_t i = 0; i < model->constants.count; i++)
        if (ascii_compare_ignoring_case(model->constants.items[i].name, name) == 0)
            return &model->constants.items[i];
    return NULL;
}

const Command *find_command(const CommandModel *model, const char *name) {
    for (int32_t i = 0; i < model->commands.count; i++)
        if (ascii_compare_ignoring_case(model->commands.items[i]->name, name) == 0)
            return model->commands.items[i];
    return NULL;
}

const UnitInfo *find_unit(const char *name) {
    for (int32_t i = 0; i < unit_count; i++)
        if (strcmp(units[i].name, name) == 0)
            return &units[i];
    return NULL;
}

const char *default_number(const CommandModel *model, const char *text) {
    const Constant *constant = find_constant(model, text);
    if (constant)
        return format("%d", constant->value);
    return strcmp(text, "True") == 0 ? "1" : strcmp(text, "False") == 0 ? "0" : text;
}

static const char *sigil(ValueType type) {
    return type == VALUE_FLOAT ? "#" : type == VALUE_STRING ? "$" : "";
}

static const char *basic_parameter(const Parameter *parameter) {
    return format("%s%s%s%s", parameter->name, sigil(parameter->type), parameter->default_text ? "=" : "",
                  parameter->default_text ? parameter->default_text : "");
}

const char *basic_signature(const Command *command) {
    const char *list = "";
    for (int32_t i = 0; i < command->parameter_count; i++)
        list = format("%s%s%s", list, i ? ", " : "", basic_parameter(&command->parameters[i]));
    if (command->result_type == VALUE_NONE)
        return format("%s%s%s", command->name, *list ? " " : "", list);
    return format("%s%s(%s)", command->name, sigil(command->result_type), list);
}
