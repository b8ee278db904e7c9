#include "commands/tools/editor/fields.h"

#include <stdio.h>

#include "commands/tools/editor/buttons.h"
#include "commands/tools/editor/changing.h"
#include "commands/tools/editor/dialog.h"
#include "commands/tools/editor/model/settings.h"
#include "commands/tools/editor/model/text.h"
#include "commands/tools/terminal/replay_messages.h"
#include "core/base/encoding.h"

#define FIELD_FACE 0xFF12161Fu
#define UNIT_COLOR 0xFF687288u

enum { PADDING = 4, TICK_SIZE = 16 };

bool sheet_shows_row(const Sheet *sheet) {
    return sheet->y >= PANEL_TOP && sheet->y + PANEL_ROW <= scene_bottom();
}

static const ParameterInfo *parameter_of(const PanelField *field) {
    return field->line.command ? &field->line.command->parameters[field->parameter] : NULL;
}

static const double DEGREES_A_RADIAN = 180 / PI_DOUBLE;

// The scene has radians, and people have degrees.
static bool is_angle(const ParameterInfo *parameter) {
    return parameter && parameter->unit &&
           (strcmp(parameter->unit->name, "radians") == 0 || strcmp(parameter->unit->name, "spin") == 0);
}

static float shown_degrees(double radians) {
    return round_to_step((float)(radians * DEGREES_A_RADIAN), 0.01);
}

static TextBox text_of(const Editor *editor, const PanelField *field) {
    const ParameterInfo *parameter = parameter_of(field);
    Value value = field->line.arguments[field->parameter];
    char number[NUMBER_TEXT_SIZE];
    const char *text = number;
    if (!parameter || (parameter->kinds[0] && value.i))
        text = document_maker(&editor->model.document, parameter ? value.i : field->line.made)->variable;
    else if (parameter->type == VALUE_STRING)
        text = value.s.bytes;
    else if (parameter->type == VALUE_INT)
        number_write_int(value.i, number);
    else if (is_angle(parameter))
        snprintf(number, sizeof number, "%.7g", (double)shown_degrees((double)value.f));
    else if (field->stored)
        scene_text_write_float(value.f, number);
    else
        snprintf(number, sizeof number, "%.6g", (double)value.f + 0.0);
    TextBox box;
    text_box_set(&box, text);
    replay_make_printable(box.text);
    return box;
}

static void change(Editor *editor, const PanelField *field, Value value) {
    changing_set(editor, field, &value, 1);
}

static void enter_degrees(Editor *editor, const PanelField *field, float degrees) {
    const ParameterInfo *parameter = parameter_of(field);
    float low = shown_degrees(parameter->low), high = shown_degrees(parameter->high);
    if (!parameter->has_range || (degrees >= low && degrees <= high)) {
        change(editor, field,
               (Value){.f = clamp_float(round_to_step((float)((double)degrees / DEGREES_A_RADIAN), 1e-5),
                                        parameter->least, parameter->most)});
        return;
    }
    model_fail(&editor->model, "%s: %s must be between %g and %g degrees, not %g", field->line.command->name,
               parameter->name, (double)low, (double)high, (double)degrees);
    editor_notify(editor, true, editor->model.message);
}

static void enter_text(Editor *editor) {
    const Panel *panel = &editor->panel;
    const ParameterInfo *parameter = parameter_of(&panel->field);
    Value value;
    // Typing the first one's value again gives it to the rest of a selection.
    if (strcmp(panel->box.text, text_of(editor, &panel->field).text) == 0 &&
        (editor->selection.count < 2 || panel->box.is_selected))
        return;
    if (!parameter) {
        document_rename(&editor->model.document, panel->field.line.made, panel->box.text);
        editor_commit(editor);
    } else if (scene_text_read_value(&editor->model.document, parameter, panel->box.text, &value)) {
        if (is_angle(parameter))
            enter_degrees(editor, &panel->field, value.f);
        else
            change(editor, &panel->field, value);
    } else {
        model_fail(&editor->model, "%s: %s must be %s, not \"%s\"", panel->field.line.command->name, parameter->name,
                   parameter->kinds[0]            ? "one of the scene's variables"
                   : parameter->type == VALUE_INT ? "a whole number"
                                                  : "a number, such as 1.5",
                   panel->box.text);
        editor_notify(editor, true, editor->model.message);
    }
}

bool fields_take_typing(Editor *editor) {
    Panel *panel = &editor->panel;
    const Controls *controls = &editor->controls;
    int32_t key = controls->character;
    bool is_filter = panel->focus == FOCUS_FILTER;
    if (panel->focus != FOCUS_FIELD && !is_filter)
        return false;
    // A click or a shortcut enters the text, and then has its own effect.
    bool is_interrupted = controls->pointer.was_pressed || controls->was_right_pressed ||
                          (controls->shortcut && controls->shortcut != 'a');
    if (!is_interrupted && key != CHARACTER_ENTER && key != CHARACTER_TAB && key != CHARACTER_ESCAPE) {
        text_box_type(is_filter ? &panel->filter : &panel->box, controls);
        return true;
    }
    if (is_filter && key == CHARACTER_ESCAPE)
        text_box_set(&panel->filter, "");
    if (!is_filter && key != CHARACTER_ESCAPE)
        enter_text(editor);
    panel->focus = key == CHARACTER_TAB || (is_filter && key == CHARACTER_ENTER) ? FOCUS_WANTED : FOCUS_NONE;
    panel->ordinal = is_filter ? 0 : max_int(panel->ordinal + (controls->is_shifted ? -1 : 1), 0);
    return !is_interrupted;
}

