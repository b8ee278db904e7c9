// Making one line of a scene, and reading and setting its arguments.
#pragma once

#include "commands/graphics/levels/scene_line.h"
#include "core/base/vector.h"

// A call with its defaults filled in.
SceneLine line_calling(const char *command);
// The same with this object as its first argument.
SceneLine line_about(const char *command, int32_t object);
// The object of its first argument, or 0.
int32_t line_subject(const SceneLine *line);
bool line_mentions(const SceneLine *line, int32_t object);
// The two or three arguments from `first` on.
Vec3 line_vector(const SceneLine *line, int32_t first);
void line_set_vector(SceneLine *line, int32_t first, Vec3 vector);
// Does nothing if the command has no such parameter.
void line_set_named_vector(SceneLine *line, const char *first_name, Vec3 vector);

static inline int32_t line_argument_count(const SceneLine *line) {
    return line->command ? line->command->parameter_count : 0;
}

// 0 for an argument that is not a handle.
static inline int32_t line_object(const SceneLine *line, int32_t index) {
    return line->command->parameters[index].kinds[0] ? line->arguments[index].i : 0;
}
