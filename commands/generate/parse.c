// Reads the declaration comments of one source file. docs/declaring-commands.md has the syntax.
#include <math.h>
#include <stdlib.h>

#include "commands/generate/stages.h"
#include "commands/generate/text.h"

// A comment, read a trimmed line at a time.
typedef struct {
    const char *rest;
    Place place;
} CommentBlock;

static const char *next_line(CommentBlock *block) {
    if (!take(&block->rest, "\n"))
        return NULL;
    block->place.line++;
    return take_until(&block->rest, "\n");
}

static void expect(const char **cursor, const char *expected, Place place) {
    if (!take(cursor, expected))
        fail_at(place, "expected \"%s\" before \"%s\"", expected, *cursor);
}

static void add_words(const char **text, const char *words) {
    *text = *text && **text ? format("%s %s", *text, words) : words;
}

static void parse_kind(CommandModel *model, const Source *source, CommentBlock *block, const char *line) {
    Kind kind = {.source = source, .place = block->place, .name = take_name(&line)};
    if (take(&line, "of "))
        kind.base_name = line;
    else
        kind.c_type = line;
    while ((line = next_line(block))) {
        if (take(&line, "@noun "))
            kind.noun = line;
        else if (take(&line, "@from "))
            kind.makers = line;
        else if (take(&line, "@in_world"))
            kind.is_in_world = true;
        else if (*line)
            fail_at(block->place, "a kind takes @noun, @from and @in_world, not \"%s\"", line);
    }
    if (!kind.noun || !kind.makers)
        fail_at(kind.place, "kind %s needs @noun and @from", kind.name);
    need_memory(ARRAY_PUSH(&model->kinds, kind));
}

static void parse_constant(CommandModel *model, const Source *source, CommentBlock *block, const char *line) {
    Constant constant = {.source = source, .place = block->place, .name = take_name(&line)};
    expect(&line, "=", block->place);
    constant.value = (int32_t)strtol(take_until(&line, " "), NULL, 0);
    for (; line; line = next_line(block))
        if (*line)
            add_words(&constant.help, line);
    if (!constant.help)
        fail_at(constant.place, "%s needs a line of help", constant.name);
    need_memory(ARRAY_PUSH(&model->constants, constant));
}

static Parameter parse_parameter(const char **line, Place place) {
    Parameter parameter = {.name = take_name(line), .type = VALUE_INT};
    if (!*parameter.name)
        fail_at(place, "expected a parameter before \"%s\"", *line);
    if (take(line, "#")) {
        parameter.type = VALUE_FLOAT;
    } else if (take(line, "$")) {
        parameter.type = VALUE_STRING;
    } else if (take(line, ":")) {
        parameter.kinds[0] = take_name(line);
        parameter.kinds[1] = take(line, "|") ? take_name(line) : NULL;
        parameter.allows_no_handle = take(line, "?") || **line == '=';
    }
    if (!take(line, "="))
        return parameter;
    if (take(line, "\"")) {
        parameter.default_text = format("\"%s\"", take_until(line, "\""));
        expect(line, "\"", place);
    } else {
        parameter.default_text = take_until(line, ",)");
    }
    return parameter;
}

static const char *take_unit(const char **line, Place place) {
    const char *unit = take_name(line);
    expect(line, "}", place);
    if (!find_unit(unit))
        fail_at(place, "there is no unit \"%s\"", unit);
    return unit;
}

static void parse_result(Command *command, const char *line) {
    if (take(&line, "->")) {
        const char *type = take_name(&line);
        command->result_type = strcmp(type, "float") == 0    ? VALUE_FLOAT
                               : strcmp(type, "string") == 0 ? VALUE_STRING
                                                             : VALUE_INT;
        if (command->result_type == VALUE_INT && strcmp(type, "int") != 0)
            command->result_kind = type;
        if (take(&line, "{"))
            command->result_unit = take_unit(&line, command->place);
    }
    if (*line)
        fail_at(command->place, "unexpected \"%s\" after the signature", line);
}

