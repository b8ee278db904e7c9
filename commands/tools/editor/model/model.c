#include "commands/tools/editor/model/model.h"

#include <stdarg.h>
#include <stdio.h>

#include "commands/physics/geometry.h"
#include "core/os/path.h"

bool model_fail(Model *model, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(model->message, sizeof model->message, format, arguments);
    va_end(arguments);
    return false;
}

bool model_fail_memory(Model *model) {
    return model_fail(model, "There is not enough memory");
}

int32_t build_handle(const Build *build, int32_t object) {
    return object > 0 && object < build->handles.count ? build->handles.items[object] : 0;
}

int32_t build_object(const Build *build, int32_t handle) {
    return key_map_get(&build->objects, (uint64_t)handle);
}

int32_t build_body_object(const Build *build, int32_t id) {
    return build_object(build, body_handle(build->world, id));
}

const Joint *build_joint(const Build *build, int32_t object) {
    return world_joint(build->world->core, handle_find(build_handle(build, object)).index);
}

void build_free(Build *build) {
    for (int32_t i = 0; i < build->handles.count; i++)
        if (handle_find(build->handles.items[i]).kind == KIND_GEOMETRY)
            geometry_free(handle_find(build->handles.items[i]).object);
    if (build->world)
        physics_world_free(build->world);
    ARRAY_FREE(&build->handles);
    key_map_free(&build->objects);
    *build = (Build){0};
}

void model_close(Model *model) {
    build_free(&model->build);
    document_free(&model->document);
    for (int32_t i = 0; i < model->images.count; i++) {
        if (handle_find(model->images.items[i].handle).object)
            command_try(command_named("FreeImage"), &(Value){.i = model->images.items[i].handle}, &(Value){0});
        memory_free(model->images.items[i].name);
    }
    ARRAY_FREE(&model->images);
}

// Each file is read once, however often the scene is built. One that cannot be read gives 0, as it does in a program.
static bool load_image(Model *model, const SceneLine *line, Value *result) {
    StringView name = line->arguments[0].s;
    for (int32_t i = 0; i < model->images.count; i++) {
        result->i = model->images.items[i].handle;
        if (strcmp(model->images.items[i].name, name.bytes) == 0 && handle_find(result->i).object)
            return true;
    }
    char *path = path_find_beside(model->path ? model->path : "", name.bytes, (size_t)name.length);
    LoadedImage image = {memory_duplicate_string(name.bytes), 0};
    bool has_room = path && image.name && ARRAY_RESERVE(&model->images, model->images.count + 1);
    if (has_room && command_try(line->command, &(Value){.s = string_view(path)}, result))
        image.handle = result->i;
    if (has_room && !image.handle)
        snprintf(model->image_fault, sizeof model->image_fault, "%s", command_last_error());
    result->i = image.handle;
    if (image.handle)
        ARRAY_PUSH_RESERVED(&model->images, image);
    else
        memory_free(image.name);
    memory_free(path);
    return has_room || model_fail_memory(model);
}

static bool call(Model *model, const Build *build, const SceneLine *line, Value *result) {
    const CommandInfo *command = line->command;
    if (command_is(command, "LoadImage"))
        return load_image(model, line, result);
    Value arguments[COMMAND_PARAMETER_LIMIT];
    for (int32_t i = 0; i < command->parameter_count; i++) {
        int32_t object = command->parameters[i].kinds[0] ? line->arguments[i].i : 0;
        arguments[i] = object ? (Value){.i = build_handle(build, object)} : line->arguments[i];
        if (object && !arguments[i].i && document_kind(&model->document, object) != KIND_IMAGE)
            return model_fail(model, "%s: %s is made later in the file; choose an older one", command->name,
                              command->parameters[i].name);
    }
    return command_try(command, arguments, result) || model_fail(model, "%s", command_last_error());
}

bool model_run_line(Model *model, Build *build, const SceneLine *line) {
    Value result = {0};
    if (!line->command)
        return true;
    while (build->handles.count <= line->made)
        if (!ARRAY_PUSH(&build->handles, 0))
            return model_fail_memory(model);
    if (!call(model, build, line, &result))
        return false;
    if (line->made <= 0 || !result.i)
        return true;
    build->handles.items[line->made] = result.i;
    if (line->command->result_kind->base == KIND_WORLD)
        build->world = handle_find(result.i).object;
    return key_map_set(&build->objects, (uint64_t)result.i, line->made) || model_fail_memory(model);
}

bool model_build(Model *model, Build *build) {
    const Document *document = &model->document;
    Build fresh = {0};
    if (document->has_failed)
        return model_fail_memory(model);
    for (int32_t i = 0; i < document->lines.count; i++) {
        if (!model_run_line(model, &fresh, document->lines.items[i])) {
            build_free(&fresh);
            return false;
        }
    }
    build_free(build);
    *build = fresh;
    return true;
}

static void take_build(Model *model, Build build) {
    build_free(&model->build);
    model->build = build;
}

bool model_commit(Model *model) {
    Build fresh = {0};
    if (model_build(model, &fresh) && (document_commit(&model->document) || model_fail_memory(model))) {
        take_build(model, fresh);
        return true;
    }
    build_free(&fresh);
    document_revert(&model->document);
    return false;
}

static bool travel(Model *model, bool (*go)(Document *), bool (*come_back)(Document *), const char *verb) {
    if (!go(&model->document))
        return model_fail(model, "There is nothing to %s", verb);
    if (model_build(model, &model->build))
        return true;
    come_back(&model->document);
    return false;
}

bool model_undo(Model *model) {
    return travel(model, document_undo, document_redo, "undo");
}

bool model_redo(Model *model) {
    return travel(model, document_redo, document_undo, "redo");
}

bool model_is_planar(const Model *model) {
    return model->build.world->core->planar;
}

float model_scale(const Model *model) {
    return physics_length_scale(model->build.world);
}
