#include "core/desktop/x11_watch.h"

#include <SDL.h>
#include <SDL_syswm.h>

static bool has_lost_window;

#ifdef SDL_VIDEO_DRIVER_X11
static void *xlib;
static Display *connection;
static Window watched;
static int (*synchronise)(Display *, Bool);
static XErrorHandler (*set_handler)(XErrorHandler), handler_before;

static int handle_error(Display *display, XErrorEvent *error) {
    has_lost_window |=
        error->resourceid == watched && (error->error_code == BadWindow || error->error_code == BadDrawable);
    return has_lost_window ? 0 : handler_before(display, error);
}

void x11_watch_start(SDL_Window *frame) {
    SDL_SysWMinfo system;
    SDL_VERSION(&system.version);
    if (!SDL_GetWindowWMInfo(frame, &system) || system.subsystem != SDL_SYSWM_X11)
        return;
    xlib = SDL_LoadObject("libX11.so.6");
    if (!xlib)
        return;
    void *functions[] = {SDL_LoadFunction(xlib, "XSetErrorHandler"), SDL_LoadFunction(xlib, "XSync")};
    memcpy(&set_handler, &functions[0], sizeof set_handler);
    memcpy(&synchronise, &functions[1], sizeof synchronise);
    connection = system.info.x11.display;
    watched = system.info.x11.window;
    handler_before = set_handler(handle_error);
}

void x11_watch_stop(void) {
    if (!xlib)
        return;
    // Errors come late, and the last must still find this handler.
    synchronise(connection, False);
    set_handler(handler_before);
    SDL_UnloadObject(xlib);
    xlib = NULL;
    has_lost_window = false;
}
#else
void x11_watch_start(SDL_Window *frame) {
    (void)frame;
}

void x11_watch_stop(void) {}
#endif

bool x11_watch_has_lost_window(void) {
    return has_lost_window;
}
