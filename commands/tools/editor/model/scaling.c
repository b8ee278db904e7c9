#include "commands/tools/editor/model/scaling.h"

#include "core/base/elementary.h"
#include "core/media/image.h"

static const double SCALE_STEP = 1e-5;

static Vec3 picture_scale(const Document *document, int32_t body) {
    const SceneLine *line = document_find(document, body, "PhysicsBodyImageScale");
    return line ? line_vector(line, 1) : vec3(1, 1, 0);
}

bool edit_picture_bounds(const Model *model, int32_t body, Bounds *bounds) {
    const SceneLine *line = document_find(&model->document, body, "PhysicsBodyImage");
    const Image *image = line ? handle_find(build_handle(&model->build, line->arguments[1].i)).object : NULL;
    if (!image)
        return false;
    Vec3 size = vec3((float)image->frames->width, (float)image->frames->height, 0);
    *bounds =
        bounds_around(VEC3_ZERO, vec3_abs(vec3_mul(vec3_scale(size, 0.5f), picture_scale(&model->document, body))));
    return true;
}

// From a shape's old space to its new one.
typedef struct {
    Quat before, after;
    Vec3 factors;
} Stretch;

static Vec3 stretched(Stretch stretch, Vec3 point) {
    return quat_rotate(quat_conjugate(stretch.after), vec3_mul(quat_rotate(stretch.before, point), stretch.factors));
}

static void stretch_points(Model *model, const SceneLine *old, int32_t last, Stretch stretch) {
    SceneLine line = *old;
    for (int32_t first = 1; first <= last; first += 2)
        line_set_vector(&line, first, edit_round(model, stretched(stretch, line_vector(&line, first))));
    document_replace(&model->document, old, line);
}

// A circle stays round, and within the picture.
static Vec3 stretched_size(const CommandInfo *maker, Vec3 size, Stretch stretch) {
    float across = vec3_length(stretched(stretch, vec3(1, 0, 0))),
          along = vec3_length(stretched(stretch, vec3(0, 1, 0)));
    if (command_is(maker, "PhysicsBodyCircle"))
        return vec3(size.x * min_float(across, along), 0, 0);
    size = vec3(size.x * across, size.y * along, 0);
    return command_is(maker, "PhysicsBodyRect") ? size : vec3(min_float(size.x, size.y), size.y, 0);
}

// A shape keeps its upper side up, which a one-way shape and water go by.
static void scale_shape(Model *model, int32_t shape, Pose body, Vec3 factors, IntArray *geometries) {
    Document *document = &model->document;
    Pose offset = pose_relative(body, edit_pose(model, shape));
    Vec3 down = vec3_mul(quat_rotate(offset.rotation, vec3(0, 1, 0)), factors), size;
    int32_t geometry = edit_geometry(model, shape);
    Stretch stretch = {offset.rotation, quat_from_axis_angle(vec3(0, 0, 1), atan2_float(-down.x, down.y)), factors};
    edit_place(model, shape, pose_mul(body, (Pose){vec3_mul(offset.position, factors), stretch.after}));
    SceneLine maker = *document_maker(document, shape);
    if (edit_size(model, shape, &size) > 0)
        edit_resize(model, shape, stretched_size(maker.command, size, stretch));
    if (command_is(maker.command, "PhysicsBodyEdge"))
        stretch_points(model, document_maker(document, shape), 3, stretch);
    if (command_is(maker.command, "PhysicsBodyChain") && factors.x * factors.y < 0) {
        maker.arguments[3].i = !maker.arguments[3].i;
        document_replace(document, document_maker(document, shape), maker);
    }
    if (!geometry || objects_include(geometries, geometry))
        return;
    document->has_failed |= !ARRAY_PUSH(geometries, geometry);
    for (int32_t i = 0; i < document->lines.count; i++)
        if (line_subject(document->lines.items[i]) == geometry &&
            command_is(document->lines.items[i]->command, "AddPhysicsVertex"))
            stretch_points(model, document->lines.items[i], 1, stretch);
}

void edit_scale_body(Model *model, int32_t body, float x, float y) {
    Document *document = &model->document;
    Vec3 factors = {x, y, 0};
    IntArray shapes = {0}, geometries = {0};
    for (int32_t at = 0, shape; (shape = document_next(document, KIND_SHAPE, body, &at));)
        document->has_failed |= !ARRAY_PUSH(&shapes, shape);
    for (int32_t i = 0; i < shapes.count; i++)
        scale_shape(model, shapes.items[i], edit_pose(model, body), factors, &geometries);
    ARRAY_FREE(&shapes);
    ARRAY_FREE(&geometries);
    SceneLine line = *document_maker(document, body);
    if (command_is(line.command, "CreatePhysicsCharacter")) {
        Vec3 size = edit_round(model, vec3_abs(vec3(line.arguments[2].f * x, line.arguments[3].f * y, 0)));
        line.arguments[2].f = min_float(size.x, size.y);
        line.arguments[3].f = size.y;
        document_replace(document, document_maker(document, body), line);
    }
    if (!document_find(document, body, "PhysicsBodyImage"))
        return;
    Vec3 scale = vec3_mul(picture_scale(document, body), factors);
    line = line_about("PhysicsBodyImageScale", body);
    line_set_vector(&line, 1, vec3(round_to_step(scale.x, SCALE_STEP), round_to_step(scale.y, SCALE_STEP), 0));
    edit_set(model, line);
}
