#include "commands/tools/editor/changing.h"

#include <stdio.h>

#include "commands/tools/editor/model/settings.h"

static int32_t owner_of(const SceneLine *line) {
    return line->made ? line->made : line_subject(line);
}

static void change_running(Editor *editor, int32_t object, const CommandInfo *setting) {
    const SceneLine *line =
        command_is_setting(setting) ? document_find(&editor->model.document, object, setting->name) : NULL;
    if (editor->running.world &&
        (!command_is_setting(setting) || (line && !model_run_line(&editor->model, &editor->running, line))))
        editor_stop_playing(editor);
}

// A setter also acts on the running world, so that a motor or a spring can be tuned while it works.
void changing_set(Editor *editor, const PanelField *field, const Value *values, int32_t count) {
    Model *model = &editor->model;
    SceneLine wanted = field->line;
    int32_t first = owner_of(&wanted), missed = 0;
    IntArray others = {0};
    memcpy(wanted.arguments + field->parameter, values, (size_t)count * sizeof *values);
    SelectionCursor cursor = {0};
    for (int32_t object; (object = editor_next_selected(editor, document_kind(&model->document, first), &cursor));)
        model->document.has_failed |= object != first && !ARRAY_PUSH(&others, object);
    settings_change_like(model, (ShownSetting){field->line, .stored = field->stored}, &wanted, field->parameter, count);
    for (int32_t i = 0; i < others.count; i++) {
        ShownSetting shown;
        missed += !settings_find(model, others.items[i], wanted.command, &shown) ||
                  !settings_change_like(model, shown, &wanted, field->parameter, count);
    }
    if (editor_commit(editor)) {
        for (int32_t i = -1; i < others.count; i++)
            change_running(editor, i < 0 ? first : others.items[i], wanted.command);
        if (missed > 0)
            snprintf(editor->notice, sizeof editor->notice, "Changed %d of %d. The rest have no such setting.",
                     others.count + 1 - missed, others.count + 1);
        editor->notice_is_alert = missed > 0;
    }
    ARRAY_FREE(&others);
}

void changing_clear(Editor *editor, const SceneLine *stored) {
    Document *document = &editor->model.document;
    int32_t first = line_subject(stored);
    IntArray others = {0};
    SelectionCursor cursor = {0};
    editor_stop_playing(editor);
    for (int32_t object; (object = editor_next_selected(editor, document_kind(document, first), &cursor));)
        document->has_failed |= object != first && !ARRAY_PUSH(&others, object);
    document_remove(document, stored);
    for (int32_t i = 0; i < others.count; i++)
        document_remove(document, document_find(document, others.items[i], stored->command->name));
    ARRAY_FREE(&others);
    editor_commit(editor);
}
