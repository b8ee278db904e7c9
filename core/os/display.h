// What a system's display needs beyond SDL2.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// SDL's names for the video drivers that may lead to a real display, the best first, and then NULL. It costs nothing.
const char *display_driver(int32_t index);
// The desktop's own setting for the size of things: 1 for 100%, and also if it is not known. The user's setting counts,
// not the monitor's density.
float display_scale(void);

// Whether the window is a web page, whose size is the browser's business and whose OpenGL is WebGL 2.
bool display_is_page(void);
// A page shows nothing and hears nothing until the program lets the browser run. The first does so if it is due, and
// the second does so now, until the monitor's next frame if `waits_for_monitor`. Elsewhere they do nothing.
void display_keep_alive(void);
void display_end_frame(bool waits_for_monitor);

typedef void (*GlFunction)(void);
// A function that behaves as OpenGL 3.3's of this name. `own` is the driver's, or NULL.
GlFunction display_adapt_gl(const char *name, GlFunction own);
