// Checks what no single declaration can: that names and numbers are unique, and that what is named exists.
#include <ctype.h>

#include "commands/generate/stages.h"
#include "commands/generate/text.h"

static void verify_kind(const CommandModel *model, const Kind *kind) {
    if (find_kind(model, kind->name) != kind)
        fail_at(kind->place, "kind %s is declared twice", kind->name);
    const Kind *base = base_kind(model, kind);
    if (!base || !base->c_type || !*base->c_type)
        fail_at(kind->place, "kind %s needs a C type, or \"of\" and a kind that has one", kind->name);
    if (kind->base_name && kind->source->library > LIBRARY_SCENE)
        fail_at(kind->place, "libtumble does the checking, so only physics/ and scene/ can narrow a kind");
}

static void verify_kind_exists(const CommandModel *model, const char *name, Place place) {
    if (name && !find_kind(model, name))
        fail_at(place, "there is no kind \"%s\"", name);
}

static void verify_parameter(const CommandModel *model, const Command *command, int32_t index) {
    const Parameter *parameter = &command->parameters[index];
    const char *value = parameter->default_text;
    if (!parameter->help)
        fail_at(command->place, "%s needs a line of help for %s", command->name, parameter->name);
    if (!value && index && command->parameters[index - 1].default_text)
        fail_at(command->place, "%s follows a default, so it needs one", parameter->name);
    if (value && isalpha((unsigned char)*value) && strcmp(value, "True") != 0 && strcmp(value, "False") != 0 &&
        !find_constant(model, value))
        fail_at(command->place, "there is no constant %s", value);
    verify_kind_exists(model, parameter->kinds[0], command->place);
    verify_kind_exists(model, parameter->kinds[1], command->place);
}

// Arguments are checked in one pass, so the world must be known before a number that it gives units to.
static void verify_world_comes_first(const CommandModel *model, const Command *command) {
    bool has_seen_number = false;
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const Parameter *parameter = &command->parameters[i];
        bool is_in_world = parameter->kinds[0] && base_kind(model, find_kind(model, parameter->kinds[0]))->is_in_world;
        if (is_in_world && has_seen_number)
            fail_at(command->place, "%s must come before the numbers", parameter->name);
        if (is_in_world && !parameter->allows_no_handle)
            return;
        has_seen_number |= parameter->unit || parameter->is_zero_in_2d;
    }
}

static void verify_command(const CommandModel *model, int32_t index) {
    const Command *command = model->commands.items[index];
    const Command *first = find_command(model, command->name);
    if (first != command)
        fail_at(command->place, "%s is also declared at %s:%d", command->name, first->place.file, first->place.line);
    if (!command->topic || !command->help)
        fail_at(command->place, "%s needs a topic above it and a line of help", command->name);
    if (command->source->library == LIBRARY_PHYSICS && !strstr(command->name, "Physics"))
        fail_at(command->place, "every name in physics.h has \"Physics\" in it");
    if (command->log_number && command->source->library != LIBRARY_PHYSICS)
        fail_at(command->place, "libtumble plays logs alone, so only physics/ can have @log");
    for (int32_t i = 0; command->log_number && i < index; i++)
        if (model->commands.items[i]->log_number == command->log_number)
            fail_at(command->place, "log number %d is %s's", command->log_number, model->commands.items[i]->name);
    for (int32_t i = 0; i < command->parameter_count; i++)
        verify_parameter(model, command, i);
    verify_world_comes_first(model, command);
    verify_kind_exists(model, command->result_kind, command->place);
}

void verify_model(const CommandModel *model) {
    for (int32_t i = 0; i < model->kinds.count; i++)
        verify_kind(model, &model->kinds.items[i]);
    for (int32_t i = 0; i < model->constants.count; i++) {
        const Constant *constant = &model->constants.items[i];
        if (find_constant(model, constant->name) != constant)
            fail_at(constant->place, "%s is declared twice", constant->name);
    }
    for (int32_t i = 0; i < model->commands.count; i++)
        verify_command(model, i);
}
