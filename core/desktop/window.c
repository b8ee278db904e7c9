#include "core/desktop/window.h"

#include <SDL.h>
#include <glad/gl.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/memory.h"
#include "core/base/scalar.h"
#include "core/desktop/driver.h"
#include "core/desktop/window_state.h"
#include "core/desktop/x11_watch.h"
#include "core/os/display.h"
#include "core/os/library.h"

static const PixelBuffer *icon;

Window *window_create(bool is_visible) {
    Window *window = memory_allocate(sizeof *window);
    if (window)
        *window = (Window){.is_visible = is_visible, .width = 400, .height = 300, .title = "Tumble"};
    return window;
}

static void close_frame(Window *window) {
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->frame)
        SDL_DestroyWindow(window->frame);
    window->context = NULL;
    window->frame = NULL;
}

void window_free(Window *window) {
    if (!window)
        return;
    close_frame(window);
    x11_watch_stop();
    if (SDL_GetCurrentVideoDriver())
        SDL_VideoQuit();
    memory_free(window);
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

bool window_may_have_display(void) {
    return display_driver(0) || is_set("SDL_VIDEODRIVER");
}

static bool start_video(const char *driver) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_ASYNCIFY, "0");
    return SDL_VideoInit(driver) == 0;
}

// Left to choose, SDL falls back to a driver that shows nothing, and does not say so. So only real ones are offered.
static bool connect_to_display(void) {
    if (SDL_GetCurrentVideoDriver())
        return window_may_have_display();
    if (is_set("SDL_VIDEODRIVER"))
        return start_video(NULL);
    for (int32_t i = 0; display_driver(i); i++)
        if (start_video(display_driver(i)))
            return true;
    return false;
}

// How many times larger than usual to make a window. Wayland does this by itself.
static float desktop_zoom(void) {
    return strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 ? clamp_float(display_scale(), 1, 4) : 1;
}

// The picture's size, enlarged as the desktop asks, and shrunk if the desktop has no room for it.
static SDL_Point frame_size(const Window *window) {
    float width = (float)window->width, height = (float)window->height, zoom = desktop_zoom();
    SDL_Rect desktop;
    // Without a window manager, nothing else would make it fill the display.
    if (window->is_full_screen && SDL_GetDisplayBounds(0, &desktop) == 0)
        return (SDL_Point){desktop.w, desktop.h};
    if (SDL_GetDisplayUsableBounds(0, &desktop) == 0)
        zoom = min_float(zoom, min_float((float)desktop.w / width, (float)desktop.h / height));
    return (SDL_Point){max_int((int)(width * zoom), 1), max_int((int)(height * zoom), 1)};
}

static bool open_frame(Window *window, uint32_t flags) {
    SDL_Point size = window->is_visible ? frame_size(window) : (SDL_Point){16, 16};
    window->frame = SDL_CreateWindow(window->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                                     flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return window->frame;
}

static GLADapiproc find_gl_function(const char *name) {
    // C has no cast from an object pointer to a function pointer.
    void *address = SDL_GL_GetProcAddress(name);
    GlFunction function;
    memcpy(&function, &address, sizeof function);
    return display_adapt_gl(name, function);
}

static bool open_with_gl(Window *window) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, display_is_page() ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        display_is_page() ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    if (open_frame(window, SDL_WINDOW_OPENGL))
        window->context = SDL_GL_CreateContext(window->frame);
    library_keep_graphics_driver();
    if (window->context && gladLoadGL(find_gl_function) && GLAD_GL_VERSION_3_3) {
        if (!display_is_page())
            SDL_GL_SetSwapInterval(0);
        return true;
    }
    snprintf(window->error, sizeof window->error,
             "3D needs OpenGL 3.3, which could not be started (%s); install a graphics driver, or Mesa (on Debian: "
             "libgl1 libegl1 libgl1-mesa-dri)",
             SDL_GetError());
    close_frame(window);
    return false;
}

static bool open_invisible(Window *window) {
    if (start_video("offscreen") && open_with_gl(window))
        return true;
    // Some drivers give a context only through the desktop.
    SDL_VideoQuit();
    if (!*window->error)
        window_set_error(window, "3D without a window needs SDL's offscreen video driver, which this SDL lacks");
    return connect_to_display() && open_with_gl(window);
}

void window_set_icon(const PixelBuffer *picture) {
    icon = picture;
}

static void show_icon(const Window *window) {
    SDL_Surface *surface = icon ? SDL_CreateRGBSurfaceWithFormatFrom(icon->pixels, icon->width, icon->height, 32,
                                                                     icon->width * 4, SDL_PIXELFORMAT_ARGB8888)
                                : NULL;
    if (surface)
        SDL_SetWindowIcon(window->frame, surface);
    SDL_FreeSurface(surface);
}

