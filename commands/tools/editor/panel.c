#include "commands/tools/editor/panel.h"

#include <stdio.h>

#include "commands/tools/editor/buttons.h"
#include "commands/tools/editor/dialog.h"
#include "commands/tools/editor/fields.h"
#include "commands/tools/editor/model/pictures.h"
#include "commands/tools/editor/model/settings.h"
#include "core/base/encoding.h"
#include "tumble/physics.h"

#define RULE_COLOR 0xFF343B4Cu

enum { LEFT = SCENE_RIGHT + 8, INDENT = 10, FIELDS_LEFT = SCENE_RIGHT + 122, FIELDS_RIGHT = EDITOR_WIDTH - 24 };
enum { CLEAR_WIDTH = 16, GAP = 2, SCROLL_BAR_WIDTH = 4, ROWS_PER_CLICK = 3 };

static PixelRect row_part(const Sheet *sheet, int32_t left, int32_t right) {
    return (PixelRect){left, sheet->y + 1, right, sheet->y + PANEL_ROW - 1};
}

static void show_label(Sheet *sheet, PixelRect rect, Pixel color, const char *text, const char *hint) {
    if (!sheet_shows_row(sheet))
        return;
    text_draw(rect, color, text);
    if (hint && pixel_rect_contains(rect, sheet->pointer->x, sheet->pointer->y))
        snprintf(sheet->editor->hint, sizeof sheet->editor->hint, "%s", hint);
}

static bool show_button(Sheet *sheet, PixelRect rect, const char *label, const char *hint) {
    return sheet_shows_row(sheet) && editor_button(sheet->editor, sheet->pointer, rect, label, hint, false);
}

// Not the object itself, nor what a plane has no room for, nor geometry, which is dragged.
static bool is_shown(const Editor *editor, const SceneLine *line, int32_t index) {
    const ParameterInfo *parameter = &line->command->parameters[index];
    if (parameter->kinds[0])
        return document_kind(&editor->model.document, line->made) == KIND_JOINT ||
               (index > 0 && parameter->kinds[0]->base == KIND_BODY);
    return !(parameter->is_zero_in_2d && model_is_planar(&editor->model));
}

// Makers' vectors have terse names, and no setter's title to explain them.
static const char *plain_name(const ParameterInfo *parameter) {
    static const char *const names[][2] = {{"x", "Position"},  {"gx", "Gravity"},  {"ax", "Anchor A"},
                                           {"bx", "Anchor B"}, {"gax", "Wheel A"}, {"gbx", "Wheel B"}};
    for (int32_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(parameter->name, names[i][0]) == 0)
            return names[i][1];
    return NULL;
}

// "max_force" gives "max force", and a vector's "axis_x" gives "axis x y z".
static SettingTitle label_of(const Editor *editor, const SceneLine *line, int32_t first, int32_t size) {
    SettingTitle label = {""};
    if (line->made && plain_name(&line->command->parameters[first])) {
        snprintf(label.text, sizeof label.text, "%s", plain_name(&line->command->parameters[first]));
        return label;
    }
    for (int32_t i = first; i < first + size; i++) {
        const char *name = line->command->parameters[i].name, *last_word = strrchr(name, '_');
        size_t length = strlen(label.text);
        if (is_shown(editor, line, i))
            snprintf(label.text + length, sizeof label.text - length, "%s%s", length ? " " : "",
                     length && last_word ? last_word + 1 : name);
    }
    for (char *gap; (gap = strchr(label.text, '_'));)
        *gap = ' ';
    if (line->made)
        *label.text = ascii_upper(*label.text);
    return label;
}

static int32_t count_shown(const Editor *editor, const SceneLine *line, int32_t first, int32_t size) {
    int32_t count = 0;
    for (int32_t i = first; i < first + size; i++)
        count += is_shown(editor, line, i);
    return count;
}

static void show_fields(Sheet *sheet, const ShownSetting *shown, int32_t first, int32_t size) {
    int32_t width = (FIELDS_RIGHT - FIELDS_LEFT + GAP) / count_shown(sheet->editor, &shown->line, first, size);
    for (int32_t i = first, left = FIELDS_LEFT; i < first + size; i++) {
        if (!is_shown(sheet->editor, &shown->line, i))
            continue;
        field_show(sheet, row_part(sheet, left, left + width - GAP), &(PanelField){shown->line, shown->stored, i});
        left += width;
    }
    sheet->y += PANEL_ROW;
}

static void show_title(Sheet *sheet, const ShownSetting *shown, int32_t right) {
    Editor *editor = sheet->editor;
    const CommandInfo *command = shown->line.command;
    show_label(sheet, row_part(sheet, LEFT, right), WIDGET_TEXT, setting_title(command).text, command->help);
    if (shown->stored && show_button(sheet, row_part(sheet, FIELDS_RIGHT + GAP, FIELDS_RIGHT + CLEAR_WIDTH), "x",
                                     "Takes this setting out of the scene.")) {
        editor_stop_playing(editor);
        document_remove(&editor->model.document, shown->stored);
        editor_commit(editor);
    }
}

