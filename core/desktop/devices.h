// Turns what SDL has heard from the keyboard, mouse and joysticks into input events.
#pragma once

#include "core/desktop/input.h"
#include "core/desktop/window.h"

// All zero at the start.
typedef struct {
    bool has_joysticks;
    int32_t joystick_ids[INPUT_JOYSTICK_COUNT]; // SDL's, plus 1; 0 for a free port
} Devices;

// Looking for joysticks is slow, so it waits until a program asks about one.
void devices_start_joysticks(Devices *devices);
void devices_stop(Devices *devices);

// The ASCII character of a key in the user's layout, in lower case. A layout without one gives the US keyboard's.
int32_t devices_key_label(int32_t scancode);

// Empties SDL's queue, which window_keep_alive fills. `emit` must apply each event to `input` before it returns.
void devices_read(Devices *devices, const Window *window, const InputState *input, void (*emit)(InputEvent event));
