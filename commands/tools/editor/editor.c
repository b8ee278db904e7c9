#include "commands/tools/editor/editor.h"

#include <stdio.h>

void editor_notify(Editor *editor, bool is_alert, const char *text) {
    snprintf(editor->notice, sizeof editor->notice, "%s", text);
    editor->notice_is_alert = is_alert;
}

void editor_refresh(Editor *editor) {
    IntArray *selection = &editor->selection;
    int32_t kept = 0;
    for (int32_t i = 0; i < selection->count; i++)
        if (document_maker(&editor->model.document, selection->items[i]))
            selection->items[kept++] = selection->items[i];
    selection->count = kept;
    editor->grips.count = 0;
    editor->is_changed = scene_file_is_changed(&editor->file, &editor->model);
    editor->needs_keeping = true;
}

bool editor_report(Editor *editor, bool went_well) {
    editor_notify(editor, !went_well, went_well ? "" : editor->model.message);
    editor_refresh(editor);
    return went_well;
}

bool editor_commit(Editor *editor) {
    return editor_report(editor, model_commit(&editor->model));
}

bool editor_commit_addition(Editor *editor, int32_t object) {
    if (!editor_commit(editor))
        return false;
    editor_select(editor, object, false);
    editor_choose_tool(editor, TOOL_SELECT, NULL, 0);
    return true;
}

int32_t editor_first_selected(const Editor *editor) {
    return editor->selection.count ? editor->selection.items[0] : 0;
}

void editor_select(Editor *editor, int32_t object, bool toggles) {
    IntArray *selection = &editor->selection;
    int32_t kept = 0;
    bool is_added = object && !(toggles && objects_include(selection, object));
    for (int32_t i = 0; toggles && i < selection->count; i++)
        if (selection->items[i] != object)
            selection->items[kept++] = selection->items[i];
    selection->count = kept;
    if (is_added)
        (void)ARRAY_PUSH(selection, object);
    editor->panel.scroll = 0;
    text_box_set(&editor->panel.filter, "");
}

void editor_choose_tool(Editor *editor, ToolKind kind, const ShapeTool *shape, int32_t joint_type) {
    if (kind != TOOL_SELECT)
        playing_reset(editor);
    editor->tool.kind = kind;
    editor->tool.shape = shape;
    editor->tool.joint_type = joint_type;
    editor->tool.points.count = 0;
}

static void finish_saving(Editor *editor, bool closes_after) {
    editor_refresh(editor);
    editor_notify(editor, false, "Saved.");
    editor->is_done = closes_after;
}

bool editor_save_as(Editor *editor, const char *name, bool closes_after) {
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

bool editor_has_selected(const Editor *editor, const BodyShape *shape) {
    const Build *build = editor_shown(editor);
    return objects_include(&editor->selection, build_object(build, shape->handle)) ||
           objects_include(&editor->selection, build_body_object(build, shape->body));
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

void editor_abandon_drag(Editor *editor) {
    if (editor->drag.kind == DRAG_GRIP) {
        document_revert(&editor->model.document);
        editor_commit(editor);
    }
    if (editor->drag.kind != DRAG_THROW)
        editor->drag.kind = DRAG_NONE;
}
