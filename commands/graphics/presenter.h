// Looking after a session's window: opening it only when it is needed, answering the desktop, and showing the front
// buffer. Times are the session's.
#pragma once

#include "core/desktop/devices.h"
#include "core/desktop/window.h"
#include "core/os/clock.h"

// All zero for a run that may show a window.
typedef struct {
    Window *window; // NULL until presenter_window
    bool is_headless;
    bool lacks_display;
    int64_t shown_at, serviced_at;
    Devices devices;
    bool has_unread_devices;
} Presenter;

// Made on first use, and not yet open. NULL after refusing the running command.
Window *presenter_window(Presenter *presenter);
// Opens the window if it can. A program that has not asked for one carries on in the terminal without.
bool presenter_try_window(Presenter *presenter);
void presenter_close(Presenter *presenter);
// Hands the window over as a new program should find it. NULL if there is none.
Window *presenter_take_window(Presenter *presenter);

void presenter_show(Presenter *presenter, int64_t now, bool avoids_tearing);
void presenter_answer_desktop(Presenter *presenter);
// Does both of those when they are due. `is_flipping` says that a Flip is expected soon, so the front may be half drawn.
void presenter_service(Presenter *presenter, int64_t now, bool is_flipping);
bool presenter_is_closed(const Presenter *presenter);
// Passes on what the devices have done since the last time.
void presenter_read_devices(Presenter *presenter, const InputState *input, void (*emit)(InputEvent event));

// How often presenter_service has anything to do.
#define PRESENTER_INTERVAL (5 * CLOCK_MILLISECOND)
