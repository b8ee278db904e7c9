#include "commands/tools/editor/actions.h"

#include <stdio.h>

#include "commands/tools/editor/adding.h"
#include "commands/tools/editor/buttons.h"
#include "commands/tools/editor/dialog.h"
#include "commands/tools/editor/model/copying.h"
#include "commands/tools/editor/playing.h"
#include "commands/tools/editor/questions.h"
#include "commands/tools/editor/viewing.h"
#include "core/desktop/user_folder.h"

enum { BUTTON_TOP = 8, BUTTON_HEIGHT = 24, BUTTON_PADDING = 9, BUTTON_GAP = 3, GROUP_GAP = 14 };

typedef enum {
    ACTION_SAVE,
    ACTION_SAVE_AS,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_DUPLICATE,
    ACTION_DELETE,
    ACTION_PLAY,
    ACTION_STEP,
    ACTION_RESET,
    ACTION_SNAP,
    ACTION_FINER,
    ACTION_COARSER,
    ACTION_FRAME,
    ACTION_MOVE,
    ACTION_TURN,
    ACTION_SIZE,
    ACTION_COPY,
    ACTION_PASTE,
    ACTION_HELP,
    ACTION_CUT,
    ACTION_SELECT_ALL,
    ACTION_FIND,
    ACTION_QUIT,
    ACTION_COUNT,
} EditorAction;

static const struct {
    const char *label, *hint;
    int32_t character, shortcut;
    bool starts_group;
} ACTIONS[ACTION_COUNT] = {
    [ACTION_SAVE] = {"Save", "Ctrl+S", .shortcut = 's'},
    [ACTION_SAVE_AS] = {"Save as", "Ctrl+Shift+S", .shortcut = 'S'},
    [ACTION_UNDO] = {"Undo", "Ctrl+Z", .shortcut = 'z', .starts_group = true},
    [ACTION_REDO] = {"Redo", "Ctrl+Y", .shortcut = 'y'},
    [ACTION_DUPLICATE] = {"Duplicate", "Ctrl+D", .shortcut = 'd'},
    [ACTION_DELETE] = {"Delete", "Delete", .character = CHARACTER_DELETE},
    [ACTION_PLAY] = {"Play", "Space plays and pauses. Drag bodies while it runs.", .character = ' ',
                     .starts_group = true},
    [ACTION_STEP] = {"Step", "Full stop: one step", .character = '.'},
    [ACTION_RESET] = {"Reset", "R: back to the scene as you made it", .character = 'r'},
    [ACTION_SNAP] = {"Snap", "G: snap to the grid, and to 15 degrees", .character = 'g', .starts_group = true},
    [ACTION_FINER] = {"-", "[ makes the grid finer", .character = '['},
    [ACTION_COARSER] = {"+", "] makes the grid coarser", .character = ']'},
    [ACTION_FRAME] = {"Look at", "F: brings the selection into view, or the scene if there is none", .character = 'f'},
    [ACTION_MOVE] = {"Move", "M: arrows along the axes", .character = 'm', .starts_group = true},
    [ACTION_TURN] = {"Turn", "T: rings about the axes", .character = 't'},
    [ACTION_SIZE] = {"Size", "S: a shape's sides and corners", .character = 's'},
    [ACTION_COPY] = {"Copy", "Ctrl+C, or Ctrl+X to cut", .shortcut = 'c', .starts_group = true},
    [ACTION_PASTE] = {"Paste", "Ctrl+V, also into another scene", .shortcut = 'v'},
    [ACTION_CUT] = {.shortcut = 'x'},
    [ACTION_HELP] = {"Help", "F1", .character = 'h'},
    [ACTION_SELECT_ALL] = {.shortcut = 'a'},
    [ACTION_FIND] = {.character = '/'},
    [ACTION_QUIT] = {.shortcut = 'q'},
};

static void shift_selection(Editor *editor, Vec3 shift, bool takes_anchors) {
    editor_stop_playing(editor);
    edit_move(&editor->model, &editor->selection,
              (Movement){.shift = shift, .turn = QUAT_IDENTITY, .takes_anchors = takes_anchors});
    editor_commit(editor);
}

static Vec3 step_aside(const Editor *editor) {
    float aside = 2 * editor_grid(editor);
    return model_is_planar(&editor->model) ? vec3(aside, aside, 0) : vec3(aside, 0, aside);
}

static bool find_clipboard(Editor *editor) {
    return *editor->clipboard || user_folder_path("clipboard.bb", editor->clipboard) ||
           model_fail(&editor->model, "There is no folder of yours in which to keep a copy.");
}

