#include "commands/tools/editor/questions.h"

#include <stdio.h>

#include "commands/tools/editor/adding.h"
#include "commands/tools/editor/changing.h"
#include "commands/tools/editor/dialog.h"
#include "commands/tools/editor/pickers.h"
#include "commands/tools/editor/viewing.h"

static void finish_saving(Editor *editor, bool closes_after) {
    editor_refresh(editor);
    editor_notify(editor, false, "Saved.");
    editor->is_done = closes_after;
}

static bool save_as(Editor *editor, const char *name, bool closes_after) {
    bool is_saved = scene_file_save_as(&editor->file, &editor->model, name);
    if (is_saved)
        finish_saving(editor, closes_after);
    return is_saved;
}

void editor_save(Editor *editor, bool closes_after) {
    if (scene_file_save(&editor->file, &editor->model)) {
        finish_saving(editor, closes_after);
        return;
    }
    dialog_open(editor, DIALOG_SAVE_AS, editor->model.message);
    editor->dialog.closes_after = closes_after;
}

void editor_ask_to_close(Editor *editor) {
    if (editor->is_changed)
        dialog_open(editor, DIALOG_CLOSE, NULL);
    else
        editor->is_done = true;
}

bool editor_start_scene(Editor *editor, bool is_planar) {
    Model *model = &editor->model;
    edit_start_scene(model, is_planar);
    if (!model_commit(model))
        return false;
    if (!is_planar)
        edit_add_shape(model, edit_add_body(model, "ground", VEC3_ZERO, BODY_STATIC),
                       &(ShapePlan){.command = "PhysicsBodyPlane"});
    model_commit(model);
    document_forget_history(&model->document);
    scene_file_start(&editor->file, model);
    editor_frame_scene(editor);
    return true;
}

static bool recover(Editor *editor, int32_t button) {
    if (button == 1) {
        unsaved_drop(&editor->file.offered);
        if (scene_file_find_work(&editor->file))
            dialog_open(editor, DIALOG_RECOVER, NULL);
    } else if (!scene_file_recover_work(&editor->file, &editor->model)) {
        return false;
    } else if (*editor->file.objection) {
        editor_notify(editor, true, editor->file.objection);
    }
    if (editor->model.build.world) {
        editor_refresh(editor);
        editor_frame_scene(editor);
    }
    return true;
}

static bool close_window(Editor *editor, int32_t button) {
    if (button == 0) {
        editor_save(editor, true);
    } else {
        scene_file_drop_work(&editor->file);
        editor->needs_keeping = false;
        editor->is_done = true;
    }
    return true;
}

// The pickers report for themselves.
static bool take_pick(Editor *editor, const Dialog *dialog) {
    int32_t picked = dialog->picked;
    if (dialog->kind == DIALOG_COLOR) {
        changing_set(editor, &dialog->field,
                     (Value[]){{.i = picked >> 16}, {.i = picked >> 8 & 255}, {.i = picked & 255}}, 3);
    } else if (dialog->kind == DIALOG_OBJECT) {
        changing_set(editor, &dialog->field, &(Value){.i = picked}, 1);
    } else {
        game_screen_set(&editor->model.document, GAME_SCREENS[picked]);
        editor_commit(editor);
    }
    return true;
}

void questions_answer(Editor *editor, int32_t button) {
    if (button == DIALOG_UNANSWERED)
        return;
    Dialog dialog = editor->dialog;
    editor->dialog.kind = DIALOG_NONE;
    if (button == DIALOG_DISMISSED) {
        editor->is_done = dialog.kind == DIALOG_NEW || dialog.kind == DIALOG_RECOVER;
        return;
    }
    bool went_well = dialog.kind == DIALOG_NEW       ? editor_start_scene(editor, button == 0)
                     : dialog.kind == DIALOG_RECOVER ? recover(editor, button)
                     : dialog.kind == DIALOG_SAVE_AS ? save_as(editor, dialog.box.text, dialog.closes_after)
                     : dialog.kind == DIALOG_CLOSE   ? close_window(editor, button)
                     : dialog.kind == DIALOG_IMAGE ? adding_image(editor, dialog.takers, dialog.point, dialog.box.text)
                                                   : take_pick(editor, &dialog);
    if (went_well)
        return;
    editor->dialog = dialog;
    editor->dialog.is_alert = true;
    snprintf(editor->dialog.text, sizeof editor->dialog.text, "%s", editor->model.message);
}
