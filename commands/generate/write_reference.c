// The reference in docs/: a Markdown page for each topic, and an index.
#include <ctype.h>
#include <math.h>

#include "commands/generate/stages.h"
#include "commands/generate/text.h"

static const char *anchor(const char *title) {
    char *slug = format("%s", title), *end = slug;
    for (; *title; title++)
        if (isalnum((unsigned char)*title) || *title == ' ')
            *end++ = (char)(*title == ' ' ? '-' : tolower((unsigned char)*title));
    *end = '\0';
    return slug;
}

static bool is_physics(const Command *command) {
    return strstr(command->name, "Physics") != NULL;
}

// Readers and variants are described in the entry of the command that they came with.
static bool has_own_entry(const Command *command) {
    return !command->setter && !command->which;
}

static const char *link_to(const CommandModel *model, const char *name, Place place) {
    const Command *command = find_command(model, name);
    if (!command)
        fail_at(place, "@see names %s, which is not a command", name);
    for (int32_t i = 0; !has_own_entry(command); i++)
        if (strcmp(model->commands.items[i]->handler, command->handler) == 0)
            command = model->commands.items[i];
    return format("[%s](%s.md#%s)", name, anchor(command->topic), anchor(command->name));
}

static const char *unit_words(const Command *command, const char *name) {
    const UnitInfo *unit = find_unit(name);
    if (command->worlds == WORLDS_2D_ONLY)
        return unit->in_2d;
    if (command->worlds == WORLDS_3D_ONLY || !is_physics(command) || strcmp(unit->in_2d, unit->in_3d) == 0)
        return unit->in_3d;
    return format("%s (2D: %s)", unit->in_3d, unit->in_2d);
}

static const char *accepted_values(const CommandModel *model, const Command *command, const Parameter *parameter) {
    Output out = {0};
    put(&out, "%s", parameter->kinds[0] ? find_kind(model, parameter->kinds[0])->noun : "");
    if (parameter->kinds[1])
        put(&out, " or %s", find_kind(model, parameter->kinds[1])->noun);
    if (parameter->allows_no_handle)
        put(&out, ", or 0");
    if (parameter->unit)
        put(&out, "%s", unit_words(command, parameter->unit));
    if (parameter->has_range && parameter->low > -PHYSICS_NUMBER_LIMIT) {
        bool is_in_metres = parameter->unit && find_unit(parameter->unit)->is_pixels_in_2d && parameter->low != 0;
        put(&out, "%s%.10g %s%s", out.count ? "; " : "", parameter->low,
            isinf(parameter->high) ? "or more" : format("to %.10g", parameter->high),
            is_in_metres ? format(" %s", find_unit(parameter->unit)->in_3d) : "");
    }
    if (parameter->is_zero_in_2d)
        put(&out, "%s0 in 2D", out.count ? "; " : "");
    return out.items;
}

static void put_parameters(Output *out, const CommandModel *model, const Command *command) {
    if (command->parameter_count)
        put(out, "\n| Parameter | Takes | Meaning |\n|---|---|---|\n");
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const Parameter *parameter = &command->parameters[i], *next = parameter + 1;
        const char *takes = accepted_values(model, command, parameter);
        const char *names = format("`%s`", parameter->name);
        for (; i + 1 < command->parameter_count && strcmp(next->help, parameter->help) == 0 &&
               strcmp(accepted_values(model, command, next), takes) == 0;
             i++, next++)
            names = format("%s, `%s`", names, next->name);
        put(out, "| %s | %s | %s |\n", names, takes, parameter->help);
    }
}

static void put_errors(Output *out, const Command *command) {
    bool is_checked = false;
    for (int32_t i = 0; i < command->parameter_count; i++)
        is_checked |= command->parameters[i].kinds[0] || command->parameters[i].has_range;
    const char *reasons = is_checked && is_physics(command) ? "; an argument is [not what it takes](../errors.md)" : "";
    if (command->changes_world)
        reasons = format("%s; the world is a replay's", reasons);
    if (command->refusals)
        reasons = format("%s; %s", reasons, command->refusals);
    if (*reasons)
        put(out, "\nRefused if %s.\n", reasons + strlen("; "));
}

