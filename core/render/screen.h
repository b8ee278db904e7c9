// A front and a back buffer. They are plain pixel buffers until 3D is drawn; from then on a buffer is a layer of 2D
// drawing over a picture on the GPU, and the two are merged only if somebody reads its pixels.
#pragma once

#include "core/desktop/window.h"
#include "core/media/pixels.h"

typedef struct Screen Screen;

// NULL if there is no memory. The window must outlive the screen; it is not opened until 3D is drawn or shown.
Screen *screen_create(Window *window, int32_t width, int32_t height);
void screen_free(Screen *screen);

// For drawing on. Call screen_make_readable before reading.
PixelBuffer *screen_front(Screen *screen);
PixelBuffer *screen_back(Screen *screen);
// Brings any 3D picture under the buffer into its pixels. Does nothing to a buffer that is not this screen's.
// False on failure, which window_error explains.
bool screen_make_readable(Screen *screen, const PixelBuffer *buffer);
// Says that the whole buffer is about to be painted over, so that a 3D picture under it can be dropped.
void screen_discard(Screen *screen, const PixelBuffer *buffer);

// The back buffer on the GPU: colour, 24-bit depth and 8-bit stencil, the right way up for OpenGL. In an enlarged or
// high-DPI window it has more pixels than the screen, so viewports are scaled by its size over the screen's.
typedef struct {
    uint32_t framebuffer;
    int32_t width, height;
    int32_t screen_width, screen_height;
} RenderTarget;

// A piece of 3D drawing that needs nothing else, so it can be done at any later time, more than once or never.
typedef struct {
    // The context is current and the target bound. It may assume no OpenGL state, and leave any behind. False if there
    // is no memory, or for shader_last_error.
    bool (*paint)(void *context, const RenderTarget *target);
    void (*release)(void *context); // makes no OpenGL call
    void *context;
} Painting;

// Paints over all that the back buffer holds; `clears_all` says that none of that shows through. With an invisible
// window the work is put off until somebody reads the pixels, and so is mostly never done. The painting is released
// in the end, also on failure, which window_error explains.
bool screen_paint_3d(Screen *screen, bool clears_all, Painting painting);

typedef enum {
    MULTISAMPLING_IF_AFFORDABLE, // until a software renderer is seen to fall behind 60 frames a second in a window
    MULTISAMPLING_ON,
    MULTISAMPLING_OFF,
} Multisampling;

void screen_set_multisampling(Screen *screen, Multisampling choice);

// Copies the back buffer to the front. If nothing was ever drawn on the back one, the program is drawing straight onto
// the front, which is left as it is.
void screen_flip(Screen *screen);
// Whether the front buffer has changed since it was last shown.
bool screen_needs_showing(const Screen *screen);
// Whether nothing has been drawn on the front buffer or flipped to it.
bool screen_is_blank(const Screen *screen);
// Shows the front buffer in the open window, as large as fits.
void screen_show(Screen *screen, bool avoids_tearing);
