#include "core/render/screen.h"

#include <string.h>

#include "core/base/memory.h"
#include "core/render/compositor.h"

// Its pixels are premultiplied exactly while a 3D picture lies under them.
typedef struct {
    PixelBuffer pixels;
    PixelRect extent; // with pixels.changed, all that is not transparent
    bool is_used;     // it has been drawn on, apart from what pixels.changed holds
} Layer;

struct Screen {
    Window *window;
    Layer front, back;
    Compositor compositor;
    bool is_multisampled;
    bool has_3d_this_frame;
    bool has_new_front;
};

static bool create_layer(Layer *layer, int32_t width, int32_t height) {
    if (!pixels_create(&layer->pixels, width, height, PIXEL_OPAQUE))
        return false;
    layer->extent = layer->pixels.changed;
    layer->pixels.changed = (PixelRect){0};
    return true;
}

Screen *screen_create(Window *window, int32_t width, int32_t height) {
    Screen *screen = memory_allocate(sizeof *screen);
    if (!screen)
        return NULL;
    *screen = (Screen){.window = window, .is_multisampled = true};
    if (create_layer(&screen->front, width, height) && create_layer(&screen->back, width, height))
        return screen;
    screen_free(screen);
    return NULL;
}

void screen_free(Screen *screen) {
    if (!screen)
        return;
    if (screen->compositor.program && window_use_gl(screen->window))
        compositor_stop(&screen->compositor);
    pixels_free(&screen->front.pixels);
    pixels_free(&screen->back.pixels);
    memory_free(screen);
}

PixelBuffer *screen_front(Screen *screen) {
    return &screen->front.pixels;
}

PixelBuffer *screen_back(Screen *screen) {
    return &screen->back.pixels;
}

// Takes in what was drawn since the last time, and returns the whole extent.
static PixelRect settle(Screen *screen, Layer *layer) {
    if (!pixel_rect_is_empty(layer->pixels.changed)) {
        layer->is_used = true;
        screen->has_new_front |= layer == &screen->front;
    }
    layer->extent = pixel_rect_union(layer->extent, layer->pixels.changed);
    layer->pixels.changed = (PixelRect){0};
    return layer->extent;
}

static void make_transparent(Screen *screen, Layer *layer) {
    pixels_fill(&layer->pixels, settle(screen, layer), 0);
    layer->extent = layer->pixels.changed = (PixelRect){0};
    layer->pixels.is_premultiplied = true;
    layer->is_used = true;
}

static Layer *layer_over_3d(Screen *screen, const PixelBuffer *buffer) {
    if (!buffer->is_premultiplied)
        return NULL;
    return buffer == &screen->front.pixels ? &screen->front : buffer == &screen->back.pixels ? &screen->back : NULL;
}

void screen_discard(Screen *screen, const PixelBuffer *buffer) {
    Layer *layer = layer_over_3d(screen, buffer);
    if (layer) {
        layer->pixels.is_premultiplied = false;
        layer->extent = pixels_bounds(buffer);
    }
}

void screen_make_readable(Screen *screen, const PixelBuffer *buffer) {
    Layer *layer = layer_over_3d(screen, buffer);
    if (layer && window_use_gl(screen->window)) {
        compositor_merge(&screen->compositor, layer == &screen->front, &layer->pixels, settle(screen, layer));
        screen_discard(screen, buffer);
    }
}

static bool accept(Screen *screen, const char *error) {
    if (error)
        window_set_error(screen->window, error);
    return !error;
}

static bool use_compositor(Screen *screen) {
    const PixelBuffer *pixels = &screen->back.pixels;
    return window_use_gl(screen->window) &&
           (screen->compositor.program ||
            accept(screen, compositor_start(&screen->compositor, pixels->width, pixels->height)));
}

// New targets lose the depth buffer, so they are made only for a frame's first 3D.
static bool fit_targets(Screen *screen) {
    Compositor *compositor = &screen->compositor;
    PixelRect area = window_picture_area(screen->window);
    if (area.right - area.left <= compositor->screen_width)
        area = pixels_bounds(&screen->back.pixels);
    int32_t width = area.right - area.left, height = area.bottom - area.top;
    bool fits = width == compositor->width && height == compositor->height &&
                screen->is_multisampled == compositor->is_multisampled;
    if (compositor->back && (fits || screen->has_3d_this_frame))
        return true;
    screen_make_readable(screen, &screen->front.pixels);
    screen_make_readable(screen, &screen->back.pixels);
    return accept(screen, compositor_make_targets(compositor, width, height, screen->is_multisampled));
}

bool screen_begin_3d(Screen *screen, bool clears_all, RenderTarget *target) {
    if (!use_compositor(screen) || !fit_targets(screen))
        return false;
    const Compositor *compositor = &screen->compositor;
    PixelRect extent = settle(screen, &screen->back);
    compositor_draw_on_back(compositor, &screen->back.pixels, clears_all ? (PixelRect){0} : extent);
    make_transparent(screen, &screen->back);
    screen->has_3d_this_frame = true;
    *target = (RenderTarget){compositor->back, compositor->width, compositor->height, compositor->screen_width,
                             compositor->screen_height};
    return true;
}

void screen_set_multisampling(Screen *screen, bool is_enabled) {
    screen->is_multisampled = is_enabled;
}

void screen_flip(Screen *screen) {
    Layer *front = &screen->front, *back = &screen->back;
    PixelRect extent = settle(screen, back);
    screen->has_3d_this_frame = false;
    if (!back->is_used)
        return;
    if (back->pixels.is_premultiplied && window_use_gl(screen->window)) {
        compositor_flip(&screen->compositor);
        make_transparent(screen, front);
    }
    for (int32_t y = extent.top; y < extent.bottom; y++)
        memcpy(pixels_row(&front->pixels, y) + extent.left, pixels_row(&back->pixels, y) + extent.left,
               (size_t)(extent.right - extent.left) * sizeof(Pixel));
    front->pixels.is_premultiplied = back->pixels.is_premultiplied;
    front->extent = extent;
    front->is_used = screen->has_new_front = true;
}

bool screen_needs_showing(const Screen *screen) {
    return screen->has_new_front || !pixel_rect_is_empty(screen->front.pixels.changed);
}

bool screen_is_blank(const Screen *screen) {
    return !screen->front.is_used && !screen_needs_showing(screen);
}

void screen_show(Screen *screen, bool avoids_tearing) {
    Window *window = screen->window;
    PixelRect extent = settle(screen, &screen->front);
    screen->has_new_front = false;
    if (window_is_minimised(window))
        return;
    if (!window_has_gl(window)) {
        window_show_pixels(window, &screen->front.pixels);
    } else if (use_compositor(screen)) {
        compositor_draw_window(&screen->compositor, &screen->front.pixels, extent, window_picture_area(window));
        window_swap(window, avoids_tearing);
    }
}
