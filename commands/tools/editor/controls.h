// The mouse and keyboard, an event at a time. However slow a frame is, each click and key is handled in its order, where
// it was made, and with the modifiers that were then held.
#pragma once

#include "commands/graphics/session.h"
#include "commands/tools/stage/widgets.h"
#include "core/base/array.h"
#include "core/desktop/input.h"

enum { SCANCODE_F1 = 59, SCANCODE_F2 = 60 };

// Zeroed at first.
typedef struct {
    ARRAY(SessionEvent) queue;
    int32_t taken;
    bool is_held[INPUT_BUTTON_COUNT];
    bool is_shifted, has_control, has_alt;
    Pointer pointer;
    // The current event, if it is one of these:
    int32_t character; // Unicode, or a ControlCharacter
    int32_t shortcut;  // the letter that was pressed with Ctrl
    int32_t scancode;
    bool was_right_pressed;
} Controls;

// After session_begin. It must stay where it is until session_end, and is freed after that.
void controls_listen(Controls *controls);
// Moves on to the next event. False if there is none, which leaves only what is held.
bool controls_next(Controls *controls);
void controls_free(Controls *controls);
