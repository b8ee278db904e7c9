// Turns SDL's key and text events into input events.
//
// SDL gives characters in the user's layout only while its text input is on, but then an input method, such as one for
// Korean, takes the letter keys for itself. So text input is off while a program uses those keys as buttons and asks for
// no characters.
#pragma once

#include "core/desktop/input.h"

union SDL_Event;

// All zero at the start.
typedef struct {
    bool is_typing;
    bool uses_letters_as_buttons;
    int64_t wants_characters_until; // on the run's clock
    bool may_repeat;                // the last key went down during this spell of typing
    bool is_repeating;              // so the text that follows is a repeat too
} Keyboard;

void keyboard_note_key_asked(Keyboard *keyboard, int32_t scancode, int64_t now);
void keyboard_note_characters_asked(Keyboard *keyboard, int64_t now);
// A held key repeats its character only while text is being edited.
void keyboard_set_typing(Keyboard *keyboard, bool is_typing);

void keyboard_read(Keyboard *keyboard, const union SDL_Event *event, InputSink *emit);
// Turns text input on or off. Call it when SDL's queue is empty, so that no key is parted from its text.
void keyboard_settle(const Keyboard *keyboard);
