// Key presses planned by frame: "200:60-240,1:300" holds key 200 from frame 60 until frame 240, and taps key 1 at 300.
#pragma once

#include "core/base/array.h"

typedef struct {
    int32_t frame, scancode;
    bool is_down;
} ScriptedKey;

// A zeroed script is empty.
typedef struct {
    ARRAY(ScriptedKey) steps; // by frame; within one, releases and then presses, each in the order written
    int32_t next;
} KeyScript;

typedef enum { KEY_SCRIPT_READ, KEY_SCRIPT_MALFORMED, KEY_SCRIPT_NO_MEMORY } KeyScriptStatus;

// If it is malformed, `*fault` is where the faulty entry starts. Free the script whatever the status.
KeyScriptStatus key_script_read(KeyScript *script, const char *text, const char **fault);
void key_script_free(KeyScript *script);

// Takes the next step that is due by `frame`, if there is one.
bool key_script_take(KeyScript *script, int64_t frame, ScriptedKey *step);
// The frame of the next press that has not been taken, or -1.
int32_t key_script_next_press(const KeyScript *script);
