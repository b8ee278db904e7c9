#include "commands/tools/editor/model/import_lines.h"

#include <stdio.h>

void import_round_off(SceneLine *line, bool is_planar) {
    for (int32_t first = 0, size; first < line->command->parameter_count; first += size) {
        const ParameterInfo *parameter = &line->command->parameters[first];
        bool is_length = parameter->unit && parameter->unit->is_pixels_in_2d;
        size = parameter_group_size(line->command, first);
        for (int32_t i = first; parameter->type == VALUE_FLOAT && (is_length || size > 1) && i < first + size; i++)
            line->arguments[i].f = round_to_step(line->arguments[i].f, is_length && is_planar ? 1e-3 : 1e-5);
    }
}

int32_t import_line(Import *import, SceneLine line) {
    import_round_off(&line, import->source->planar);
    Document *document = &import->model->document;
    int32_t object = import->has_failed ? 0 : document_append(document, line);
    if (!import->has_failed)
        import->has_failed = document->has_failed ? !model_fail_memory(import->model)
                                                  : !model_run_line(import->model, &import->copy,
                                                                    document->lines.items[document->lines.count - 1]);
    return import->has_failed ? 0 : object;
}

int32_t import_object(Import *import, SceneLine line, int32_t handle, int32_t name, const char *noun, int32_t number) {
    char variable[NAME_SIZE] = "";
    if (noun)
        snprintf(variable, sizeof variable, "%s%d", noun, number);
    line.variable = name ? world_name(import->source, name) : variable;
    int32_t object = import_line(import, line);
    if (object && handle && !key_map_set(&import->objects, (uint64_t)handle, object))
        import->has_failed = !model_fail_memory(import->model);
    return object;
}

int32_t import_body_object(const Import *import, int32_t id) {
    return id == NO_ID ? 0 : key_map_get(&import->objects, (uint64_t)world_body(import->source, id)->handle);
}

void import_setting(Import *import, const CommandInfo *setting, int32_t handle, int32_t object) {
    SceneLine line = {.command = setting};
    Value now[COMMAND_PARAMETER_LIMIT];
    char text[NAME_SIZE];
    if (import->has_failed || !setting_read(setting, handle, line.arguments))
        return;
    if (line.command->parameters[1].type == VALUE_STRING) {
        snprintf(text, sizeof text, "%s", line.arguments[1].s.bytes);
        line.arguments[1].s = string_view(text);
    }
    line.arguments[0].i = object;
    import_round_off(&line, import->source->planar);
    if (setting_read(setting, build_handle(&import->copy, object), now) &&
        !setting_values_agree(line.command, line.arguments, now))
        import_line(import, line);
}

void import_settings(Import *import, int32_t handle, int32_t object, const char *const *skipped) {
    const CommandInfo *setting;
    for (int32_t at = 0; !import->has_failed && (setting = setting_next(&at));)
        if (!command_is_among(setting, skipped) &&
            !setting_is_redundant(setting, document_maker(&import->model->document, object)->command,
                                  import->source->planar))
            import_setting(import, setting, handle, object);
}

void import_vertex(Import *import, int32_t geometry, Vec3 point, float diameter) {
    SceneLine line = line_about("AddPhysicsVertex", geometry);
    line_set_vector(&line, 1, vec3_scale(point, import->scale));
    line.arguments[4].f = diameter;
    import_line(import, line);
}
