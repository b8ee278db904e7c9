// The editor's state: the selection, the tool and the view, kept in step with the scene. The other files of this folder
// are the window's parts, from frame.h down. What they do to the scene is in model/, which knows nothing of windows.
#pragma once

#include "commands/tools/editor/labels.h"
#include "commands/tools/editor/model/grips.h"
#include "commands/tools/editor/model/scene_file.h"
#include "commands/tools/editor/text_box.h"
#include "commands/tools/stage/stage.h"
#include "core/render/smooth.h"

// In points, as are all the panels: see labels.h. A larger window gives the scene the rest.
enum { EDITOR_LEAST_WIDTH = 1120, EDITOR_LEAST_HEIGHT = 700, EDITOR_FIRST_WIDTH = 1400, EDITOR_FIRST_HEIGHT = 875 };
// The edges of the scene, around which are the panels.
enum { SCENE_LEFT = 170, SCENE_TOP = 40, PANEL_WIDTH = 344, STATUS_HEIGHT = 44 };

static inline int32_t scene_right(void) {
    return ui_width() - PANEL_WIDTH;
}

static inline int32_t scene_bottom(void) {
    return ui_height() - STATUS_HEIGHT;
}

enum { GRIP_PIXELS = 8, ARROW_PIXELS = 70 };

#define EDITOR_BACKDROP 0xFF1F2430u
#define EDITOR_MARK 0xFFFFD640u

typedef enum { TOOL_SELECT, TOOL_SHAPE, TOOL_JOINT } ToolKind;

typedef enum {
    DRAWN_AS_BOX,
    DRAWN_FROM_CENTRE,
    DRAWN_AS_LINE,
    DRAWN_BY_POINTS,
    DRAWN_BY_CLICK,
    DRAWN_FROM_IMAGE,
    DRAWN_AS_CHARACTER,
    DRAWN_AS_CAR,
    DRAWN_AS_ROPE,
} Drawing;

typedef struct {
    const char *label, *name, *command, *hint;
    Drawing drawing;
    BodyType type;
    Vec3 size; // when it is only clicked, in metres
} ShapeTool;

typedef struct {
    ToolKind kind;
    const ShapeTool *shape;
    int32_t joint_type;
    ARRAY(Vec3) points; // that have been clicked
    int32_t first_end;  // of a joint, once there is a point
} Tool;

typedef enum { DRAG_NONE, DRAG_GRIP, DRAG_BAND, DRAG_ORBIT, DRAG_SHAPE, DRAG_THROW } DragKind;

typedef struct {
    DragKind kind;
    Grip grip;
    Vec3 normal;      // of the plane that the pointer moves in
    Vec3 slack;       // from where the grip was caught to its centre
    Vec3 good_target; // the last that the commands accepted
    bool has_moved;
    int32_t clicked;     // what to select if it does not move
    int32_t mouse_joint; // a handle in the running world
} Drag;

// One argument of a line. Without a command it is the variable of `line.made`.
typedef struct {
    SceneLine line;
    const SceneLine *stored; // NULL for a setting that has no line yet
    int32_t parameter;
} PanelField;

typedef enum { FOCUS_NONE, FOCUS_FILTER, FOCUS_WANTED, FOCUS_FIELD } Focus;

typedef struct {
    Focus focus;
    int32_t ordinal; // of the field that has it, counting from the top
    PanelField field;
    TextBox box, filter;
    int32_t scroll; // in rows
} Panel;

typedef enum {
    DIALOG_NONE,
    DIALOG_NEW,
    DIALOG_RECOVER,
    DIALOG_SAVE_AS,
    DIALOG_CLOSE,
    DIALOG_IMAGE,
    DIALOG_COLOR,
    DIALOG_OBJECT,
    DIALOG_SCREEN,
    DIALOG_HELP
} DialogKind;

typedef struct {
    DialogKind kind;
    char text[1100];
    TextBox box;
    HandleKind takers; // whether the selection's bodies or shapes get the image; KIND_NONE for a new body
    Vec3 point;        // where that goes
    PanelField field;  // that a colour or an object is for
    int32_t picked, scroll;
    bool is_alert, closes_after;
} Dialog;

typedef struct {
    char *name;
    bool is_folder, is_read;
    PixelBuffer thumbnail; // made when it is first seen, if it can be
} BrowserEntry;

// The pictures in one folder.
typedef struct {
    char folder[400]; // from the scene's: "", or ending in a slash
    ARRAY(BrowserEntry) entries;
    bool is_listed;
} Browser;

typedef struct {
    Model model;
    SceneFile file;
    Controls controls;
    Stage stage;
    View view;
    IntArray selection; // objects; none stands for the world
    Grips grips;
    int32_t shown_grips;
    bool snaps;
    int32_t grid_level;
    Tool tool;
    Drag drag;
    Panel panel;
    Dialog dialog;
    Browser browser;
    int32_t list_scroll, list_follows; // the row at its top, and the selected object that it last showed
    int32_t font, floor_grid;          // handles
    int32_t font_height;
    char clipboard[PATH_CAPACITY]; // the file, or "" until it is needed

    Build running; // has no world unless the scene is playing or paused
    bool is_playing;
    double time, unstepped_time;
    int32_t steering[2]; // what the arrow keys last gave the running world: across, and ahead

    char notice[1024]; // stays until the next click or edit
    bool notice_is_alert;
    char hint[1024]; // about what the pointer is on
    bool is_changed; // from the saved file
    char title[256];
    bool needs_keeping, is_asked_to_close, is_done;
} Editor;

#define EDITOR_AT_FIRST ((Editor){.view = VIEW_DEFAULT, .shown_grips = GRIPS_MOVE, .snaps = true, .grid_level = 3})

void editor_notify(Editor *editor, bool is_alert, const char *text);
// After the document has changed. The selection is then of things that exist.
void editor_refresh(Editor *editor);
// The same, and shows the model's message unless the change went well. Returns `went_well`.
bool editor_report(Editor *editor, bool went_well);
// Commits the pending edits, and reports.
bool editor_commit(Editor *editor);
// If that goes well, this also selects the new object and puts the tool down.
bool editor_commit_addition(Editor *editor, int32_t object);
void editor_abandon_drag(Editor *editor);
void editor_select(Editor *editor, int32_t object, bool toggles);
// 0 if nothing is selected.
int32_t editor_first_selected(const Editor *editor);
// For a shape of the world that is shown.
bool editor_has_selected(const Editor *editor, const BodyShape *shape);
void editor_choose_tool(Editor *editor, ToolKind kind, const ShapeTool *shape, int32_t joint_type);
// The running world, or else the edited one.
const Build *editor_shown(const Editor *editor);
// Throws the running world away, if there is one.
void editor_stop_playing(Editor *editor);
// In the scene's units. The second is 0 while snapping is off.
float editor_grid(const Editor *editor);
float editor_snap(const Editor *editor);
void editor_change_grid(Editor *editor, int32_t levels);
// The next of the selection's objects of a kind, where a body also stands for its shapes and its vehicle. Zeroed at first.
typedef struct {
    int32_t index, at;
} SelectionCursor;
int32_t editor_next_selected(const Editor *editor, HandleKind kind, SelectionCursor *cursor);
