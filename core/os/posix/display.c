#include "core/os/display.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"
#include "core/os/library.h"

enum { USUAL_DOTS_AN_INCH = 96 };

static long dots_an_inch_in(const char *resources) {
    static const char name[] = "Xft.dpi:";
    for (const char *at = resources; at && (at = strstr(at, name)); at++)
        if (at == resources || at[-1] == '\n')
            return strtol(at + strlen(name), NULL, 10);
    return 0;
}

// Every X11 desktop publishes its scale as the resource Xft.dpi.
float display_scale(void) {
    void *(*open_display)(const char *name);
    char *(*resources_of)(void *display);
    int (*close_display)(void *display);
    Library *xlib = library_load("X11", 6);
    bool has_xlib = xlib && library_find(xlib, "XOpenDisplay", &open_display) &&
                    library_find(xlib, "XResourceManagerString", &resources_of) &&
                    library_find(xlib, "XCloseDisplay", &close_display);
    void *display = has_xlib ? open_display(NULL) : NULL;
    if (!display)
        return 1;
    long dots_an_inch = dots_an_inch_in(resources_of(display));
    close_display(display);
    return dots_an_inch > 0 ? (float)dots_an_inch / USUAL_DOTS_AN_INCH : 1;
}

const char *display_driver(int32_t index) {
    static const char *const drivers[][2] = {{"DISPLAY", "x11"}, {"WAYLAND_DISPLAY", "wayland"}};
    for (int32_t i = 0; i < COUNT_OF(drivers); i++) {
        const char *place = getenv(drivers[i][0]);
        if (place && *place && index-- == 0)
            return drivers[i][1];
    }
    return NULL;
}

bool display_is_page(void) {
    return false;
}

void display_keep_alive(void) {}

void display_end_frame(bool waits_for_monitor) {
    (void)waits_for_monitor;
}

GlFunction display_adapt_gl(const char *name, GlFunction own) {
    (void)name;
    return own;
}
