#include "commands/tools/editor/playing.h"

#include "commands/tools/editor/lens.h"
#include "tumble/physics.h"

static const double LONGEST_TICK = 0.1;

static bool start(Editor *editor) {
    if (editor->running.world)
        return true;
    editor_choose_tool(editor, TOOL_SELECT, NULL, 0);
    editor->time = editor->unstepped_time = 0;
    if (!model_build(&editor->model, &editor->running))
        editor_notify(editor, true, editor->model.message);
    return editor->running.world != NULL;
}

void playing_toggle(Editor *editor) {
    editor->is_playing = start(editor) && !editor->is_playing;
}

static void step(Editor *editor) {
    const PhysicsWorld *world = editor->running.world;
    command_clear_error();
    StepPhysics(world->handle, world->core->update_step, world->core->update_substeps);
    editor->time += (double)world->core->update_step;
    if (*command_last_error()) {
        editor->is_playing = false;
        editor_notify(editor, true, command_last_error());
    }
}

void playing_step(Editor *editor) {
    editor->is_playing = false;
    if (start(editor))
        step(editor);
}

void playing_advance(Editor *editor, double seconds) {
    editor->unstepped_time += !editor->is_playing ? 0 : seconds < LONGEST_TICK ? seconds : LONGEST_TICK;
    while (editor->is_playing && editor->unstepped_time > (double)editor->running.world->core->update_step / 2) {
        editor->unstepped_time -= (double)editor->running.world->core->update_step;
        step(editor);
    }
}

static void catch_body(Editor *editor) {
    const World *world = editor->running.world->core;
    Vec3 point;
    int32_t shape = lens_pick(editor, &point);
    const Body *body = shape == NO_ID ? NULL : world_body(world, world_shape(world, shape)->body);
    editor->drag = (Drag){.kind = DRAG_ORBIT, .grip.point = point, .normal = lens_forward(editor)};
    if (!body || body->type != BODY_DYNAMIC)
        return;
    editor->drag.kind = DRAG_THROW;
    editor->drag.mouse_joint = CreatePhysicsMouseJoint(body->handle, point.x, point.y, point.z);
}

void playing_handle_pointer(Editor *editor) {
    const Pointer *pointer = &editor->controls.pointer;
    Drag *drag = &editor->drag;
    Vec3 target;
    if (pointer->was_pressed && !pointer->press_is_claimed)
        catch_body(editor);
    if (drag->kind != DRAG_THROW)
        return;
    if (pointer->was_released)
        FreePhysicsJoint(drag->mouse_joint);
    else if (lens_point_on_plane(editor, drag->grip.point, drag->normal, &target))
        PhysicsMouseJointTarget(drag->mouse_joint, target.x, target.y, target.z);
}
