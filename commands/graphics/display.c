#include "commands/graphics/display.h"

#include "commands/command.h"
#include "commands/graphics/polling.h"
#include "commands/graphics/state.h"
#include "commands/graphics/world.h"
#include "core/base/memory.h"

static DisplayState *const display = &graphics.display;
static ModeState *const current = &graphics.mode;

static void choose_first_buffer(void) {
    current->canvas =
        canvas_of(current->mode.draws_on_back ? screen_back(current->screen) : screen_front(current->screen));
}

static void adopt(Screen *screen, DisplayMode mode) {
    current->screen = screen;
    current->mode = mode;
    screen_set_multisampling(screen, display->multisampling);
    choose_first_buffer();
}

static bool ensure_screen(Window *window) {
    Screen *screen =
        current->screen ? NULL : screen_create(window, DISPLAY_DEFAULT_MODE.width, DISPLAY_DEFAULT_MODE.height);
    if (screen)
        adopt(screen, DISPLAY_DEFAULT_MODE);
    return current->screen;
}

Screen *display_screen(void) {
    if (current->screen)
        return current->screen;
    Window *window = session_window();
    if (window && !ensure_screen(window))
        command_fail_memory();
    return current->screen;
}

bool display_exists(void) {
    return current->screen;
}

int32_t display_width(void) {
    return current->screen ? current->mode.width : DISPLAY_DEFAULT_MODE.width;
}

int32_t display_height(void) {
    return current->screen ? current->mode.height : DISPLAY_DEFAULT_MODE.height;
}

// If this fails, the screenshot is merely of a later frame.
static void keep_frame(void) {
    PixelBuffer *front = screen_front(current->screen);
    if (screen_is_blank(current->screen) || !screen_make_readable(current->screen, front))
        return;
    pixels_free(&display->earlier_frame);
    pixels_create_copy(&display->earlier_frame, front, pixels_bounds(front));
}

bool display_set_mode(DisplayMode mode) {
    Window *window = session_window();
    if (!window)
        return false;
    Screen *screen = screen_create(window, mode.width, mode.height);
    if (!screen)
        return command_fail_memory();
    if (current->screen && session_saves_screenshot())
        keep_frame();
    graphics_end_mode(window);
    world_begin_screen(mode.width, mode.height);
    window_set_mode(window, mode.width, mode.height, mode.is_full_screen);
    adopt(screen, mode);
    return true;
}

static bool fail_as_window_says(void) {
    return command_fail("%s", window_error(session_window()));
}

bool display_paint_3d(bool clears_all, Painting painting) {
    if (display_screen())
        return screen_paint_3d(current->screen, clears_all, painting) || fail_as_window_says();
    painting.release(painting.context);
    return false;
}

void display_set_multisampling(bool is_enabled) {
    display->multisampling = is_enabled ? MULTISAMPLING_ON : MULTISAMPLING_OFF;
    if (current->screen)
        screen_set_multisampling(current->screen, display->multisampling);
}

Canvas *display_edit_canvas(void) {
    return display_screen() ? &current->canvas : NULL;
}

const Canvas *display_canvas(void) {
    const Canvas *canvas = display_edit_canvas();
    if (canvas && canvas->buffer == screen_front(current->screen))
        session_count_work(1);
    return canvas;
}

Pen *display_pen(void) {
    return &current->pen;
}

Pixel display_color(void) {
    return current->pen.color;
}

Font *display_font(void) {
    if (current->pen.font)
        return current->pen.font;
    if (!display->default_font && !display->lacks_font) {
        display->default_font = font_open_default(&display->installed_fonts);
        display->lacks_font = !display->default_font;
        if (display->lacks_font)
            command_warn("the font DejaVu Sans Mono cannot be loaded, so no text is drawn; " DISPLAY_FONT_REMEDY);
    }
    return display->default_font;
}

PixelBuffer *display_readable(PixelBuffer *buffer) {
    if (!display_screen())
        return NULL;
    if (!buffer)
        buffer = current->canvas.buffer;
    return screen_make_readable(current->screen, buffer) || fail_as_window_says() ? buffer : NULL;
}

const PixelBuffer *display_frame(void) {
    return display_screen() ? display_readable(screen_front(current->screen)) : NULL;
}

const PixelBuffer *display_last_frame(Window *window, const char **problem) {
    if (!ensure_screen(window)) {
        *problem = "out of memory";
        return NULL;
    }
    if (display->earlier_frame.pixels && screen_is_blank(current->screen))
        return &display->earlier_frame;
    PixelBuffer *front = screen_front(current->screen);
    if (screen_make_readable(current->screen, front))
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
    if (current->canvas.buffer == buffer)
        choose_first_buffer();
}

bool display_needs_showing(void) {
    return current->screen && screen_needs_showing(current->screen);
}

void display_show(Window *window, bool avoids_tearing) {
    if (ensure_screen(window))
        screen_show(current->screen, avoids_tearing);
}
