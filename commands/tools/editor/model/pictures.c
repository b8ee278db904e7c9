#include "commands/tools/editor/model/pictures.h"

#include <stdio.h>

#include "commands/tools/editor/model/edits.h"
#include "commands/tools/editor/model/import_shapes.h"
#include "core/collision/planar/outline.h"

bool edit_set_image(Model *model, int32_t object, const char *file) {
    Document *document = &model->document;
    int32_t body = document_body_of(document, object);
    const char *setter = object == body ? "PhysicsBodyImage" : "PhysicsShapeImage";
    char name[2 * VARIABLE_SIZE];
    if (document->has_failed)
        return model_fail_memory(model);
    snprintf(name, sizeof name, "%s image", document_maker(document, body)->variable);
    SceneLine line = line_calling("LoadImage");
    line.arguments[0].s = string_view(file);
    line.variable = name;
    const SceneLine *old = document_find(document, object, setter);
    int32_t old_image = old ? old->arguments[1].i : 0, users = 0;
    for (int32_t i = 0; old_image && i < document->lines.count; i++)
        users += line_mentions(document->lines.items[i], old_image);
    if (users == 1)
        document_remove(document, document_maker(document, old_image));
    int32_t image = document_insert(document, document_index(document, document_maker(document, body)), line);
    line = line_about(setter, object);
    line.arguments[1].i = image;
    edit_set(model, line);
    // A first picture takes the place of the plain shapes, which would show round it.
    if (!old && !document_find(document, body, "PhysicsBodyVisible") &&
        (object == body || edit_sole_shape(model, body)))
        edit_set(model, line_about("PhysicsBodyVisible", body));
    Build trial = {0};
    bool is_loaded =
        model_build(model, &trial) && (build_handle(&trial, image) || model_fail(model, "%s", model->image_fault));
    build_free(&trial);
    return is_loaded;
}

// The new shape takes over the settings of the body's first.
static void add_fitted(Model *model, int32_t body, const BodyShape *made, int32_t old_shape) {
    static const char *const own[] = {"PhysicsShapeOffset", "PhysicsShapeSize", NULL};
    Document *document = &model->document;
    float scale = model_scale(model);
    const Shape *geometry = &made->geometry;
    ShapePlan plan = {.command = import_shape_command(geometry),
                      .size = edit_round(model, import_shape_size(geometry, scale))};
    Vec3 points[POLYGON_MAX_POINTS];
    for (; geometry->kind == SHAPE_POLYGON && plan.point_count < geometry->outline->count; plan.point_count++) {
        Vec2 point = geometry->outline->points[plan.point_count];
        points[plan.point_count] = edit_round(model, vec3_scale(vec2_to_vec3(point), scale));
        plan.points = points;
    }
    int32_t object = edit_add_shape(model, body, &plan);
    const SceneLine *maker = document_maker(document, object);
    if (maker && old_shape) {
        SceneLine line = *maker;
        line.arguments[command_parameter(line.command, "density")].f = made->density;
        document_replace(document, maker, line);
    }
    Pose offset = {vec3_scale(made->offset.position, scale), made->offset.rotation};
    edit_place(model, object, pose_mul(edit_pose(model, body), offset));
    for (int32_t i = 0; object && old_shape && i < document->lines.count; i++) {
        SceneLine line = *document->lines.items[i];
        if (line_subject(&line) != old_shape || command_is_among(line.command, own))
            continue;
        line.arguments[0].i = object;
        line.text = NULL;
        edit_add_setting(model, line);
    }
}

// `fitted` holds the body with its old shapes, which are objects, and its new ones, which are not.
static void replace_shapes(Model *model, int32_t body, int32_t first_old, const Build *fitted) {
    const World *world = fitted->world->core;
    int32_t last_old = model->document.last_object;
    for (int32_t id = world_body(world, handle_find(build_handle(fitted, body)).index)->first_shape; id != NO_ID;
         id = world_shape(world, id)->next)
        if (!build_object(fitted, world_shape(world, id)->handle))
            add_fitted(model, body, world_shape(world, id), first_old);
    // The old line stays in the document's pool, and its variable with it.
    const char *variable = first_old ? document_maker(&model->document, first_old)->variable : "";
    int32_t shape;
    while ((shape = document_next(&model->document, KIND_SHAPE, body, &(int32_t){0})) && shape <= last_old)
        edit_delete(model, shape);
    if (shape && *variable)
        document_rename(&model->document, shape, variable);
}

bool edit_fit_to_image(Model *model, int32_t body, int32_t shape_type) {
    int32_t first_old = document_next(&model->document, KIND_SHAPE, body, &(int32_t){0});
    const SceneLine *old_maker = document_maker(&model->document, first_old);
    SceneLine fit = line_about("PhysicsBodyFitImage", body);
    fit.arguments[1].i = shape_type;
    if (old_maker && command_parameter(old_maker->command, "density") >= 0)
        fit.arguments[2] = old_maker->arguments[command_parameter(old_maker->command, "density")];
    Build fitted = {0};
    bool is_fitted = model_build(model, &fitted) && model_run_line(model, &fitted, &fit);
    if (is_fitted)
        replace_shapes(model, body, first_old, &fitted);
    build_free(&fitted);
    return is_fitted;
}
