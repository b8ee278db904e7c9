// One pass over the whole window, in which its widgets are both drawn and handled. It runs for each event, and again to
// show a frame.
#pragma once

#include "commands/tools/editor/editor.h"

// Makes the screen. False with the model's message set.
bool frame_open(Editor *editor);
// Acts on the next key, click or movement. False if there is none.
bool frame_take_event(Editor *editor);
void frame_draw(Editor *editor);
