// The top bar and the keys, and the bookkeeping that follows any edit.
#include <stdio.h>

#include "commands/cli/editor/editor.h"

enum { BUTTON_TOP = 8, BUTTON_HEIGHT = 24, BUTTON_PADDING = 9, BUTTON_GAP = 3, GROUP_GAP = 14 };

static const float LARGEST_FRAMED_LEVEL = 50; // metres
static const float GRID_PIXELS[] = {1, 2, 5, 10, 20, 50, 100};
static const float GRID_METRES[] = {0.01f, 0.02f, 0.05f, 0.1f, 0.25f, 0.5f, 1};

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
    ACTION_HELP,
    ACTION_SELECT_ALL,
    ACTION_FIND,
    ACTION_QUIT,
    ACTION_COUNT,
} Action;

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
    [ACTION_FRAME] = {"Look at", "F: brings the selection into view, or the scene if there is none", .character = 'f',
                      .starts_group = true},
    [ACTION_MOVE] = {"Move", "M: arrows along the axes", .character = 'm', .starts_group = true},
    [ACTION_TURN] = {"Turn", "T: rings about the axes", .character = 't'},
    [ACTION_SIZE] = {"Size", "S: a shape's sides and corners", .character = 's'},
    [ACTION_HELP] = {"Help", "F1", .character = 'h', .starts_group = true},
    [ACTION_SELECT_ALL] = {.shortcut = 'a'},
    [ACTION_FIND] = {.character = '/'},
    [ACTION_QUIT] = {.shortcut = 'q'},
};

void editor_notify(Editor *editor, bool is_alert, const char *text) {
    snprintf(editor->notice, sizeof editor->notice, "%s", text);
    editor->notice_is_alert = is_alert;
}

void editor_refresh(Editor *editor) {
    IntArray *selection = &editor->selection;
    int32_t kept = 0;
    for (int32_t i = 0; i < selection->count; i++)
        if (document_maker(&editor->model.document, selection->items[i]))
            selection->items[kept++] = selection->items[i];
    selection->count = kept;
    editor->grips.count = 0;
    editor->is_changed = scene_file_is_changed(&editor->file, &editor->model);
    editor->needs_keeping = true;
}

static bool report(Editor *editor, bool went_well) {
    editor_notify(editor, !went_well, went_well ? "" : editor->model.message);
    editor_refresh(editor);
    return went_well;
}

bool editor_commit(Editor *editor) {
    return report(editor, model_commit(&editor->model));
}

void editor_select(Editor *editor, int32_t object, bool toggles) {
    IntArray *selection = &editor->selection;
    int32_t kept = 0;
    bool is_added = object && !(toggles && objects_include(selection, object));
    for (int32_t i = 0; toggles && i < selection->count; i++)
        if (selection->items[i] != object)
            selection->items[kept++] = selection->items[i];
    selection->count = kept;
    if (is_added)
        (void)ARRAY_PUSH(selection, object);
    editor->panel.scroll = 0;
    text_box_set(&editor->panel.filter, "");
}

void editor_choose_tool(Editor *editor, ToolKind kind, const ShapeTool *shape, int32_t joint_type) {
    if (kind != TOOL_SELECT)
        playing_reset(editor);
    editor->tool.kind = kind;
    editor->tool.shape = shape;
    editor->tool.joint_type = joint_type;
    editor->tool.points.count = 0;
}

void editor_save(Editor *editor, bool closes_after) {
    if (scene_file_save(&editor->file, &editor->model)) {
        editor_refresh(editor);
        editor_notify(editor, false, "Saved.");
        editor->is_done = closes_after;
        return;
    }
    dialog_open(editor, DIALOG_SAVE_AS, editor->model.message);
    editor->dialog.closes_after = closes_after;
}

void editor_ask_to_close(Editor *editor) {
    if (editor->is_changed)
        dialog_open(editor, DIALOG_CLOSE, NULL);
    else
        editor->is_done = true;
}

// The selection; or else everything, unless what stands still would dwarf what moves.
static Bounds bounds_to_show(const Editor *editor) {
    const Build *build = editor_shown(editor);
    const World *world = build->world->core;
    Bounds all = BOUNDS_EMPTY, moving = BOUNDS_EMPTY, selected = BOUNDS_EMPTY;
    for (int32_t id = id_set_next(&world->shape_ids, NO_ID); id != NO_ID; id = id_set_next(&world->shape_ids, id)) {
        const BodyShape *shape = world_shape(world, id);
        if (shape->geometry.kind == SHAPE_PLANE)
            continue;
        Bounds bounds = shape_bounds(&shape->geometry, body_shape_pose(world, shape));
        all = bounds_union(all, bounds);
        if (world_body(world, shape->body)->type != BODY_STATIC)
            moving = bounds_union(moving, bounds);
        if (editor_has_selected(editor, shape))
            selected = bounds_union(selected, bounds);
    }
    if (selected.min.x <= selected.max.x)
        return selected;
    return moving.min.x <= moving.max.x && vec3_length(bounds_size(all)) > LARGEST_FRAMED_LEVEL ? moving : all;
}

bool editor_has_selected(const Editor *editor, const BodyShape *shape) {
    const Build *build = editor_shown(editor);
    return objects_include(&editor->selection, build_object(build, shape->handle)) ||
           objects_include(&editor->selection, build_object(build, body_handle(build->world, shape->body)));
}

