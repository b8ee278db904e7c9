// The words after `tumble edit`, and the window's loop. A frame is drawn only when something may have changed.
#include "commands/tools/editor/edit.h"

#include <stdio.h>

#include "commands/graphics/polling.h"
#include "commands/tools/editor/browser.h"
#include "commands/tools/editor/dialog.h"
#include "commands/tools/editor/frame.h"
#include "commands/tools/editor/playing.h"
#include "commands/tools/editor/questions.h"
#include "commands/tools/editor/viewing.h"
#include "commands/tools/terminal/options.h"
#include "commands/tools/terminal/outputs.h"
#include "commands/tools/terminal/status.h"
#include "core/os/interrupt.h"
#include "core/os/path.h"
#include "tumble/graphics.h"

enum { IDLE_MILLISECONDS = 8 };

typedef struct {
    const char *path, *screenshot;
    int32_t frame;      // or -1
    int32_t dimensions; // or 0
} EditOptions;

static OptionsResult read_options(EditOptions *options, int argc, char **argv) {
    const Usage usage = {.tool = "edit", .synopsis = "SCENE [--2d | --3d] [--frame N] [--screenshot PNG]"};
    bool is_2d = false, is_3d = false;
    const Option known[] = {{"2d", .flag = &is_2d},
                            {"3d", .flag = &is_3d},
                            {"frame", .number = &options->frame},
                            {"screenshot", .text = &options->screenshot},
                            {0}};
    Operands scenes;
    OptionsResult result = options_read(usage, known, argc, argv, &scenes);
    if (result != OPTIONS_READ)
        return result;
    if (is_2d && is_3d)
        return options_refuse(usage, "--2d cannot go with --3d");
    if (scenes.count != 1)
        return scenes.count ? options_refuse(usage, "%s is one file too many", scenes.items[1])
                            : options_refuse(usage, "which scene?");
    options->path = scenes.items[0];
    options->dimensions = is_2d ? 2 : is_3d ? 3 : 0;
    return OPTIONS_READ;
}

// Not in the middle of a drag, when the document holds what may yet be dropped.
static void keep_work(Editor *editor) {
    // Another editor of the same scene may have been told to discard this one's work.
    editor->needs_keeping |= unsaved_is_lost(&editor->file.kept);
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
        is_stale |= frame_fit(editor, window_size(session_window()));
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
    if (!frame_open(editor, EDITOR_FIRST_WIDTH, EDITOR_FIRST_HEIGHT))
        return false;
    frame_fit(editor, window_size(session_window()));
    editor_notify(editor, true, *editor->file.objection ? editor->file.objection : model->image_fault);
    if (model->build.world)
        editor_frame_scene(editor);
    if (scene_file_find_work(&editor->file))
        dialog_open(editor, DIALOG_RECOVER, NULL);
    run_window(editor, options->dimensions);
    if (options->screenshot)
        frame_draw(editor);
    return true;
}

int cli_edit(int argc, char **argv) {
    EditOptions options = {.frame = -1};
    OptionsResult result = read_options(&options, argc, argv);
    if (result != OPTIONS_READ)
        return options_status(result);
    OutputOption output = {"edit", "--screenshot", options.screenshot, OUTPUT_PICTURE};
    if (!output_spares(output, options.path) || !output_may_replace(output))
        return STATUS_WRONG_USAGE;
    interrupt_catch();
    Editor editor = EDITOR_AT_FIRST;
    command_set_error_mode(ERROR_MODE_SILENT);
    const char *problem =
        session_begin(&(SessionOptions){.screenshot = options.screenshot, .title = path_file_name(options.path)});
    controls_listen(&editor.controls);
    bool went_well = !problem && edit(&editor, &options);
    if (!went_well) {
        session_forget_screenshot();
        fprintf(stderr, "tumble: %s\n", problem ? problem : editor.model.message);
    }
    editor_stop_playing(&editor);
    stage_close(&editor.stage);
    model_close(&editor.model);
    problem = session_end();
    if (went_well && problem)
        fprintf(stderr, "tumble: %s\n", problem);
    browser_forget(&editor.browser);
    controls_free(&editor.controls);
    scene_file_free(&editor.file);
    ARRAY_FREE(&editor.selection);
    ARRAY_FREE(&editor.grips);
    ARRAY_FREE(&editor.tool.points);
    return went_well && !problem ? STATUS_FINE : STATUS_ERROR;
}
