#include "commands/tools/editor/dialog.h"

#include <stdio.h>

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
    bool has_box;
} DIALOGS[] = {
    [DIALOG_NEW] = {"A new scene",
                    "Is it flat, and measured in pixels, or solid, and measured in metres?",
                    {"2D", "3D", "Quit"},
                    false},
    [DIALOG_RECOVER] = {"Unsaved work",
                        "An editor that was killed, or is still open, has changes to this scene that were not saved.",
                        {"Recover", "Discard", "Quit"},
                        false},
    [DIALOG_SAVE_AS] = {"Save the scene under another name", "", {"Save", "Cancel"}, true},
    [DIALOG_CLOSE] = {"Unsaved changes", "Save the scene before closing?", {"Save", "Discard", "Cancel"}, false},
    [DIALOG_IMAGE] = {"Image",
                      "Type the name of a picture, starting from the scene's folder.",
                      {"Load", "Cancel"},
                      true},
    [DIALOG_HELP] = {"Keys and mouse", "", {"Close"}, false},
};

static const char *const HELP[][2] = {
    {"Click, Shift-click", "select; click again for one of a body's shapes"},
    {"Drag a body or a grip", "move, turn or resize; Esc lets go"},
    {"Drag empty space", "2D: select many.  3D: orbit, also across static bodies"},
    {"Right drag, wheel, F", "pan, zoom, look at the selection"},
    {"Arrows, page keys", "nudge by one step of the grid"},
    {"Shift while adding", "add the shape to the selected body"},
    {"Ctrl-click an edge", "add a vertex"},
    {"Alt- or right-click a vertex", "remove it"},
    {"M, T, S", "3D: grips for moving, turning or sizing"},
    {"G, [ and ]", "snap on or off, and the grid's step"},
    {"F2, /, Tab", "name it, find a setting, next field"},
    {"Space, full stop, R", "play or pause, step, reset"},
    {"Ctrl+Z, Ctrl+Y", "undo, redo"},
    {"Ctrl+D, Delete, Ctrl+A", "duplicate, delete, select all"},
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
    editor->panel.focus = FOCUS_NONE;
}

static int32_t show_buttons(Editor *editor, PixelRect room) {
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
        if (widget_button(&editor->controls.pointer, rect, labels[i], i == 0) || is_keyed) {
            editor->controls.pointer.press_is_claimed = true;
            return i == count - 1 ? DIALOG_DISMISSED : i;
        }
    }
    return DIALOG_UNANSWERED;
}

int32_t dialog_show(Editor *editor) {
    Dialog *dialog = &editor->dialog;
    bool is_help = dialog->kind == DIALOG_HELP, has_box = DIALOGS[dialog->kind].has_box;
    PixelRect room = {(EDITOR_WIDTH - WIDTH) / 2, is_help ? HELP_TOP : TOP, (EDITOR_WIDTH + WIDTH) / 2, 0};
    int32_t text_height =
        is_help ? COUNT_OF(HELP) * ROW : text_draw_wrapped((PixelRect){0, 0, WIDTH, 0}, 0, dialog->text);
    room.bottom = room.top + ROW + text_height + PADDING + (has_box ? ROW + PADDING : 0) + ROW;
    for (int32_t rim = PADDING + 1; rim >= PADDING; rim--)
        fill_rect((PixelRect){room.left - rim, room.top - rim, room.right + rim, room.bottom + rim},
                  rim > PADDING ? WIDGET_ACCENT : EDITOR_BACKDROP);
    widget_label(room.left, room.top, WIDGET_ACCENT, DIALOGS[dialog->kind].title);
    int32_t y = text_draw_wrapped((PixelRect){room.left, room.top + ROW, room.right, room.bottom},
                                  dialog->is_alert ? WIDGET_ALERT : WIDGET_TEXT, dialog->text);
    for (int32_t i = 0; is_help && i < COUNT_OF(HELP); i++) {
        widget_label(room.left, y + i * ROW, WIDGET_TEXT, HELP[i][0]);
        widget_label(room.left + KEY_COLUMN, y + i * ROW, WIDGET_FAINT, HELP[i][1]);
    }
    if (has_box) {
        text_box_type(&dialog->box, &editor->controls);
        text_box_draw(&dialog->box, (PixelRect){room.left, y + PADDING, room.right, y + PADDING + ROW});
    }
    return show_buttons(editor, room);
}
