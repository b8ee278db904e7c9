// A program in a real window, on an X server of the test's own, with no window manager. Nothing here sleeps for a set
// time: each step waits for its result, and gives up only after long enough to mean a hang.
#pragma once

#include <stdint.h>

// Starts the server, and points DISPLAY at it. It goes when the test does.
void desktop_start(const char *server_options);
// Sets the X resources, as a desktop does.
void desktop_set_resources(const char *text);
// Starts IBus, composing Korean, for the programs that follow.
void desktop_start_input_method(void);
// Runs `source` with these options and waits for its window, which gets the keyboard. `environment` is "" or NAME=value.
void desktop_run(const char *environment, const char *source, const char *options);
// The same for any words after `tumble`.
void desktop_run_tumble(const char *arguments);
// As a crash would end it.
void desktop_kill(void);
// Runs xdotool with these arguments. $WINDOW is the program's window.
void desktop_do(const char *arguments);
// As its close button would.
void desktop_close_window(void);

// Waits for the program to print this line, skipping those before it.
void desktop_await_line(const char *line);
// Passes over all that it has printed so far.
void desktop_skip_output(void);
// Waits for a pixel of the window to have this $RRGGBB.
void desktop_await_color(int32_t x, int32_t y, int32_t color);
void desktop_await_other_color(int32_t x, int32_t y, int32_t color);
int32_t desktop_color(int32_t x, int32_t y);
// Waits for the program to end. Returns its status, and all that it printed, on either stream.
int desktop_await_end(const char **output);
