#include "commands/tools/editor/panel.h"

#include <stdio.h>

#include "commands/tools/editor/buttons.h"
#include "commands/tools/editor/changing.h"
#include "commands/tools/editor/dialog.h"
#include "commands/tools/editor/fields.h"
#include "commands/tools/editor/model/game_screen.h"
#include "commands/tools/editor/model/pictures.h"
#include "commands/tools/editor/model/scaling.h"
#include "commands/tools/editor/model/settings.h"
#include "core/base/encoding.h"
#include "core/os/path.h"
#include "tumble/physics.h"

#define RULE_COLOR 0xFF343B4Cu

#define LEFT (scene_right() + 8)
#define FIELDS_LEFT (scene_right() + 122)
#define FIELDS_RIGHT (ui_width() - 24)

enum { INDENT = 10, CLEAR_WIDTH = 16, SWATCH_WIDTH = 44, GAP = 2, ROWS_PER_CLICK = 3 };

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

// Not the object itself, nor what a plane has no room for, nor a geometry or an image.
static bool is_shown(const Editor *editor, const SceneLine *line, int32_t index) {
    const ParameterInfo *parameter = &line->command->parameters[index];
    if (parameter->kinds[0])
        return document_kind(&editor->model.document, line->made) == KIND_JOINT ||
               (index > 0 && parameter->kinds[0]->base == KIND_BODY);
    bool is_depth = command_is(line->command, "AddPhysicsVertex") && index == 3;
    return !((parameter->is_zero_in_2d || is_depth) && model_is_planar(&editor->model));
}

// Makers' vectors have terse names, and no setter's title to explain them.
static const char *plain_name(const ParameterInfo *parameter) {
    static const char *const names[][2] = {{"x", "Position"},  {"gx", "Gravity"}, {"ax", "Anchor A"},
                                           {"bx", "Anchor B"}, {"x1", "Start"},   {"x2", "End"},
                                           {"gax", "Wheel A"}, {"gbx", "Wheel B"}};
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

static void show_swatch(Sheet *sheet, const PanelField *field) {
    PixelRect rect = row_part(sheet, FIELDS_LEFT, FIELDS_LEFT + SWATCH_WIDTH);
    const Value *channels = field->line.arguments + field->parameter;
    if (show_button(sheet, rect, "", "Click to pick a colour.")) {
        dialog_open(sheet->editor, DIALOG_COLOR, NULL);
        sheet->editor->dialog.field = *field;
    }
    if (sheet_shows_row(sheet))
        fill_rect((PixelRect){rect.left + GAP, rect.top + GAP, rect.right - GAP, rect.bottom - GAP},
                  pixel_pack(channels[0].i, channels[1].i, channels[2].i));
}

static void show_fields(Sheet *sheet, const ShownSetting *shown, int32_t first, int32_t size) {
    bool is_color = strcmp(shown->line.command->parameters[first].name, "red") == 0;
    int32_t left = FIELDS_LEFT + (is_color ? SWATCH_WIDTH + GAP : 0);
    int32_t width = (FIELDS_RIGHT - left + GAP) / count_shown(sheet->editor, &shown->line, first, size);
    if (is_color)
        show_swatch(sheet, &(PanelField){shown->line, shown->stored, first});
    for (int32_t i = first; i < first + size; i++) {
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
                                     "Takes this setting out of the scene."))
        changing_clear(editor, shown->stored);
}

static bool filter_allows(const Editor *editor, const char *words) {
    return ascii_contains_ignoring_case(words, editor->panel.filter.text);
}

