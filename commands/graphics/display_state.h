// The screen and the pen, as the 2D commands and the session use them. display.h has what other commands need.
#pragma once

#include "commands/graphics/display.h"

typedef struct {
    Pixel color, clear_color;
    Font *font;                 // NULL for the default
    int32_t cursor_x, cursor_y; // where Print goes next
} Pen;

#define DISPLAY_FONT_REMEDY "install it (on Debian: fonts-dejavu-core), or name its folder in TUMBLE_FONTS"

// Graphics, Graphics3D and EndGraphics reset it.
Pen *display_pen(void);

typedef struct {
    int32_t width, height;
    bool is_full_screen, draws_on_back;
} DisplayMode;

#define DISPLAY_COLOR_DEPTH 32
#define DISPLAY_DEFAULT_MODE ((DisplayMode){400, 300, false, false})

// These return NULL or false after refusing the running command.
bool display_set_mode(DisplayMode mode);
Canvas *display_edit_canvas(void);
// The buffer, or the current one if it is NULL, with any 3D picture merged in.
PixelBuffer *display_readable(PixelBuffer *buffer);

// Whether anything has needed the screen yet.
bool display_exists(void);
void display_set_multisampling(bool is_enabled);

// The rest are for the session, and need no running command.
bool display_needs_showing(void);
void display_show(Window *window, bool avoids_tearing);
// The last frame that had anything on it, even if EndGraphics has come since. NULL, and a problem, on failure.
const PixelBuffer *display_last_frame(Window *window, const char **problem);
