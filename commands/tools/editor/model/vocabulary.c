#include "commands/tools/editor/model/vocabulary.h"

#include <math.h>

#include "core/base/memory.h"

const CommandInfo *setting_next(int32_t *at) {
    while (*at < all_command_count)
        if (command_is_setting(all_commands[(*at)++]))
            return all_commands[*at - 1];
    return NULL;
}

bool setting_read(const CommandInfo *command, int32_t handle, Value *arguments) {
    if ((int32_t)command->parameters[0].kinds[0]->base != handle_find(handle).kind)
        return false;
    arguments[0].i = handle;
    for (int32_t n = 1; n < command->parameter_count; n++) {
        const CommandInfo *reader = command->readers[n];
        arguments[n] = command->parameters[n].default_value;
        if (reader && !command_try(reader, (Value[]){{.i = handle}, {.i = n}}, &arguments[n]))
            return false;
        if (reader && reader->result_type == VALUE_FLOAT && command->parameters[n].type == VALUE_INT)
            arguments[n].i = (int32_t)arguments[n].f;
        // A count reads as 0 while what it belongs to is off.
        const ParameterInfo *parameter = &command->parameters[n];
        if (parameter->type == VALUE_INT && parameter->has_default && parameter->has_range &&
            arguments[n].i < parameter->low)
            arguments[n] = parameter->default_value;
    }
    return true;
}

bool setting_is_redundant(const CommandInfo *command, const CommandInfo *maker, bool is_planar) {
    static const char *const always[] = {"PhysicsBodyQuat",     "PhysicsBodyAngle",  "PhysicsShapeSize",
                                         "PhysicsWorldGravity", "PhysicsWheelFlags", NULL};
    static const char *const in_2d[] = {"PhysicsBodyAngularVelocity", "PhysicsBodyLockRotation", NULL};
    return command_is_among(command, always) || (is_planar && command_is_among(command, in_2d)) ||
           command_is(command, "PhysicsShapeDensity") ||
           (command_is(command, "PhysicsBodyPosition") && command_parameter(maker, "x") >= 0) ||
           (command_is(command, "PhysicsBodyType") && command_parameter(maker, "type") >= 0);
}

bool setting_values_agree(const CommandInfo *command, const Value *a, const Value *b) {
    for (int32_t n = 1; n < command->parameter_count; n++) {
        const ParameterInfo *parameter = &command->parameters[n];
        bool agree = parameter->type == VALUE_FLOAT    ? fabsf(a[n].f - b[n].f) <= 1e-5f * (fabsf(a[n].f) + 0.1f)
                     : parameter->type == VALUE_STRING ? strcmp(a[n].s.bytes, b[n].s.bytes) == 0
                                                       : a[n].i == b[n].i;
        if (!agree)
            return false;
    }
    return true;
}

bool parameter_is_flag(const ParameterInfo *parameter) {
    return parameter->type == VALUE_INT && !parameter->kinds[0] &&
           (strstr(parameter->help, "True") || strstr(parameter->help, "False") ||
            strcmp(parameter->name, "enable") == 0);
}

int32_t parameter_choices(const ParameterInfo *parameter, const ConstantInfo *choices[CHOICE_LIMIT]) {
    if (parameter->type != VALUE_INT || !parameter->has_range || parameter->low != 0 || parameter->high >= CHOICE_LIMIT)
        return 0;
    int32_t count = (int32_t)parameter->high + 1;
    for (int32_t value = 0; value < count; value++) {
        choices[value] = NULL;
        for (int32_t i = 0; i < all_constant_count; i++)
            if (all_constants[i].value == value && strstr(parameter->help, all_constants[i].name))
                choices[value] = &all_constants[i];
        if (!choices[value])
            return 0;
    }
    return count;
}

// Whether `name` is `first` with its x replaced by `letter`.
static bool is_same_vector(const char *first, const char *name, char letter) {
    const char *x = strrchr(first, 'x');
    size_t at = x ? (size_t)(x - first) : 0;
    return x && strlen(name) == strlen(first) && name[at] == letter && memcmp(name, first, at) == 0 &&
           strcmp(name + at + 1, x + 1) == 0;
}

int32_t parameter_group_size(const CommandInfo *command, int32_t first) {
    const ParameterInfo *parameters = &command->parameters[first];
    int32_t left = command->parameter_count - first, size = 1;
    if (left >= 3 && (strcmp(parameters->name, "pitch") == 0 || strcmp(parameters->name, "red") == 0))
        return 3;
    while (size < 3 && size < left && is_same_vector(parameters->name, parameters[size].name, "xyz"[size]))
        size++;
    return size;
}
