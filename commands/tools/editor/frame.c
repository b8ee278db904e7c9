#include "commands/tools/editor/frame.h"

#include <stdio.h>

#include "commands/graphics/display.h"
#include "commands/graphics/polling.h"
#include "commands/tools/editor/actions.h"
#include "commands/tools/editor/adding.h"
#include "commands/tools/editor/buttons.h"
#include "commands/tools/editor/dialog.h"
#include "commands/tools/editor/fields.h"
#include "commands/tools/editor/joining.h"
#include "commands/tools/editor/lens.h"
#include "commands/tools/editor/overlay.h"
#include "commands/tools/editor/panel.h"
#include "commands/tools/editor/playing.h"
#include "commands/tools/editor/questions.h"
#include "commands/tools/editor/rulers.h"
#include "commands/tools/editor/selecting.h"
#include "commands/tools/editor/sidebar.h"
#include "commands/tools/editor/viewing.h"
#include "core/os/path.h"
#include "tumble/graphics.h"

enum { WINDOWED = 2, SMALLEST_FONT = 10, STATUS_MARGIN = 8 };

static bool open_screen(Editor *editor, int32_t width, int32_t height, int32_t font_height) {
    command_clear_error();
    stage_close(&editor->stage);
    Graphics3D(width, height, 0, WINDOWED);
    if (!*command_last_error()) {
        SetBuffer(BackBuffer());
        stage_open(&editor->stage);
        FreeFont(editor->font);
        editor->font = LoadFont("Arial", font_height, false, false, false);
        editor->font_height = font_height;
        SetFont(editor->font);
    }
    if (*command_last_error())
        return model_fail(&editor->model, "%s", command_last_error());
    window_defer_closing(session_window());
    // A new screen frees all images, so they are loaded again.
    return model_build(&editor->model, &editor->model.build);
}

bool frame_open(Editor *editor, int32_t width, int32_t height) {
    return open_screen(editor, width, height, LINE_POINTS);
}

bool frame_fit(Editor *editor, WindowSize size) {
    float room = min_float((float)size.width / EDITOR_LEAST_WIDTH, (float)size.height / EDITOR_LEAST_HEIGHT);
    int32_t font_height = max_int((int32_t)(min_float(size.density, room) * LINE_POINTS + 0.05f), SMALLEST_FONT);
    int32_t width = clamp_int(size.width, EDITOR_LEAST_WIDTH * SMALLEST_FONT / LINE_POINTS, PIXELS_SIDE_LIMIT);
    int32_t height = clamp_int(size.height, EDITOR_LEAST_HEIGHT * SMALLEST_FONT / LINE_POINTS, PIXELS_SIDE_LIMIT);
    if (size.width <= 0 || editor->drag.kind != DRAG_NONE ||
        (width == display_width() && height == display_height() && font_height == editor->font_height))
        return false;
    // The scene keeps its size in points, and its place by the top left corner.
    View *view = &editor->view;
    float points_a_metre = view_scale(view) / ui_scale();
    Vec3 corner = view_point_at(view, 0, 0);
    editor_stop_playing(editor);
    window_keep_frame(session_window(), width, height);
    if (!open_screen(editor, width, height, font_height))
        editor_notify(editor, true, editor->model.message);
    if (editor->model.build.world && model_is_planar(&editor->model)) {
        view->reach *= view_scale(view) / ui_scale() / points_a_metre;
        view->focus = vec3_add(view->focus, vec3_sub(corner, view_point_at(view, 0, 0)));
    }
    return true;
}

static void handle_scene(Editor *editor) {
    if (editor->running.world)
        playing_handle_pointer(editor);
    else if (editor->tool.kind == TOOL_SHAPE)
        adding_handle_pointer(editor);
    else if (editor->tool.kind == TOOL_JOINT)
        joining_handle_pointer(editor);
    else
        selecting_handle_pointer(editor);
    viewing_handle_pointer(editor);
    if (editor->controls.pointer.was_released)
        editor->drag.kind = DRAG_NONE;
}

