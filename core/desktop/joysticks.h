// Turns SDL's joystick events into input events. A game pad that SDL knows, whatever its make, is laid out as Windows
// shows an Xbox pad to Blitz3D. Any other joystick has its axes and buttons in its own order.
#pragma once

#include "core/desktop/input.h"

union SDL_Event;

// All zero at the start.
typedef struct {
    bool has_started, has_found_first;
    int32_t ids[INPUT_JOYSTICK_COUNT]; // SDL's, plus 1; 0 for a free port
} Joysticks;

// Looking for them is slow, so it waits until a program asks about one. True the first time.
bool joysticks_start(Joysticks *joysticks);
void joysticks_stop(Joysticks *joysticks);

// Plugs in those that were there at the start, once.
void joysticks_find_first(Joysticks *joysticks, InputSink *emit);
// Ignores events of other kinds.
void joysticks_read(Joysticks *joysticks, const union SDL_Event *event, InputSink *emit);