// Returns the text between the braces of Name{X,Y,Z}, or NULL.
static const char *parse_signature(Command *command, const char *line) {
    const char *variants = NULL;
    command->name = take_name(&line);
    if (take(&line, "{")) {
        variants = take_until(&line, "}");
        expect(&line, "}", command->place);
    }
    expect(&line, "(", command->place);
    while (!take(&line, ")")) {
        if (command->parameter_count == COMMAND_PARAMETER_LIMIT)
            fail_at(command->place, "more than %d parameters", COMMAND_PARAMETER_LIMIT);
        if (command->parameter_count)
            expect(&line, ",", command->place);
        command->parameters[command->parameter_count++] = parse_parameter(&line, command->place);
    }
    parse_result(command, line);
    return variants;
}

// A set of a command's parameters, a bit for each.
typedef uint32_t ParameterSet;

// Takes "x, y, z" if every name is a parameter's.
static ParameterSet take_parameter_names(const Command *command, const char **line) {
    ParameterSet set = 0;
    do {
        const char *name = take_name(line);
        int32_t i = 0;
        while (i < command->parameter_count && strcmp(command->parameters[i].name, name) != 0)
            i++;
        if (i == command->parameter_count)
            return 0;
        set |= 1u << i;
    } while (take(line, ","));
    return set;
}

static void parse_range(Parameter *parameter, const char *range, Place place) {
    const char *dots = strstr(range, "..");
    if (strcmp(range, "any") == 0) {
        parameter->allows_non_finite = true;
        return;
    }
    if (!dots || dots == range)
        fail_at(place, "a range is [low..high], [low..] or [any], not [%s]", range);
    char *low_end, *high_end;
    parameter->has_range = true;
    parameter->low = strtod(format("%.*s", (int)(dots - range), range), &low_end);
    parameter->high = strtod(dots[2] ? dots + 2 : "inf", &high_end);
    if (*low_end || *high_end || parameter->low > parameter->high)
        fail_at(place, "[%s] is not a range of numbers", range);
}

static void parse_parameter_help(Command *command, int32_t index, const char *line, Place place) {
    Parameter *parameter = &command->parameters[index];
    for (;;) {
        if (take(&line, "[")) {
            parse_range(parameter, take_until(&line, "]"), place);
            expect(&line, "]", place);
        } else if (take(&line, "{")) {
            parameter->unit = take_unit(&line, place);
        } else if (take(&line, "flat(")) {
            ParameterSet flat = take_parameter_names(command, &line);
            if (!flat || !take(&line, ")"))
                fail_at(place, "flat() takes names of parameters");
            for (int32_t i = 0; i < command->parameter_count; i++)
                command->parameters[i].is_zero_in_2d |= flat >> i & 1;
        } else {
            break;
        }
    }
    if (*line)
        add_words(&parameter->help, line);
}

static void parse_tag(Command *command, const char *line, Place place) {
    const char *tag = take_name(&line);
    if (strcmp(tag, "log") == 0) {
        command->log_number = (int32_t)strtol(line, NULL, 10);
        command->changes_world = true;
        if (command->log_number <= 0)
            fail_at(place, "@log takes a positive number");
    } else if (strcmp(tag, "changes") == 0) {
        command->changes_world = true;
    } else if (strcmp(tag, "frees") == 0) {
        command->frees = true;
    } else if (strcmp(tag, "3d") == 0 || strcmp(tag, "2d") == 0) {
        command->worlds = *tag == '3' ? WORLDS_3D_ONLY : WORLDS_2D_ONLY;
        command->other_world_remedy = *line ? line : NULL;
    } else if (strcmp(tag, "in2d") == 0) {
        command->other_world_remedy = line;
    } else if (strcmp(tag, "fails") == 0) {
        command->refusals = command->refusals ? format("%s; %s", command->refusals, line) : line;
    } else if (strcmp(tag, "see") == 0) {
        command->see_also = command->see_also ? format("%s, %s", command->see_also, line) : line;
    } else if (strcmp(tag, "readers") == 0) {
        command->reader_names = line;
    } else {
        fail_at(place, "there is no tag @%s", tag);
    }
}

