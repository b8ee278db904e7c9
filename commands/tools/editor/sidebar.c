#include "commands/tools/editor/sidebar.h"

#include <stdio.h>

#include "commands/tools/editor/adding.h"
#include "commands/tools/editor/buttons.h"
#include "commands/tools/editor/model/settings.h"
#include "core/base/encoding.h"
#include "core/dynamics/joints/joint.h"

#define JOINT_ROW_TEXT 0xFFFFB86Bu

enum { MARGIN = 8, BUTTON_WIDTH = 76, BUTTON_HEIGHT = 22, GAP = 2, HEADING_HEIGHT = 22, ROW_HEIGHT = 18, INDENT = 12 };
enum { SHAPES_TOP = SCENE_TOP + HEADING_HEIGHT, JOINTS_TOP = 206, LIST_TOP = 350, ROWS_PER_CLICK = 3 };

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
    // A path takes more than two clicks to give.
    for (int32_t type = JOINT_DISTANCE; type < JOINT_PATH; type++) {
        const char *name = joint_family_name(type);
        char label[VARIABLE_SIZE];
        snprintf(label, sizeof label, "%c%s", ascii_upper(*name), name + 1);
        bool is_chosen = editor->tool.kind == TOOL_JOINT && editor->tool.joint_type == type;
        const char *help = command_named(joint_family_command(type, model_is_planar(&editor->model)))->help;
        if (editor_button(editor, pointer, tool_rect(JOINTS_TOP, type - JOINT_DISTANCE), label, help, is_chosen))
            editor_choose_tool(editor, is_chosen ? TOOL_SELECT : TOOL_JOINT, NULL, type);
    }
}

// True when it is pressed.
static bool show_row(const Editor *editor, const Pointer *pointer, const SceneLine *maker, int32_t top) {
    HandleKind kind = maker->command->result_kind->base;
    bool is_part = kind != KIND_BODY && document_body_of(&editor->model.document, maker->made);
    PixelRect rect = {0, top, SCENE_LEFT - SCROLL_BAR_WIDTH, top + ROW_HEIGHT};
    if (kind == KIND_WORLD ? editor->selection.count == 0 : objects_include(&editor->selection, maker->made))
        fill_rect(rect, SELECTED_FACE);
    bool is_pressed = pointer->was_pressed && pixel_rect_contains(rect, pointer->x, pointer->y);
    rect.left = MARGIN + (is_part ? INDENT : 0);
    text_draw(rect,
              kind == KIND_JOINT ? JOINT_ROW_TEXT
              : is_part          ? WIDGET_FAINT
                                 : WIDGET_TEXT,
              *maker->variable ? maker->variable : setting_title(maker->command).text);
    return is_pressed;
}

// Only the body in hand lists its shapes and wheels.
static bool is_listed(const Editor *editor, const SceneLine *line) {
    const Document *document = &editor->model.document;
    HandleKind kind = document_kind(document, line->made);
    int32_t body = document_body_of(document, line->made);
    if (body && body != line->made)
        return body == document_body_of(document, editor_first_selected(editor));
    return kind == KIND_WORLD || kind == KIND_JOINT || object_is_carried(document, line->made);
}

// Brings the object that was last selected into view, once.
static void follow_selection(Editor *editor, int32_t visible_rows) {
    const SceneLines *lines = &editor->model.document.lines;
    int32_t wanted = editor->selection.count ? editor->selection.items[editor->selection.count - 1] : 0;
    for (int32_t i = 0, row = 0; wanted && wanted != editor->list_follows && i < lines->count; i++) {
        if (lines->items[i]->made == wanted)
            editor->list_scroll = clamp_int(editor->list_scroll, row + 1 - visible_rows, row);
        row += is_listed(editor, lines->items[i]);
    }
    editor->list_follows = wanted;
}

static void show_list(Editor *editor, const Pointer *pointer) {
    const SceneLines *lines = &editor->model.document.lines;
    const SceneLine *pressed = NULL;
    int32_t visible_rows = (scene_bottom() - LIST_TOP) / ROW_HEIGHT, count = 0;
    follow_selection(editor, visible_rows);
    heading(LIST_TOP, "Scene");
    for (int32_t i = 0; i < lines->count; i++) {
        int32_t row = is_listed(editor, lines->items[i]) ? count++ - editor->list_scroll : -1;
        if (row >= 0 && row < visible_rows && show_row(editor, pointer, lines->items[i], LIST_TOP + row * ROW_HEIGHT))
            pressed = lines->items[i];
    }
    editor_scroll(pointer, (PixelRect){0, LIST_TOP, SCENE_LEFT, scene_bottom()}, &editor->list_scroll, visible_rows,
                  count, ROWS_PER_CLICK);
    if (pressed)
        editor_select(editor, pressed->command->result_kind->base == KIND_WORLD ? 0 : pressed->made,
                      editor->controls.is_shifted);
}

void sidebar_show(Editor *editor, Pointer *pointer) {
    editor_backdrop(pointer, (PixelRect){0, SCENE_TOP, SCENE_LEFT, scene_bottom()});
    show_tools(editor, pointer);
    show_list(editor, pointer);
}
