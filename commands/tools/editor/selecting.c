#include "commands/tools/editor/selecting.h"

#include "commands/tools/editor/lens.h"
#include "core/dynamics/soft/soft.h"

// Seen from flatter than this, the ground is no plane to drag in.
static const float LEAST_GROUND_SLOPE = 0.15f;

static const Grip *grip_under_pointer(const Editor *editor) {
    const Grip *nearest = NULL;
    float least = GRIP_PIXELS;
    for (int32_t i = 0; i < editor->grips.count; i++) {
        const Grip *grip = &editor->grips.items[i];
        float distance = lens_pixels_to(editor, grip->point);
        // The middle of a small shape is for moving it, though its sides' grips cover it.
        if ((grip->kind == GRIP_SIZE || grip->kind == GRIP_PICTURE) &&
            lens_pixels_to(editor, grip->kind == GRIP_SIZE ? grip->origin : grip->space.position) < 2 * distance)
            continue;
        nearest = distance <= least ? grip : nearest;
        least = min_float(least, distance);
    }
    return nearest;
}

static Vec3 most_facing_axis(Vec3 forward) {
    Vec3 size = vec3_abs(forward);
    return size.y >= size.x && size.y >= size.z ? vec3(0, 1, 0) : size.x > size.z ? vec3(1, 0, 0) : vec3(0, 0, 1);
}

static bool slides_along_axis(GripKind kind) {
    return kind == GRIP_ARROW || kind == GRIP_SIZE || kind == GRIP_TRAVEL;
}

static Vec3 plane_for(const Editor *editor, const Grip *grip) {
    Vec3 forward = lens_forward(editor);
    if (slides_along_axis(grip->kind))
        return vec3_normalize(vec3_add_scaled(forward, grip->axis, -vec3_dot(forward, grip->axis)));
    if (grip->kind == GRIP_TURN || grip->kind == GRIP_SWING)
        return grip->axis;
    if (grip->kind == GRIP_CARRY && fabsf(forward.y) > LEAST_GROUND_SLOPE)
        return vec3(0, 1, 0);
    // With Ctrl a point moves level, so that every place can be reached without orbiting.
    return editor->controls.has_control ? vec3(0, 1, 0) : most_facing_axis(forward);
}

static void begin_drag(Editor *editor, Grip grip, int32_t clicked) {
    Vec3 normal = plane_for(editor, &grip), caught = grip.point;
    lens_point_on_plane(editor, grip.point, normal, &caught);
    editor->drag = (Drag){DRAG_GRIP, grip, normal, vec3_sub(grip.point, caught), grip.point, .clicked = clicked};
}

static bool try_drag(Editor *editor, Vec3 target) {
    document_revert(&editor->model.document);
    grip_drag(&editor->model, &editor->selection, &editor->drag.grip, target, editor_snap(editor));
    return model_build(&editor->model, &editor->model.build);
}

// Each move starts again from the committed scene. Where the commands refuse, the grip stays where they last agreed.
static void continue_drag(Editor *editor) {
    Drag *drag = &editor->drag;
    Vec3 target;
    if (!lens_point_on_plane(editor, drag->grip.point, drag->normal, &target))
        return;
    target = vec3_add(target, drag->slack);
    if (slides_along_axis(drag->grip.kind))
        target = vec3_add_scaled(drag->grip.point, drag->grip.axis,
                                 vec3_dot(vec3_sub(target, drag->grip.point), drag->grip.axis));
    drag->has_moved = true;
    editor_notify(editor, false, "");
    if (try_drag(editor, target)) {
        drag->good_target = target;
        return;
    }
    editor_notify(editor, true, editor->model.message);
    if (!try_drag(editor, drag->good_target))
        document_revert(&editor->model.document);
}

static bool outline_is_closed(const Editor *editor, int32_t shape) {
    const SceneLine *maker = document_maker(&editor->model.document, shape);
    int32_t loop = command_parameter(maker->command, "loop");
    return loop < 0 || maker->arguments[loop].i;
}

