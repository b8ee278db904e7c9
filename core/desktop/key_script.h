// Key presses planned by frame: "200:60-240,1:300" holds key 200 from frame 60 until frame 240, and taps key 1 at 300.
#pragma once

#include "core/base/array.h"
#include "core/desktop/input.h"

typedef struct {
    int32_t frame, scancode;
    bool is_down;
} ScriptedKey;

// A zeroed script is empty.
typedef struct {
    ARRAY(ScriptedKey) steps; // by frame; within one, releases and then presses, each in the order written
    int32_t next;
    int32_t holds[INPUT_BUTTON_COUNT]; // how many entries are holding each key down
} KeyScript;

typedef enum { KEY_SCRIPT_READ, KEY_SCRIPT_MALFORMED, KEY_SCRIPT_NO_MEMORY } KeyScriptStatus;

// If it is malformed, `*fault` is where the faulty entry starts. Free the script whatever the status.
KeyScriptStatus key_script_read(KeyScript *script, const char *text, const char **fault);
void key_script_free(KeyScript *script);

// Emits the keys, and their characters, that are due by `frame` and have not been played.
void key_script_play(KeyScript *script, int64_t frame, void (*emit)(InputEvent event));
// The frame of the next press that has not been played, or -1.
int32_t key_script_next_press(const KeyScript *script);