// The title shares its row with a first group that needs no label: the only one, a vector, or the switch.
static void show_setting(Sheet *sheet, const ShownSetting *shown) {
    const SceneLine *line = &shown->line;
    const CommandInfo *command = line->command;
    int32_t all = count_shown(sheet->editor, line, 0, command->parameter_count);
    bool owes_title = !line->made;
    for (int32_t first = 0, size; first < command->parameter_count; first += size) {
        const char *name = command->parameters[first].name;
        size = parameter_group_size(command, first);
        int32_t count = count_shown(sheet->editor, line, first, size);
        if (count == 0)
            continue;
        bool shares_row = owes_title && (count == all || strcmp(name, "enable") == 0 || strcmp(name, "x") == 0);
        if (owes_title)
            show_title(sheet, shown, shares_row ? FIELDS_LEFT - GAP : FIELDS_RIGHT);
        sheet->y += owes_title && !shares_row ? PANEL_ROW : 0;
        if (!shares_row)
            show_label(sheet, row_part(sheet, LEFT + (line->made ? 0 : INDENT), FIELDS_LEFT - GAP),
                       line->made ? WIDGET_TEXT : WIDGET_FAINT, label_of(sheet->editor, line, first, size).text, NULL);
        show_fields(sheet, shown, first, size);
        owes_title = false;
    }
    if (owes_title) {
        show_title(sheet, shown, FIELDS_RIGHT);
        sheet->y += PANEL_ROW;
    }
}

static bool passes_filter(const Editor *editor, const CommandInfo *command) {
    const char *filter = editor->panel.filter.text;
    bool passes = ascii_contains_ignoring_case(setting_title(command).text, filter);
    for (int32_t i = 0; command->result_kind && i < command->parameter_count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        passes |= !parameter->kinds[0] &&
                  ascii_contains_ignoring_case(plain_name(parameter) ? plain_name(parameter) : parameter->name, filter);
    }
    return passes;
}

static void show_heading(Sheet *sheet, const SceneLine *maker) {
    char heading[3 * VARIABLE_SIZE];
    snprintf(heading, sizeof heading, "%s%s%s", setting_title(maker->command).text, *maker->variable ? ": " : "",
             maker->variable);
    if (sheet_shows_row(sheet))
        fill_rect((PixelRect){SCENE_RIGHT, sheet->y, EDITOR_WIDTH, sheet->y + PANEL_ROW - 1}, RULE_COLOR);
    show_label(sheet, row_part(sheet, LEFT, EDITOR_WIDTH), WIDGET_ACCENT, heading, maker->command->help);
    sheet->y += PANEL_ROW;
    if (maker->command->result_kind->base != KIND_WORLD || *sheet->editor->panel.filter.text)
        return;
    show_label(sheet, row_part(sheet, LEFT, FIELDS_LEFT), WIDGET_TEXT, "Variable", NULL);
    field_show(sheet, row_part(sheet, FIELDS_LEFT, FIELDS_RIGHT),
               &(PanelField){.line.made = maker->made, .stored = maker});
    sheet->y += PANEL_ROW;
}

static void show_additions(Sheet *sheet, int32_t object) {
    Editor *editor = sheet->editor;
    for (const char *const *name = REPEATED_SETTINGS; *name; name++) {
        const CommandInfo *command = command_named(*name);
        if (!settings_can_add(&editor->model, object, *name) || !passes_filter(editor, command))
            continue;
        show_label(sheet, row_part(sheet, LEFT, FIELDS_LEFT), WIDGET_TEXT, setting_title(command).text, command->help);
        if (show_button(sheet, row_part(sheet, FIELDS_LEFT, FIELDS_RIGHT), "Add", command->help)) {
            settings_add(&editor->model, object, *name);
            editor_commit(editor);
        }
        sheet->y += PANEL_ROW;
    }
}

static void fit_to_image(Editor *editor, int32_t body, int32_t shape_type) {
    editor_stop_playing(editor);
    if (edit_fit_to_image(&editor->model, body, shape_type)) {
        editor_commit(editor);
        return;
    }
    document_revert(&editor->model.document);
    editor_notify(editor, true, editor->model.message);
}

