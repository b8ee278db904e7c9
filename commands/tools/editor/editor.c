#include "commands/tools/editor/editor.h"

#include <stdio.h>

static const float GRID_PIXELS[] = {1, 2, 5, 10, 20, 50, 100};
static const float GRID_METRES[] = {0.01f, 0.02f, 0.05f, 0.1f, 0.25f, 0.5f, 1};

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
        editor_stop_playing(editor);
    editor->tool.kind = kind;
    editor->tool.shape = shape;
    editor->tool.joint_type = joint_type;
    editor->tool.points.count = 0;
}

bool editor_has_selected(const Editor *editor, const BodyShape *shape) {
    const Build *build = editor_shown(editor);
    return objects_include(&editor->selection, build_object(build, shape->handle)) ||
           objects_include(&editor->selection, build_body_object(build, shape->body));
}

void editor_abandon_drag(Editor *editor) {
    if (editor->drag.kind == DRAG_GRIP) {
        document_revert(&editor->model.document);
        editor_commit(editor);
    }
    if (editor->drag.kind != DRAG_THROW)
        editor->drag.kind = DRAG_NONE;
}

const Build *editor_shown(const Editor *editor) {
    return editor->running.world ? &editor->running : &editor->model.build;
}

void editor_stop_playing(Editor *editor) {
    build_free(&editor->running);
    editor->is_playing = false;
    if (editor->drag.kind == DRAG_THROW)
        editor->drag.kind = DRAG_NONE;
}

float editor_grid(const Editor *editor) {
    return (model_is_planar(&editor->model) ? GRID_PIXELS : GRID_METRES)[editor->grid_level];
}

float editor_snap(const Editor *editor) {
    return editor->snaps ? editor_grid(editor) : 0;
}

void editor_change_grid(Editor *editor, int32_t levels) {
    editor->grid_level = clamp_int(editor->grid_level + levels, 0, COUNT_OF(GRID_PIXELS) - 1);
}

int32_t editor_next_selected(const Editor *editor, HandleKind kind, SelectionCursor *cursor) {
    const Document *document = &editor->model.document;
    for (; cursor->index < editor->selection.count; cursor->index++, cursor->at = 0) {
        int32_t object = editor->selection.items[cursor->index];
        int32_t part = (kind == KIND_SHAPE || kind == KIND_VEHICLE) && document_kind(document, object) == KIND_BODY
                           ? document_next(document, kind, object, &cursor->at)
                           : 0;
        if (part)
            return part;
        if (document_kind(document, object) == kind && cursor->at++ == 0)
            return object;
    }
    return 0;
}