static const char *unit_of(const Editor *editor, const ParameterInfo *parameter) {
    if (!parameter || !parameter->unit)
        return "";
    if (is_angle(parameter))
        return strcmp(parameter->unit->name, "spin") == 0 ? "degrees/s" : "degrees";
    return model_is_planar(&editor->model) ? parameter->unit->in_2d : parameter->unit->in_3d;
}

static void explain(Editor *editor, const PanelField *field) {
    const ParameterInfo *parameter = parameter_of(field);
    char range[2 * NUMBER_TEXT_SIZE] = "";
    if (!parameter) {
        snprintf(editor->hint, sizeof editor->hint,
                 "The variable by which a program that includes the scene knows it.");
        return;
    }
    double scale = parameter->unit && parameter->unit->is_pixels_in_2d ? (double)model_scale(&editor->model)
                   : is_angle(parameter)                               ? DEGREES_A_RADIAN
                                                                       : 1;
    if (parameter->has_range && parameter->low > -PHYSICS_NUMBER_LIMIT)
        snprintf(range, sizeof range, " %g to %g", parameter->low * scale, parameter->high * scale);
    const char *unit = unit_of(editor, parameter);
    snprintf(editor->hint, sizeof editor->hint, "%s, %s%s%s%s%s: %s", field->line.command->name, parameter->name,
             *range || *unit ? "," : "", range, *unit ? " " : "", unit, parameter->help);
}

static void draw_tick(PixelRect rect, bool is_on) {
    PixelRect box = pixel_rect(rect.left, (rect.top + rect.bottom - TICK_SIZE) / 2, TICK_SIZE, TICK_SIZE);
    fill_rect(box, UNIT_COLOR);
    fill_rect((PixelRect){box.left + 1, box.top + 1, box.right - 1, box.bottom - 1}, FIELD_FACE);
    if (is_on)
        fill_rect((PixelRect){box.left + PADDING, box.top + PADDING, box.right - PADDING, box.bottom - PADDING},
                  WIDGET_ACCENT);
}

static void show_choices(Sheet *sheet, PixelRect rect, const PanelField *field, const ConstantInfo **choices,
                         int32_t count) {
    int32_t width = (rect.right - rect.left + 2) / count;
    for (int32_t i = 0; i < count; i++) {
        char label[VARIABLE_SIZE];
        snprintf(label, sizeof label, "%s", strrchr(choices[i]->name, '_') + 1);
        for (char *letter = label; *letter; letter++)
            *letter = ascii_lower(*letter);
        PixelRect part = {rect.left + i * width, rect.top, rect.left + (i + 1) * width - 2, rect.bottom};
        if (editor_button(sheet->editor, sheet->pointer, part, label, choices[i]->help,
                          field->line.arguments[field->parameter].i == i))
            change(sheet->editor, field, (Value){.i = i});
    }
}

static void draw_value(const Editor *editor, PixelRect rect, const PanelField *field) {
    TextBox box = text_of(editor, field);
    if (parameter_of(field) && parameter_of(field)->kinds[0] && !field->line.arguments[field->parameter].i)
        text_box_set(&box, "the world");
    const char *unit = unit_of(editor, parameter_of(field));
    fill_rect(rect, FIELD_FACE);
    rect.left += PADDING;
    text_draw(rect, field->stored ? WIDGET_TEXT : WIDGET_FAINT, box.text);
    int32_t unit_left = rect.right - PADDING - label_width(unit);
    if (parameter_of(field) && parameter_group_size(field->line.command, field->parameter) == 1 &&
        rect.right - rect.left > 5 * PANEL_ROW && unit_left > rect.left + label_width(box.text) + PADDING)
        text_draw((PixelRect){unit_left, rect.top, rect.right, rect.bottom}, UNIT_COLOR, unit);
}

// A tick or a choice that is reached with Tab is typed as its number, and an object as its variable.
void field_show(Sheet *sheet, PixelRect rect, const PanelField *field) {
    Editor *editor = sheet->editor;
    Panel *panel = &editor->panel;
    const ParameterInfo *parameter = parameter_of(field);
    const ConstantInfo *choices[CHOICE_LIMIT];
    int32_t choice_count = parameter ? parameter_choices(parameter, choices) : 0, ordinal = sheet->ordinal++;
    bool is_flag = parameter && parameter_is_flag(parameter), is_visible = sheet_shows_row(sheet);
    bool is_pointed = is_visible && pixel_rect_contains(rect, sheet->pointer->x, sheet->pointer->y);
    bool is_pressed = is_pointed && sheet->pointer->was_pressed, is_object = parameter && parameter->kinds[0];
    if ((panel->focus == FOCUS_WANTED && panel->ordinal == ordinal) ||
        (is_pressed && !is_flag && !choice_count && !is_object)) {
        panel->focus = FOCUS_FIELD;
        panel->ordinal = ordinal;
        panel->field = *field;
        panel->box = text_of(editor, field);
        panel->scroll += is_visible ? 0 : (sheet->y - (PANEL_TOP + scene_bottom()) / 2) / PANEL_ROW;
    }
    bool has_focus = panel->focus == FOCUS_FIELD && panel->ordinal == ordinal;
    if (is_pointed || (has_focus && !*editor->hint))
        explain(editor, field);
    if (!is_visible)
        return;
    if (has_focus)
        text_box_draw(&panel->box, rect);
    else if (choice_count)
        show_choices(sheet, rect, field, choices, choice_count);
    else if (is_flag)
        draw_tick(rect, field->line.arguments[field->parameter].i);
    else
        draw_value(editor, rect, field);
    if (is_object && is_pressed) {
        dialog_open(editor, DIALOG_OBJECT, NULL);
        editor->dialog.field = *field;
    }
    if (is_flag && is_pressed)
        change(editor, field, (Value){.i = !field->line.arguments[field->parameter].i});
}