static void show_image(Sheet *sheet, int32_t body) {
    static const struct {
        const char *label;
        int32_t shape_type;
    } fits[] = {{"Rect", PHYSICS_BOX},
                {"Circle", PHYSICS_SPHERE},
                {"Capsule", PHYSICS_CAPSULE},
                {"Hull", PHYSICS_HULL},
                {"Outline", PHYSICS_MESH}};
    Editor *editor = sheet->editor;
    const SceneLine *line = document_find(&editor->model.document, body, "PhysicsBodyImage");
    const SceneLine *image = line ? document_maker(&editor->model.document, line->arguments[1].i) : NULL;
    show_label(sheet, row_part(sheet, LEFT, FIELDS_LEFT), WIDGET_TEXT, image ? "Fit to image" : "Image", NULL);
    if (show_button(sheet, row_part(sheet, FIELDS_LEFT, FIELDS_RIGHT), image ? "Choose another" : "Choose",
                    image ? image->arguments[0].s.bytes : "Gives the body a picture, for DrawPhysicsImages.")) {
        dialog_open(editor, DIALOG_IMAGE, NULL);
        editor->dialog.body = body;
    }
    sheet->y += PANEL_ROW;
    int32_t width = (FIELDS_RIGHT - LEFT + GAP) / COUNT_OF(fits);
    for (int32_t i = 0; image && i < COUNT_OF(fits); i++)
        if (show_button(sheet, row_part(sheet, LEFT + i * width, LEFT + (i + 1) * width - GAP), fits[i].label,
                        "Replaces the body's shapes with one that fits its image."))
            fit_to_image(editor, body, fits[i].shape_type);
    sheet->y += image ? PANEL_ROW : 0;
}

// Shows those of the object's settings that lead the list, or those that follow.
static void show_settings(Sheet *sheet, int32_t object, bool shows_leading, bool shows_rest) {
    const Editor *editor = sheet->editor;
    ShownSettings settings = {0};
    settings_list(&editor->model, object, &settings);
    if (shows_leading)
        show_heading(sheet, document_maker(&editor->model.document, object));
    for (int32_t i = 0; i < settings.count; i++)
        if ((settings.items[i].is_leading ? shows_leading : shows_rest) &&
            passes_filter(editor, settings.items[i].line.command))
            show_setting(sheet, &settings.items[i]);
    ARRAY_FREE(&settings);
    if (shows_rest)
        show_additions(sheet, object);
}

// A body with one shape is shown with it, since that is where size and friction are.
static void show_object(Sheet *sheet, int32_t object) {
    const Editor *editor = sheet->editor;
    if (document_kind(&editor->model.document, object) != KIND_BODY) {
        show_settings(sheet, object, true, true);
        return;
    }
    show_settings(sheet, object, true, false);
    if (model_is_planar(&editor->model) && ascii_contains_ignoring_case("fit to image", editor->panel.filter.text))
        show_image(sheet, object);
    if (edit_sole_shape(&editor->model, object)) {
        show_settings(sheet, edit_sole_shape(&editor->model, object), true, true);
        show_heading(sheet, document_maker(&editor->model.document, object));
    }
    show_settings(sheet, object, false, true);
}

static void show_filter(Editor *editor, const Pointer *pointer) {
    Panel *panel = &editor->panel;
    PixelRect rect = {LEFT, SCENE_TOP + GAP, FIELDS_RIGHT + CLEAR_WIDTH, SCENE_TOP + GAP + PANEL_ROW};
    if (panel->focus == FOCUS_FILTER)
        text_box_draw(&panel->filter, rect);
    else if (editor_button(editor, pointer, rect, *panel->filter.text ? panel->filter.text : "Find a setting",
                           "/ finds a setting, and Enter goes to it. Esc shows them all again.", *panel->filter.text))
        panel->focus = FOCUS_FILTER;
}

static void scroll(Panel *panel, const Pointer *pointer, int32_t height) {
    int32_t room = (SCENE_BOTTOM - PANEL_TOP) / PANEL_ROW * PANEL_ROW;
    panel->scroll -= pointer->x >= SCENE_RIGHT ? pointer->wheel * ROWS_PER_CLICK * PANEL_ROW : 0;
    panel->scroll = clamp_int(panel->scroll / PANEL_ROW * PANEL_ROW, 0, max_int(height - room, 0));
    if (height > room)
        fill_rect(pixel_rect(EDITOR_WIDTH - SCROLL_BAR_WIDTH, PANEL_TOP + panel->scroll * room / height,
                             SCROLL_BAR_WIDTH, room * room / height),
                  WIDGET_FAINT);
}

void panel_show(Editor *editor, Pointer *pointer) {
    Panel *panel = &editor->panel;
    int32_t top = PANEL_TOP - panel->scroll;
    Sheet sheet = {editor, pointer, top, 0};
    editor_backdrop(pointer, (PixelRect){SCENE_RIGHT, SCENE_TOP, EDITOR_WIDTH, SCENE_BOTTOM});
    show_filter(editor, pointer);
    show_object(&sheet, editor->selection.count ? editor->selection.items[0] : document_world(&editor->model.document));
    if (panel->focus == FOCUS_WANTED)
        panel->focus = FOCUS_NONE;
    scroll(panel, pointer, sheet.y - top);
}