static void parse_command(CommandModel *model, Command command, CommentBlock *block, const char *line) {
    const char *variants = parse_signature(&command, line);
    ParameterSet described = 0; // whom a line of plain text is about; none means the command
    while ((line = next_line(block))) {
        const char *after_names = line;
        ParameterSet named = take_parameter_names(&command, &after_names);
        if (take(&line, "@")) {
            parse_tag(&command, line, block->place);
            continue;
        }
        if (named && take(&after_names, ":")) {
            described = named;
            line = after_names;
        }
        if (!described && *line)
            add_words(&command.help, line);
        for (int32_t i = 0; i < command.parameter_count; i++)
            if (described >> i & 1)
                parse_parameter_help(&command, i, line, block->place);
    }
    add_declared_command(model, &command, variants);
}

static void bound_physics_floats(Command *command) {
    for (int32_t i = 0; i < command->parameter_count; i++) {
        Parameter *parameter = &command->parameters[i];
        if (parameter->type != VALUE_FLOAT || parameter->allows_non_finite)
            continue;
        if (!parameter->has_range)
            parameter->low = -PHYSICS_NUMBER_LIMIT;
        if (!parameter->has_range || isinf(parameter->high))
            parameter->high = PHYSICS_NUMBER_LIMIT;
        parameter->has_range = true;
    }
}

static Source *add_source(CommandModel *model, const char *path) {
    static const struct {
        const char *name;
        CommandLibrary library;
    } folders[] = {{"physics/", LIBRARY_PHYSICS},
                   {"replay/", LIBRARY_PHYSICS},
                   {"scene/", LIBRARY_SCENE},
                   {"graphics/", LIBRARY_GRAPHICS},
                   {"runtime/", LIBRARY_RUNTIME}};
    const char *inside = path;
    expect(&inside, "commands/", (Place){path, 0});
    for (int32_t i = 0; i < COUNT_OF(folders); i++) {
        if (strncmp(inside, folders[i].name, strlen(folders[i].name)) != 0)
            continue;
        Source source = {path, take_until(&inside, "."), folders[i].library};
        Source *added = copy_of(&source, sizeof source);
        need_memory(ARRAY_PUSH(&model->sources, added));
        return added;
    }
    fail_at((Place){path, 0}, "declarations belong in physics/, replay/, scene/, graphics/ or runtime/");
}

void parse_source(CommandModel *model, const char *path) {
    const Source *source = add_source(model, path);
    const char *text = read_file(path), *topic = NULL;
    if (!text)
        fail_at((Place){path, 0}, "cannot be read");
    int32_t first_command = model->commands.count;
    for (Place place = {path, 1}; *text; place.line += *text++ == '\n') {
        const char *end = strncmp(text, "/*: ", 4) == 0 ? strstr(text, "*/") : NULL;
        if (!end)
            continue;
        CommentBlock block = {format("%.*s", (int)(end - text - 4), text + 4), place};
        const char *line = take_until(&block.rest, "\n");
        if (take(&line, "topic "))
            topic = line;
        else if (take(&line, "kind "))
            parse_kind(model, source, &block, line);
        else if (take(&line, "const "))
            parse_constant(model, source, &block, line);
        else
            parse_command(model, (Command){.topic = topic, .source = source, .place = place}, &block, line);
    }
    for (int32_t i = first_command; i < model->commands.count; i++)
        if (source->library == LIBRARY_PHYSICS || strstr(model->commands.items[i]->name, "Physics"))
            bound_physics_floats(model->commands.items[i]);
}
