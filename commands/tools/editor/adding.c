#include "commands/tools/editor/adding.h"

#include <stdio.h>

#include "commands/tools/editor/dialog.h"
#include "commands/tools/editor/joining.h"
#include "commands/tools/editor/lens.h"
#include "commands/tools/editor/model/assemblies.h"
#include "commands/tools/editor/model/pictures.h"
#include "core/os/path.h"
#include "tumble/physics.h"

#define CORNERS "Drag from corner to corner, or click."
#define POINTS "Click each point, then press Enter or click the last again. Backspace takes one back."
#define PLACE "Click where it is to stand."
#define CHARACTER_TOOL                                                                                                 \
    { "Character", .hint = PLACE " A game makes it walk and jump.", .drawing = DRAWN_AS_CHARACTER }
#define CAR_TOOL                                                                                                       \
    { "Car", .hint = PLACE, .drawing = DRAWN_AS_CAR }
#define ROPE_TOOL                                                                                                      \
    { "Rope", .hint = "Click where each end is tied: on a body, or in empty space.", .drawing = DRAWN_AS_ROPE }

static const ShapeTool PLANAR_TOOLS[] = {
    {"Rectangle", "box1", "PhysicsBodyRect", CORNERS, DRAWN_AS_BOX, BODY_DYNAMIC, {1.2f, 1.2f, 0}},
    {"Circle",
     "circle1",
     "PhysicsBodyCircle",
     "Drag from the centre, or click.",
     DRAWN_FROM_CENTRE,
     BODY_DYNAMIC,
     {1.2f, 0, 0}},
    {"Capsule", "capsule1", "PhysicsBodyCapsule2D", CORNERS, DRAWN_AS_BOX, BODY_DYNAMIC, {0.8f, 1.6f, 0}},
    {"Polygon", "polygon1", "PhysicsBodyPolygon", POINTS, DRAWN_BY_POINTS, BODY_DYNAMIC, {0, 0, 0}},
    {"Chain",
     "chain1",
     "PhysicsBodyChain",
     POINTS " Drawn left to right, it is solid from above.",
     DRAWN_BY_POINTS,
     BODY_STATIC,
     {0, 0, 0}},
    {"Edge", "edge1", "PhysicsBodyEdge", "Drag from end to end.", DRAWN_AS_LINE, BODY_STATIC, {4, 0, 0}},
    {"Image",
     "",
     "PhysicsBodyFitImage",
     "Click where the picture is to go.",
     DRAWN_FROM_IMAGE,
     BODY_DYNAMIC,
     {0, 0, 0}},
    CHARACTER_TOOL,
    CAR_TOOL,
    ROPE_TOOL,
};

static const ShapeTool SOLID_TOOLS[] = {
    {"Box", "box1", "PhysicsBodyBox", PLACE, DRAWN_BY_CLICK, BODY_DYNAMIC, {1, 1, 1}},
    {"Sphere", "sphere1", "PhysicsBodySphere", PLACE, DRAWN_BY_CLICK, BODY_DYNAMIC, {1, 1, 0}},
    {"Capsule", "capsule1", "PhysicsBodyCapsule", PLACE, DRAWN_BY_CLICK, BODY_DYNAMIC, {0.6f, 1.6f, 0}},
    {"Cylinder", "cylinder1", "PhysicsBodyCylinder", PLACE, DRAWN_BY_CLICK, BODY_DYNAMIC, {1, 1, 0}},
    {"Cone", "cone1", "PhysicsBodyCone", PLACE, DRAWN_BY_CLICK, BODY_DYNAMIC, {1, 1, 0}},
    {"Hull",
     "hull1",
     "PhysicsBodyHull",
     PLACE " In Size mode its corners can be dragged.",
     DRAWN_BY_CLICK,
     BODY_DYNAMIC,
     {0, 0, 0}},
    {"Plane", "ground", "PhysicsBodyPlane", "Click to add an endless floor.", DRAWN_BY_CLICK, BODY_STATIC, {0, 0, 0}},
    CHARACTER_TOOL,
    CAR_TOOL,
    ROPE_TOOL,
};

