// The SDL window and its OpenGL 3.3 context. Nothing of SDL is started until window_open, and the context lasts until
// window_free, whatever the size.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/media/pixels.h"

typedef struct Window Window;

// An invisible window only gives a context, and needs no display. NULL if there is no memory.
Window *window_create(bool is_visible);
void window_free(Window *window);

// Whether there may be a display to show a window on. It only looks at the environment, and costs nothing.
bool window_may_have_display(void);
// Opens it if it is not open. A visible window opens without OpenGL too, and can then show only 2D.
bool window_open(Window *window);
bool window_is_visible(const Window *window);
bool window_is_open(const Window *window);
bool window_has_gl(const Window *window);
// Opens it and makes its context current.
bool window_use_gl(Window *window);
// Why the last of these failed, as a sentence for the user.
const char *window_error(const Window *window);
void window_set_error(Window *window, const char *message);

// The size of the picture that it shows. The window takes that size too, unless it is to fill the display.
void window_set_mode(Window *window, int32_t width, int32_t height, bool is_full_screen);
void window_set_title(Window *window, const char *utf8);
// For every window that is opened from now. The picture must last until NULL is given.
void window_set_icon(const PixelBuffer *picture);
// Asked before the user closes it. "" asks nothing.
void window_set_close_question(Window *window, const char *utf8);
// After the first, its close button only makes the second true, once.
void window_defer_closing(Window *window);
bool window_take_close_request(Window *window);
void window_show_pointer(Window *window, bool is_shown);

// The rest do nothing, and return false or an empty rectangle, unless the window is open and visible.

// Answers the desktop. Keys and clicks wait in SDL's queue.
void window_keep_alive(Window *window);
// Stays true once the user has closed it.
bool window_is_closed(const Window *window);
// Whether it was uncovered or resized since it was last shown.
bool window_is_stale(const Window *window);
bool window_is_minimised(const Window *window);

typedef struct {
    int32_t width, height; // of its framebuffer
    float density;         // how many times larger than usual the desktop wants things drawn
} WindowSize;

WindowSize window_size(const Window *window);
// Changes the picture's size and leaves the window's, so that window_set_mode will too.
void window_keep_frame(Window *window, int32_t width, int32_t height);
// Where in its framebuffer the picture goes: centred, and as large as fits.
PixelRect window_picture_area(const Window *window);
// Turns a point as SDL's events give it into a pixel of the picture, the nearest if it is outside.
void window_point_to_picture(const Window *window, int32_t *x, int32_t *y);
// Whether the pointer is to be followed by its movements, and not by its place. A page cannot move the pointer, so for a
// program that hides it and moves it, as for looking around, the page holds it still from the next click.
bool window_holds_pointer(const Window *window);
// To a pixel of the picture. It is left alone while the user works in another window.
void window_move_pointer(Window *window, int32_t x, int32_t y);

// Shows what OpenGL drew. `avoids_tearing` waits for the monitor, unless that would mean under 60 frames a second.
void window_swap(Window *window, bool avoids_tearing);
// For a window without OpenGL.
void window_show_pixels(Window *window, const PixelBuffer *buffer);
