#include "commands/tools/editor/joining.h"

#include "commands/tools/editor/lens.h"
#include "commands/tools/editor/model/ropes.h"
#include "commands/tools/editor/model/tuning.h"
#include "core/dynamics/joints/joint.h"

const char *joining_hint(const Editor *editor) {
    bool is_second = editor->tool.points.count > 0;
    switch (editor->tool.joint_type) {
    case JOINT_MOUSE: return "Click the point of a body that is to be pulled.";
    case JOINT_GEAR:
        return is_second ? "Click the other hinge or slider." : "Click a hinge or a slider, or the body that it moves.";
    case JOINT_WHEEL: return is_second ? "Click the wheel." : "Click the chassis.";
    default:
        return is_second ? "Click the second body, where the joint is to be."
                         : "Click the first body, or empty space for the world.";
    }
}

static int32_t gear_source_of(const Editor *editor, int32_t body) {
    const Document *document = &editor->model.document;
    for (int32_t at = 0, joint; body && (joint = document_next(document, KIND_JOINT, 0, &at));) {
        const SceneLine *maker = document_maker(document, joint);
        if ((strstr(maker->command->name, "Hinge") || strstr(maker->command->name, "Slider")) &&
            maker->arguments[1].i == body)
            return joint;
    }
    return 0;
}

// The body, 0 for the world, or for a gear the joint. A point near a body's origin is drawn to it.
static int32_t pick_end(const Editor *editor, Vec3 *point) {
    const Model *model = &editor->model;
    int32_t shape = lens_pick(editor, point);
    // An endless floor is the background. Joined to it, a body would pass through it.
    const BodyShape *picked = shape == NO_ID ? NULL : world_shape(model->build.world->core, shape);
    int32_t body = !picked || picked->geometry.kind == SHAPE_PLANE ? 0 : build_body_object(&model->build, picked->body);
    Vec3 origin = edit_pose(model, body).position;
    *point = body && lens_pixels_to(editor, origin) <= GRIP_PIXELS ? origin : snap_to_grid(*point, editor_snap(editor));
    *point = edit_round(model, *point);
    if (editor->tool.joint_type != JOINT_GEAR)
        return body;
    return lens_pick_joint(editor) ? lens_pick_joint(editor) : gear_source_of(editor, body);
}

static void join(Editor *editor, const int32_t ends[2], const Vec3 points[2]) {
    int32_t joint = edit_add_joint(&editor->model, editor->tool.joint_type, ends, points);
    if (editor->tool.joint_type == JOINT_WHEEL)
        tuning_fit_wheel(&editor->model, joint, false);
    editor->tool.points.count = 0;
    editor_commit_addition(editor, joint);
}

void joining_handle_pointer(Editor *editor) {
    const Pointer *pointer = &editor->controls.pointer;
    Tool *tool = &editor->tool;
    if (!pointer->was_pressed || pointer->press_is_claimed)
        return;
    Vec3 point;
    int32_t end = pick_end(editor, &point), type = tool->joint_type;
    bool may_be_world = type != JOINT_GEAR && type != JOINT_MOUSE && type != JOINT_WHEEL &&
                        (tool->points.count == 0 || tool->first_end);
    if (!end && !may_be_world) {
        editor_notify(editor, true, joining_hint(editor));
    } else if (type == JOINT_MOUSE) {
        join(editor, (int32_t[]){0, end}, (Vec3[]){point, point});
    } else if (tool->points.count == 0) {
        tool->first_end = end;
        (void)ARRAY_PUSH(&tool->points, point);
    } else if (end) {
        join(editor, (int32_t[]){tool->first_end, end}, (Vec3[]){tool->points.items[0], point});
    } else {
        // The world is always A. A shared anchor is still where the second click was.
        bool has_two_anchors = type == JOINT_DISTANCE || type == JOINT_PULLEY;
        join(editor, (int32_t[]){0, tool->first_end}, (Vec3[]){point, has_two_anchors ? tool->points.items[0] : point});
    }
}

void joining_tie_rope(Editor *editor) {
    Tool *tool = &editor->tool;
    Vec3 point;
    int32_t end = pick_end(editor, &point);
    if (tool->points.count == 0) {
        tool->first_end = end;
        (void)ARRAY_PUSH(&tool->points, point);
        return;
    }
    tool->points.count = 0;
    editor_commit_addition(editor, edit_add_rope(&editor->model, (int32_t[]){tool->first_end, end},
                                                 (Vec3[]){tool->points.items[0], point}));
}
