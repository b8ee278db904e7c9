#include "commands/tools/editor/playing.h"

#include "commands/tools/editor/lens.h"
#include "tumble/physics.h"

static const double LONGEST_TICK = 0.1;
static const float WALKING_SPEED = 4, JUMPING_SPEED = 6; // metres a second

static bool start(Editor *editor) {
    if (editor->running.world)
        return true;
    editor_choose_tool(editor, TOOL_SELECT, NULL, 0);
    editor->time = editor->unstepped_time = 0;
    editor->steering[0] = editor->steering[1] = 0;
    if (!model_build(&editor->model, &editor->running))
        editor_notify(editor, true, editor->model.message);
    return editor->running.world != NULL;
}

void playing_toggle(Editor *editor) {
    editor->is_playing = start(editor) && !editor->is_playing;
}

// Only a change is passed on, so that the scene's own settings hold until a key is pressed.
static void steer(Editor *editor) {
    enum { KEY_UP = 200, KEY_LEFT = 203, KEY_RIGHT = 205, KEY_DOWN = 208 };
    const bool *is_held = editor->controls.is_held;
    const Document *document = &editor->model.document;
    int32_t across = is_held[KEY_RIGHT] - is_held[KEY_LEFT], ahead = is_held[KEY_UP] - is_held[KEY_DOWN];
    if (editor->panel.focus != FOCUS_NONE || (across == editor->steering[0] && ahead == editor->steering[1]))
        return;
    bool is_planar = model_is_planar(&editor->model);
    Vec3 forward = lens_forward(editor), way = {(float)across, 0, 0};
    if (!is_planar)
        way = vec3_normalize(vec3(forward.x * (float)ahead + forward.z * (float)across, 0,
                                  forward.z * (float)ahead - forward.x * (float)across));
    way = vec3_scale(way, across || ahead ? WALKING_SPEED * model_scale(&editor->model) : 0);
    for (int32_t i = 0; i < document->lines.count; i++) {
        const SceneLine *line = document->lines.items[i];
        int32_t handle = build_handle(&editor->running, line->made);
        if (command_is(line->command, "CreatePhysicsVehicle"))
            DrivePhysicsVehicle(handle, (float)ahead, (float)-across, 0, 0);
        if (!command_is(line->command, "CreatePhysicsCharacter"))
            continue;
        MovePhysicsCharacter(handle, way.x, way.z);
        if (is_planar && ahead > 0 && editor->steering[1] <= 0)
            JumpPhysicsCharacter(handle, JUMPING_SPEED * model_scale(&editor->model));
    }
    editor->steering[0] = across;
    editor->steering[1] = ahead;
}

static void step(Editor *editor) {
    const PhysicsWorld *world = editor->running.world;
    steer(editor);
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