// On the nearest edge, or past the end of a chain. The new vertex is then dragged.
static bool add_vertex(Editor *editor, Vec3 pointed) {
    const Grips *grips = &editor->grips;
    int32_t count = 0, nearest = -1;
    while (count < grips->count && grips->items[count].kind == GRIP_VERTEX)
        count++;
    if (count == 0)
        return false;
    bool is_closed = outline_is_closed(editor, grips->items->object);
    float least = 2 * GRIP_PIXELS * lens_pixel_size(editor);
    Vec3 point = snap_to_grid(pointed, editor_snap(editor));
    for (int32_t i = 0; i < count - !is_closed; i++) {
        Vec3 from = grips->items[i].point, along = vec3_sub(grips->items[(i + 1) % count].point, from);
        Vec3 on_edge = vec3_add_scaled(
            from, along, clamp_float(vec3_dot(vec3_sub(pointed, from), along) / vec3_length_squared(along), 0, 1));
        if (vec3_distance(on_edge, pointed) < least) {
            least = vec3_distance(on_edge, pointed);
            nearest = i;
            point = on_edge;
        }
    }
    if (nearest < 0 && is_closed)
        return false;
    bool is_before_start = nearest < 0 && vec3_distance(pointed, grips->items->point) <
                                              vec3_distance(pointed, grips->items[count - 1].point);
    Grip beside = grips->items[nearest >= 0 ? nearest : is_before_start ? 0 : count - 1];
    const SceneLine *added = grip_add_vertex(&editor->model, &beside, is_before_start, point);
    if (editor_commit(editor)) {
        beside.line = added;
        beside.point = point;
        begin_drag(editor, beside, 0);
    }
    return true;
}

// A body is picked first. Clicking a selected one again picks one of its shapes, if it has several or a picture.
static void press_shape(Editor *editor, const BodyShape *state, Vec3 point) {
    const Model *model = &editor->model;
    int32_t body = build_body_object(&model->build, state->body);
    int32_t shape = build_object(&model->build, state->handle), first = editor_first_selected(editor);
    bool is_inside = first != body && document_body_of(&model->document, first) == body;
    int32_t picked = is_inside && shape ? shape : body, clicked = picked;
    if (editor->controls.is_shifted) {
        editor_select(editor, picked, true);
        return;
    }
    bool is_selected = objects_include(&editor->selection, picked);
    if (is_selected && editor->selection.count == 1 && shape &&
        (!edit_sole_shape(model, picked) || document_find(&model->document, body, "PhysicsBodyImage")))
        clicked = shape;
    // Floors and walls fill a 3D view, and a drag across one is nearly always meant for the camera.
    if (!model_is_planar(model) && world_body(model->build.world->core, state->body)->type == BODY_STATIC) {
        editor->drag = (Drag){.kind = DRAG_ORBIT, .clicked = clicked};
        return;
    }
    if (!is_selected)
        editor_select(editor, picked, false);
    begin_drag(editor, (Grip){GRIP_CARRY, point, edit_pose(model, picked).position, .object = picked}, clicked);
}

static void press(Editor *editor) {
    const Controls *controls = &editor->controls;
    const Grip *grip = grip_under_pointer(editor);
    bool is_planar = model_is_planar(&editor->model);
    Vec3 point;
    int32_t shape = lens_pick(editor, &point), joint = lens_pick_joint(editor), soft = lens_pick_soft(editor);
    if (grip) {
        begin_drag(editor, *grip, 0);
    } else if (controls->has_control && is_planar && add_vertex(editor, point)) {
        return;
    } else if (soft && !joint &&
               (shape == NO_ID || world_shape(editor->model.build.world->core, shape)->geometry.kind == SHAPE_PLANE)) {
        editor_select(editor, soft, controls->is_shifted);
        if (is_planar && !controls->is_shifted)
            begin_drag(editor, (Grip){GRIP_CARRY, point, edit_pose(&editor->model, soft).position, .object = soft},
                       soft);
    } else if (shape != NO_ID && !(joint && (controls->is_shifted || !is_planar))) {
        // A wheel has its joint's mark in the middle: a drag there is for the wheel, and a click for the joint.
        press_shape(editor, world_shape(editor->model.build.world->core, shape), point);
        editor->drag.clicked = joint ? joint : editor->drag.clicked;
    } else if (joint) {
        editor_select(editor, joint, controls->is_shifted);
    } else {
        editor->drag = (Drag){.kind = is_planar ? DRAG_BAND : DRAG_ORBIT, .grip.point = point};
    }
}