// A maker is also found by the name of any of its first `count` values. Its rows start at that value, where Enter goes.
static bool passes_filter(const Editor *editor, const CommandInfo *command, int32_t count) {
    bool passes = filter_allows(editor, setting_title(command).text);
    for (int32_t i = 0; command->result_kind && i < count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        passes |= !parameter->kinds[0] &&
                  filter_allows(editor, plain_name(parameter) ? plain_name(parameter) : parameter->name);
    }
    return passes;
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
        if (count == 0 || !passes_filter(sheet->editor, command, first + size))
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

static void show_screen(Sheet *sheet) {
    GameScreen screen = game_screen_of(&sheet->editor->model.document);
    char label[32];
    snprintf(label, sizeof label, "%d by %d", screen.width, screen.height);
    show_label(sheet, row_part(sheet, LEFT, FIELDS_LEFT), WIDGET_TEXT, "Game's screen", NULL);
    if (show_button(sheet, row_part(sheet, FIELDS_LEFT, FIELDS_RIGHT), label, "The size of the outline."))
        dialog_open(sheet->editor, DIALOG_SCREEN, NULL);
    sheet->y += PANEL_ROW;
}

static void show_heading(Sheet *sheet, const SceneLine *maker, bool is_first) {
    char heading[3 * VARIABLE_SIZE], others[32] = "";
    if (sheet->editor->selection.count > 1)
        snprintf(others, sizeof others, " and %d more", sheet->editor->selection.count - 1);
    snprintf(heading, sizeof heading, "%s%s%s%s%s", setting_title(maker->command).text, *maker->variable ? ": " : "",
             maker->variable, others, is_first ? "" : ", the rest");
    if (sheet_shows_row(sheet))
        fill_rect((PixelRect){scene_right(), sheet->y, ui_width(), sheet->y + PANEL_ROW - 1}, RULE_COLOR);
    show_label(sheet, row_part(sheet, LEFT, ui_width()), WIDGET_ACCENT, heading, maker->command->help);
    sheet->y += PANEL_ROW;
    if (maker->command->result_kind->base != KIND_WORLD || *sheet->editor->panel.filter.text)
        return;
    show_label(sheet, row_part(sheet, LEFT, FIELDS_LEFT), WIDGET_TEXT, "Variable", NULL);
    field_show(sheet, row_part(sheet, FIELDS_LEFT, FIELDS_RIGHT),
               &(PanelField){.line.made = maker->made, .stored = maker});
    sheet->y += PANEL_ROW;
    if (model_is_planar(&sheet->editor->model))
        show_screen(sheet);
}

static void show_additions(Sheet *sheet, int32_t object) {
    Editor *editor = sheet->editor;
    for (const char *const *name = REPEATED_SETTINGS; *name; name++) {
        const CommandInfo *command = command_named(*name);
        if (!settings_can_add(&editor->model, object, *name) ||
            !passes_filter(editor, command, command->parameter_count))
            continue;
        show_label(sheet, row_part(sheet, LEFT, FIELDS_LEFT), WIDGET_TEXT, setting_title(command).text, command->help);
        if (show_button(sheet, row_part(sheet, FIELDS_LEFT, FIELDS_RIGHT), "Add", command->help)) {
            settings_add(&editor->model, object, *name);
            for (int32_t i = 0; i < editor->selection.count; i++)
                if (editor->selection.items[i] != object &&
                    settings_can_add(&editor->model, editor->selection.items[i], *name))
                    settings_add(&editor->model, editor->selection.items[i], *name);
            editor_commit(editor);
        }
        sheet->y += PANEL_ROW;
    }
}

// A character's shape is its own.
static bool can_be_fitted(const Document *document, int32_t body) {
    return document_find(document, body, "PhysicsBodyImage") &&
           !command_is(document_maker(document, body)->command, "CreatePhysicsCharacter");
}

static void fit_to_image(Editor *editor, int32_t shape_type) {
    SelectionCursor cursor = {0};
    bool went_well = true;
    editor_stop_playing(editor);
    for (int32_t body; went_well && (body = editor_next_selected(editor, KIND_BODY, &cursor));)
        went_well =
            !can_be_fitted(&editor->model.document, body) || edit_fit_to_image(&editor->model, body, shape_type);
    if (!went_well)
        document_revert(&editor->model.document);
    editor_report(editor, went_well && model_commit(&editor->model));
}

static void show_chooser(Sheet *sheet, int32_t object, const char *title, const char *setter) {
    Editor *editor = sheet->editor;
    const SceneLine *line = document_find(&editor->model.document, object, setter);
    const SceneLine *image = line ? document_maker(&editor->model.document, line->arguments[1].i) : NULL;
    char label[28];
    snprintf(label, sizeof label, "%s", image ? path_file_name(image->arguments[0].s.bytes) : "Choose");
    show_label(sheet, row_part(sheet, LEFT, FIELDS_LEFT), WIDGET_TEXT, title, NULL);
    if (show_button(sheet, row_part(sheet, FIELDS_LEFT, FIELDS_RIGHT), label, command_named(setter)->help)) {
        dialog_open(editor, DIALOG_IMAGE, NULL);
        editor->dialog.takers = document_kind(&editor->model.document, object);
    }
    sheet->y += PANEL_ROW;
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
    bool has_fits = can_be_fitted(&sheet->editor->model.document, body);
    show_chooser(sheet, body, has_fits ? "Fit to image" : "Image", "PhysicsBodyImage");
    int32_t width = (FIELDS_RIGHT - LEFT + GAP) / COUNT_OF(fits);
    for (int32_t i = 0; has_fits && i < COUNT_OF(fits); i++)
        if (show_button(sheet, row_part(sheet, LEFT + i * width, LEFT + (i + 1) * width - GAP), fits[i].label,
                        "Replaces the body's shapes with one that fits its image."))
            fit_to_image(sheet->editor, fits[i].shape_type);
    sheet->y += has_fits ? PANEL_ROW : 0;
}

static void show_mirrors(Sheet *sheet) {
    Editor *editor = sheet->editor;
    int32_t width = (FIELDS_RIGHT - FIELDS_LEFT + GAP) / 2;
    show_label(sheet, row_part(sheet, LEFT, FIELDS_LEFT), WIDGET_TEXT, "Mirror", NULL);
    for (int32_t way = 0; way < 2; way++) {
        if (!show_button(sheet, row_part(sheet, FIELDS_LEFT + way * width, FIELDS_LEFT + (way + 1) * width - GAP),
                         way ? "Up, down" : "Left, right", "Turns the picture and the shapes over."))
            continue;
        SelectionCursor cursor = {0};
        editor_stop_playing(editor);
        for (int32_t body; (body = editor_next_selected(editor, KIND_BODY, &cursor));)
            edit_scale_body(&editor->model, body, way ? 1 : -1, way ? -1 : 1);
        editor_commit(editor);
    }
    sheet->y += PANEL_ROW;
}

// Each is local to the shape.
static void show_vertices(Sheet *sheet, int32_t shape) {
    const SceneLines *lines = &sheet->editor->model.document.lines;
    int32_t geometry = edit_geometry(&sheet->editor->model, shape), count = 0;
    for (int32_t i = 0; geometry && i < lines->count; i++) {
        const SceneLine *line = lines->items[i];
        if (line_subject(line) != geometry || !command_is(line->command, "AddPhysicsVertex"))
            continue;
        char label[32];
        snprintf(label, sizeof label, "Vertex %d", ++count);
        show_label(sheet, row_part(sheet, LEFT, FIELDS_LEFT), WIDGET_TEXT, label, NULL);
        show_fields(sheet, &(ShownSetting){*line, .stored = line}, 1, 3);
    }
}

// Shows those of the object's settings that lead the list, or those that follow.
static void show_settings(Sheet *sheet, int32_t object, bool shows_leading) {
    const Editor *editor = sheet->editor;
    HandleKind kind = document_kind(&editor->model.document, object);
    bool is_planar = model_is_planar(&editor->model);
    ShownSettings settings = {0};
    settings_list(&editor->model, object, &settings);
    if (shows_leading || (kind == KIND_BODY || kind == KIND_SHAPE))
        show_heading(sheet, document_maker(&editor->model.document, object), shows_leading);
    for (int32_t i = 0; i < settings.count; i++)
        if (settings.items[i].is_leading == shows_leading &&
            passes_filter(editor, settings.items[i].line.command, settings.items[i].line.command->parameter_count))
            show_setting(sheet, &settings.items[i]);
    ARRAY_FREE(&settings);
    if (!shows_leading)
        show_additions(sheet, object);
    if (shows_leading && kind == KIND_BODY && is_planar && filter_allows(editor, "fit to image"))
        show_image(sheet, object);
    if (shows_leading && kind == KIND_BODY && is_planar && filter_allows(editor, "mirror"))
        show_mirrors(sheet);
    if (shows_leading && kind == KIND_SHAPE && is_planar && filter_allows(editor, "fill with image"))
        show_chooser(sheet, object, "Fill", "PhysicsShapeImage");
    if (shows_leading && kind == KIND_SHAPE && filter_allows(editor, "vertex vertices"))
        show_vertices(sheet, object);
}

// A body with one shape is shown with it, since that is where size and friction are. A button may replace that shape.
static void show_object(Sheet *sheet, int32_t object) {
    const Model *model = &sheet->editor->model;
    for (int32_t pass = 0; pass < 2; pass++) {
        show_settings(sheet, object, pass == 0);
        if (document_kind(&model->document, object) == KIND_BODY && edit_sole_shape(model, object))
            show_settings(sheet, edit_sole_shape(model, object), pass == 0);
        int32_t vehicle = pass == 0 ? document_next(&model->document, KIND_VEHICLE, object, &(int32_t){0}) : 0;
        for (int32_t part = 0; vehicle && part < 2; part++)
            show_settings(sheet, vehicle, part == 0);
    }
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

void panel_show(Editor *editor, Pointer *pointer) {
    Panel *panel = &editor->panel;
    int32_t top = PANEL_TOP - panel->scroll * PANEL_ROW;
    Sheet sheet = {editor, pointer, top, 0};
    editor_backdrop(pointer, (PixelRect){scene_right(), SCENE_TOP, ui_width(), scene_bottom()});
    show_filter(editor, pointer);
    show_object(&sheet, editor->selection.count ? editor->selection.items[0] : document_world(&editor->model.document));
    if (panel->focus == FOCUS_WANTED)
        panel->focus = FOCUS_NONE;
    editor_scroll(pointer, (PixelRect){scene_right(), PANEL_TOP, ui_width(), scene_bottom()}, &panel->scroll,
                  (scene_bottom() - PANEL_TOP) / PANEL_ROW, (sheet.y - top) / PANEL_ROW, ROWS_PER_CLICK);
}
