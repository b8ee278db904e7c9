// What window.c and window_picture.c share.
#pragma once

#include <SDL.h>

#include "core/desktop/window.h"

struct Window {
    SDL_Window *frame;
    SDL_GLContext context;
    bool is_visible, is_full_screen, hides_pointer, is_closed, is_stale, is_synchronised;
    int32_t width, height; // of the picture
    float zoom;            // the desktop's, when it was opened
    bool holds_pointer, defers_closing, is_asked_to_close;
    char title[256], close_question[512], error[512];
};

static inline bool window_is_showing(const Window *window) {
    return window->frame && window->is_visible;
}
