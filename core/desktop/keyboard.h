// Turns SDL's key and text events into input events.
//
// An input method, such as one for Korean, takes the letter keys for itself, so it is on only in a text field. Elsewhere
// keys still give their characters in the user's layout.
#pragma once

#include "core/desktop/input.h"

union SDL_Event;

// The type of an SDL_TextInputEvent that holds what the layout alone makes of a key.
#define KEYBOARD_LAYOUT_TEXT SDL_USEREVENT

// All zero at the start.
typedef struct {
    bool is_typing, wants_input_method;
    bool is_input_method_off;
    bool may_repeat;   // the last key went down during this spell of typing
    bool is_repeating; // so the text that follows is a repeat too
} Keyboard;

// A held key repeats its character only while text is being edited.
void keyboard_set_typing(Keyboard *keyboard, bool is_typing);

void keyboard_read(Keyboard *keyboard, const union SDL_Event *event, InputSink *emit);
// Turns the input method on or off. Call it when SDL's queue is empty, so that no key is parted from its text.
void keyboard_settle(Keyboard *keyboard);
