#include "commands/graphics/display.h"

#include <assert.h>

#include "commands/command.h"
#include "commands/graphics/display_state.h"
#include "commands/graphics/polling.h"
#include "commands/graphics/world.h"
#include "core/base/memory.h"

enum { RESET_HOOK_LIMIT = 16 };

#define FRESH_PEN                                                                                                      \
    { .color = PIXEL_OPAQUE | PIXEL_RGB, .clear_color = PIXEL_OPAQUE }

static Pen pen = FRESH_PEN;

static struct {
    Screen *screen;
    DisplayMode mode; // zero until there is a screen
    Canvas canvas;
    Multisampling multisampling;
    Font *default_font;
    bool lacks_font;
    PixelBuffer earlier_frame; // for the screenshot: the last of the mode before this one
} display;

static void (*reset_hooks[RESET_HOOK_LIMIT])(DisplayReset why);

void display_on_reset(void (*reset)(DisplayReset why)) {
    int32_t i = 0;
    while (reset_hooks[i] && reset_hooks[i] != reset)
        i++;
    assert(i < RESET_HOOK_LIMIT - 1);
    reset_hooks[i] = reset;
}

static void choose_first_buffer(void) {
    display.canvas = canvas_of(display.mode.draws_on_back ? screen_back(display.screen) : screen_front(display.screen));
}

static void adopt(Screen *screen, DisplayMode mode) {
    display.screen = screen;
    display.mode = mode;
    screen_set_multisampling(screen, display.multisampling);
    choose_first_buffer();
}

static bool ensure_screen(Window *window) {
    Screen *screen =
        display.screen ? NULL : screen_create(window, DISPLAY_DEFAULT_MODE.width, DISPLAY_DEFAULT_MODE.height);
    if (screen)
        adopt(screen, DISPLAY_DEFAULT_MODE);
    return display.screen;
}

Screen *display_screen(void) {
    if (display.screen)
        return display.screen;
    Window *window = session_window();
    if (window && !ensure_screen(window))
        command_fail_memory();
    return display.screen;
}

bool display_exists(void) {
    return display.screen;
}

int32_t display_width(void) {
    return display.screen ? display.mode.width : DISPLAY_DEFAULT_MODE.width;
}

int32_t display_height(void) {
    return display.screen ? display.mode.height : DISPLAY_DEFAULT_MODE.height;
}

static void drop_screen(Window *window, DisplayReset why) {
    if (display.screen) {
        handle_free(screen_front(display.screen)->handle);
        handle_free(screen_back(display.screen)->handle);
    }
    screen_free(display.screen);
    display.screen = NULL;
    display.canvas = (Canvas){0};
    if (window && window_has_gl(window))
        window_use_gl(window);
    for (int32_t i = 0; reset_hooks[i]; i++)
        reset_hooks[i](why);
    pen = (Pen)FRESH_PEN;
}

// If this fails, the screenshot is merely of a later frame.
static void keep_frame(void) {
    PixelBuffer *front = screen_front(display.screen);
    if (screen_is_blank(display.screen) || !screen_make_readable(display.screen, front))
        return;
    pixels_free(&display.earlier_frame);
    pixels_create_copy(&display.earlier_frame, front, pixels_bounds(front));
}

bool display_set_mode(DisplayMode mode) {
    Window *window = session_window();
    if (!window)
        return false;
    Screen *screen = screen_create(window, mode.width, mode.height);
    if (!screen)
        return command_fail_memory();
    if (display.screen && session_saves_screenshot())
        keep_frame();
    drop_screen(window, DISPLAY_MODE_CHANGES);
    world_begin_screen(mode.width, mode.height);
    window_set_mode(window, mode.width, mode.height, mode.is_full_screen);
    adopt(screen, mode);
    return true;
}

void display_close(Window *window) {
    drop_screen(window, DISPLAY_CLOSES);
    font_free(display.default_font);
    pixels_free(&display.earlier_frame);
    memset(&display, 0, sizeof display);
}

static bool fail_as_window_says(void) {
    return command_fail("%s", window_error(session_window()));
}

bool display_paint_3d(bool clears_all, Painting painting) {
    if (display_screen())
        return screen_paint_3d(display.screen, clears_all, painting) || fail_as_window_says();
    painting.release(painting.context);
    return false;
}

void display_set_multisampling(bool is_enabled) {
    display.multisampling = is_enabled ? MULTISAMPLING_ON : MULTISAMPLING_OFF;
    if (display.screen)
        screen_set_multisampling(display.screen, display.multisampling);
}

Canvas *display_edit_canvas(void) {
    return display_screen() ? &display.canvas : NULL;
}

const Canvas *display_canvas(void) {
    const Canvas *canvas = display_edit_canvas();
    if (canvas && canvas->buffer == screen_front(display.screen))
        session_count_work(1);
    return canvas;
}

Pen *display_pen(void) {
    return &pen;
}

Pixel display_color(void) {
    return pen.color;
}

Font *display_font(void) {
    if (pen.font)
        return pen.font;
    if (!display.default_font && !display.lacks_font) {
        display.default_font = font_open_default();
        display.lacks_font = !display.default_font;
        if (display.lacks_font)
            command_warn("the font DejaVu Sans Mono cannot be loaded, so no text is drawn; " DISPLAY_FONT_REMEDY);
    }
    return display.default_font;
}

PixelBuffer *display_readable(PixelBuffer *buffer) {
    if (!display_screen())
        return NULL;
    if (!buffer)
        buffer = display.canvas.buffer;
    return screen_make_readable(display.screen, buffer) || fail_as_window_says() ? buffer : NULL;
}

const PixelBuffer *display_frame(void) {
    return display_screen() ? display_readable(screen_front(display.screen)) : NULL;
}

const PixelBuffer *display_last_frame(Window *window, const char **problem) {
    if (!ensure_screen(window)) {
        *problem = "out of memory";
        return NULL;
    }
    if (display.earlier_frame.pixels && screen_is_blank(display.screen))
        return &display.earlier_frame;
    PixelBuffer *front = screen_front(display.screen);
    if (screen_make_readable(display.screen, front))
        return front;
    *problem = window_error(window);
    return NULL;
}

int32_t display_buffer_handle(PixelBuffer *buffer) {
    if (!buffer->handle)
        buffer->handle = command_new_handle(KIND_BUFFER, buffer, 0);
    return buffer->handle;
}

void display_forget_buffer(PixelBuffer *buffer) {
    handle_free(buffer->handle);
    buffer->handle = 0;
    if (display.canvas.buffer == buffer)
        choose_first_buffer();
}

bool display_needs_showing(void) {
    return display.screen && screen_needs_showing(display.screen);
}

void display_show(Window *window, bool avoids_tearing) {
    if (ensure_screen(window))
        screen_show(display.screen, avoids_tearing);
}
