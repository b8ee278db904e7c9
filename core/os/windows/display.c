#include "core/os/display.h"

#include <stddef.h>

const char *display_driver(int32_t index) {
    return index == 0 ? "windows" : NULL;
}

// Windows enlarges the window itself.
float display_scale(void) {
    return 1;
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
