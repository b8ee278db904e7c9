// What the viewer's window and its pictures share: a replay on a stage, seen from a view that can keep up by itself.
#pragma once

#include "commands/replay/player.h"
#include "commands/tools/stage/stage.h"
#include "commands/tools/stage/widgets.h"
#include "commands/tools/viewer/tints.h"

typedef enum { CAMERA_OVERVIEW, CAMERA_FOLLOW, CAMERA_ORBIT } CameraMode;

// A body, whether or not it is there at this frame. Zeroed for none.
typedef struct {
    int32_t world;
    uint32_t serial;
} Selection;

typedef struct {
    Replay *replay;
    Stage stage;
    Tints tints;
    View view;
    CameraMode camera;
    int32_t world; // the number of the one to show; another is shown while that one is not live
    Selection selected;
    int32_t lines;   // DrawPhysicsWorld's flags
    bool has_failed; // and the reason has been printed
} Showing;

// Opens the screen. Whatever it returns, showing_close follows.
bool showing_open(Showing *showing, Replay *replay, int32_t width, int32_t height, bool is_headless);
// Returns the exit status.
int showing_close(Showing *showing);

// Prints the reason, unless there has been one. Returns false.
bool showing_fail(Showing *showing, const char *reason);

bool showing_seek(Showing *showing, int32_t frame);
// Draws the current frame. The camera goes `catch_up` of the way, from 0 to 1, to where its mode wants it.
bool showing_draw(Showing *showing, float catch_up);
// False once the window has been closed, or after a failure.
bool showing_flip(Showing *showing, bool waits);

// NULL at a frame with no world.
ReplayWorld *showing_world(const Showing *showing);
// Shows its world, and follows it.
void showing_follow(Showing *showing, Selection body);
// Its id in that world, or NO_ID.
int32_t showing_selected_body(const Showing *showing);
// A frame's share of the log's time. Worlds that run side by side share each moment's frames.
double showing_frame_seconds(const Showing *showing);
void showing_next_world(Showing *showing);
// A click selects a body, and a drag or the wheel moves the view.
void showing_take_pointer(Showing *showing, const Pointer *pointer);
