// The session as the commands see it. Every command that reads a device or the clock, or waits, goes through here.
// Each function that polls may end the program, once the running command returns.
#pragma once

#include "core/desktop/input.h"
#include "core/desktop/window.h"

// Made on first use, and not yet open. NULL after refusing the running command.
Window *session_window(void);
// Opens it, unless the run is headless. False after refusing the running command.
bool session_open_window(void);
bool session_is_headless(void);
bool session_saves_screenshot(void);
// Whether the window was closed, a signal came or the run reached its limit. A C host's program goes on regardless.
bool session_is_over(void);

// For drawing on the front buffer and printing, in rough microseconds. A loop that does nothing else must still be
// shown, be closable and reach the end of --frames.
void session_count_work(int32_t amount);

// Polls, and gives the devices' state.
InputState *session_input(void);
// For as long as a text field has the keys.
void session_use_input_method(bool is_used);
// While text is being edited, a key that is held repeats.
void session_set_typing(bool is_typing);
// The same as session_input, looking for joysticks first.
InputState *session_joystick_input(void);
// Whether somebody could press a key: there is a window, or was when the run was captured. Polls.
bool session_has_user(void);
// Lets time pass for a key to come, or another button if not `is_key`, and polls. False if none can come.
bool session_await_input(bool is_key);
// The next press of a mouse or joystick button, or 0 if none can come.
int32_t session_await_button(ButtonSet *set);
// Moves the real pointer.
void session_move_pointer(int32_t x, int32_t y);
// The next byte, or EOF. Polls.
int32_t session_standard_input(void);

// Polls.
int32_t session_milliseconds(void);
// Nanoseconds since the start. It is not captured: what a program learns from it goes through session_reading.
int64_t session_time(void);
// Keeps the window alive meanwhile, and polls.
void session_wait_until(int64_t time);
void session_wait_for_frame(void);
// Shows the front buffer, counts a frame and polls.
void session_flip(bool waits);
