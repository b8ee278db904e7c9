// Notices that another program has destroyed the window outright, as some window managers and `xdotool windowclose` do.
// Left alone, Xlib would end the process at the next request about it, and a screenshot or a log's tail would be lost.
#pragma once

#include <stdbool.h>

struct SDL_Window;

// Does nothing unless the window is X11's. Stop only after SDL has destroyed it, and before SDL's video is shut down.
void x11_watch_start(struct SDL_Window *frame);
void x11_watch_stop(void);
bool x11_watch_has_lost_window(void);