static void select_band(Editor *editor) {
    const Model *model = &editor->model;
    const World *world = model->build.world->core;
    Vec3 corner;
    lens_point_on_plane(editor, VEC3_ZERO, VEC3_ZERO, &corner);
    Vec3 a = vec3_scale(editor->drag.grip.point, 1 / model_scale(model)),
         b = vec3_scale(corner, 1 / model_scale(model));
    const IntArray *bodies = age_list_ids(&world->body_order);
    for (int32_t i = 0; i < bodies->count; i++) {
        Bounds bounds = body_bounds(world, bodies->items[i]);
        int32_t body = build_body_object(&model->build, bodies->items[i]);
        bounds.min.z = bounds.max.z = 0;
        if (bounds_contain((Bounds){vec3_min(a, b), vec3_max(a, b)}, bounds) &&
            !objects_include(&editor->selection, body))
            editor_select(editor, body, true);
    }
    for (int32_t at = 0, object; (object = document_next(&model->document, KIND_SOFT, 0, &at));)
        if (bounds_contain((Bounds){vec3_min(a, b), vec3_max(a, b)},
                           world_soft(world, handle_find(build_handle(&model->build, object)).index)->bounds) &&
            !objects_include(&editor->selection, object))
            editor_select(editor, object, true);
    // A cord's end in the world is part of what was ringed.
    for (int32_t at = 0, joint; (joint = document_next(&model->document, KIND_JOINT, 0, &at));) {
        const SceneLine *maker = document_maker(&model->document, joint);
        int32_t first = command_parameter(maker->command, "ax");
        Vec3 anchor = first < 0 ? VEC3_ZERO : vec3_scale(line_vector(maker, first), 1 / model_scale(model));
        if (first >= 0 && !maker->arguments[0].i && objects_include(&editor->selection, maker->arguments[1].i) &&
            !objects_include(&editor->selection, joint) &&
            bounds_contain((Bounds){vec3_min(a, b), vec3_max(a, b)}, (Bounds){anchor, anchor}))
            editor_select(editor, joint, true);
    }
}

static void release(Editor *editor) {
    const Drag *drag = &editor->drag;
    bool is_click = drag->kind == DRAG_GRIP
                        ? !drag->has_moved && drag->clicked
                        : drag->kind == DRAG_ORBIT && pointer_clicked_scene(&editor->controls.pointer);
    if ((is_click || drag->kind == DRAG_BAND) && !editor->controls.is_shifted)
        editor_select(editor, drag->clicked, false);
    if (drag->kind == DRAG_BAND)
        select_band(editor);
    if (drag->kind == DRAG_GRIP && drag->has_moved)
        editor_commit(editor);
}

void selecting_handle_pointer(Editor *editor) {
    const Controls *controls = &editor->controls;
    const Pointer *pointer = &controls->pointer;
    bool is_pressed = pointer->was_pressed && !pointer->press_is_claimed;
    const Grip *grip = pointer->is_over_panel || editor->drag.kind != DRAG_NONE ? NULL : grip_under_pointer(editor);
    // Many desktops keep Alt-click for themselves, so the right button does the same.
    if (grip && grip->kind == GRIP_VERTEX && ((is_pressed && controls->has_alt) || controls->was_right_pressed)) {
        grip_remove_vertex(&editor->model, grip);
        editor_commit(editor);
    } else if (is_pressed) {
        press(editor);
    } else if (pointer->was_released) {
        release(editor);
    } else if (editor->drag.kind == DRAG_GRIP && (pointer->dx || pointer->dy) &&
               (editor->drag.has_moved || pointer_drags_scene(pointer))) {
        continue_drag(editor);
    }
}