// Those that it names; failing that, those that name it; failing that, the one declared beside it.
static const char *related_names(const CommandModel *model, const Command *command) {
    const char *naming = "", *neighbour = NULL;
    bool is_past = false;
    if (command->see_also || !is_physics(command))
        return command->see_also;
    for (int32_t i = 0; i < model->commands.count; i++) {
        const Command *other = model->commands.items[i];
        is_past |= other == command;
        if (other == command || !has_own_entry(other))
            continue;
        if (other->see_also && strstr(format(" %s,", other->see_also), format(" %s,", command->name)))
            naming = format("%s%s%s", naming, *naming ? ", " : "", other->name);
        if (strcmp(other->topic, command->topic) == 0 && !(is_past && neighbour))
            neighbour = other->name;
    }
    return *naming ? naming : neighbour;
}

static void put_see_also(Output *out, const CommandModel *model, const Command *command) {
    const char *rest = related_names(model, command);
    for (const char *before = "\nSee also "; rest && *rest; before = ", ", take(&rest, ","))
        put(out, "%s%s", before, link_to(model, take_until(&rest, ", "), command->place));
    put(out, "%s", rest ? ".\n" : "");
}

static void put_example(Output *out, const CommandModel *model, const SampleArray *samples, const Command *command) {
    if (!is_physics(command))
        return;
    const Sample *sample = find_sample(samples, model, command);
    if (!sample)
        fail_at(command->place, "%s needs a paragraph in one of examples/reference/*.bb", command->name);
    put(out, "\nFrom [%s](../../%s):\n\n```\n%s```\n", strrchr(sample->file, '/') + 1, sample->file, sample->text);
}

static void put_entry(Output *out, const CommandModel *model, const SampleArray *samples, int32_t index) {
    const Command *command = model->commands.items[index];
    put(out, "\n## %s\n\n```\n", command->name);
    do
        put(out, "%s\n", basic_signature(model->commands.items[index++]));
    while (index < model->commands.count && !has_own_entry(model->commands.items[index]));
    put(out, "```\n\n%s", command->help);
    if (command->result_unit)
        put(out, " The result is in %s.", unit_words(command, command->result_unit));
    if (command->worlds != WORLDS_ANY)
        put(out, " %s worlds only%s.", command->worlds == WORLDS_3D_ONLY ? "3D" : "2D",
            command->other_world_remedy ? format("; otherwise use %s", command->other_world_remedy) : "");
    put(out, "\n");
    put_parameters(out, model, command);
    put_errors(out, command);
    put_see_also(out, model, command);
    put_example(out, model, samples, command);
}

static bool opens_topic(const CommandModel *model, int32_t index) {
    for (int32_t i = 0; i < index; i++)
        if (strcmp(model->commands.items[i]->topic, model->commands.items[index]->topic) == 0)
            return false;
    return true;
}

static void write_topic(const CommandModel *model, const SampleArray *samples, const char *topic, Output *index,
                        const char *folder) {
    Output page = {0};
    put(&page, "# %s\n\nPart of the [reference](README.md).\n", topic);
    put(index, "\n**[%s](%s.md)**:", topic, anchor(topic));
    for (int32_t i = 0; i < model->commands.count; i++) {
        const Command *command = model->commands.items[i];
        if (strcmp(command->topic, topic) != 0 || !has_own_entry(command))
            continue;
        put_entry(&page, model, samples, i);
        put(index, " %s", command->name);
    }
    put(index, "\n");
    save(&page, format("%s/%s.md", folder, anchor(topic)));
}

void write_reference(const CommandModel *model, const char *folder) {
    static const char *const headings[] = {"Physics (physics.h)", "Entities and meshes (scene.h)",
                                           "Window, drawing, input and sound (graphics.h)", "BASIC only"};
    SampleArray samples = read_samples();
    Output index = {0};
    put(&index,
        "# Reference\n\nGenerated from the [declarations](../declaring-commands.md) by `make docs`. `#` marks a "
        "float, `$` a string and `=` a\ndefault; parentheses mean that the command returns a value. In "
        "`GetName(handle, n)`, n counts the setter's values from 1.\n");
    for (int32_t library = 0; library < COUNT_OF(headings); library++) {
        put(&index, "\n## %s\n", headings[library]);
        for (int32_t i = 0; i < model->commands.count; i++)
            if (model->commands.items[i]->source->library == (CommandLibrary)library && opens_topic(model, i))
                write_topic(model, &samples, model->commands.items[i]->topic, &index, folder);
    }
    put(&index, "\n## Constants\n\n| Name | Value | Meaning |\n|---|---|---|\n");
    for (int32_t i = 0; i < model->constants.count; i++) {
        const Constant *constant = &model->constants.items[i];
        put(&index, "| `%s` | %d | %s |\n", constant->name, constant->value, constant->help);
    }
    save(&index, format("%s/README.md", folder));
}
