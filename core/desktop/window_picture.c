// Where the picture lies in its window, and the pointer over it.
#include "core/base/scalar.h"
#include "core/desktop/window_state.h"
#include "core/os/display.h"

static PixelRect fit_picture(const Window *window, int32_t room_across, int32_t room_down) {
    int64_t width = room_across, height = (int64_t)room_across * window->height / window->width;
    if (height > room_down) {
        width = (int64_t)room_down * window->width / window->height;
        height = room_down;
    }
    return pixel_rect((room_across - width) / 2, (room_down - height) / 2, width, height);
}

WindowSize window_size(const Window *window) {
    WindowSize size = {0};
    int points = 0;
    if (!window_is_showing(window))
        return size;
    SDL_GL_GetDrawableSize(window->frame, &size.width, &size.height);
    SDL_GetWindowSize(window->frame, &points, NULL);
    size.density = window->zoom * (float)size.width / (float)max_int(points, 1);
    return size;
}

void window_keep_frame(Window *window, int32_t width, int32_t height) {
    window->width = width;
    window->height = height;
}

PixelRect window_picture_area(const Window *window) {
    int width = 0, height = 0;
    if (window_is_showing(window))
        SDL_GL_GetDrawableSize(window->frame, &width, &height);
    return fit_picture(window, width, height);
}

// The mouse moves in points, each of which is several pixels on a high-DPI display.
static PixelRect picture_area_in_points(const Window *window) {
    int width = 0, height = 0;
    if (window_is_showing(window))
        SDL_GetWindowSize(window->frame, &width, &height);
    return fit_picture(window, width, height);
}

// Takes the middle of one of `from` equal cells to the one of `to` cells that it falls in.
static int32_t rescale(int32_t cell, int32_t from, int32_t to) {
    return from > 0 ? (int32_t)((2 * (int64_t)clamp_int(cell, 0, from - 1) + 1) * to / (2 * (int64_t)from)) : 0;
}

void window_point_to_picture(const Window *window, int32_t *x, int32_t *y) {
    PixelRect area = picture_area_in_points(window);
    *x = rescale(*x - area.left, area.right - area.left, window->width);
    *y = rescale(*y - area.top, area.bottom - area.top, window->height);
}

void window_show_pointer(Window *window, bool is_shown) {
    window->hides_pointer = !is_shown;
    if (is_shown && window->holds_pointer)
        SDL_SetRelativeMouseMode(SDL_FALSE);
    window->holds_pointer &= !is_shown;
    if (window_is_showing(window))
        SDL_ShowCursor(is_shown ? SDL_ENABLE : SDL_DISABLE);
}

bool window_holds_pointer(const Window *window) {
    return window->holds_pointer;
}

// Where a picture's pixel is several points wide, the pointer keeps its place within one. Otherwise a program that
// puts it back in every frame would lose every slow movement.
static int32_t point_to_move_to(int32_t point, int32_t pixel, int32_t pixels, int32_t points) {
    int32_t middle = rescale(pixel, pixels, points);
    int32_t kept = middle + point - rescale(rescale(point, points, pixels), pixels, points);
    if (point < 0 || point >= points)
        return middle;
    // Pixels differ in width by a point.
    while (kept != middle && (kept < 0 || kept >= points || rescale(kept, points, pixels) != pixel))
        kept += kept < middle ? 1 : -1;
    return kept;
}

void window_move_pointer(Window *window, int32_t x, int32_t y) {
    if (display_is_page()) {
        if (window_is_showing(window) && window->hides_pointer && !window->holds_pointer) {
            SDL_SetRelativeMouseMode(SDL_TRUE);
            window->holds_pointer = true;
        }
        return;
    }
    if (!window_is_showing(window) || !(SDL_GetWindowFlags(window->frame) & SDL_WINDOW_INPUT_FOCUS))
        return;
    PixelRect area = picture_area_in_points(window);
    SDL_Point now;
    SDL_GetMouseState(&now.x, &now.y);
    SDL_WarpMouseInWindow(window->frame,
                          area.left + point_to_move_to(now.x - area.left, x, window->width, area.right - area.left),
                          area.top + point_to_move_to(now.y - area.top, y, window->height, area.bottom - area.top));
    // Moves that are still waiting date from before the jump.
    SDL_PumpEvents();
    SDL_FlushEvent(SDL_MOUSEMOTION);
}

void window_show_pixels(Window *window, const PixelBuffer *buffer) {
    SDL_Surface *target = window_is_showing(window) ? SDL_GetWindowSurface(window->frame) : NULL;
    SDL_Surface *source = SDL_CreateRGBSurfaceWithFormatFrom(buffer->pixels, buffer->width, buffer->height, 32,
                                                             buffer->width * 4, SDL_PIXELFORMAT_RGB888);
    if (target && source) {
        PixelRect area = fit_picture(window, target->w, target->h);
        SDL_FillRect(target, NULL, 0);
        SDL_BlitScaled(source, NULL, target,
                       &(SDL_Rect){area.left, area.top, area.right - area.left, area.bottom - area.top});
        SDL_UpdateWindowSurface(window->frame);
    }
    SDL_FreeSurface(source);
    window->is_stale = false;
}