static bool copy(Editor *editor) {
    bool is_copied = find_clipboard(editor) && clipboard_copy(&editor->model, &editor->selection, editor->clipboard);
    editor_notify(editor, !is_copied,
                  is_copied ? "Copied. It can be pasted here, or into another scene." : editor->model.message);
    return is_copied;
}

static bool has_body_at(const Model *model, Vec3 point) {
    const World *world = model->build.world->core;
    const IntArray *bodies = age_list_ids(&world->body_order);
    for (int32_t i = 0; i < bodies->count; i++)
        if (vec3_distance(world_body(world, bodies->items[i])->pose.position,
                          vec3_scale(point, 1 / model_scale(model))) < 1e-3f)
            return true;
    return false;
}

// It goes where it was, so that levels can share their scenery, unless that would hide it behind its like.
static void paste(Editor *editor) {
    enum { STEP_LIMIT = 100 };
    Model *model = &editor->model;
    if (!find_clipboard(editor) || !clipboard_paste(model, &editor->selection, editor->clipboard)) {
        editor_report(editor, false);
        return;
    }
    Vec3 place = edit_pose(model, editor_first_selected(editor)).position, shift = VEC3_ZERO;
    for (int32_t i = 0; i < STEP_LIMIT && has_body_at(model, vec3_add(place, shift)); i++)
        shift = vec3_add(shift, step_aside(editor));
    shift_selection(editor, shift, true);
}

static void change_scene(Editor *editor, EditorAction action) {
    Model *model = &editor->model;
    // While a shape or a joint is being drawn, its points are what there is to undo.
    if (editor->tool.points.count > 0 && (action == ACTION_UNDO || action == ACTION_REDO)) {
        editor->tool.points.count -= action == ACTION_UNDO;
        return;
    }
    editor_stop_playing(editor);
    editor->tool.points.count = 0;
    if (action == ACTION_UNDO || action == ACTION_REDO) {
        editor_report(editor, (action == ACTION_UNDO ? model_undo : model_redo)(model));
    } else if (action == ACTION_DUPLICATE) {
        edit_duplicate(model, &editor->selection);
        shift_selection(editor, step_aside(editor), true);
    } else if (action == ACTION_PASTE) {
        paste(editor);
    } else if (action == ACTION_DELETE || copy(editor)) {
        for (int32_t i = 0; i < editor->selection.count; i++)
            edit_delete(model, editor->selection.items[i]);
        editor_commit(editor);
    }
}

static void select_all(Editor *editor) {
    editor_select(editor, 0, false);
    const Document *document = &editor->model.document;
    for (int32_t i = 0; i < document->lines.count; i++)
        if (object_is_carried(document, document->lines.items[i]->made))
            (void)ARRAY_PUSH(&editor->selection, document->lines.items[i]->made);
    for (int32_t at = 0, joint; (joint = document_next(document, KIND_JOINT, 0, &at));)
        (void)ARRAY_PUSH(&editor->selection, joint);
}

static void act(Editor *editor, EditorAction action) {
    switch (action) {
    case ACTION_SAVE: editor_save(editor, false); break;
    case ACTION_SAVE_AS: dialog_open(editor, DIALOG_SAVE_AS, ""); break;
    case ACTION_PLAY: playing_toggle(editor); break;
    case ACTION_STEP: playing_step(editor); break;
    case ACTION_RESET: editor_stop_playing(editor); break;
    case ACTION_SNAP: editor->snaps = !editor->snaps; break;
    case ACTION_FINER: editor_change_grid(editor, -1); break;
    case ACTION_COARSER: editor_change_grid(editor, 1); break;
    case ACTION_FRAME: editor_frame_scene(editor); break;
    case ACTION_MOVE: editor->shown_grips = GRIPS_MOVE; break;
    case ACTION_TURN: editor->shown_grips = GRIPS_TURN; break;
    case ACTION_SIZE: editor->shown_grips = GRIPS_SIZE; break;
    case ACTION_HELP: dialog_open(editor, DIALOG_HELP, NULL); break;
    case ACTION_SELECT_ALL: select_all(editor); break;
    case ACTION_FIND:
        editor->panel.focus = FOCUS_FILTER;
        editor->panel.filter.is_selected = true;
        break;
    case ACTION_QUIT: editor_ask_to_close(editor); break;
    case ACTION_COPY: copy(editor); break;
    case ACTION_CUT:
    case ACTION_PASTE:
    case ACTION_UNDO:
    case ACTION_REDO:
    case ACTION_DUPLICATE:
    case ACTION_DELETE: change_scene(editor, action); break;
    case ACTION_COUNT: break;
    }
}

