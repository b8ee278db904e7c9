// Turns what SDL has heard from the keyboard, mouse and joysticks into input events.
#pragma once

#include "core/desktop/input.h"
#include "core/desktop/joysticks.h"
#include "core/desktop/keyboard.h"
#include "core/desktop/window.h"

// All zero at the start.
typedef struct {
    Keyboard keyboard;
    Joysticks joysticks;
} Devices;

void devices_stop(Devices *devices);

// The ASCII character of a key in the user's layout, in lower case. A layout without one gives the US keyboard's.
int32_t devices_key_label(int32_t scancode);

// Empties SDL's queue, which window_keep_alive fills. `emit` must apply each event to `input` before it returns.
void devices_read(Devices *devices, const Window *window, const InputState *input, InputSink *emit);
