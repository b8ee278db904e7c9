// The words after `tumble edit`, and the window's loop. A frame is drawn only when something may have changed.
#include "commands/tools/editor/edit.h"

#include <stdio.h>
#include <stdlib.h>

#include "commands/graphics/polling.h"
#include "commands/tools/editor/editor.h"
#include "commands/tools/terminal/status.h"
#include "core/os/path.h"
#include "tumble/graphics.h"

enum { IDLE_MILLISECONDS = 8 };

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
        if (frame_take_event(editor)) {
            is_stale = true;
            continue;
        }
        if (editor->is_asked_to_close) {
            editor_abandon_drag(editor);
            editor_ask_to_close(editor);
            is_stale = true;
        }
        keep_work(editor);
        int32_t now = MilliSecs();
        playing_advance(editor, (double)((uint32_t)now - (uint32_t)before) / 1000);
        before = now;
        if (is_stale || editor->is_playing)
            frame_draw(editor);
        else
            Delay(IDLE_MILLISECONDS);
        is_stale = false;
        // It is acted on after the keys and clicks that came before it.
        editor->is_asked_to_close = window_take_close_request(session_window());
        session_input();
    }
    keep_work(editor);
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
    if (!window_may_have_display())
        return model_fail(model, "there is no display for the editor");
    if (!frame_open(editor))
        return false;
    editor_notify(editor, true, *editor->file.objection ? editor->file.objection : model->image_fault);
    if (model->build.world)
        editor_frame_scene(editor);
    if (scene_file_has_kept_work(&editor->file))
        dialog_open(editor, DIALOG_RECOVER, NULL);
    run_window(editor, options->dimensions);
    if (options->screenshot)
        frame_draw(editor);
    return true;
}

int cli_edit(int argc, char **argv) {
    EditOptions options = {.frame = -1};
    if (!read_options(&options, argc, argv))
        return STATUS_WRONG_USAGE;
    Editor editor = EDITOR_AT_FIRST;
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
