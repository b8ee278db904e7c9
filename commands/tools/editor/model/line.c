#include "commands/tools/editor/model/line.h"

#include "commands/tools/editor/model/vocabulary.h"

SceneLine line_calling(const char *command) {
    return line_of_command(command_named(command));
}

SceneLine line_about(const char *command, int32_t object) {
    SceneLine line = line_calling(command);
    line.arguments[0].i = object;
    return line;
}

int32_t line_subject(const SceneLine *line) {
    return line_argument_count(line) ? line_object(line, 0) : 0;
}

bool line_mentions(const SceneLine *line, int32_t object) {
    for (int32_t i = 0; i < line_argument_count(line); i++)
        if (line_object(line, i) == object)
            return true;
    return false;
}

Vec3 line_vector(const SceneLine *line, int32_t first) {
    const Value *values = &line->arguments[first];
    return vec3(values[0].f, values[1].f, parameter_group_size(line->command, first) == 3 ? values[2].f : 0);
}

void line_set_vector(SceneLine *line, int32_t first, Vec3 vector) {
    for (int32_t i = 0; i < parameter_group_size(line->command, first); i++)
        line->arguments[first + i].f = vec3_component(vector, i) + 0.0f; // the sum turns -0 to 0
}

void line_set_named_vector(SceneLine *line, const char *first_name, Vec3 vector) {
    int32_t first = command_parameter(line->command, first_name);
    if (first >= 0)
        line_set_vector(line, first, vector);
}
