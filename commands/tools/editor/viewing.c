#include "commands/tools/editor/viewing.h"
#include "commands/graphics/display.h"

static const float LARGEST_FRAMED_LEVEL = 50; // metres

// The selection; or else everything, unless what stands still would dwarf what moves.
static Bounds bounds_to_show(const Editor *editor) {
    const Build *build = editor_shown(editor);
    const World *world = build->world->core;
    Bounds all = BOUNDS_EMPTY, moving = BOUNDS_EMPTY, selected = BOUNDS_EMPTY;
    for (int32_t id = id_set_next(&world->shape_ids, NO_ID); id != NO_ID; id = id_set_next(&world->shape_ids, id)) {
        const BodyShape *shape = world_shape(world, id);
        if (shape->geometry.kind == SHAPE_PLANE)
            continue;
        Bounds bounds = shape_bounds(&shape->geometry, body_shape_pose(world, shape));
        all = bounds_union(all, bounds);
        if (world_body(world, shape->body)->type != BODY_STATIC)
            moving = bounds_union(moving, bounds);
        if (editor_has_selected(editor, shape))
            selected = bounds_union(selected, bounds);
    }
    if (selected.min.x <= selected.max.x)
        return selected;
    return moving.min.x <= moving.max.x && vec3_length(bounds_size(all)) > LARGEST_FRAMED_LEVEL ? moving : all;
}

void editor_frame_scene(Editor *editor) {
    const PhysicsWorld *world = editor_shown(editor)->world;
    const World *core = world->core;
    Bounds bounds = bounds_to_show(editor);
    View *view = &editor->view;
    bool is_empty = !(bounds.min.x <= bounds.max.x);
    // An empty 2D scene starts as a program's screen does: pixel for pixel, with 0, 0 at the top left.
    float plain_reach =
        core->planar ? (float)min_int(ui_width(), ui_height()) / 2 / world->pixels_per_metre : VIEW_DEFAULT.reach;
    Vec3 size = is_empty ? VEC3_ZERO : bounds_size(bounds);
    view->focus = is_empty ? vec3(0, core->planar ? 0 : 1, 0) : bounds_center(bounds);
    view->reach =
        max_float(plain_reach, core->planar ? 0.62f * max_float(size.x * (float)min_int(ui_width(), ui_height()) /
                                                                    (float)(scene_right() - SCENE_LEFT),
                                                                size.y * 1.05f)
                                            : 0.7f * vec3_length(size));
    view_zoom(view, 0);
    float x = is_empty && core->planar ? SCENE_LEFT : (float)(SCENE_LEFT + scene_right()) / 2;
    float y = is_empty && core->planar ? SCENE_TOP : (float)ui_height() / 2;
    view_pan(view, core->planar, x * ui_scale() - (float)display_width() / 2,
             y * ui_scale() - (float)display_height() / 2);
}

void viewing_handle_pointer(Editor *editor) {
    const Pointer *pointer = &editor->controls.pointer;
    View *view = &editor->view;
    bool is_planar = model_is_planar(&editor->model);
    bool is_dragged = editor->drag.kind == DRAG_ORBIT && pointer_drags_scene(pointer);
    if (pointer->is_panning || (is_dragged && is_planar))
        view_pan(view, is_planar, (float)pointer->dx, (float)pointer->dy);
    else if (is_dragged)
        view_orbit(view, (float)pointer->dx, (float)pointer->dy);
    if (pointer->wheel == 0 || pointer->is_over_panel)
        return;
    // What is under the pointer stays there.
    float x = (float)pointer->x - (float)display_width() / 2, y = (float)pointer->y - (float)display_height() / 2;
    view_pan(view, is_planar, -x, -y);
    view_zoom(view, pointer->wheel);
    view_pan(view, is_planar, x, y);
}