static bool is_lit(const Editor *editor, EditorAction action) {
    switch (action) {
    case ACTION_PLAY: return editor->running.world != NULL;
    case ACTION_SNAP: return editor->snaps;
    case ACTION_MOVE: return editor->shown_grips == GRIPS_MOVE;
    case ACTION_TURN: return editor->shown_grips == GRIPS_TURN;
    case ACTION_SIZE: return editor->shown_grips == GRIPS_SIZE;
    default: return false;
    }
}

void actions_show_bar(Editor *editor, Pointer *pointer) {
    PixelRect bar = {0, 0, ui_width(), SCENE_TOP};
    bool is_planar = model_is_planar(&editor->model);
    char snap[32];
    snprintf(snap, sizeof snap, "Snap %g %s", (double)editor_grid(editor), is_planar ? "px" : "m");
    editor_backdrop(pointer, bar);
    int32_t left = BUTTON_TOP;
    for (EditorAction action = 0; action <= ACTION_HELP; action++) {
        if (is_planar && action >= ACTION_MOVE && action <= ACTION_SIZE)
            continue;
        const char *widest = action == ACTION_PLAY   ? "Pause"
                             : action == ACTION_SNAP ? "Snap 0.25 m"
                                                     : ACTIONS[action].label;
        const char *label = action == ACTION_SNAP ? snap : editor->is_playing ? widest : ACTIONS[action].label;
        left += ACTIONS[action].starts_group ? GROUP_GAP : 0;
        PixelRect rect = pixel_rect(left, BUTTON_TOP, label_width(widest) + 2 * BUTTON_PADDING, BUTTON_HEIGHT);
        if (editor_button(editor, pointer, rect, label, ACTIONS[action].hint, is_lit(editor, action)))
            act(editor, action);
        left = rect.right + BUTTON_GAP;
    }
}

static void cancel(Editor *editor) {
    if (editor->tool.kind != TOOL_SELECT)
        editor_choose_tool(editor, TOOL_SELECT, NULL, 0);
    else if (*editor->panel.filter.text)
        text_box_set(&editor->panel.filter, "");
    else if (editor->running.world)
        editor_stop_playing(editor);
    else
        editor_select(editor, 0, false);
}

// In 3D, Up and Down go along Z, and the page keys along Y.
static void nudge(Editor *editor, int32_t key) {
    float across = (float)((key == CHARACTER_RIGHT) - (key == CHARACTER_LEFT));
    float up = (float)((key == CHARACTER_UP) - (key == CHARACTER_DOWN));
    float page = (float)((key == CHARACTER_PAGE_UP) - (key == CHARACTER_PAGE_DOWN));
    Vec3 way = model_is_planar(&editor->model) ? vec3(across, -up, 0) : vec3(across, page, up);
    if (!vec3_equal(way, VEC3_ZERO) && editor->selection.count > 0)
        shift_selection(editor, vec3_scale(way, editor_grid(editor)), false);
}

void actions_take_key(Editor *editor) {
    const Controls *controls = &editor->controls;
    int32_t character = controls->character >= 'A' && controls->character <= 'Z' ? controls->character - 'A' + 'a'
                                                                                 : controls->character;
    int32_t shortcut = controls->shortcut;
    if (controls->is_shifted && (shortcut == 's' || shortcut == 'z'))
        shortcut = shortcut == 's' ? 'S' : 'y';
    for (EditorAction action = 0; action < ACTION_COUNT; action++)
        if ((character && character == ACTIONS[action].character) || (shortcut && shortcut == ACTIONS[action].shortcut))
            act(editor, action);
    if (controls->scancode == SCANCODE_F1)
        act(editor, ACTION_HELP);
    if (controls->scancode == SCANCODE_F2) {
        text_box_set(&editor->panel.filter, "");
        editor->panel.focus = FOCUS_WANTED;
        editor->panel.ordinal = 0;
    }
    if (character == CHARACTER_ESCAPE)
        cancel(editor);
    if (character == CHARACTER_ENTER)
        adding_finish(editor, false);
    if (character == CHARACTER_BACKSPACE && editor->tool.points.count > 0)
        editor->tool.points.count--;
    if (!editor->is_playing)
        nudge(editor, character);
}