static const Vec3 WEDGE[] = {{-1, 0, -0.5f}, {-1, 0, 0.5f}, {1, 0, -0.5f}, {1, 0, 0.5f}, {1, 1, -0.5f}, {1, 1, 0.5f}};

const ShapeTool *adding_tools(const Editor *editor, int32_t *count) {
    bool is_planar = model_is_planar(&editor->model);
    *count = is_planar ? COUNT_OF(PLANAR_TOOLS) : COUNT_OF(SOLID_TOOLS);
    return is_planar ? PLANAR_TOOLS : SOLID_TOOLS;
}

Vec3 adding_point(const Editor *editor) {
    Vec3 point;
    lens_pick(editor, &point);
    Vec3 snapped = snap_to_grid(point, editor_snap(editor));
    if (!model_is_planar(&editor->model))
        snapped.y = round_to_step(point.y, 0.001);
    return edit_round(&editor->model, snapped);
}

static int32_t body_to_extend(const Editor *editor) {
    return editor->controls.is_shifted ? document_body_of(&editor->model.document, editor_first_selected(editor)) : 0;
}

static bool add(Editor *editor, ShapePlan plan, Pose pose) {
    Model *model = &editor->model;
    const ShapeTool *tool = editor->tool.shape;
    int32_t old_body = body_to_extend(editor);
    int32_t body = old_body ? old_body : edit_add_body(model, tool->name, pose.position, tool->type);
    plan.command = tool->command;
    int32_t shape = edit_add_shape(model, body, &plan);
    edit_place(model, old_body ? shape : body, pose);
    return editor_commit_addition(editor, old_body ? shape : body);
}

// A moving body's origin is in the middle of its points, and a fixed one's at the first.
void adding_finish(Editor *editor, bool is_loop) {
    Tool *tool = &editor->tool;
    Bounds bounds = BOUNDS_EMPTY;
    if (tool->kind != TOOL_SHAPE || tool->shape->drawing != DRAWN_BY_POINTS || tool->points.count == 0)
        return;
    for (int32_t i = 0; i < tool->points.count; i++)
        bounds = bounds_include(bounds, tool->points.items[i]);
    Vec3 origin =
        tool->shape->type == BODY_STATIC ? tool->points.items[0] : edit_round(&editor->model, bounds_center(bounds));
    for (int32_t i = 0; i < tool->points.count; i++)
        tool->points.items[i] = edit_round(&editor->model, vec3_sub(tool->points.items[i], origin));
    ShapePlan plan = {.points = tool->points.items, .point_count = tool->points.count, .is_loop = is_loop};
    if (add(editor, plan, (Pose){origin, QUAT_IDENTITY}))
        return;
    for (int32_t i = 0; i < tool->points.count; i++)
        tool->points.items[i] = vec3_add(tool->points.items[i], origin);
}

static void add_dragged(Editor *editor, Vec3 from, Vec3 to) {
    const ShapeTool *tool = editor->tool.shape;
    Vec3 size = vec3_abs(vec3_sub(to, from));
    Pose pose = {tool->drawing == DRAWN_AS_BOX ? vec3_lerp(from, to, 0.5f) : from, QUAT_IDENTITY};
    if (pointer_clicked_scene(&editor->controls.pointer) || vec3_equal(from, to)) {
        size = vec3_scale(tool->size, model_scale(&editor->model));
        to = vec3_add(from, size);
    } else if (tool->drawing == DRAWN_FROM_CENTRE) {
        size = snap_to_grid(vec3(2 * vec3_length(size), 0, 0), editor_snap(editor));
    } else if (strstr(tool->command, "Capsule") && size.x > size.y) {
        size = vec3(size.y, size.x, 0);
        pose.rotation = quat_from_euler(0, 0, 90);
    }
    Vec3 ends[] = {VEC3_ZERO, edit_round(&editor->model, vec3_sub(to, from))};
    add(editor,
        (ShapePlan){.size = edit_round(&editor->model, size), .points = tool->drawing == DRAWN_AS_LINE ? ends : NULL},
        pose);
}

