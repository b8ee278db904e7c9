// The words after `tumble edit`, and the window's loop. A frame is drawn only when something may have changed.
#include "commands/cli/editor/edit.h"

#include <stdio.h>
#include <stdlib.h>

#include "commands/cli/editor/editor.h"
#include "commands/cli/terminal/status.h"
#include "commands/graphics/polling.h"
#include "core/base/path.h"
#include "tumble/graphics.h"

enum { WINDOWED = 2, FONT_HEIGHT = 16, IDLE_MILLISECONDS = 8, FIRST_GRID_LEVEL = 3, STATUS_MARGIN = 8 };

typedef struct {
    const char *path, *screenshot;
    int32_t frame;      // or -1
    int32_t dimensions; // or 0
} EditOptions;

static bool refuse_usage(const char *word, const char *problem) {
    fprintf(stderr, "tumble edit: %s%s\nusage: tumble edit SCENE [--2d | --3d] [--frame N] [--screenshot PNG]\n", word,
            problem);
    return false;
}

static bool read_options(EditOptions *options, int argc, char **argv) {
    for (int i = 0; i < argc; i++) {
        if (strcmp(argv[i], "--2d") == 0 || strcmp(argv[i], "--3d") == 0) {
            options->dimensions = argv[i][2] - '0';
        } else if (strcmp(argv[i], "--frame") == 0) {
            const char *number = i + 1 < argc ? argv[++i] : "";
            if (!*number || number[strspn(number, "0123456789")] || strlen(number) > 9)
                return refuse_usage("--frame", " needs a frame's number, from 0");
            options->frame = (int32_t)strtol(number, NULL, 10);
        } else if (strcmp(argv[i], "--screenshot") == 0) {
            if (++i == argc)
                return refuse_usage("--screenshot", " needs a file's name");
            options->screenshot = argv[i];
        } else if (argv[i][0] == '-' || options->path) {
            return refuse_usage(argv[i], argv[i][0] == '-' ? " is not an option" : " is one file too many");
        } else {
            options->path = argv[i];
        }
    }
    return options->path || refuse_usage("", "which scene?");
}

static void move_view(Editor *editor) {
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
    float x = (float)pointer->x - EDITOR_WIDTH / 2.0f, y = (float)pointer->y - EDITOR_HEIGHT / 2.0f;
    view_pan(view, is_planar, -x, -y);
    view_zoom(view, pointer->wheel);
    view_pan(view, is_planar, x, y);
}

static void abandon_drag(Editor *editor) {
    if (editor->drag.kind == DRAG_GRIP) {
        document_revert(&editor->model.document);
        editor_commit(editor);
    }
    if (editor->drag.kind != DRAG_THROW)
        editor->drag.kind = DRAG_NONE;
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
    move_view(editor);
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
                 editor->tool.kind == TOOL_SHAPE && editor->selection.count ? " With Shift it joins the selected body."
                                                                            : "");
    bool shows_notice = *editor->notice && (editor->notice_is_alert || !*editor->hint);
    editor_backdrop(pointer, (PixelRect){0, SCENE_BOTTOM, EDITOR_WIDTH, EDITOR_HEIGHT});
    text_draw_wrapped(
        (PixelRect){STATUS_MARGIN, SCENE_BOTTOM + STATUS_MARGIN - 2, EDITOR_WIDTH - STATUS_MARGIN, EDITOR_HEIGHT},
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
            abandon_drag(editor);
    } else if (!panel_take_typing(editor)) {
        actions_take_key(editor);
    }
}

static void run_widgets(Editor *editor) {
    bool has_dialog = editor->dialog.kind != DIALOG_NONE;
    Pointer nowhere = {.x = -1, .y = -1}, *pointer = has_dialog ? &nowhere : &editor->controls.pointer;
    *editor->hint = '\0';
    if (editor->model.build.world) {
        if (!has_dialog)
            take_keys(editor);
        actions_show_bar(editor, pointer);
        sidebar_show(editor, pointer);
        panel_show(editor, pointer);
        show_status(editor, pointer);
    }
    if (has_dialog) {
        dialog_show(editor);
    } else if (editor->model.build.world) {
        prepare_view(editor);
        handle_scene(editor);
    }
}

static void draw_frame(Editor *editor) {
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
    } else {
        text_fill(pixel_rect(0, 0, EDITOR_WIDTH, EDITOR_HEIGHT), EDITOR_BACKDROP);
    }
    run_widgets(editor);
    Flip(true);
}

