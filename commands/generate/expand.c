// Turns one declaration into the commands that it stands for: its {X,Y,Z} variants and its readers.
#include "commands/generate/stages.h"
#include "commands/generate/text.h"

static const Command *add_command(CommandModel *model, const Command *command) {
    Command *added = copy_of(command, sizeof *command);
    need_memory(ARRAY_PUSH(&model->commands, added));
    return added;
}

static Command reader_of(const Command *setter, const char *name) {
    Parameter subject = setter->parameters[0];
    subject.help = "Which one.";
    return (Command){.name = name,
                     .topic = setter->topic,
                     .see_also = setter->name,
                     .handler = setter->handler,
                     .parameters = {subject},
                     .parameter_count = 1,
                     .worlds = setter->worlds,
                     .other_world_remedy = setter->other_world_remedy,
                     .setter = setter,
                     .source = setter->source,
                     .place = setter->place};
}

static void add_value_reader(CommandModel *model, const Command *setter, int32_t which, const char *name) {
    const Parameter *value = &setter->parameters[which];
    Command reader = reader_of(setter, name);
    reader.help = format("Reads %s, as in %s. %s", value->name, setter->name, value->help);
    reader.reading = READS_ONE_VALUE;
    reader.which = which;
    reader.result_type = value->type;
    reader.result_unit = value->unit;
    reader.result_kind = value->kinds[0];
    add_command(model, &reader);
}

static void add_nth_reader(CommandModel *model, const Command *setter) {
    Command reader = reader_of(setter, format("Get%s", setter->name));
    const char *choices = "";
    reader.result_type = VALUE_INT;
    for (int32_t i = 1; i < setter->parameter_count; i++) {
        const Parameter *value = &setter->parameters[i];
        if (value->type == VALUE_STRING || value->kinds[0])
            fail_at(setter->place, "name the readers of a setter that mixes numbers with strings or handles");
        if (value->type == VALUE_FLOAT)
            reader.result_type = VALUE_FLOAT;
        choices = format("%s%s%d for %s", choices, i > 1 ? ", " : "", i, value->name);
    }
    reader.help = format("Reads one of the values of %s, in the units that it takes.", setter->name);
    reader.reading = READS_NTH_VALUE;
    reader.parameters[reader.parameter_count++] = (Parameter){.name = "n",
                                                              .help = format("%s.", choices),
                                                              .type = VALUE_INT,
                                                              .has_range = true,
                                                              .low = 1,
                                                              .high = setter->parameter_count - 1};
    add_command(model, &reader);
}

static bool sets_a_vector(const Command *setter) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    for (int32_t i = 1; i < setter->parameter_count; i++)
        if (i > COUNT_OF(axes) || strcmp(setter->parameters[i].name, axes[i - 1]) != 0)
            return false;
    return true;
}

static void add_readers(CommandModel *model, const Command *setter) {
    const char *names = setter->reader_names;
    if (setter->parameter_count < 2)
        fail_at(setter->place, "@readers needs a handle and at least one value");
    if (*names) {
        for (int32_t i = 1; i < setter->parameter_count; i++) {
            const char *name = take_until(&names, " ");
            if (!*name)
                fail_at(setter->place, "@readers needs a name, or -, for each value");
            if (strcmp(name, "-") != 0)
                add_value_reader(model, setter, i, name);
        }
    } else if (setter->parameter_count == 2) {
        add_value_reader(model, setter, 1, format("Get%s", setter->name));
    } else if (sets_a_vector(setter)) {
        for (int32_t i = 1; i < setter->parameter_count; i++)
            add_value_reader(model, setter, i, format("%s%s", setter->name, upper_case(setter->parameters[i].name)));
    } else {
        add_nth_reader(model, setter);
    }
}

static void add_variants(CommandModel *model, Command command, const char *variants) {
    const char *prefix = command.name;
    if (command.log_number || command.reader_names)
        fail_at(command.place, "variants cannot share a log number or readers");
    for (const char *rest = variants; *rest; take(&rest, ","))
        command.handler = format("%s%s", command.handler, take_until(&rest, ","));
    command.is_variant = true;
    for (const char *rest = variants; *rest; take(&rest, ","), command.which++) {
        command.name = format("%s%s", prefix, take_until(&rest, ","));
        add_command(model, &command);
    }
}

void add_declared_command(CommandModel *model, const Command *declared, const char *variants) {
    Command command = *declared;
    command.handler = command.name;
    if (variants) {
        add_variants(model, command, variants);
        return;
    }
    const Command *added = add_command(model, &command);
    if (added->reader_names)
        add_readers(model, added);
}
