#include "commands/tools/editor/sidebar.h"

#include <stdio.h>

#include "commands/tools/editor/adding.h"
#include "commands/tools/editor/buttons.h"
#include "commands/tools/editor/model/settings.h"
#include "core/base/encoding.h"
#include "core/dynamics/joints/joint.h"

#define JOINT_ROW_TEXT 0xFFFFB86Bu

enum { MARGIN = 8, BUTTON_WIDTH = 76, BUTTON_HEIGHT = 22, GAP = 2, HEADING_HEIGHT = 22, ROW_HEIGHT = 18, INDENT = 12 };
enum { SHAPES_TOP = SCENE_TOP + HEADING_HEIGHT, JOINTS_TOP = 182, LIST_TOP = 326, ROWS_PER_CLICK = 3 };

static void heading(int32_t bottom, const char *text) {
    text_draw((PixelRect){MARGIN, bottom - HEADING_HEIGHT, SCENE_LEFT, bottom}, WIDGET_ACCENT, text);
}

static PixelRect tool_rect(int32_t top, int32_t index) {
    return pixel_rect(MARGIN + index % 2 * (BUTTON_WIDTH + GAP), top + index / 2 * (BUTTON_HEIGHT + GAP), BUTTON_WIDTH,
                      BUTTON_HEIGHT);
}

// Pressing the chosen tool again puts it down.
static void show_tools(Editor *editor, const Pointer *pointer) {
    int32_t count;
    const ShapeTool *tools = adding_tools(editor, &count);
    heading(SHAPES_TOP, "Add");
    for (int32_t i = 0; i < count; i++) {
        bool is_chosen = editor->tool.kind == TOOL_SHAPE && editor->tool.shape == &tools[i];
        if (editor_button(editor, pointer, tool_rect(SHAPES_TOP, i), tools[i].label, tools[i].hint, is_chosen))
            editor_choose_tool(editor, is_chosen ? TOOL_SELECT : TOOL_SHAPE, &tools[i], 0);
    }
    heading(JOINTS_TOP, "Join");
    for (int32_t type = JOINT_DISTANCE; type < JOINT_TYPE_LIMIT; type++) {
        const char *name = joint_family_name(type);
        char label[VARIABLE_SIZE];
        snprintf(label, sizeof label, "%c%s", ascii_upper(*name), name + 1);
        bool is_chosen = editor->tool.kind == TOOL_JOINT && editor->tool.joint_type == type;
        const char *help = command_named(joint_family_command(type, model_is_planar(&editor->model)))->help;
        if (editor_button(editor, pointer, tool_rect(JOINTS_TOP, type - JOINT_DISTANCE), label, help, is_chosen))
            editor_choose_tool(editor, is_chosen ? TOOL_SELECT : TOOL_JOINT, NULL, type);
    }
}

static void show_row(Editor *editor, const Pointer *pointer, const SceneLine *maker, int32_t top) {
    HandleKind kind = maker->command->result_kind->base;
    PixelRect rect = {0, top, SCENE_LEFT, top + ROW_HEIGHT};
    if (kind == KIND_WORLD ? editor->selection.count == 0 : objects_include(&editor->selection, maker->made))
        fill_rect(rect, SELECTED_FACE);
    if (pointer->was_pressed && pixel_rect_contains(rect, pointer->x, pointer->y))
        editor_select(editor, kind == KIND_WORLD ? 0 : maker->made, editor->controls.is_shifted);
    rect.left = MARGIN + (kind == KIND_SHAPE ? INDENT : 0);
    text_draw(rect,
              kind == KIND_JOINT   ? JOINT_ROW_TEXT
              : kind == KIND_SHAPE ? WIDGET_FAINT
                                   : WIDGET_TEXT,
              *maker->variable ? maker->variable : setting_title(maker->command).text);
}

// Only the body in hand lists its shapes.
static bool is_listed(const Editor *editor, const SceneLine *line) {
    const Document *document = &editor->model.document;
    HandleKind kind = document_kind(document, line->made);
    if (kind != KIND_SHAPE)
        return kind == KIND_WORLD || kind == KIND_BODY || kind == KIND_JOINT;
    return line_subject(line) == document_body_of(document, editor_first_selected(editor));
}

static void show_list(Editor *editor, Pointer pointer) {
    enum { VISIBLE_ROWS = (SCENE_BOTTOM - LIST_TOP) / ROW_HEIGHT };
    const SceneLines *lines = &editor->model.document.lines;
    const SceneLine *visible[VISIBLE_ROWS];
    int32_t count = 0, row = 0;
    for (int32_t i = 0; i < lines->count; i++)
        if (is_listed(editor, lines->items[i]) && row++ >= editor->list_scroll && count < VISIBLE_ROWS)
            visible[count++] = lines->items[i];
    heading(LIST_TOP, "Scene");
    for (int32_t i = 0; i < count; i++)
        show_row(editor, &pointer, visible[i], LIST_TOP + i * ROW_HEIGHT);
    editor->list_scroll -= pointer.x < SCENE_LEFT ? pointer.wheel * ROWS_PER_CLICK : 0;
    editor->list_scroll = clamp_int(editor->list_scroll, 0, max_int(row - VISIBLE_ROWS, 0));
}

void sidebar_show(Editor *editor, Pointer *pointer) {
    editor_backdrop(pointer, (PixelRect){0, SCENE_TOP, SCENE_LEFT, SCENE_BOTTOM});
    show_tools(editor, pointer);
    show_list(editor, *pointer);
}
