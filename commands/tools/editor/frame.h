// One pass over the whole window, in which its widgets are both drawn and handled. It runs for each event, and again to
// show a frame.
#pragma once

#include "commands/tools/editor/editor.h"
#include "core/desktop/window.h"

// Makes the screen. False with the model's message set.
bool frame_open(Editor *editor, int32_t width, int32_t height);
// Makes it afresh, pixel for pixel, if the window has another size. True if it did.
bool frame_fit(Editor *editor, WindowSize size);
// Acts on the next key, click or movement. False if there is none.
bool frame_take_event(Editor *editor);
void frame_draw(Editor *editor);
