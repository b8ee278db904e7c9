#include "core/os/display.h"

#include <stddef.h>

#include "core/os/web/page.h"

enum { BUSY_LIMIT = 20 }; // milliseconds: more than a frame, so that a program which keeps up never meets it

const char *display_driver(int32_t index) {
    return index == 0 ? "emscripten" : NULL;
}

float display_scale(void) {
    return 1;
}

bool display_is_page(void) {
    return true;
}

void display_keep_alive(void) {
    if (page_busy_milliseconds() > BUSY_LIMIT)
        page_wait(0);
}

void display_end_frame(bool waits_for_monitor) {
    if (waits_for_monitor)
        page_wait_for_monitor();
    else
        page_wait(0);
}
