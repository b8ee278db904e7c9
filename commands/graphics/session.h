// One run of a program: its options, its clock, and the single way in for all that it learns from outside, so that a
// run can be captured and repeated. A C host need call none of this. Everything here belongs to one thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool is_headless;
    int32_t frame_limit;                // --frames, or 0
    const char *keys;                   // --keys, or NULL
    const char *screenshot;             // --screenshot, or NULL
    const char *title;                  // the window's title until AppTitle, or NULL
    bool never_flips;                   // the program does not name Flip, so its frames are sixtieths of a second
    bool (*should_stop)(void *context); // asked now and then, unless it is NULL; true ends the program normally
    void *stop_context;
} SessionOptions;

// Call before the program runs, and before changing folder. Starts nothing of SDL. Returns NULL, or what is wrong with
// the options.
const char *session_begin(const SessionOptions *options);
// Call now and then while the program computes, about every 65536 jumps back or calls: it shows the front buffer,
// keeps the window alive and moves the virtual clock. False if the program is to end normally.
bool session_heartbeat(void);
// For a run that never got to show anything: an older picture stays as it is.
void session_forget_screenshot(void);
// Call however the program ended. Saves the screenshot, closes the window and frees everything. Returns NULL, or why
// the screenshot could not be saved.
const char *session_end(void);

// For running programs one after another in one window. The first is session_begin in place of the session that is
// open, whose window it keeps. The second lets a moment pass with no program running; false once the window is closed.
const char *session_restart(const SessionOptions *options);
bool session_idle(void);

// Flips so far.
int32_t session_frame(void);

// A change in what the program can see: a key, the mouse, the clock, the window's closing. A log keeps these four
// numbers in order and need not understand them. They are small, and any values are safe to play back.
typedef struct {
    uint32_t polls; // how many times the program looked since the event before
    int32_t kind, code, value;
} SessionEvent;

// Either is called after session_begin.
void session_capture(void (*write)(void *context, SessionEvent event), void *context);
// The program then sees only these events, and `read` returns false when there are no more. The last that a capture
// writes, during session_end, ends the program at the same place.
void session_play_back(bool (*read)(void *context, SessionEvent *event), void *context);
// Whether playback has come to the stretch, between two polls, in which a signal stopped the captured run.
bool session_playback_is_at_interruption(void);

// For any other outside fact, such as the date: returns `live`, or during playback what it was at the time.
int32_t session_reading(int32_t live);
