// The SDL window and its OpenGL 3.3 context. Nothing of SDL is started until window_open, and the context lasts until
// window_free, whatever the size.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/render/pixels.h"

typedef struct Window Window;

// An invisible window only gives a context, and needs no display. NULL if there is no memory.
Window *window_create(bool is_visible);
void window_free(Window *window);

// Whether there is a display to show a window on.
bool window_has_display(void);
// Opens it if it is not open. A visible window opens without OpenGL too, and can then show only 2D.
bool window_open(Window *window);
bool window_is_open(const Window *window);
// Opens it and makes its context current.
bool window_use_gl(Window *window);
// Why the last of these failed, as a sentence for the user.
const char *window_error(const Window *window);
void window_set_error(Window *window, const char *message);

// The size of the picture that it shows. The window takes that size too, unless it is to fill the display.
void window_set_mode(Window *window, int32_t width, int32_t height, bool is_full_screen);
void window_set_title(Window *window, const char *utf8);
