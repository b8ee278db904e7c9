#include "commands/tools/editor/pickers.h"

#include <stdio.h>

#include "commands/tools/editor/buttons.h"

enum { HUES = 18, SHADES = 9, COLUMNS = 3, ROW = 26, GAP = 2 };

const GameScreen GAME_SCREENS[] = {{320, 240}, {400, 300},  {640, 360},  {640, 480},  {800, 600},
                                   {960, 540}, {1024, 768}, {1280, 720}, {1920, 1080}};

// From pale to dark down each column. The column after the last hue is grey.
static int32_t swatch_color(int32_t hue, int32_t shade) {
    float lightness = hue == HUES ? 1 - (float)shade / (SHADES - 1) : 0.9f - 0.8f * (float)shade / (SHADES - 1);
    float strength = hue == HUES ? 0 : 0.85f * min_float(lightness, 1 - lightness);
    int32_t color = 0;
    for (int32_t channel = 0; channel < 3; channel++) {
        float turn = fmodf((float)hue / HUES + (float)(3 - channel) / 3, 1);
        color =
            color << 8 | (int32_t)(255 * (lightness + strength * clamp_float(fabsf(12 * turn - 6) - 3, -1, 1)) + 0.5f);
    }
    return color;
}

bool picker_show_colors(Editor *editor, const Pointer *pointer, PixelRect room) {
    int32_t width = (room.right - room.left) / (HUES + 1), height = (room.bottom - room.top) / SHADES;
    bool is_picked = false;
    for (int32_t i = 0; i < (HUES + 1) * SHADES; i++) {
        int32_t hue = i / SHADES, shade = i % SHADES;
        PixelRect rect = pixel_rect(room.left + hue * width, room.top + shade * height, width, height);
        if (pixel_rect_contains(rect, pointer->x, pointer->y)) {
            fill_rect(rect, WIDGET_TEXT);
            editor->dialog.picked = swatch_color(hue, shade);
            is_picked = pointer->was_pressed;
        }
        fill_rect((PixelRect){rect.left + GAP, rect.top + GAP, rect.right - GAP, rect.bottom - GAP},
                  PIXEL_OPAQUE | (Pixel)swatch_color(hue, shade));
    }
    return is_picked;
}

// The items of a list fill its rows one after another.
static bool show_item(Editor *editor, const Pointer *pointer, PixelRect room, int32_t place, const char *label,
                      bool is_lit) {
    int32_t width = (room.right - room.left - SCROLL_BAR_WIDTH) / COLUMNS,
            row = place / COLUMNS - editor->dialog.scroll;
    char shortened[24];
    snprintf(shortened, sizeof shortened, "%s", label);
    PixelRect rect =
        pixel_rect(room.left + place % COLUMNS * width, room.top + (int64_t)row * ROW, width - GAP, ROW - GAP);
    return row >= 0 && rect.bottom <= room.bottom && editor_button(editor, pointer, rect, shortened, label, is_lit);
}

bool picker_show_objects(Editor *editor, const Pointer *pointer, PixelRect room) {
    Dialog *dialog = &editor->dialog;
    const Document *document = &editor->model.document;
    const SceneLine *line = &dialog->field.line;
    const ParameterInfo *parameter = &line->command->parameters[dialog->field.parameter];
    int32_t count = 0, present = line->arguments[dialog->field.parameter].i;
    if (parameter->allows_no_handle && show_item(editor, pointer, room, count++, "the world", !present)) {
        dialog->picked = 0;
        return true;
    }
    for (int32_t at = 0, object; (object = document_next(document, parameter->kinds[0]->base, 0, &at));) {
        const char *variable = document_maker(document, object)->variable;
        if (object == line->made || (object != present && line_mentions(line, object)))
            continue;
        if (show_item(editor, pointer, room, count++, *variable ? variable : "(unnamed)", object == present)) {
            dialog->picked = object;
            return true;
        }
    }
    editor_scroll(pointer, room, &dialog->scroll, (room.bottom - room.top) / ROW, (count + COLUMNS - 1) / COLUMNS, 2);
    return false;
}

bool picker_show_screens(Editor *editor, const Pointer *pointer, PixelRect room) {
    GameScreen present = game_screen_of(&editor->model.document);
    for (int32_t i = 0; i < COUNT_OF(GAME_SCREENS); i++) {
        char label[32];
        snprintf(label, sizeof label, "%d by %d", GAME_SCREENS[i].width, GAME_SCREENS[i].height);
        if (show_item(editor, pointer, room, i, label,
                      present.width == GAME_SCREENS[i].width && present.height == GAME_SCREENS[i].height)) {
            editor->dialog.picked = i;
            return true;
        }
    }
    return false;
}