bool window_open(Window *window) {
    if (window->frame)
        return true;
    if (!window->is_visible)
        return open_invisible(window);
    if (!connect_to_display()) {
        window_set_error(window, "there is no display to open a window on; set DISPLAY, or run with --headless");
        return false;
    }
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    if (!open_with_gl(window) && !open_frame(window, 0)) {
        snprintf(window->error, sizeof window->error, "a window could not be opened (%s)", SDL_GetError());
        return false;
    }
    x11_watch_start(window->frame);
    window->zoom = desktop_zoom();
    show_icon(window);
    SDL_ShowWindow(window->frame);
    if (window->is_full_screen && !display_is_page())
        SDL_SetWindowFullscreen(window->frame, SDL_WINDOW_FULLSCREEN_DESKTOP);
    window_show_pointer(window, !window->hides_pointer);
    window->is_stale = true;
    return true;
}

bool window_is_visible(const Window *window) {
    return window->is_visible;
}

bool window_is_open(const Window *window) {
    return window->frame;
}

bool window_has_gl(const Window *window) {
    return window->context;
}

bool window_use_gl(Window *window) {
    if (!window_open(window) || !window->context)
        return false;
    if (SDL_GL_MakeCurrent(window->frame, window->context) == 0)
        return true;
    snprintf(window->error, sizeof window->error, "OpenGL can no longer be used (%s)", SDL_GetError());
    return false;
}

const char *window_error(const Window *window) {
    return window->error;
}

void window_set_error(Window *window, const char *message) {
    SDL_utf8strlcpy(window->error, message, sizeof window->error);
}

void window_set_mode(Window *window, int32_t width, int32_t height, bool is_full_screen) {
    bool is_new = width != window->width || height != window->height || is_full_screen != window->is_full_screen;
    window->width = width;
    window->height = height;
    window->is_full_screen = is_full_screen;
    window->is_stale = true;
    if (!window_is_showing(window) || !is_new || display_is_page())
        return;
    SDL_SetWindowFullscreen(window->frame, 0);
    SDL_Point size = frame_size(window);
    SDL_SetWindowSize(window->frame, size.x, size.y);
    SDL_SetWindowPosition(window->frame, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    if (is_full_screen)
        SDL_SetWindowFullscreen(window->frame, SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void window_set_title(Window *window, const char *utf8) {
    SDL_utf8strlcpy(window->title, utf8, sizeof window->title);
    if (window_is_showing(window))
        SDL_SetWindowTitle(window->frame, window->title);
}

void window_set_close_question(Window *window, const char *utf8) {
    SDL_utf8strlcpy(window->close_question, utf8, sizeof window->close_question);
}

void window_defer_closing(Window *window) {
    window->defers_closing = true;
}

bool window_take_close_request(Window *window) {
    bool is_asked = window->is_asked_to_close;
    window->is_asked_to_close = false;
    return is_asked;
}

static bool user_confirms_closing(const Window *window) {
    enum { CANCEL, CLOSE };
    const SDL_MessageBoxButtonData buttons[] = {{SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT, CANCEL, "Cancel"},
                                                {SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT, CLOSE, "OK"}};
    const SDL_MessageBoxData box = {SDL_MESSAGEBOX_WARNING, window->frame, window->title, window->close_question,
                                    COUNT_OF(buttons),      buttons,       NULL};
    int chosen = CLOSE;
    return !*window->close_question || SDL_ShowMessageBox(&box, &chosen) != 0 || chosen == CLOSE;
}

void window_keep_alive(Window *window) {
    display_keep_alive();
    if (!window_is_showing(window))
        return;
    SDL_PumpEvents();
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_QUIT, SDL_SYSWMEVENT) > 0) {
        if (event.type != SDL_WINDOWEVENT)
            continue;
        if (event.window.event == SDL_WINDOWEVENT_CLOSE && window->defers_closing)
            window->is_asked_to_close = true;
        else if (event.window.event == SDL_WINDOWEVENT_CLOSE)
            window->is_closed = window->is_closed || user_confirms_closing(window);
        if (event.window.event == SDL_WINDOWEVENT_EXPOSED || event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED ||
            event.window.event == SDL_WINDOWEVENT_RESTORED)
            window->is_stale = true;
    }
}

bool window_is_closed(const Window *window) {
    return window->is_closed || x11_watch_has_lost_window();
}

bool window_is_stale(const Window *window) {
    return window_is_showing(window) && window->is_stale;
}

bool window_is_minimised(const Window *window) {
    return window_is_showing(window) && SDL_GetWindowFlags(window->frame) & SDL_WINDOW_MINIMIZED;
}

static bool monitor_keeps_up(const Window *window) {
    SDL_DisplayMode mode;
    return SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->frame), &mode) == 0 && mode.refresh_rate >= 59;
}

void window_swap(Window *window, bool avoids_tearing) {
    if (!window_is_showing(window))
        return;
    // A Wayland desktop never tears, and XWayland makes a hidden window that waits for it wait a second.
    bool synchronises = avoids_tearing && !display_is_page() && !is_set("WAYLAND_DISPLAY") && monitor_keeps_up(window);
    if (synchronises != window->is_synchronised)
        SDL_GL_SetSwapInterval(synchronises);
    window->is_synchronised = synchronises;
    SDL_GL_SwapWindow(window->frame);
    display_end_frame(avoids_tearing);
    window->is_stale = false;
}