void editor_frame_scene(Editor *editor) {
    const PhysicsWorld *world = editor_shown(editor)->world;
    const World *core = world->core;
    Bounds bounds = bounds_to_show(editor);
    View *view = &editor->view;
    bool is_empty = !(bounds.min.x <= bounds.max.x);
    // An empty 2D scene starts as a program's screen does: pixel for pixel, with 0, 0 at the top left.
    float plain_reach = core->planar ? EDITOR_HEIGHT / 2.0f / world->pixels_per_metre : VIEW_DEFAULT.reach;
    Vec3 size = is_empty ? VEC3_ZERO : bounds_size(bounds);
    view->focus = is_empty ? vec3(0, core->planar ? 0 : 1, 0) : bounds_center(bounds);
    view->reach = max_float(plain_reach, core->planar ? 0.65f * max_float(size.x, size.y) : 0.7f * vec3_length(size));
    view_zoom(view, 0);
    float x = is_empty && core->planar ? SCENE_LEFT : (SCENE_LEFT + SCENE_RIGHT) / 2.0f;
    float y = is_empty && core->planar ? SCENE_TOP : EDITOR_HEIGHT / 2.0f;
    view_pan(view, core->planar, x - EDITOR_WIDTH / 2.0f, y - EDITOR_HEIGHT / 2.0f);
}

float editor_grid(const Editor *editor) {
    return (model_is_planar(&editor->model) ? GRID_PIXELS : GRID_METRES)[editor->grid_level];
}

float editor_snap(const Editor *editor) {
    return editor->snaps ? editor_grid(editor) : 0;
}

static void shift_selection(Editor *editor, Vec3 shift) {
    playing_reset(editor);
    edit_move(&editor->model, &editor->selection, (Movement){.shift = shift, .turn = QUAT_IDENTITY});
    editor_commit(editor);
}

static void change_scene(Editor *editor, Action action) {
    Model *model = &editor->model;
    playing_reset(editor);
    editor->tool.points.count = 0;
    if (action == ACTION_UNDO || action == ACTION_REDO) {
        report(editor, (action == ACTION_UNDO ? model_undo : model_redo)(model));
    } else if (action == ACTION_DUPLICATE) {
        float aside = 2 * editor_grid(editor);
        edit_duplicate(model, &editor->selection);
        shift_selection(editor, model_is_planar(model) ? vec3(aside, aside, 0) : vec3(aside, 0, aside));
    } else {
        for (int32_t i = 0; i < editor->selection.count; i++)
            edit_delete(model, editor->selection.items[i]);
        editor_commit(editor);
    }
}

static void select_all(Editor *editor) {
    editor_select(editor, 0, false);
    for (int32_t at = 0, body; (body = document_next(&editor->model.document, KIND_BODY, 0, &at));)
        (void)ARRAY_PUSH(&editor->selection, body);
}

static void act(Editor *editor, Action action) {
    switch (action) {
    case ACTION_SAVE: editor_save(editor, false); break;
    case ACTION_SAVE_AS: dialog_open(editor, DIALOG_SAVE_AS, ""); break;
    case ACTION_PLAY: playing_toggle(editor); break;
    case ACTION_STEP: playing_step(editor); break;
    case ACTION_RESET: playing_reset(editor); break;
    case ACTION_SNAP: editor->snaps = !editor->snaps; break;
    case ACTION_FINER: editor->grid_level = max_int(editor->grid_level - 1, 0); break;
    case ACTION_COARSER: editor->grid_level = min_int(editor->grid_level + 1, COUNT_OF(GRID_PIXELS) - 1); break;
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
    case ACTION_UNDO:
    case ACTION_REDO:
    case ACTION_DUPLICATE:
    case ACTION_DELETE: change_scene(editor, action); break;
    case ACTION_COUNT: break;
    }
}

static bool is_lit(const Editor *editor, Action action) {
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
    PixelRect bar = {0, 0, EDITOR_WIDTH, SCENE_TOP};
    bool is_planar = model_is_planar(&editor->model);
    char snap[32];
    snprintf(snap, sizeof snap, "Snap %g %s", (double)editor_grid(editor), is_planar ? "px" : "m");
    editor_backdrop(pointer, bar);
    int32_t left = BUTTON_TOP;
    for (Action action = 0; action <= ACTION_HELP; action++) {
        if (is_planar && action >= ACTION_MOVE && action <= ACTION_SIZE)
            continue;
        const char *widest = action == ACTION_PLAY   ? "Pause"
                             : action == ACTION_SNAP ? "Snap 0.25 m"
                                                     : ACTIONS[action].label;
        const char *label = action == ACTION_SNAP ? snap : editor->is_playing ? widest : ACTIONS[action].label;
        left += ACTIONS[action].starts_group ? GROUP_GAP : 0;
        PixelRect rect = pixel_rect(left, BUTTON_TOP, widget_label_width(widest) + 2 * BUTTON_PADDING, BUTTON_HEIGHT);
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
        playing_reset(editor);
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
        shift_selection(editor, vec3_scale(way, editor_grid(editor)));
}

void actions_take_key(Editor *editor) {
    const Controls *controls = &editor->controls;
    int32_t character = controls->character >= 'A' && controls->character <= 'Z' ? controls->character - 'A' + 'a'
                                                                                 : controls->character;
    int32_t shortcut = controls->shortcut;
    if (controls->is_shifted && (shortcut == 's' || shortcut == 'z'))
        shortcut = shortcut == 's' ? 'S' : 'y';
    for (Action action = 0; action < ACTION_COUNT; action++)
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
    nudge(editor, character);
}