// Not in the middle of a drag, when the document holds what may yet be dropped.
static void keep_work(Editor *editor) {
    if (!editor->needs_keeping || editor->drag.kind == DRAG_GRIP)
        return;
    editor->needs_keeping = false;
    if (!scene_file_keep_work(&editor->file, &editor->model))
        editor_notify(editor, true, editor->model.message);
}

static void ask_for_kind(Editor *editor, int32_t dimensions) {
    if (editor->model.build.world || editor->dialog.kind != DIALOG_NONE || editor->is_done)
        return;
    if (!dimensions || !editor_start_scene(editor, dimensions == 2))
        dialog_open(editor, DIALOG_NEW, *editor->file.objection ? editor->file.objection : NULL);
}

static void run_window(Editor *editor, int32_t dimensions) {
    bool is_stale = true;
    for (int32_t before = MilliSecs(); !editor->is_done && !session_is_over();) {
        ask_for_kind(editor, dimensions);
        if (controls_next(&editor->controls)) {
            run_widgets(editor);
            is_stale = true;
            continue;
        }
        if (editor->is_asked_to_close) {
            abandon_drag(editor);
            editor_ask_to_close(editor);
            is_stale = true;
        }
        keep_work(editor);
        int32_t now = MilliSecs();
        playing_advance(editor, (double)((uint32_t)now - (uint32_t)before) / 1000);
        before = now;
        if (is_stale || editor->is_playing)
            draw_frame(editor);
        else
            Delay(IDLE_MILLISECONDS);
        is_stale = false;
        // It is acted on after the keys and clicks that came before it.
        editor->is_asked_to_close = window_take_close_request(session_window());
        session_input();
    }
    keep_work(editor);
}

static bool open_window(Editor *editor) {
    if (!window_may_have_display())
        return model_fail(&editor->model, "there is no display for the editor");
    command_clear_error();
    Graphics3D(EDITOR_WIDTH, EDITOR_HEIGHT, 0, WINDOWED);
    if (!*command_last_error()) {
        SetBuffer(BackBuffer());
        stage_open(&editor->stage);
        SetFont(LoadFont("Arial", FONT_HEIGHT, false, false, false));
    }
    if (*command_last_error())
        return model_fail(&editor->model, "%s", command_last_error());
    window_defer_closing(session_window());
    // A new screen frees all images, so they are loaded again.
    return model_build(&editor->model, &editor->model.build);
}

static bool edit(Editor *editor, const EditOptions *options) {
    Model *model = &editor->model;
    if (!scene_file_open(&editor->file, model, options->path, options->frame))
        return false;
    if (model->build.world && options->dimensions && model_is_planar(model) != (options->dimensions == 2))
        return model_fail(model, "\"%s\" is not a %dD scene; leave out --%dd", options->path, options->dimensions,
                          options->dimensions);
    if (*editor->file.objection)
        fprintf(stderr, "tumble: %s\n", editor->file.objection);
    if (!open_window(editor))
        return false;
    editor_notify(editor, true, editor->file.objection);
    if (model->build.world)
        editor_frame_scene(editor);
    if (scene_file_has_kept_work(&editor->file))
        dialog_open(editor, DIALOG_RECOVER, NULL);
    run_window(editor, options->dimensions);
    if (options->screenshot)
        draw_frame(editor);
    return true;
}

int cli_edit(int argc, char **argv) {
    EditOptions options = {.frame = -1};
    if (!read_options(&options, argc, argv))
        return STATUS_WRONG_USAGE;
    Editor editor = {.view = VIEW_DEFAULT, .shown_grips = GRIPS_MOVE, .snaps = true, .grid_level = FIRST_GRID_LEVEL};
    command_set_error_mode(ERROR_MODE_SILENT);
    const char *problem =
        session_begin(&(SessionOptions){.screenshot = options.screenshot, .title = path_file_name(options.path)});
    controls_listen(&editor.controls);
    bool went_well = !problem && edit(&editor, &options);
    if (!went_well)
        fprintf(stderr, "tumble: %s\n", problem ? problem : editor.model.message);
    playing_reset(&editor);
    stage_close(&editor.stage);
    model_close(&editor.model);
    problem = session_end();
    if (went_well && problem)
        fprintf(stderr, "tumble: %s\n", problem);
    controls_free(&editor.controls);
    scene_file_free(&editor.file);
    ARRAY_FREE(&editor.selection);
    ARRAY_FREE(&editor.grips);
    ARRAY_FREE(&editor.tool.points);
    return went_well && !problem ? STATUS_FINE : STATUS_ERROR;
}