static void show_status(Editor *editor, Pointer *pointer) {
    char state[sizeof editor->hint];
    const char *hint = editor->tool.kind == TOOL_SHAPE   ? editor->tool.shape->hint
                       : editor->tool.kind == TOOL_JOINT ? joining_hint(editor)
                       : editor->selection.count         ? "Drag it or its grips. F2 names it. F1 lists the keys."
                                                 : "Choose a shape on the left, or click a body. F1 lists the keys.";
    if (editor->running.world)
        snprintf(state, sizeof state, "%.2f s. Drag bodies, or change settings. R goes back to editing.", editor->time);
    else
        snprintf(state, sizeof state, "%s%s", hint,
                 editor->tool.kind == TOOL_SHAPE && editor->tool.shape->drawing < DRAWN_FROM_IMAGE &&
                         editor->selection.count
                     ? " With Shift it joins the selected body."
                     : "");
    bool shows_notice = *editor->notice && (editor->notice_is_alert || !*editor->hint);
    editor_backdrop(pointer, (PixelRect){0, scene_bottom(), ui_width(), ui_height()});
    text_draw_wrapped(
        (PixelRect){STATUS_MARGIN, scene_bottom() + STATUS_MARGIN - 2, ui_width() - STATUS_MARGIN, ui_height()},
        shows_notice && editor->notice_is_alert ? WIDGET_ALERT : WIDGET_FAINT,
        shows_notice    ? editor->notice
        : *editor->hint ? editor->hint
                        : state);
}

static void prepare_view(Editor *editor) {
    view_place_camera(&editor->view, editor->stage.camera);
    editor->grips.count = 0;
    if (editor->tool.kind == TOOL_SELECT && !editor->running.world)
        grips_list(&editor->model, &editor->selection, editor->shown_grips, ARROW_PIXELS * lens_pixel_size(editor),
                   &editor->grips);
}

static void take_keys(Editor *editor) {
    if (editor->controls.pointer.was_pressed || editor->controls.character == CHARACTER_ESCAPE)
        editor_notify(editor, false, "");
    if (editor->drag.kind != DRAG_NONE && editor->drag.kind != DRAG_THROW) {
        if (editor->controls.character == CHARACTER_ESCAPE)
            editor_abandon_drag(editor);
    } else if (!fields_take_typing(editor)) {
        actions_take_key(editor);
    }
}

static void run_widgets(Editor *editor) {
    bool has_dialog = editor->dialog.kind != DIALOG_NONE;
    Pointer in_points = ui_pointer(&editor->controls.pointer);
    Pointer nowhere = {.x = -1, .y = -1}, *pointer = has_dialog ? &nowhere : &in_points;
    *editor->hint = '\0';
    if (editor->model.build.world) {
        if (!has_dialog)
            take_keys(editor);
        actions_show_bar(editor, pointer);
        sidebar_show(editor, pointer);
        panel_show(editor, pointer);
        show_status(editor, pointer);
    }
    editor->controls.pointer.is_over_panel = in_points.is_over_panel;
    editor->controls.pointer.press_is_claimed = in_points.press_is_claimed || has_dialog;
    if (has_dialog) {
        questions_answer(editor, dialog_show(editor, &in_points));
    } else if (editor->model.build.world) {
        prepare_view(editor);
        handle_scene(editor);
    }
}

bool frame_take_event(Editor *editor) {
    if (!controls_next(&editor->controls))
        return false;
    run_widgets(editor);
    return true;
}

void frame_draw(Editor *editor) {
    char title[sizeof editor->title] = "";
    snprintf(title, sizeof title, "%s%s - Tumble", path_file_name(editor->file.path), editor->is_changed ? " *" : "");
    if (strcmp(title, editor->title) != 0)
        window_set_title(session_window(), title);
    memcpy(editor->title, title, sizeof title);
    if (editor->model.build.world) {
        prepare_view(editor);
        overlay_draw_floor(editor);
        if (!stage_draw(&editor->stage, editor_shown(editor)->world, &editor->view, NO_ID, 0))
            editor_notify(editor, true, "There is not enough memory to draw the scene");
        overlay_draw(editor);
        rulers_draw(editor);
    } else {
        fill_rect(pixel_rect(0, 0, ui_width(), ui_height()), EDITOR_BACKDROP);
    }
    run_widgets(editor);
    DialogKind dialog = editor->dialog.kind;
    session_use_input_method(dialog == DIALOG_NONE ? editor->panel.focus != FOCUS_NONE : dialog_has_text_box(dialog));
    Flip(true);
}