static void add_standing(Editor *editor, Vec3 point) {
    const ShapeTool *tool = editor->tool.shape;
    ShapePlan plan = {.size = tool->size};
    if (strstr(tool->command, "Hull"))
        plan = (ShapePlan){.points = WEDGE, .point_count = COUNT_OF(WEDGE)};
    point.y += tool->size.y / 2;
    add(editor, plan, (Pose){tool->type == BODY_STATIC ? vec3(0, point.y, 0) : point, QUAT_IDENTITY});
}

// All its bodies are selected, so that it is dragged as one.
static void add_car(Editor *editor, Vec3 point) {
    int32_t chassis = edit_add_car(&editor->model, point);
    bool is_added = editor_commit_addition(editor, chassis);
    for (int32_t object = chassis + 1; is_added && object <= editor->model.document.last_object; object++)
        if (document_kind(&editor->model.document, object) == KIND_BODY)
            editor_select(editor, object, true);
}

static void click_point(Editor *editor, Vec3 point) {
    Tool *tool = &editor->tool;
    int32_t count = tool->points.count;
    if (count > 2 && lens_pixels_to(editor, tool->points.items[0]) <= GRIP_PIXELS)
        adding_finish(editor, true);
    else if (count > 0 && (vec3_equal(tool->points.items[count - 1], point) ||
                           lens_pixels_to(editor, tool->points.items[count - 1]) < GRIP_PIXELS / 2.0f))
        adding_finish(editor, false);
    else
        (void)ARRAY_PUSH(&tool->points, point);
}

void adding_handle_pointer(Editor *editor) {
    const Pointer *pointer = &editor->controls.pointer;
    if (pointer->was_released && editor->drag.kind == DRAG_SHAPE)
        add_dragged(editor, editor->drag.grip.point, adding_point(editor));
    if (!pointer->was_pressed || pointer->press_is_claimed)
        return;
    Vec3 point = adding_point(editor);
    switch (editor->tool.shape->drawing) {
    case DRAWN_BY_POINTS: click_point(editor, point); break;
    case DRAWN_BY_CLICK: add_standing(editor, point); break;
    case DRAWN_AS_CHARACTER: editor_commit_addition(editor, edit_add_character(&editor->model, point)); break;
    case DRAWN_AS_CAR: add_car(editor, point); break;
    case DRAWN_AS_ROPE: joining_tie_rope(editor); break;
    case DRAWN_FROM_IMAGE:
        dialog_open(editor, DIALOG_IMAGE, NULL);
        editor->dialog.point = point;
        break;
    default: editor->drag = (Drag){.kind = DRAG_SHAPE, .grip.point = point};
    }
}

static bool add_picture_body(Editor *editor, Vec3 point, const char *file, int32_t *body) {
    Model *model = &editor->model;
    char name[VARIABLE_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path_file_name(file), "."), path_file_name(file));
    *body = edit_add_body(model, *name ? name : "picture1", point, BODY_DYNAMIC);
    return edit_set_image(model, *body, file) && edit_fit_to_image(model, *body, PHYSICS_HULL);
}

bool adding_image(Editor *editor, HandleKind takers, Vec3 point, const char *file) {
    Model *model = &editor->model;
    IntArray objects = {0};
    SelectionCursor cursor = {0};
    int32_t body = 0;
    editor_stop_playing(editor);
    for (int32_t object; (object = editor_next_selected(editor, takers, &cursor));)
        model->document.has_failed |= !ARRAY_PUSH(&objects, object);
    bool went_well = takers != KIND_NONE || add_picture_body(editor, point, file, &body);
    for (int32_t i = 0; i < objects.count && went_well; i++)
        went_well = edit_set_image(model, objects.items[i], file);
    ARRAY_FREE(&objects);
    if (!went_well)
        document_revert(&model->document);
    return went_well && (body ? editor_commit_addition(editor, body) : editor_commit(editor));
}
