#include "commands/tools/editor/dialog.h"

#include <stdio.h>

#include "commands/tools/editor/browser.h"
#include "commands/tools/editor/buttons.h"
#include "commands/tools/editor/pickers.h"
#include "core/base/encoding.h"

enum {
    WIDTH = 560,
    TOP = 200,
    HELP_TOP = 70,
    PADDING = 18,
    ROW = 26,
    BUTTON_WIDTH = 110,
    BUTTON_LIMIT = 3,
    KEY_COLUMN = 190
};

static const struct {
    const char *title, *text, *buttons[BUTTON_LIMIT];
    bool (*show_picker)(Editor *editor, const Pointer *pointer, PixelRect room);
    int32_t picker_height;
    bool has_box;
} DIALOGS[] = {
    [DIALOG_NEW] = {"A new scene",
                    "Is it flat, and measured in pixels, or solid, and measured in metres?",
                    {"2D", "3D", "Quit"},
                    .has_box = false},
    [DIALOG_RECOVER] = {"Unsaved work",
                        "An editor that was killed, or is still open, has changes to this scene that were not saved.",
                        {"Recover", "Discard", "Quit"},
                        .has_box = false},
    [DIALOG_SAVE_AS] = {"Save the scene under another name", "", {"Save", "Cancel"}, .has_box = true},
    [DIALOG_CLOSE] = {"Unsaved changes",
                      "Save the scene before closing?",
                      {"Save", "Discard", "Cancel"},
                      .has_box = false},
    [DIALOG_IMAGE] = {"Image",
                      "Click a picture, or type its name, starting from the scene's folder.",
                      {"Load", "Cancel"},
                      browser_show,
                      3 * BROWSER_CELL_HEIGHT,
                      true},
    [DIALOG_COLOR] = {"Color", "", {"Cancel"}, picker_show_colors, 9 * ROW, false},
    [DIALOG_OBJECT] = {"Which one?", "", {"Cancel"}, picker_show_objects, 10 * ROW, false},
    [DIALOG_SCREEN] = {"The game's screen",
                       "The size that the game gives to Graphics, which the outline shows.",
                       {"Cancel"},
                       picker_show_screens,
                       3 * ROW,
                       false},
    [DIALOG_HELP] = {"Keys and mouse", "", {"Close"}, .has_box = false},
};

static const char *const HELP[][2] = {
    {"Click, Shift-click", "select; click again for one of a body's shapes"},
    {"Drag a body or a grip", "move, turn, resize or mirror; Esc lets go"},
    {"Drag empty space", "2D: select many.  3D: orbit, also across static bodies"},
    {"Right drag, wheel, F", "pan, zoom, look at the selection"},
    {"Arrows, page keys", "nudge by a step; in play, steer characters and 3D cars"},
    {"Shift while adding", "add the shape to the selected body"},
    {"Ctrl-click an edge", "add a vertex"},
    {"Alt- or right-click a vertex", "remove it"},
    {"M, T, S", "3D: grips for moving, turning or sizing"},
    {"G, [ and ]", "snap on or off, and the grid's step"},
    {"F2, /, Tab", "name it, find a setting, next field"},
    {"Space, full stop, R", "play or pause, step, reset"},
    {"Ctrl+Z, Ctrl+Y", "undo, redo"},
    {"Ctrl+D, Delete, Ctrl+A", "duplicate, delete, select all"},
    {"Ctrl+C, Ctrl+X, Ctrl+V", "copy, cut, paste; also into another scene"},
    {"Ctrl+S, Ctrl+Q", "save, quit"},
};

bool dialog_has_text_box(DialogKind kind) {
    return DIALOGS[kind].has_box;
}

void dialog_open(Editor *editor, DialogKind kind, const char *text) {
    Dialog *dialog = &editor->dialog;
    char name[sizeof dialog->box.text] = "";
    *dialog = (Dialog){.kind = kind};
    snprintf(dialog->text, sizeof dialog->text, "%s", text ? text : DIALOGS[kind].text);
    if (kind == DIALOG_SAVE_AS)
        scene_file_suggest_name(&editor->file, name, sizeof name);
    text_box_set(&dialog->box, name);
    browser_forget(&editor->browser);
    editor->panel.focus = FOCUS_NONE;
}

static int32_t show_buttons(Editor *editor, const Pointer *pointer, PixelRect room) {
    const char *const *labels = DIALOGS[editor->dialog.kind].buttons;
    bool has_box = DIALOGS[editor->dialog.kind].has_box;
    int32_t count = 1, key = editor->controls.character;
    while (count < BUTTON_LIMIT && labels[count])
        count++;
    for (int32_t i = 0; i < count; i++) {
        PixelRect rect =
            pixel_rect(room.right - (count - i) * (BUTTON_WIDTH + 6) + 6, room.bottom - ROW, BUTTON_WIDTH, ROW);
        bool is_keyed = (i == 0 && key == CHARACTER_ENTER) || (i == count - 1 && key == CHARACTER_ESCAPE) ||
                        (!has_box && key == ascii_lower(*labels[i]));
        if (editor_button(editor, pointer, rect, labels[i], "", i == 0) || is_keyed)
            return i == count - 1 ? DIALOG_DISMISSED : i;
    }
    return DIALOG_UNANSWERED;
}

int32_t dialog_show(Editor *editor, const Pointer *pointer) {
    Dialog *dialog = &editor->dialog;
    bool is_help = dialog->kind == DIALOG_HELP, has_box = DIALOGS[dialog->kind].has_box;
    int32_t picker_height = DIALOGS[dialog->kind].picker_height;
    PixelRect room = {(ui_width() - WIDTH) / 2, is_help || dialog->kind == DIALOG_IMAGE ? HELP_TOP : TOP,
                      (ui_width() + WIDTH) / 2, 0};
    int32_t text_height =
        is_help ? COUNT_OF(HELP) * ROW : text_draw_wrapped((PixelRect){0, 0, WIDTH, 0}, 0, dialog->text);
    room.bottom = room.top + ROW + text_height + (picker_height ? picker_height + PADDING / 2 : 0) + PADDING +
                  (has_box ? ROW + PADDING : 0) + ROW;
    for (int32_t rim = PADDING + 1; rim >= PADDING; rim--)
        fill_rect((PixelRect){room.left - rim, room.top - rim, room.right + rim, room.bottom + rim},
                  rim > PADDING ? WIDGET_ACCENT : EDITOR_BACKDROP);
    label_draw(room.left, room.top, WIDGET_ACCENT, DIALOGS[dialog->kind].title);
    int32_t y = text_draw_wrapped((PixelRect){room.left, room.top + ROW, room.right, room.bottom},
                                  dialog->is_alert ? WIDGET_ALERT : WIDGET_TEXT, dialog->text);
    for (int32_t i = 0; is_help && i < COUNT_OF(HELP); i++) {
        label_draw(room.left, y + i * ROW, WIDGET_TEXT, HELP[i][0]);
        label_draw(room.left + KEY_COLUMN, y + i * ROW, WIDGET_FAINT, HELP[i][1]);
    }
    if (picker_height) {
        y += PADDING / 2 + picker_height;
        if (DIALOGS[dialog->kind].show_picker(editor, pointer,
                                              (PixelRect){room.left, y - picker_height, room.right, y}))
            return 0;
    }
    if (has_box) {
        text_box_type(&dialog->box, &editor->controls);
        text_box_draw(&dialog->box, (PixelRect){room.left, y + PADDING, room.right, y + PADDING + ROW});
    }
    return show_buttons(editor, pointer, room);
}
