// What the window knows of the log's past, and of the selected body. The history is read a little at a time from a replay
// of its own, so that a long log opens at once.
#pragma once

#include "commands/tools/viewer/inspector.h"
#include "commands/tools/viewer/showing.h"
#include "commands/tools/viewer/timeline.h"

// It must stay where it is.
typedef struct {
    History history;
    Marks marks, own_marks; // everybody's, and the selected body's
    int32_t body;           // as a subject, or 0
    Inspector inspector;
    struct {
        int32_t body, frame;
        bool follows_track, is_complete;
    } reported;
} Inquiry;

// False with the replay's trouble set. Whatever it returns, inquiry_close follows.
bool inquiry_open(Inquiry *inquiry, Replay *replay);
// Once a tick, after seeking. False after a failure, which has been reported.
bool inquiry_keep_up(Inquiry *inquiry, Showing *showing);
void inquiry_close(Inquiry *inquiry);
